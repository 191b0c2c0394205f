"""Imports a spreadsheet: questions, a film list, opinion questions, or an exported pack."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from quizmaster.packs.cells import unguard
from quizmaster.packs.importers import rows as records
from quizmaster.packs.importers.delimited import UNCLOSED, split_rows
from quizmaster.packs.importers.draft import Draft
from quizmaster.packs.importers.headers import HINT, Header, Row, find_header
from quizmaster.packs.importers.values import LeftOutError
from quizmaster.packs.importers.workbook import read_sheets
from quizmaster.packs.schema import clean
from quizmaster.packs.sources import BadFileError, Place, Source, quoted

_ADD = {"film": records.add_film, "question": records.add_question, "opinion": records.add_opinion}
_KEPT_AS_TEXT = re.compile(r'^="([^"]*)"$')


@dataclass(frozen=True)
class _Table:
    header: Header
    rows: list[Row]
    unit: str = "row"
    delimiter: str = ""


def import_text(file: Path, text: str) -> Source:
    rows, delimiter = split_rows(file, text)
    header = find_header(rows)
    if header is None:
        raise _no_header(file)
    draft = Draft(file)
    _add_table(draft, _Table(header, rows, delimiter=delimiter))
    return draft.finish()


def import_workbook(file: Path, data: bytes) -> Source:
    sheets = {name: rows for name, rows in read_sheets(file, data).items() if rows}
    headers = {name: find_header(rows) for name, rows in sheets.items()}
    if not any(headers.values()):
        raise _no_header(file)
    draft = Draft(file)
    for name, header in headers.items():
        if header is None:
            draft.warn(Place(file), f"the sheet {quoted(name)} was passed over. {HINT}")
        else:
            unit = f"sheet {quoted(name)}, row" if len(sheets) > 1 else "row"
            _add_table(draft, _Table(header, sheets[name], unit))
    return draft.finish()


def _no_header(file: Path) -> BadFileError:
    return BadFileError(Place(file), f"it is not a pack, and no row names its columns. {HINT}")


def _add_table(draft: Draft, table: _Table) -> None:
    header = table.header
    add = records.add_exported if header.is_export else _ADD[header.kind or ""]
    repeated = _cells(table, header.cells)
    for number, row in table.rows:
        if number <= header.row:
            continue
        place = Place(draft.source.file, number, table.unit)
        with draft.row(place):
            cells = _cells(table, row)
            if cells != repeated:
                add(draft, cells, place)


def _cells(table: _Table, row: list[str]) -> records.Cells:
    if row == [UNCLOSED]:
        raise LeftOutError("it opens a quotation mark and never closes it. Add the closing one.")
    width = len(table.header.cells)
    if table.delimiter and width == 1:
        row = [f"{table.delimiter} ".join(cell for cell in row if cell)]  # Monsters, Inc.
    elif table.delimiter and "".join(row[width:]).strip():
        raise LeftOutError(
            "it has more cells than the header. "
            f"Put quotation marks round any text that has a {quoted(table.delimiter)} in it."
        )
    columns = table.header.columns.items()
    return defaultdict(str, {name: _text(row[at]) for name, at in columns if at < len(row)})


def _text(cell: str) -> str:
    text = clean(cell)
    kept = _KEPT_AS_TEXT.match(text)
    return unguard(kept[1] if kept else text)
