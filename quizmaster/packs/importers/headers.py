"""Finds a table's header, and what its columns hold."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from quizmaster.packs.cells import COLUMNS, LAYOUT
from quizmaster.packs.importers import _choices
from quizmaster.packs.importers._markup import without_markup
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
    "question": "questions questiontext q text prompt front term",
    "answer": "correctanswer correctanswers rightanswer correctoption correctchoice correctletter "
    "correctanswerindex correctindex answerindex answerkey answertext solution correct right "
    "answers ans key a back definition",
    "choices": "options answerchoices answeroptions answers",
    "wrong": "incorrectanswers incorrectanswer1 wronganswers wronganswer1 distractors",
    "image": "imagelink imageurl picture audio",
    "clue": "clues sceneclue visualclue cluetext",
    "scene": "scenetitle cardtitle",
    "opinion": "opinions opinionquestion opinionquestions",
    "title": "filmtitle movietitle primarytitle film movie filmname moviename name "
    "titles films movies seriestitle",
    "original": "originaltitle",
    "year": "releaseyear yearreleased releasedyear yearofrelease titleyear filmyear movieyear "
    "productionyear yearfilm yearmade startyear yr",
    "released": "releasedate datereleased dateofrelease originalreleasedate releasedon release "
    "premiered premiere premieredate",
    "type": "titletype mediatype contenttype",
    "extra": "supplementalvideotype",
    "directors": "director directedby directorname",
    "stars": "starring cast actors",
    "saga": "franchise",
    "aliases": "alias aka alsoknownas accept alsoaccept acceptedanswers alternatives "
    "alternativeanswers alternateanswers",
    "adult": "isadult",
}
_NAMES = {
    column: [fold(column), *_OTHER_NAMES.get(column, "").split()]
    for column in (*COLUMNS, *_OTHER_NAMES)
}
_QUESTION = re.compile(r"\w+[ _]question|question[ _](?:wording|asked|title|stem)", re.IGNORECASE)
_HINTS = [*_NAMES["clue"], "quote", "hint", "description", "plot", "riddle", "emoji"]
_CHOICE = re.compile(r"(?:option|choice|answer|answeroption|alternative|opt|ans)?([a-h1-8])")
_READ = {
    "film": {*LAYOUT["film"], "original", "released", "type", "extra"},
    "opinion": {"opinion", "adult"},
    "question": {
        *("question", "answer", "card", "team", "bonus", "year", "released", "adult", "type"),
        *("aliases", "clue", "keyword", "emoji", "scene", "choices", "wrong", *_choices.COLUMNS),
    },
}
# "Year (optional)" is the year, and Kahoot has "Question - max 120 characters".
_REMARK = re.compile(r"[(（\[](?![0-9]{4}\))| [-–] (?=max|choose|optional|required)", re.IGNORECASE)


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

    @cached_property
    def _used(self) -> dict[str, int]:
        read = COLUMNS if self.is_export else _READ[self.kind or "film"]
        return {column: at for column, at in self.columns.items() if column in read}

    @property
    def _is_history(self) -> bool:
        """Whether it lists what was watched when, as Netflix does, with nothing on each title."""
        dated = {"date", "starttime", "datewatched"} & set(map(fold, self.cells))
        return bool(dated) and self.kind == "film" and self._used.keys() <= {"title", "extra"}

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
    positions = {_name(cell): at for at, cell in reversed(list(enumerate(cells)))}
    if "b" in positions:
        positions.pop("a", None)  # a choice among A, B and C, not the answer
    columns = {}
    for column, names in _NAMES.items():
        at = next((positions[name] for name in names if name in positions), None)
        if at is not None:
            columns[column] = at
    if columns.get("choices") == columns.get("answer", -1):
        del columns["choices"]  # "Answers" are the choices only beside a "Correct"
    if "question" not in columns and {"answer", "title"} & columns.keys():
        asking = (at for at, cell in enumerate(cells) if _QUESTION.fullmatch(cell.strip()))
        names = _NAMES["clue"] if "title" in columns else _HINTS  # a film list has plots too
        hints = (positions[name] for name in names if name in positions and "answer" in columns)
        if (at := next(chain(asking, hints), None)) is not None:
            columns = {column: was for column, was in columns.items() if was != at}
            columns["question"] = at
    if "title" not in columns and "original" in columns:
        columns["title"] = columns.pop("original")
    if "question" in columns and "answer" not in columns and "title" in columns:
        columns["answer"] = columns.pop("title")
    return columns | _choice_columns(cells) if "question" in columns else columns


def _name(cell: str) -> str:
    name = fold(_REMARK.split(without_markup(cell[:200])[:60])[0])
    return "number" if name in ("question", "q") and "#" in cell else name


def _choice_columns(cells: Sequence[str]) -> dict[str, int]:
    marks = ((_CHOICE.fullmatch(_name(cell)), at) for at, cell in enumerate(cells))
    found = {
        _choices.COLUMNS["abcdefgh12345678".index(mark[1]) % 8]: at for mark, at in marks if mark
    }
    return found if {*_choices.COLUMNS[:2]} <= found.keys() else {}
