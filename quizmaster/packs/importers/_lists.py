"""Reads a list of films that someone typed: its numbers, headings, years and remarks."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from quizmaster.packs.importers import _known
from quizmaster.packs.importers._answers import read_answer, with_bare_year
from quizmaster.packs.importers._asking import asks_for_film
from quizmaster.packs.importers._evidence import (
    SAMPLE,
    YEAR,
    is_sentence,
    is_title,
    plain,
    share,
    unbulleted,
)
from quizmaster.packs.importers._table import Table
from quizmaster.packs.importers.headers import Header, Row
from quizmaster.packs.importers.values import LeftOutError
from quizmaster.packs.names import split_year

_NUMBERED = re.compile(r"([0-9]{1,4})(?:[.):,] ?| [-–] | )(\S.*)")
_YEAR_LAST = re.compile(rf"(.+?)(?:(?:[,;]| [-–—|]) ?({YEAR})| \[({YEAR})\])")
_YEAR_FIRST = re.compile(rf"({YEAR}) [-–—] (.+)")
_REMARKED = re.compile(rf"(.+?) \(({YEAR})[),;] ?(.+)")
_LIST_NAME = re.compile(r"\b(films|movies|watchlist|list of|to watch)\b", re.IGNORECASE)
_HEADER = Header(0, ["each line"], {"title": 0, "remark": 1})


def listed(lines: list[Row], *, is_text_file: bool) -> Table | None:
    rows = _items(lines)
    sample = [cells[0] for _, cells in rows[:SAMPLE]]
    short = len(sample) > 2 and share(sample, is_sentence) < 0.5
    if share(sample, is_title) < 0.25 and not (is_text_file and short):
        return None
    if share(sample, lambda line: line.endswith("?") and asks_for_film(line)) > 0.1:
        return None  # a quiz in some layout that is not known
    headings = {n for n, cells in rows if re.search(r"^#+ |:$|^[-=_*]{3,}$", cells[0])}
    if _LIST_NAME.search(sample[0]) and not is_title(sample[0]):
        headings.add(rows[0][0])
    return Table(
        _HEADER,
        [row for row in rows if row[0] not in headings],
        "line",
        guessed="a list of films",
        headings=tuple(row for row in rows if row[0] in headings),
    )


def under_a_heading(table: Table) -> Table:
    """A typed list may begin with "Films", which reads as a header."""
    lines = [(n, [f"{table.delimiter} ".join(filter(None, cells))]) for n, cells in table.rows]
    sample = list(zip(lines, _items(lines[:SAMPLE]), strict=False))
    if share(sample, lambda pair: plain(pair[0][1][0]) != pair[1][1][0]) < 0.5:
        return table
    header = replace(table.header, columns=_HEADER.columns)
    return replace(table, header=header, rows=_items(lines), delimiter="")


def unnumbered(rows: list[Row], at: int) -> list[Row]:
    """The number in "12 Angry Men" is a rank only if the rows around it count along."""
    matches = [
        _NUMBERED.fullmatch("".join(cells[at : at + 1]).strip()) for _, cells in rows[:SAMPLE]
    ]
    steps = list(pairwise(int(match[1]) for match in matches if match and len(match[1]) < 4))
    if 2 * len(steps) < len(matches) or share(steps, lambda it: abs(it[0] - it[1]) == 1) < 0.8:
        return rows
    return [
        (
            n,
            [
                m[2] if i == at and (m := _NUMBERED.fullmatch(c.strip())) else c
                for i, c in enumerate(cells)
            ],
        )
        for n, cells in rows
    ]


def _items(lines: list[Row]) -> list[Row]:
    typed = [(n, [plain(cells[0].replace("\t", ", ").strip(", "))]) for n, cells in lines]
    return [(n, _apart(_dated(unbulleted(cells[0])))) for n, cells in unnumbered(typed, 0)]


def _dated(text: str) -> str:
    """As "Title (year)"."""
    if last := _YEAR_LAST.fullmatch(text):
        return f"{_unquoted(last[1])} ({last[2] or last[3]})"
    first = _YEAR_FIRST.fullmatch(text)
    if first and not _known.films(text):
        return f"{first[2]} ({first[1]})"
    return with_bare_year(_unquoted(text.rstrip(",;")))


def _apart(item: str) -> list[str]:
    """The title, and any remark."""
    if split_year(item)[1]:
        return [item]
    if match := _REMARKED.fullmatch(item):
        return [f"{match[1]} ({match[2]})", match[3]]
    with suppress(LeftOutError):
        read = read_answer(item)
        if read.notes and _known.films(read.title):
            return [
                f"{read.title} ({read.year})" if read.year else read.title,
                "; ".join(read.notes),
            ]
    return [item]


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch('".+"', cell) else cell
