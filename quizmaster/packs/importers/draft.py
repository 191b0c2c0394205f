"""Gathers an import's records, and the rows that it leaves out, into a pack."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from quizmaster.packs.importers._suitable import require_whole
from quizmaster.packs.importers.grouping import Entry, group
from quizmaster.packs.importers.values import LeftOutError
from quizmaster.packs.names import fold
from quizmaster.packs.schema import (
    FORMAT,
    Accepted,
    Card,
    Film,
    Opinion,
    Pack,
    Question,
    Record,
    Reference,
    Saga,
)
from quizmaster.packs.sources import Place, Problem, Source, quoted
from quizmaster.packs.validating import explain

R = TypeVar("R", bound=Record)


class Draft:
    def __init__(self, file: Path) -> None:
        self.source = Source(file)
        self.name = ""
        self.films: list[Film] = []
        self.sagas: list[Saga] = []
        self.opinions: list[Opinion] = []
        self.cards: dict[int, Card] = {}
        self.references: dict[int, list[Reference]] = defaultdict(list)
        self.questions: dict[int, list[Question]] = defaultdict(list)
        self.loose: list[Entry] = []
        self._scenes: dict[int, str] = {}
        self._clues: dict[tuple[int, str], str] = {}
        self._accepted: dict[str, tuple[str, ...]] = {}
        self._seen: dict[tuple[object, ...], Place] = {}

    @contextmanager
    def row(self, place: Place) -> Iterator[None]:
        """A row that can't be used is noted, and the import goes on."""
        try:
            yield
        except LeftOutError as reason:
            self.source.problems.append(Problem(place, str(reason), "left out"))
        except ValidationError as error:
            self.source.problems.append(Problem(place, explain(error.errors()[0]), "left out"))

    def warn(self, place: Place, text: str) -> None:
        self.source.problems.append(Problem(place, text, "warning"))

    def placed(self, record: R, place: Place) -> R:
        self.source.places[id(record)] = place
        return record

    def add_film(self, film: Film, place: Place) -> None:
        self._once(place, film.key, fold(film.title), film.year)
        self.films.append(self.placed(film, place))

    def add_opinion(self, opinion: Opinion, place: Place) -> None:
        self._once(place, opinion.text, opinion.text.casefold())
        self.opinions.append(self.placed(opinion, place))

    def add_loose(self, entry: Entry) -> None:
        text, answer = entry.question.text, entry.question.answer
        require_whole(text, answer)
        if answer.casefold() in ("true", "false", "yes", "no"):
            raise LeftOutError("it is a true-or-false question, and answers must be films.")
        if text.rstrip(".)").isdecimal():
            raise LeftOutError(f"its question, {quoted(text)}, is only a number. Write it out.")
        self._once(entry.place, text, text.casefold(), fold(answer), entry.card, entry.team)
        self.loose.append(entry)

    def _add_clue(self, card: int, reference: Reference, place: Place) -> None:
        key = (card, fold(reference.film))
        if key not in self._clues:
            self._clues[key] = fold(reference.clue)
            self.references[card].append(self.placed(reference, place))
        elif self._clues[key] != fold(reference.clue):
            film = quoted(reference.film)
            self.warn(place, f"card {card} already has a clue for {film}, so this one is dropped.")

    def _accept(self, accepted: Accepted) -> None:
        names = (*self._accepted.get(accepted.film, ()), *accepted.names)
        self._accepted[accepted.film] = tuple(dict.fromkeys(names))[:100]

    def _once(self, place: Place, shown: str, *key: object) -> None:
        first = self._seen.setdefault(key, place)
        if first is not place:
            raise LeftOutError(f"{quoted(shown)} is a duplicate of {first.unit} {first.number}.")

    def finish(self) -> Source:
        self._group_loose()
        numbers = sorted({*self.cards, *self.references, *self.questions})
        self.source.pack = Pack(
            format=FORMAT,
            name=self.name,
            films=tuple(self.films),
            sagas=tuple(self.sagas),
            cards=tuple(map(self._card, numbers)),
            opinions=tuple(self.opinions),
            accepted=tuple(Accepted(film=film, names=it) for film, it in self._accepted.items()),
        )
        self.source.problems.sort(key=lambda problem: (problem.place.unit, problem.place.number))
        return self.source

    def _group_loose(self) -> None:
        grouping = group(self.loose, {*self.cards, *self.references, *self.questions})
        moved = set(map(id, grouping.moved))
        some_numbered = any(entry.card is not None for entry in self.loose)
        for number, entries in grouping.cards.items():
            for entry in entries:
                self.questions[number].append(self.placed(entry.question, entry.place))
                if entry._reference:
                    self._add_clue(number, entry._reference, entry.place)
                if id(entry) in moved:
                    text = f"card {entry.card} had no room for it, so it is on card {number}."
                    self.warn(entry.place, text)
                elif entry.card is None and some_numbered:
                    self.warn(entry.place, f"it names no card, so it is on card {number}.")

    def _card(self, number: int) -> Card:
        declared = self.cards.get(number)
        references, questions = tuple(self.references[number]), tuple(self.questions[number])
        title = declared.title if declared else self._scenes.get(number, "")
        card = Card(number=number, title=title, references=references, questions=questions)
        return self.placed(card, self.source.place(declared or (*references, *questions)[0]))
