"""Adds a table's rows to a draft, each as the record that its header promises."""

import re
from collections import defaultdict
from dataclasses import dataclass

from quizmaster.packs import limits
from quizmaster.packs.cells import LISTS, unguard
from quizmaster.packs.importers import _choices, _episodes, _suitable
from quizmaster.packs.importers import rows as records
from quizmaster.packs.importers._answers import on_one_line
from quizmaster.packs.importers._markup import has_media, without_markup
from quizmaster.packs.importers._nested import with_bars
from quizmaster.packs.importers._splitting import UNCLOSED
from quizmaster.packs.importers._table import Table, describe
from quizmaster.packs.importers.draft import Draft
from quizmaster.packs.importers.values import LeftOutError
from quizmaster.packs.names import fold
from quizmaster.packs.schema import clean
from quizmaster.packs.sources import Place, Problem, quoted

_ADD = {"film": records.add_film, "question": records.add_question, "opinion": records.add_opinion}
_KEPT_AS_TEXT = re.compile(r'^="([^"]*)"$')
_LISTS = {*LISTS, "choices"}
_INSTRUCTION = re.compile(r"\((?:required|optional)\b")
_TYPED = ("fillintheblank", "typing", "typeanswer", "shortanswer")
_RULED_LINE = re.compile(r"[ :|]*---[- :|]*")


@dataclass(frozen=True)
class _Pointers:
    """How a file's answers point to their choices."""

    first: int = 1
    usual: bool = False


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
    pointers = _pointers(draft, table) if asks else _Pointers()
    episodes = _episodes.in_a_series(table.column("title")) if header._is_history else set()
    for number, row in table.rows:
        place = Place(file, number, table.unit)
        with draft.row(place):
            cells = _cells(table, row)
            if cells == repeated or _RULED_LINE.fullmatch("".join(row)):
                continue
            if cells["title"] in episodes:
                cells["series"] = "yes"
            if asks:
                _settle_answer(cells, row, pointers)
            add(draft, cells, place)
            if asks and (cells["image"] or has_media("".join(row))):
                draft.warn(place, "its picture or sound is dropped. Check that it works without.")


def _pointers(draft: Draft, table: Table) -> _Pointers:
    """Whether "2" is the second choice or the third shows only in the file as a whole."""
    columns = table.header.columns
    if not {"choices", _choices.COLUMNS[0]} & columns.keys():
        return _Pointers()
    rows = [_named(table, row) for _, row in table.rows]
    marked = [(_choices.marks(cells["answer"]), cells) for cells in rows if cells["answer"]]
    numbers = [(int(m), cells) for marks, cells in marked for m in marks if m.isdigit()]
    if any(number == 0 for number, _ in numbers):
        first = 0
    elif any(number == sum(map(bool, _offered(cells))) for number, cells in numbers):
        first = 1
    else:
        indexed = "index" in table.header.cells[columns["answer"]].lower()
        first = 0 if indexed or (table.unit == "item" and "choices" in columns) else 1
    if numbers:
        draft.source._understood.append(f"An answer of {first} was taken to mean the first choice.")
    return _Pointers(first, 2 * sum(bool(marks) for marks, _ in marked) > len(marked))


def _offered(cells: records.Cells) -> list[str]:
    choices = [cells[column] for column in _choices.COLUMNS]
    if cells["choices"] and not any(choices):
        return _choices.split_choices(cells["choices"])
    return choices


def _settle_answer(cells: records.Cells, row: list[str], pointers: _Pointers) -> None:
    if sum(bool(_INSTRUCTION.search(cell)) for cell in row) > 1:
        raise LeftOutError("it holds the template's instructions.")
    choices = _offered(cells)
    if not cells["answer"] and any(fold(cell) in _TYPED for cell in row):
        # A question whose answer is typed has its spellings where the choices would be.
        cells["answer"] = " / ".join(filter(None, choices))
        return
    cells["answer"] = _choices.chosen(
        cells["answer"], choices, pointers.first, points=pointers.usual
    )
    if any(choices) or cells["wrong"]:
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
    return _named(table, row)


def _named(table: Table, row: list[str]) -> records.Cells:
    exact, columns = table.header.is_export, table.header.columns.items()
    return defaultdict(
        str, {name: _text(row[at], name, exact) for name, at in columns if at < len(row)}
    )


def _text(cell: str, column: str, exact: bool) -> str:
    if not exact:
        cell = without_markup(cell)
        if column in _LISTS:
            cell = with_bars(cell)
        elif column == "answer":
            cell = on_one_line(cell)
    text = clean(cell)
    kept = _KEPT_AS_TEXT.match(text)
    return unguard(kept[1] if kept else text)
