"""Imports a JSON list of questions or films, as a table whose columns are the objects' keys."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from quizmaster.packs import limits
from quizmaster.packs.documents import LINE
from quizmaster.packs.importers._adding import add_table
from quizmaster.packs.importers._choices import LETTERS
from quizmaster.packs.importers._headerless import from_sheet
from quizmaster.packs.importers._nested import as_cell
from quizmaster.packs.importers._table import Table
from quizmaster.packs.importers.draft import Draft
from quizmaster.packs.importers.headers import find_header
from quizmaster.packs.sources import Source

_PACK_KEYS = {"format", "films", "cards", "sagas", "opinions"}
_FLAGS = ("correct", "iscorrect", "is_correct")


def import_objects(file: Path, document: Any) -> Source | None:
    """None if the document is no such list."""
    items = _items(document)
    limits.check_rows(file, len(items))
    if items and all(isinstance(item, str) for item in items):
        table = from_sheet([(n, [item]) for n, item in enumerate(items, 1) if item.strip()])
    else:
        table = _table(file, [_flat(item) if isinstance(item, dict) else {} for item in items])
    if table is None:
        return None
    draft = Draft(file)
    add_table(draft, replace(table, unit="item"))
    return draft.finish()


def _items(document: Any) -> list[Any]:
    """The list itself, or the one that a site wrapped in an object that is no pack."""
    if isinstance(document, dict) and _PACK_KEYS.isdisjoint(map(str.lower, document)):
        document = max((v for v in document.values() if isinstance(v, list)), key=len, default=[])
    return document if isinstance(document, list) else []


def _flat(item: dict[str, Any]) -> dict[str, Any]:
    """Brings up a film that is an object of its own, and the choice that is flagged as right."""
    flat = {key: value for key, value in item.items() if key != LINE}
    for key, value in item.items():
        if isinstance(value, dict) and key.lower() in ("movie", "film"):
            del flat[key]
            flat |= {name: fact for name, fact in value.items() if name != LINE}
        elif isinstance(value, list) and any(map(_is_right, value)):
            lettered = zip(LETTERS, value, strict=False)
            flat["correct"] = ", ".join(letter for letter, it in lettered if _is_right(it))
    return flat


def _is_right(choice: Any) -> bool:
    return isinstance(choice, dict) and any(
        key.lower() in _FLAGS and value is True for key, value in choice.items()
    )


def _table(file: Path, objects: list[dict[str, Any]]) -> Table | None:
    keys = list(dict.fromkeys(key for item in objects for key in item))
    header = find_header([(0, keys[: limits.MAX_COLUMNS])])
    if header is None:
        return None
    limits.check_cells(file, len(objects) * len(header.cells))
    rows = [[as_cell(item.get(key)) for key in header.cells] for item in objects]
    return Table(header, list(enumerate(rows, 1)))
