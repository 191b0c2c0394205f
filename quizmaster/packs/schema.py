"""The pack format."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

FORMAT = 1

Colour = Literal["red", "blue", "green"]
COLOURS: tuple[Colour, ...] = ("red", "blue", "green")


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Film(Record):
    title: str
    year: int | None = None
    directors: tuple[str, ...] = ()
    stars: tuple[str, ...] = ()
    saga: str | None = None
    part: int | None = None
    aliases: tuple[str, ...] = ()
    say: str | None = None
    sounds_like: tuple[str, ...] = ()
    adult: bool = False
    deck: bool = False

    @property
    def key(self) -> str:
        """Tells apart two films with one title."""
        return f"{self.title} ({self.year})" if self.year else self.title


class Saga(Record):
    name: str
    aliases: tuple[str, ...] = ()


class Reference(Record):
    film: str
    clue: str
    keyword: str = ""
    emoji: str = ""


class Question(Record):
    team: Colour
    bonus: bool = False
    text: str
    answer: str
    adult: bool = False


class Card(Record):
    number: int
    title: str = ""
    references: tuple[Reference, ...] = ()
    questions: tuple[Question, ...]


class Opinion(Record):
    text: str
    adult: bool = False


class Pack(Record):
    format: int
    name: str = ""
    films: tuple[Film, ...] = ()
    sagas: tuple[Saga, ...] = ()
    cards: tuple[Card, ...] = ()
    opinions: tuple[Opinion, ...] = ()
