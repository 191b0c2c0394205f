"""Works out what a file holds when no row names its columns: flashcards, or a list of films."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TypeVar

from quizmaster.packs import limits
from quizmaster.packs.importers import _known
from quizmaster.packs.importers._markup import without_markup
from quizmaster.packs.importers._splitting import rows_of
from quizmaster.packs.importers._table import Table
from quizmaster.packs.importers.headers import Header, Row
from quizmaster.packs.names import split_year
from quizmaster.packs.schema import clean

_T = TypeVar("_T")
_SAMPLE = 200
_YEAR = r"(?:18[89][0-9]|19[0-9]{2}|20[0-3][0-9])"
_ANKI_SETTING = re.compile(
    r"#(separator|html|columns|tags|deck|notetype|if matches|\w+ column):(.*)", re.IGNORECASE
)
_ANKI_SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "tab": "\t"}
_BULLET = re.compile(r"(?:[-*•–·]|#?[0-9]{1,4}[.)]|#[0-9]{1,4}) (?:\[[ xX]\] )?")
_YEAR_LAST = re.compile(rf"(.+?)(?:(?:[,;]| [-–—|]) ?({_YEAR})| \[({_YEAR})\])")
_REMARKED = re.compile(rf"(.+?) \(({_YEAR})[),;] ?(.+)")
_YEAR_FIRST = re.compile(rf"({_YEAR}) [-–—] (.+)")
_ASKED = re.compile(r"(.+\?[\"”]?)(?:[,;:]| ?[-–—=]+| )\s*(?!\(?[0-9]{4}\)$)(\S.*)")
_IS_CSV = re.compile(r'^"|\?,"|\?,[^,]*,\S')
_LIST_NAME = re.compile(r"\b(films|movies|watchlist|list of|to watch)\b", re.IGNORECASE)


def from_anki(text: str) -> Table | None:
    """Anki's export begins with its settings, which name the columns that are not the card's."""
    settings: dict[str, str] = {}
    for line in text[:5000].split("\n"):
        if not (setting := _ANKI_SETTING.fullmatch(line.strip())):
            break
        settings[setting[1].lower()] = setting[2].strip(" \t,;") or setting[2][:1]
    if not settings:
        return None
    named = settings.get("separator", "tab").lower()
    delimiter = _ANKI_SEPARATORS.get(named, named if named in (",", ";", "|") else "\t")
    rows = list(
        islice(rows_of([line + "\n" for line in text.split("\n")], delimiter), len(settings), None)
    )
    others = {at: key.split()[0] for key, at in settings.items() if key.endswith(" column")}
    width = max((len(cells) for _, cells in rows), default=0)
    names = [others.get(str(at), f"column {at}") for at in range(1, width + 1)]
    sides = [at for at in range(width) if str(at + 1) not in others][:2]
    if len(sides) < 2:
        return None
    header = Header(0, names, {"question": sides[0], "answer": sides[1]})
    return right_way_round(Table(header, rows, guessed="Anki's flashcards"))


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
        sample = [cells for _, cells in islice(rows_of(ended[:2000], delimiter), _SAMPLE)]
        # Commas and semicolons are also in titles, so nearly every row must have one.
        if _share(sample, lambda cells: len(cells) > 1) >= (0.5 if delimiter == "\t" else 0.8):
            table = _in_columns(list(rows_of(ended, delimiter)))
            if table and table.header.kind == "question":
                return replace(table, delimiter=delimiter)
            if delimiter != "," or (table and max(map(len, sample)) == min(map(len, sample)) > 2):
                return table
            if not table and min(map(len, sample)) > 2:
                return None
    limits.check_rows(file, len(whole))
    return _dashed(whole) or _listed(whole, is_text_file=file.suffix.lower() in (".txt", ".md"))


def under_a_heading(table: Table) -> Table:
    """A numbered list may begin with "Films", which reads as a header."""
    lines = [(n, [f"{table.delimiter} ".join(filter(None, cells))]) for n, cells in table.rows]
    decorated = _share(lines[:_SAMPLE], lambda row: _list_item(row[1][0]) != _plain(row[1][0]))
    if decorated < 0.5:
        return table
    return replace(table, rows=[(number, [_list_item(line)]) for number, (line,) in lines])


def from_sheet(rows: list[Row]) -> Table | None:
    filled = [(number, [cell for cell in cells if cell.strip()]) for number, cells in rows]
    if all(len(cells) == 1 for _, cells in filled):
        return _asked_in_lines(filled) or _listed(filled, is_text_file=False)
    return _in_columns(rows)


def _share(items: Sequence[_T], test: Callable[[_T], object]) -> float:
    return sum(bool(test(item)) for item in items) / max(len(items), 1)


def _plain(cell: str) -> str:
    return clean(without_markup(cell[:2000]))


def _column(rows: list[Row], at: int) -> list[str]:
    cells = (_plain(cells[at]) for _, cells in rows[:_SAMPLE] if at < len(cells))
    return [cell for cell in cells if cell]


def _is_sentence(text: str) -> bool:
    return not _is_title(text) and (text.endswith("?") or len(text.split()) > 3)


def _is_title(text: str) -> bool:
    return bool(split_year(text)[1] or _known.films(text))


def _is_number(text: str) -> bool:
    return not any(map(str.isalpha, text))


def _answer_likeness(cells: list[str]) -> float:
    asked = _share(cells, lambda cell: cell.endswith("?"))
    return _share(cells, _is_title) - _share(cells, _is_sentence) - asked


def _in_columns(rows: list[Row]) -> Table | None:
    width = max((len(cells) for _, cells in rows[:_SAMPLE]), default=0)
    columns = {at: _column(rows, at) for at in range(width)}
    columns = {at: cells for at, cells in columns.items() if 2 * len(cells) >= len(rows[:_SAMPLE])}
    worded = [at for at, cells in columns.items() if _share(cells, _is_number) < 0.8]
    asked = [at for at in worded if _share(columns[at], _is_sentence) >= 0.5]
    titled = [at for at in worded if at not in asked and _share(columns[at], _is_title) >= 0.25]
    years = [at for at in columns if _share(columns[at], re.compile(_YEAR).fullmatch) >= 0.5]
    names = [f"column {at + 1}" for at in range(max(columns, default=0) + 1)]
    if len(worded) == 2 and asked and not years:
        header = Header(0, names, {"question": worded[0], "answer": worded[1]})
        return _flashcards(header, rows)
    if len(asked) == len(titled) == 1 and columns[asked[0]][-1].endswith("?"):
        return _flashcards(Header(0, names, {"question": asked[0], "answer": titled[0]}), rows)
    titles = worded if len(worded) == 1 and years else titled
    if len(titles) != 1 or (asked and asked != titles and not years):
        return None
    found = {"title": titles[0]} | ({"year": years[0]} if len(years) == 1 else {})
    return Table(Header(0, names, found), rows, guessed="a list of films")


def _flashcards(header: Header, rows: list[Row]) -> Table:
    table = right_way_round(Table(header, rows, guessed="flashcards"))
    first = [_plain(cell) for cell in rows[0][1]]
    if any(len(cell.split()) > 2 or "?" in cell or _is_title(cell) for cell in first):
        return table
    return replace(table, rows=rows[1:], headings=(rows[0],))  # a header in other words


def _unbulleted(line: str) -> str:
    text = _plain(line)
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _pairs(rows: list[Row]) -> Table:
    header = Header(0, ["the question", "the answer"], {"question": 0, "answer": 1})
    return Table(header, rows, "line", guessed="questions with their answers")


def _asked_in_lines(lines: list[Row]) -> Table | None:
    """The answer comes after the question mark, on the same line or the next."""
    sample = [_unbulleted(cells[0]) for _, cells in lines[:_SAMPLE]]
    inline = _share(sample, lambda line: _ASKED.fullmatch(line) and not _is_title(line))
    if inline >= 0.6 and not _share(sample, _IS_CSV.search):
        split = ((n, _unbulleted(cells[0])) for n, cells in lines)
        return _pairs(
            [(n, list(m.groups()) if (m := _ASKED.fullmatch(t)) else [t]) for n, t in split]
        )
    if not 0.4 <= _share(sample, lambda line: line.endswith("?") and _is_sentence(line)) <= 0.6:
        return None
    rows: list[Row] = []
    for number, (line,) in lines:
        text = _unbulleted(line)
        awaited = rows and len(rows[-1][1]) == 1 and rows[-1][1][0].endswith("?")
        if awaited and (not text.endswith("?") or _is_title(text)):
            rows[-1][1].append(text)
        else:
            rows.append((number, [text]))
    return _pairs(rows)


def _dashed(lines: list[Row]) -> Table | None:
    """Quizlet lets people choose a dash between the term and its definition."""
    if _share(lines[:_SAMPLE], lambda row: " - " in row[1][0]) < 0.9:
        return None
    table = _in_columns([(number, _at_dash(_unbulleted(cells[0]))) for number, cells in lines])
    return table if table and table.header.kind == "question" else None


def _at_dash(line: str) -> list[str]:
    last = line.rsplit(" - ", 1)
    return last if _is_title(last[0]) else line.split(" - ", 1)


def _listed(lines: list[Row], *, is_text_file: bool) -> Table | None:
    rows = [(number, _with_remark(_list_item(cells[0]))) for number, cells in lines]
    sample = [cells[0] for _, cells in rows[:_SAMPLE]]
    short = len(sample) > 2 and _share(sample, _is_sentence) < 0.5
    if _share(sample, _is_title) < 0.25 and not (is_text_file and short):
        return None
    headings = {n for n, cells in rows if re.search(r"^#+ |:$|^[-=_*]{3,}$", cells[0])}
    if _LIST_NAME.search(sample[0]) and not _is_title(sample[0]):
        headings.add(rows[0][0])
    remarks = ["what follows a year"] * any(cells[1:] for _, cells in rows)
    return Table(
        Header(0, ["each line", *remarks], {"title": 0}),
        [row for row in rows if row[0] not in headings],
        "line",
        guessed="a list of films",
        headings=tuple(row for row in rows if row[0] in headings),
    )


def _with_remark(item: str) -> list[str]:
    match = _REMARKED.fullmatch(item)
    if not match or split_year(item)[1]:
        return [item]
    return [f"{match[1]} ({match[2]})", match[3]]


def _list_item(line: str) -> str:
    """As "Title (year)". A bare number is a year only if the box agrees: "Blade Runner 2049"."""
    text = _unbulleted(line.replace("\t", ", ").strip(", "))
    if last := _YEAR_LAST.fullmatch(text):
        return f"{_unquoted(last[1])} ({last[2] or last[3]})"
    title, _, year = text.rpartition(" ")
    if (
        re.fullmatch(_YEAR, year)
        and not _known.films(text)
        and _known.index().titled(title, int(year))
    ):
        return f"{title} ({year})"
    first = _YEAR_FIRST.fullmatch(text)
    if first and not _known.films(text):
        return f"{first[2]} ({first[1]})"
    return _unquoted(text.rstrip(",;"))


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch('".+"', cell) else cell
