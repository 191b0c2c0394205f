"""Finds the film that a written name means, however it was spelled or punctuated."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from quizmaster.packs.schema import Film

_WITH_YEAR = re.compile(r"(.*\S) ?\((18[7-9][0-9]|19[0-9]{2}|20[0-9]{2})\)")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_ARTICLE = re.compile(r"^(the|an?) ", re.IGNORECASE)


def words(text: str) -> list[str]:
    """Lower-case words, without accents or punctuation."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return _WORD.findall(text.casefold().replace("'", "").replace("’", "").replace("&", " and "))


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Equal for "WALL·E" and "Wall-E"."""
    return "".join(words(text)) or text


def split_year(name: str) -> tuple[str, int | None]:
    match = _WITH_YEAR.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def _loose(title: str) -> str:
    return fold(_ARTICLE.sub("", title))


class FilmIndex:
    def __init__(self, films: Iterable[Film]) -> None:
        self.films = tuple(films)
        self._exact: dict[str, list[Film]] = defaultdict(list)
        for film in self.films:
            self._exact[film.title].append(film)

    @cached_property
    def _folded(self) -> dict[str, list[Film]]:
        index = defaultdict(list)
        for film in self.films:
            index[fold(film.title)].append(film)
        return index

    @cached_property
    def _other_names(self) -> dict[str, list[Film]]:
        index = defaultdict(list)
        for film in self.films:
            for name in {_loose(name) for name in (film.title, *film.aliases)}:
                index[name].append(film)
        return index

    def named(self, name: str, *, loosely: bool = True) -> list[Film]:
        """The films that "Title" or "Title (year)" may mean."""
        return self._exact.get(name) or self.titled(*split_year(name), loosely=loosely)

    def named_before(self, fallback: "FilmIndex", name: str) -> list[Film]:
        """A pack's own films come first, but a true title beats a mere likeness."""
        return (
            self.named(name, loosely=False)
            or fallback.named(name, loosely=False)
            or self.named(name)
            or fallback.named(name)
        )

    def titled(self, title: str, year: int | None, *, loosely: bool = True) -> list[Film]:
        found = _of_year(self._folded.get(fold(title), []), year)
        if found or not loosely:
            return found
        return _of_year(self._other_names.get(_loose(title), []), year)

    def same_as(self, film: Film) -> Film | None:
        """The entry here for a film that another list has."""
        for title in (film.title, *(film.aliases if film.year else ())):
            if found := self.titled(title, film.year):
                return found[0]
        # Film lists put the saga first: "Star Wars: Episode V - The Empire Strikes Back".
        *front, subtitle = re.split(r": | [-–] ", film.title)
        found = self.titled(subtitle, film.year) if front and film.year else []
        return next((f for f in found if f.saga and fold(f.saga) in fold(front[0])), None)


def _of_year(films: list[Film], year: int | None) -> list[Film]:
    """Lists differ by a year, as some count from a festival and some from the release."""
    if year is None:
        return films
    exact = [film for film in films if film.year == year]
    return exact or [film for film in films if film.year is None or abs(film.year - year) == 1]
