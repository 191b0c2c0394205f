"""Reads teams that are given outright: "red is Ana and Ben", or "Ana against Cy"."""

import re
from collections.abc import Callable

from quizmaster._language import expanded, language
from quizmaster.dialogue.meaning import Meaning
from quizmaster.packs.schema import COLOURS
from quizmaster.titles.words import words_of


def _any_of(name: str) -> str:
    ways = (way for template in language().phrases("teams", name) for way in expanded(template))
    return "|".join(map(re.escape, sorted(ways, key=len, reverse=True)))


_AGAINST = re.compile(rf"\b(?:{_any_of('against')})\b\.?", re.IGNORECASE)
_TEAM = re.compile(
    rf"\b(?:(?:{_any_of('before_colour')}) )*({'|'.join(COLOURS)})s?\b"
    rf"(?:['’]s\b|\s*[:=]| (?:{_any_of('after_colour')})\b)*",
    re.IGNORECASE,
)
_IDLE = language().words("teams", "idle") | language().words("manners", "openers")


def _sides(text: str) -> list[tuple[str, str]]:
    """Each team's colour, and the words that should be its names."""
    marks = list(_TEAM.finditer(text))
    opening = marks[1:] and not words_of(text[: marks[0].start()])
    if not opening and all(mark[0] == mark[1] for mark in marks):  # Tom Green is a player
        parts = _AGAINST.split(text)
        return list(zip(COLOURS, parts, strict=False)) if 1 < len(parts) <= len(COLOURS) else []
    first, *parts = (_AGAINST.sub(",", part) for part in _TEAM.split(text)[::2])
    if not _IDLE.issuperset(words_of(first)):  # the names come before their colour
        *parts, last = first, *parts
        if not _IDLE.issuperset(words_of(last)):
            return []
    return [(mark[1].lower(), part) for mark, part in zip(marks, parts, strict=True)]


def read_sides(text: str, read_names: Callable[[str], Meaning | None]) -> Meaning | None:
    """Its `value` lists everybody, for a game that has no teams."""
    teams, sure = dict[str, tuple[str, ...]](), True
    for colour, words in _sides(text):
        names = read_names(words)
        if names is None:
            return None
        teams[colour] = (*teams.get(colour, ()), *names.value.split(", "))
        sure &= names.sure
    everybody = ", ".join(name for team in teams.values() for name in team)
    return Meaning("name", everybody, sure=sure, _teams=tuple(teams.items())) if teams else None
