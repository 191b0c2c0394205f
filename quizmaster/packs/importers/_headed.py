"""Finds the tables in rows that have a header, and checks the header against what is below."""

from dataclasses import replace

from quizmaster.packs.importers import _headerless, _known, _lists
from quizmaster.packs.importers._evidence import SAMPLE
from quizmaster.packs.importers._table import Table
from quizmaster.packs.importers.headers import Header, Row, find_header
from quizmaster.packs.names import fold


def tables_in(rows: list[Row], delimiter: str = "") -> list[Table]:
    header = find_header(rows)
    if header is None:
        return []
    above = [cells for number, cells in rows if number < header.row]
    # "Film" may be a flashcard's tag, or one heading halfway down a list.
    if len(header.columns) == 1 and (_has_title(header.cells) or sum(map(_has_title, above)) > 1):
        return []
    tables = [Table(header, [], delimiter=delimiter, passed_over=len(above))]
    last = header.row
    for number, cells in rows[len(above) + 1 :]:
        if number > last + 1 and (another := _another_header(tables[-1].header, (number, cells))):
            tables.append(Table(another, [], delimiter=delimiter))
        else:
            tables[-1].rows.append((number, cells))
        last = number
    return list(map(_checked, tables))


def _has_title(cells: list[str]) -> bool:
    return any(_known.films(cell.strip()) for cell in cells)


def _another_header(current: Header, row: Row) -> Header | None:
    """Of a second table, which people set off with an empty row."""
    filled = sum(bool(cell.strip()) for cell in row[1])
    header = find_header([row]) if filled > 1 and row[1] != current.cells else None
    return header if header and len(header.columns) > max(1, filled / 2) else None


def _checked(table: Table) -> Table:
    header = table.header
    if header.is_export:
        return table
    if header.kind == "film" and len(header.cells) == 1:
        return _lists.under_a_heading(table)
    if header.kind == "film":
        return replace(table, rows=_lists.unnumbered(table.rows, header.columns["title"]))
    if header.kind != "question":
        return table
    start = replace(table, rows=table.rows[:SAMPLE])
    questions, at = start.column("question"), header.columns["question"]
    if questions and all(cell.rstrip(".").isdecimal() for cell in questions if cell):
        return _with_worded_question(table, start)
    asked = sum(cell.endswith("?") for cell in start.column("answer"))
    titled = sum(bool(_known.films(cell)) for cell in questions)
    if fold(header.cells[at]) in ("front", "term") or 2 * min(asked, titled) > len(questions):
        return _headerless.right_way_round(table)
    return table


def _with_worded_question(table: Table, start: Table) -> Table:
    """A column called "Question" may only number them."""
    header = table.header
    asked = {
        at: sum("".join(cells[at : at + 1]).strip().endswith("?") for _, cells in start.rows)
        for at in range(len(header.cells))
        if at != header.columns["answer"]
    }
    best = max(asked, key=asked.__getitem__)
    if not asked[best]:
        return table
    return replace(table, header=replace(header, columns=header.columns | {"question": best}))
