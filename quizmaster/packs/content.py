"""What one game may draw on: the box, the user's packs, or both."""

import tomllib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from quizmaster.packs.schema import Card, Film, Opinion, Pack, Record, Saga
from quizmaster.paths import shipped


class Content(Record):
    films: tuple[Film, ...]
    """Every film that can be heard. Always includes the box's, so that a guess can be wrong."""
    sagas: tuple[Saga, ...]
    cards: tuple[Card, ...]
    deck: tuple[Film, ...]
    opinions: tuple[Opinion, ...]

    @cached_property
    def _by_name(self) -> dict[str, Film]:
        by_title = {film.title: film for film in reversed(self.films)}
        return by_title | {film.key: film for film in self.films}

    def film(self, name: str) -> Film:
        """The film that a card's answer or reference names."""
        return self._by_name[name]


def load_content(
    packs: Sequence[Path] = (),
    *,
    with_box: bool = False,
    family: bool = False,
    decades: Sequence[int] = (),
) -> Content:
    files = sorted((shipped("content") / "box").rglob("*.toml"))
    parts = [Pack.model_validate(tomllib.loads(file.read_text("utf-8"))) for file in files]
    films = tuple(film for part in parts for film in part.films)
    return Content(
        films=films,
        sagas=tuple(saga for part in parts for saga in part.sagas),
        cards=tuple(card for part in parts for card in part.cards),
        deck=tuple(film for film in films if film.deck),
        opinions=tuple(opinion for part in parts for opinion in part.opinions),
    )
