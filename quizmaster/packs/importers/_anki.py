"""Reads Anki's text export."""

import re
from itertools import islice

from quizmaster.packs.importers._evidence import is_title, plain
from quizmaster.packs.importers._headerless import right_way_round
from quizmaster.packs.importers._splitting import rows_of
from quizmaster.packs.importers._table import Table
from quizmaster.packs.importers.headers import Header, find_header

_SETTING = re.compile(
    r"#(separator|html|columns|tags|deck|notetype|if matches|\w+ column):(.*)", re.IGNORECASE
)
_SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "tab": "\t"}
_CLOZE = re.compile(r"\{\{c[0-9]+::([^{}]*?)(?:::[^{}]*)?\}\}")


def from_anki(text: str) -> Table | None:
    """Anki's export begins with its settings, which name the columns that are not the card's."""
    settings: dict[str, str] = {}
    for line in text[:5000].split("\n"):
        if not (setting := _SETTING.fullmatch(line.strip())):
            break
        settings[setting[1].lower()] = setting[2].strip(" \t,;") or setting[2][:1]
    if not settings:
        return None
    named = settings.get("separator", "tab").lower()
    delimiter = _SEPARATORS.get(named, named if named in (",", ";", "|") else "\t")
    rows = list(
        islice(rows_of([line + "\n" for line in text.split("\n")], delimiter), len(settings), None)
    )
    if header := find_header([(0, settings.get("columns", "").split(delimiter))]):
        table = Table(header, rows)
        return right_way_round(table) if header.kind == "question" else table
    others = {at: key.split()[0] for key, at in settings.items() if key.endswith(" column")}
    width = max((len(cells) for _, cells in rows), default=0)
    names = [others.get(str(at), f"column {at}") for at in range(1, width + 1)]
    sides = [at for at in range(width) if str(at + 1) not in others][:2]
    if len(sides) < 2:
        return None
    rows = [(number, _without_cloze(cells, *sides)) for number, cells in rows]
    header = Header(0, names, {"question": sides[0], "answer": sides[1]})
    return right_way_round(Table(header, rows, guessed="Anki's flashcards"))


def _without_cloze(cells: list[str], front: int, back: int) -> list[str]:
    """In "{{c1::Jaws}} has a shark", the hidden words are the answer."""
    hidden = _CLOZE.findall("".join(cells[front : front + 1]))
    if not hidden:
        return cells
    answer = next((words for words in hidden if is_title(plain(words))), hidden[0])
    asked = _CLOZE.sub(lambda gap: "this film" if gap[1] == answer else gap[1], cells[front])
    filled = dict(enumerate(cells)) | {front: asked[:1].upper() + asked[1:], back: answer}
    return [filled.get(at, "") for at in range(max(filled) + 1)]
