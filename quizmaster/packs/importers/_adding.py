"""Adds a table's rows to a draft, each as the record that its header promises."""

import re
from collections import defaultdict
from collections.abc import Iterator

from quizmaster.packs import limits
from quizmaster.packs.cells import unguard
from quizmaster.packs.importers import _choices, _episodes, _suitable
from quizmaster.packs.importers import rows as records
from quizmaster.packs.importers._markup import has_media, without_markup
from quizmaster.packs.importers._splitting import UNCLOSED
from quizmaster.packs.importers._table import Table, describe
from quizmaster.packs.importers.draft import Draft
from quizmaster.packs.importers.values import LeftOutError
from quizmaster.packs.schema import clean
from quizmaster.packs.sources import Place, Problem, quoted

_ADD = {"film": records.add_film, "question": records.add_question, "opinion": records.add_opinion}
_KEPT_AS_TEXT = re.compile(r'^="([^"]*)"$')
_RULED_LINE = re.compile(r"[ :|]*---[- :|]*")


def add_table(draft: Draft, table: Table) -> None:
    header, file = table.header, draft.source.file
    limits.check_rows(file, len(table.rows))
    draft.source._understood += describe(table)
    for number, row in table.headings:
        text = f"{quoted(' '.join(row).strip())} looks like a heading."
        draft.source.problems.append(Problem(Place(file, number, table.unit), text, "left out"))
    add = records.add_exported if header.is_export else _ADD[header.kind or ""]
    asks = add is records.add_question
    repeated = _cells(table, header.cells)
    first_choice = 0 if asks and "0" in _column(table, "answer") else 1
    episodes = _episodes.in_a_series(_column(table, "title")) if header._is_history else set()
    for number, row in table.rows:
        place = Place(file, number, table.unit)
        with draft.row(place):
            cells = _cells(table, row)
            if cells == repeated or _RULED_LINE.fullmatch("".join(row)):
                continue
            if cells["title"] in episodes:
                cells["type"] = "episode"
            if asks:
                _settle_answer(cells, first_choice)
            add(draft, cells, place)
            if asks and has_media("".join(row)):
                draft.warn(place, "its picture or sound is dropped. Check that it works without.")


def _column(table: Table, name: str) -> Iterator[str]:
    at = table.header.columns[name]
    return (clean(row[at]) for _, row in table.rows if at < len(row))


def _settle_answer(cells: records.Cells, first_choice: int) -> None:
    choices = [cells[column] for column in _choices.COLUMNS]
    if cells["choices"] and not any(choices):
        choices = _choices.split_choices(cells["choices"])
    cells["answer"] = _choices.chosen(cells["answer"], choices, first_choice)
    if any(choices):
        _suitable.require_no_choices(cells["question"], cells["answer"])


def _cells(table: Table, row: list[str]) -> records.Cells:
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
    exact, columns = table.header.is_export, table.header.columns.items()
    return defaultdict(str, {name: _text(row[at], exact) for name, at in columns if at < len(row)})


def _text(cell: str, exact: bool) -> str:
    text = clean(cell if exact else without_markup(cell))
    kept = _KEPT_AS_TEXT.match(text)
    return unguard(kept[1] if kept else text)
