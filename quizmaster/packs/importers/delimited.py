"""Splits CSV, TSV and their kin into rows."""

import csv
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from quizmaster.packs import limits
from quizmaster.packs.importers.headers import Row, find_header

_DELIMITERS = ",;\t|"
_MOVIELENS_DAT = re.compile(r"[0-9]+::")
UNCLOSED = "\x00unclosed"
"""The only cell of a row that opens a quotation and never closes it."""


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
    for row in _rows(lines, delimiter):
        limits.check_rows(path, len(rows))
        rows.append(row)
    return rows, delimiter


def _fit(lines: list[str], delimiter: str) -> tuple[int, int]:
    header = find_header(_rows(lines[:500], delimiter))
    return (len(header.columns), len(header.cells)) if header else (0, 0)


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    numbers, start = count(1), 0
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
        done = 0
        try:
            for cells in reader:
                done, number = reader.line_num, next(numbers)
                if "".join(cells).strip():
                    yield number, cells[: limits.MAX_COLUMNS]
            return
        except csv.Error:
            # One stray quotation mark must not swallow the rows below it.
            yield next(numbers), _split_typed(lines[start + done].rstrip("\n"), delimiter)
            start += done + 1


def _split_typed(line: str, delimiter: str) -> list[str]:
    """Splits a line typed by hand, where quotation marks may be part of a cell."""
    mark = re.escape(delimiter)
    cell = re.compile(rf' *+"((?:[^"]|"")*+)" *+(?={mark}|$)|[^{mark}]*')
    cells: list[str] = []
    at = 0
    while at <= len(line) and len(cells) < limits.MAX_COLUMNS and (match := cell.match(line, at)):
        if match[1] is None and match[0].lstrip().startswith('"') and match[0].count('"') % 2:
            return [UNCLOSED]
        cells.append(match[0] if match[1] is None else match[1].replace('""', '"'))
        at = match.end() + 1
    return cells
