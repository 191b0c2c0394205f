"""Rows with a header, from whatever kind of file."""

from dataclasses import dataclass

from quizmaster.packs.importers import _choices
from quizmaster.packs.importers.headers import Header, Row
from quizmaster.packs.names import fold
from quizmaster.packs.schema import clean
from quizmaster.packs.sources import counted, quoted

_ROLES = dict.fromkeys(_choices.COLUMNS, "a choice") | {
    "released": "year",
    "extra": "type",
    "wrong": "choices",
}


@dataclass(frozen=True)
class Table:
    header: Header
    rows: list[Row]
    unit: str = "row"
    delimiter: str = ""
    guessed: str = ""
    """What it was taken for, if no row names its columns."""
    headings: tuple[Row, ...] = ()
    """Rows that were taken for neither a header nor a record."""
    passed_over: int = 0
    """How many rows with something in them stand above the header."""

    def column(self, name: str) -> list[str]:
        at = self.header.columns[name]
        return [clean(row[at]) for _, row in self.rows if at < len(row)]


def describe(table: Table) -> list[str]:
    """Which columns are used, and which ignored."""
    header = table.header
    roles = {at: _ROLES.get(column, column) for column, at in header._used.items()}
    used, ignored = [], []
    for at, cell in enumerate(header.cells):
        name = clean(cell) or f"column {at + 1}"
        shown = name if table.guessed else quoted(name)
        if at in roles:
            used.append(shown if fold(roles[at]) in fold(name) else f"{shown} as {roles[at]}")
        elif clean(cell) or any("".join(row[at : at + 1]).strip() for _, row in table.rows):
            ignored.append(shown)
    lines = [f"No row names the columns, so it was read as {table.guessed}."] * bool(table.guessed)
    if table.passed_over:
        lines.append(f"Passed over {counted(table.passed_over, 'row')} above the header.")
    return [
        *lines,
        f"Columns used: {', '.join(used)}.",
        f"Columns ignored: {', '.join(ignored) or 'none'}.",
    ]
