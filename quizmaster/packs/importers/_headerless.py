"""Works out what a file holds when no row names its columns: flashcards, or a list of films."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from quizmaster.packs import limits
from quizmaster.packs.importers._evidence import (
    SAMPLE,
    YEAR,
    is_sentence,
    is_title,
    plain,
    share,
    unbulleted,
)
from quizmaster.packs.importers._lists import listed
from quizmaster.packs.importers._splitting import rows_of
from quizmaster.packs.importers._table import Table
from quizmaster.packs.importers.headers import Header, Row

_ASKED = re.compile(r"(.+\?[\"”]?)(?:[,;:]| ?[-–—=]+| )\s*(?!\(?[0-9]{4}\)$)(\S.*)")
_BRACKETED = re.compile(r"^[(\[]([^()\[\]]+)[)\]]$")
_IS_CSV = re.compile(r'^"|\?,"|\?,[^,]*,\S')


def right_way_round(table: Table) -> Table:
    """A flashcard may have the title on either side."""
    columns = table.header.columns
    front, back = (_column(table.rows, columns[side]) for side in ("question", "answer"))
    if _answer_likeness(front) <= _answer_likeness(back):
        return table
    turned = columns | {"question": columns["answer"], "answer": columns["question"]}
    return replace(table, header=replace(table.header, columns=turned))


def from_text(file: Path, text: str) -> Table | None:
    lines = text.split("\n")
    whole = [(n, [line]) for n, line in enumerate(lines, 1) if line.strip()]
    ended = [line + "\n" for line in lines]
    for delimiter in "\t;|,":
        if delimiter == "," and (table := _asked_in_lines(whole)):
            return table
        sample = [cells for _, cells in islice(rows_of(ended[:2000], delimiter), SAMPLE)]
        # Commas and semicolons are also in titles, so nearly every row must have one.
        if share(sample, lambda cells: len(cells) > 1) >= (0.5 if delimiter == "\t" else 0.8):
            table = _in_columns(list(rows_of(ended, delimiter)))
            if table and table.header.kind == "question":
                return replace(table, delimiter=delimiter)
            if delimiter != "," or (table and max(map(len, sample)) == min(map(len, sample)) > 2):
                return table
            if not table and min(map(len, sample)) > 2:
                return None
    limits.check_rows(file, len(whole))
    return _dashed(whole) or listed(whole, is_text_file=file.suffix.lower() in (".txt", ".md"))


def from_sheet(rows: list[Row]) -> Table | None:
    filled = [(number, [cell for cell in cells if cell.strip()]) for number, cells in rows]
    if all(len(cells) == 1 for _, cells in filled):
        return _asked_in_lines(filled) or listed(filled, is_text_file=False)
    return _in_columns(rows)


def _column(rows: list[Row], at: int) -> list[str]:
    cells = (plain(cells[at]) for _, cells in rows[:SAMPLE] if at < len(cells))
    return [cell for cell in cells if cell]


def _is_number(text: str) -> bool:
    return not any(map(str.isalpha, text))


def _answer_likeness(cells: list[str]) -> float:
    asked = share(cells, lambda cell: cell.endswith("?"))
    return share(cells, is_title) - share(cells, is_sentence) - asked


def _in_columns(rows: list[Row]) -> Table | None:
    width = max((len(cells) for _, cells in rows[:SAMPLE]), default=0)
    columns = {at: _column(rows, at) for at in range(width)}
    columns = {at: cells for at, cells in columns.items() if 2 * len(cells) >= len(rows[:SAMPLE])}
    worded = [at for at, cells in columns.items() if share(cells, _is_number) < 0.8]
    asked = [at for at in worded if share(columns[at], is_sentence) >= 0.5]
    titled = [at for at in worded if at not in asked and share(columns[at], is_title) >= 0.25]
    years = [at for at in columns if share(columns[at], re.compile(YEAR).fullmatch) >= 0.5]
    names = [f"column {at + 1}" for at in range(max(columns, default=0) + 1)]
    if len(worded) == 2 and asked and not years:
        header = Header(0, names, {"question": worded[0], "answer": worded[1]})
        return _flashcards(header, rows)
    if (
        len(asked) == len(titled) == 1
        and any(cell.endswith("?") for cell in columns[asked[0]])
        and not years
    ):
        return _flashcards(Header(0, names, {"question": asked[0], "answer": titled[0]}), rows)
    titles = worded if len(worded) == 1 and years else titled
    if len(titles) != 1 or (asked and asked != titles and not years):
        return None
    found = {"title": titles[0]} | ({"year": years[0]} if len(years) == 1 else {})
    return Table(Header(0, names, found), rows, guessed="a list of films")


def _flashcards(header: Header, rows: list[Row]) -> Table:
    table = right_way_round(Table(header, rows, guessed="flashcards"))
    first = [plain(cell) for cell in rows[0][1]]
    if any(len(cell.split()) > 2 or "?" in cell or is_title(cell) for cell in first):
        return table
    return replace(table, rows=rows[1:], headings=(rows[0],))  # a header in other words


def _pairs(rows: list[Row]) -> Table:
    header = Header(0, ["the question", "the answer"], {"question": 0, "answer": 1})
    return Table(header, rows, "line", guessed="questions with their answers")


def _asked_in_lines(lines: list[Row]) -> Table | None:
    """The answer comes after the question mark, on the same line or the next."""
    sample = [unbulleted(cells[0]) for _, cells in lines[:SAMPLE]]
    inline = share(sample, lambda line: _ASKED.fullmatch(line) and not is_title(line))
    if inline >= 0.6 and not share(sample, _IS_CSV.search):
        split = ((n, unbulleted(cells[0])) for n, cells in lines)
        return _pairs(
            [
                (n, [m[1], _BRACKETED.sub(r"\1", m[2])] if (m := _ASKED.fullmatch(t)) else [t])
                for n, t in split
            ]
        )
    if not 0.4 <= share(sample, lambda line: line.endswith("?") and is_sentence(line)) <= 0.6:
        return None
    rows: list[Row] = []
    for number, (line,) in lines:
        text = unbulleted(line)
        awaited = rows and len(rows[-1][1]) == 1 and rows[-1][1][0].endswith("?")
        if awaited and (not text.endswith("?") or is_title(text)):
            rows[-1][1].append(text)
        else:
            rows.append((number, [text]))
    return _pairs(rows)


def _dashed(lines: list[Row]) -> Table | None:
    """Quizlet lets people choose a dash between the term and its definition."""
    if share(lines[:SAMPLE], lambda row: " - " in row[1][0]) < 0.9:
        return None
    table = _in_columns([(number, _at_dash(unbulleted(cells[0]))) for number, cells in lines])
    return table if table and table.header.kind == "question" else None


def _at_dash(line: str) -> list[str]:
    last = line.rsplit(" - ", 1)
    return last if is_title(last[0]) else line.split(" - ", 1)
