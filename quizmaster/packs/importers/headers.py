"""Finds a table's header, and what its columns hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from quizmaster.packs.cells import COLUMNS
from quizmaster.packs.names import fold

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""

SEARCHED_ROWS = 50
HINT = "Add a header row with Question and Answer, or with Title and Year, or with Opinion."

# After a column's own name, its other names from the best to the weakest.
_OTHER_NAMES = {
    "card": "cardnumber cardno cardnum cards",
    "team": "colour color teamcolour teamcolor teams",
    "bonus": "bonusquestion isbonus",
    "question": "questions questiontext q text prompt",
    "answer": "answers correctanswer rightanswer solution a",
    "opinion": "opinions opinionquestion opinionquestions",
    "title": "filmtitle movietitle primarytitle film movie filmname moviename name "
    "titles films movies",
    "original": "originaltitle",
    "year": "releaseyear yearreleased startyear released",
    "type": "titletype",
    "directors": "director directedby",
    "stars": "starring cast actors",
    "saga": "franchise",
    "aliases": "alias aka",
    "adult": "isadult",
}
_NAMES = {
    column: [fold(column), *_OTHER_NAMES.get(column, "").split()]
    for column in (*COLUMNS, *_OTHER_NAMES)
}


@dataclass(frozen=True)
class Header:
    row: int
    cells: list[str]
    columns: dict[str, int]

    @property
    def kind(self) -> str | None:
        """What the rows hold, where they don't say so themselves."""
        if {"question", "answer"} <= self.columns.keys():
            return "question"
        if "opinion" in self.columns:
            return "opinion"
        return "film" if "title" in self.columns else None

    @property
    def is_export(self) -> bool:
        """Whether it has the layout that `pack export` writes."""
        return {"kind", "question", "answer", "title"} <= self.columns.keys()


def find_header(rows: Iterable[Row]) -> Header | None:
    """The early row that names most columns. A Letterboxd list has a lesser header above it."""
    headers = (Header(n, cells, _columns(cells)) for n, cells in islice(rows, SEARCHED_ROWS))
    best = max(headers, key=lambda header: (len(header.columns), bool(header.kind)), default=None)
    return best if best and best.kind else None


def _columns(cells: Sequence[str]) -> dict[str, int]:
    # "Year (optional)" is the year.
    positions = {fold(cell[:60].split("(")[0]): at for at, cell in reversed(list(enumerate(cells)))}
    if "b" in positions:
        positions.pop("a", None)  # a choice among A, B and C, not the answer
    columns = {}
    for column, names in _NAMES.items():
        at = next((positions[name] for name in names if name in positions), None)
        if at is not None:
            columns[column] = at
    if "question" in columns and "answer" not in columns and "title" in columns:
        columns["answer"] = columns.pop("title")
    return columns
