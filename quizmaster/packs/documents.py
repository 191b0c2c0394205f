"""Parses TOML and JSON within limits, and finds the line on which each table starts."""

import json
import re
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal

import tomli

from quizmaster.packs import limits
from quizmaster.packs.sources import BadFileError, Place, quoted

Syntax = Literal["TOML", "JSON"]
LINE = "\x00line"
"""The key under which `parse_with_lines` gives a table's line."""

# Closing quotes are optional, so that an unclosed string is passed once, not once a quote.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_OPAQUE = {
    "JSON": _STRING,
    "TOML": r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    rf"|'''(?:[^']++|'(?!''))*+'{{0,5}}|{_STRING}|'[^'\n]*+'?|#.*",
}
_TABLE_HEADER = r"""^[ \t]*\[\[?[ \t]*["']?[A-Za-z][\w."' \t-]*\]\]?[ \t]*(?:#.*)?$"""
_DEPTH_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


@dataclass(frozen=True)
class Document:
    file: Path
    text: str
    syntax: Syntax

    def parse(self) -> Any:
        self._check_limits()
        try:
            return self._load(self.text)
        except json.JSONDecodeError as error:
            raise self._invalid(error.lineno, f"{error.msg}, column {error.colno}") from None
        except tomli.TOMLDecodeError as error:
            raise self._invalid(error.lineno, f"{error.msg}, column {error.colno}") from None
        except ValueError:
            raise self._invalid(0, "a number is too long") from None

    def parse_with_lines(self) -> Any:
        """Neither parser tells lines, so write its line into each table and parse that."""
        parsed = self.parse()
        try:
            return self._load(self._with_lines())
        except ValueError:
            return parsed

    def _load(self, text: str) -> Any:
        if self.syntax == "TOML":
            return tomli.loads(text)
        return json.loads(text, strict=False, object_pairs_hook=self._without_repeats)

    def _without_repeats(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if table.setdefault(key, value) is not value and table[key] != value:
                raise BadFileError(
                    Place(self.file), f"one object has the key {quoted(key)} twice. Keep one."
                )
        return table

    def _with_lines(self) -> str:
        key = json.dumps(LINE) + ("=" if self.syntax == "TOML" else ":")
        line, counted_to = 1, 0

        def mark(match: re.Match[str]) -> str:
            nonlocal line, counted_to
            if not match.lastgroup:
                return match[0]
            line += self.text.count("\n", counted_to, match.start())
            counted_to = match.start()
            return f"{{{key}{line}," if match.lastgroup == "brace" else f"{match[0]}\n{key}{line}"

        header = f"(?P<header>{_TABLE_HEADER})|" if self.syntax == "TOML" else ""
        pattern = rf"{header}(?P<brace>\{{(?!\s*\}}))|{_OPAQUE[self.syntax]}"
        return re.sub(pattern, mark, self.text, flags=re.MULTILINE)

    def _check_limits(self) -> None:
        skeleton = re.sub(_OPAQUE[self.syntax], "", self.text)
        limits.check_records(self.file, skeleton.count("{") + skeleton.count("[[") - 1)
        limits.check_values(self.file, skeleton.count(",") + skeleton.count("="))
        brackets = re.sub(r"[^\[\]{}]+", "", skeleton)
        depths = accumulate(map(_DEPTH_STEP.__getitem__, brackets))
        dotted_key = rf"\.(?:[\w \t-]*+\.){{{limits.MAX_DEPTH}}}"
        if any(depth > limits.MAX_DEPTH for depth in depths) or re.search(dotted_key, skeleton):
            raise BadFileError(
                Place(self.file),
                f"it is nested deeper than the limit of {limits.MAX_DEPTH} levels. "
                "See 'quizmaster pack schema' for a pack's shape.",
            )

    def _invalid(self, line: int, cause: str) -> BadFileError:
        return BadFileError(
            Place(self.file, line),
            f"this is not valid {self.syntax} ({cause}). "
            "Look there for a missing or extra comma, bracket or straight quotation mark.",
        )


def forgive(text: str, syntax: Syntax) -> str:
    """Blanks what typing and pasting leave between values, keeping lines and columns.

    That is no-break spaces, and in JSON also comments and a comma before a closing bracket.
    """
    slips = "\u00a0" if syntax == "TOML" else r"\u00a0|//.*|,(?=\s*+[\]}])"
    if not re.search(slips, text):
        return text
    return re.sub(f"({_OPAQUE[syntax]})|{slips}", lambda m: m[1] or " " * len(m[0]), text)


def sniff(path: Path, text: str) -> Syntax | None:
    """The syntax that the first line shows, or else the name. None means rows of cells."""
    first = re.search(r"^[ \t]*+(?!//)[^#\s].*", text, re.MULTILINE)
    line = first[0].strip()[:500] if first else ""
    if re.match(_TABLE_HEADER, line) and (line.startswith("[[") or path.suffix == ".toml"):
        return "TOML"
    if re.match(r'\{\s*("|\}|$)|\[\s*([\[\]{"]|$)', line):
        return "JSON"
    if re.match(r"""(?!sep=)["']?[\w$]+["']?\s*=""", line, re.IGNORECASE):
        return "TOML"
    by_name: dict[str, Syntax] = {".toml": "TOML", ".json": "JSON"}
    return by_name.get(path.suffix.lower())
