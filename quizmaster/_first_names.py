"""The first names that set-up listens for, and how the hard ones are said."""

import re
from collections.abc import Iterable
from functools import cache

from quizmaster.paths import shipped


@cache
def _listed(file: str) -> dict[str, str]:
    lines = (shipped("content") / file).read_text("utf-8").splitlines()
    entries = (entry for line in lines if not line.startswith("#") for entry in line.split())
    return {name: said for name, _, said in (entry.partition("=") for entry in entries)}


def commonest() -> tuple[str, ...]:
    return tuple(_listed("first-names.txt"))


@cache
def known() -> dict[str, str]:
    """The commonest first, each with its respelling if it needs one."""
    return _listed("first-names.txt") | _listed("more-first-names.txt")


def respelt(name: str) -> str:
    return " ".join(known().get(part, "").replace("-", " ") or part for part in name.split())


def as_said(line: str, players: Iterable[str]) -> str:
    """For the voice. Only players' names: a film's Jean is not said as a player's may be."""
    for player in players:
        if (said := respelt(player)) != player:
            line = re.sub(rf"\b{re.escape(player)}(?!\w)", said.replace("\\", ""), line)
    return line
