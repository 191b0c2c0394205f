"""Splits lines at a known delimiter, forgiving the quotation marks that people type."""

import csv
import re
from collections.abc import Iterator
from itertools import count

from quizmaster.packs import limits
from quizmaster.packs.importers.headers import Row

UNCLOSED = "\x00unclosed"
"""The only cell of a row that opens a quotation and never closes it."""


def rows_of(lines: list[str], delimiter: str) -> Iterator[Row]:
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
