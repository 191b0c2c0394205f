"""Writes a list or an object as one cell, with "|" between its items."""

import ast
import json
import warnings
from contextlib import suppress
from typing import Any

from quizmaster.packs.documents import LINE

_LONGEST = 100_000
_NO_LIST = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)


def as_cell(value: Any) -> str:
    if isinstance(value, dict):
        named = [value[key] for key in ("name", "text", "title", "answer") if key in value]
        value = named[:1] or [item for key, item in value.items() if key != LINE]
    if isinstance(value, list):
        return " | ".join(map(as_cell, value))
    return "" if value is None else str(value)


def with_bars(cell: str) -> str:
    """People put an item on each line of a cell, and data sets write JSON or Python in it."""
    cell = cell.strip()
    if cell.startswith(("[{", '["', "['", "[]")) and len(cell) < _LONGEST:
        for parse in (json.loads, ast.literal_eval):
            with suppress(*_NO_LIST), warnings.catch_warnings(action="ignore"):
                return as_cell(parse(cell))
    return " | ".join(filter(str.strip, cell.split("\n")))
