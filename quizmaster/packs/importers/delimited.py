"""Splits CSV, TSV and their kin into rows."""

import re
from pathlib import Path

from quizmaster.packs import limits
from quizmaster.packs.importers import _splitting
from quizmaster.packs.importers.headers import Row, find_header

_DELIMITERS = ",;\t|"
_MOVIELENS_DAT = re.compile(r"[0-9]+::")
UNCLOSED = _splitting.UNCLOSED


def split_rows(path: Path, text: str) -> tuple[list[Row], str]:
    """The rows that have something in them, and the delimiter."""
    limits.check_rows(path, text.count("\n") // 40)  # allows for a sheet's million empty rows
    lines = [line + "\n" for line in text.split("\n")]
    if _MOVIELENS_DAT.match(text):
        lines, delimiter = [line.replace("::", "\t") for line in lines], "\t"
        rows: list[Row] = [(0, ["id", "title", "genres"])]
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(lines, each))
        rows = []
    for row in _splitting.rows_of(lines, delimiter):
        limits.check_rows(path, len(rows))
        rows.append(row)
    return rows, delimiter


def _fit(lines: list[str], delimiter: str) -> tuple[int, int]:
    header = find_header(_splitting.rows_of(lines[:500], delimiter))
    return (len(header.columns), len(header.cells)) if header else (0, 0)
