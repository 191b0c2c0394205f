"""Reads `content/languages/en.toml`, from which parser, recogniser, "help" and manual all come."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import tomli

from quizmaster.files import shipped

TALK = "talk"
"""The wording model's name for words that commit to nothing."""

STANCES = ("final", "answer", "guess", "vote", "revote", "proxy", "beside", "musing")
"""Its names for the ways to put a film or a number forward."""

FOCUS = "*"
"""It goes before the film or number that the wording model is to judge."""

STAND_INS = {"player": "ana", "film": "casablanca"}
"""What the wording model is shown in place of any player and any film."""

_GROUP = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


def expanded(template: str) -> list[str]:
    """Every wording of a template, slots and all. The first has no optional part."""
    group = _GROUP.search(template)
    if group is None:
        return [" ".join(template.split())]
    choices = ["", *group[2].split("|")] if group[1] is None else group[1].split("|")
    before, after = template[: group.start()], template[group.end() :]
    return list(dict.fromkeys(way for each in choices for way in expanded(before + each + after)))


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


@dataclass(frozen=True)
class Request:
    """The language's file explains the fields."""

    say: tuple[str, ...] = ()
    does: str = ""
    hint: str | None = None
    ask: str = ""
    otherwise: tuple[str, ...] = ()
    after_winner: str | None = None
    reply: bool = False
    weighty: bool = False
    harmless: bool = False
    typed_only: bool = False

    @property
    def offered_as(self) -> str:
        """By "help"; empty if it is not."""
        return next(iter(self.wordings), "") if self.hint is None else self.hint

    @cached_property
    def wordings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(way for template in self.say for way in expanded(template)))


class Language:
    def __init__(self, path: Path) -> None:
        self._tables: dict[str, Any] = tomli.loads(path.read_text("utf-8"))
        self._path = path
        self._sets: dict[tuple[str, str], frozenset[str]] = {}
        self.requests = {
            name: Request(**{key: _frozen(value) for key, value in fields.items()})
            for name, fields in self._tables["requests"].items()
        }

    @property
    def house_rules(self) -> dict[str, str]:
        """What each does, by its spoken name."""
        return dict(self._tables["house_rules"])

    @cached_property
    def commands(self) -> tuple[str, ...]:
        """The requests that have set phrases."""
        return tuple(name for name, request in self.requests.items() if request.say)

    def phrases(self, table: str, name: str) -> tuple[str, ...]:
        return tuple(self._tables[table][name])

    def wordings(self, table: str, name: str) -> tuple[str, ...]:
        """Of a list of templates."""
        return tuple(way for template in self.phrases(table, name) for way in expanded(template))

    def words(self, table: str, name: str) -> frozenset[str]:
        if (table, name) not in self._sets:
            self._sets[table, name] = frozenset(self._tables[table][name])
        return self._sets[table, name]

    def lists(self, table: str, name: str) -> dict[str, list[str]]:
        return dict(self._tables[table][name])

    @cached_property
    def common_words(self) -> frozenset[str]:
        """Those of table talk, the commonest included."""
        return self.words(TALK, "commonest") | self.words(TALK, "common")

    @cached_property
    def everyday_words(self) -> frozenset[str]:
        """A few thousand, among which few are names."""
        listed = self._path.with_suffix(".words.txt").read_text("utf-8")
        return frozenset(listed.partition("\n")[2].split())


@cache
def language() -> Language:
    return Language(shipped("content") / "languages" / "en.toml")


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
