"""Imports rows: questions, flashcards, a film list, opinion questions, or an exported pack."""

from dataclasses import replace
from pathlib import Path

from quizmaster.packs.importers import _blocks, _headerless
from quizmaster.packs.importers._adding import add_table
from quizmaster.packs.importers._table import Table
from quizmaster.packs.importers.delimited import split_rows
from quizmaster.packs.importers.draft import Draft
from quizmaster.packs.importers.headers import HINT, Row, find_header
from quizmaster.packs.importers.workbook import read_sheets
from quizmaster.packs.names import fold
from quizmaster.packs.sources import BadFileError, Place, Source, quoted


def import_text(file: Path, text: str) -> Source:
    if _blocks.recognises(text):
        return _blocks.import_blocks(file, text)
    rows, delimiter = split_rows(file, text)
    table = (
        _headerless.from_anki(text)
        or _with_header(rows, delimiter=delimiter)
        or _headerless.from_text(file, text)
    )
    if table is None:
        raise _no_header(file)
    draft = Draft(file)
    add_table(draft, table)
    return draft.finish()


def import_workbook(file: Path, data: bytes) -> Source:
    sheets = {name: rows for name, rows in read_sheets(file, data).items() if rows}
    tables = {name: _with_header(rows) for name, rows in sheets.items()}
    if not any(tables.values()):
        tables = {name: _headerless.from_sheet(rows) for name, rows in sheets.items()}
    if not any(tables.values()):
        raise _no_header(file)
    draft = Draft(file)
    for name, table in tables.items():
        if table is None:
            draft.warn(Place(file), f"the sheet {quoted(name)} was passed over. {HINT}")
        elif len(sheets) > 1:
            draft.source._understood.append(f"Sheet {quoted(name)}:")
            add_table(draft, replace(table, unit=f"sheet {quoted(name)}, row"))
        else:
            add_table(draft, replace(table, unit="row"))
    return draft.finish()


def _with_header(rows: list[Row], delimiter: str = "") -> Table | None:
    header = find_header(rows)
    if header is None:
        return None
    table = Table(header, [row for row in rows if row[0] > header.row], delimiter=delimiter)
    if above := sum(number < header.row for number, _ in rows):
        table = replace(table, passed_over=above)
    if header.kind == "film" and len(header.cells) == 1:
        return _headerless.under_a_heading(table)
    two_sided = header.kind == "question" and fold(header.cells[header.columns["question"]])
    return _headerless.right_way_round(table) if two_sided in ("front", "term") else table


def _no_header(file: Path) -> BadFileError:
    return BadFileError(Place(file), f"it is not a pack, and no row names its columns. {HINT}")
