"""Imports a JSON list of questions or films, as a table whose columns are the objects' keys."""

from pathlib import Path
from typing import Any

from quizmaster.packs import limits
from quizmaster.packs.documents import LINE
from quizmaster.packs.importers._adding import add_table
from quizmaster.packs.importers._table import Table
from quizmaster.packs.importers.draft import Draft
from quizmaster.packs.importers.headers import find_header
from quizmaster.packs.sources import Source

_WRAPPERS = ("results", "questions", "movies", "items", "data")


def import_objects(file: Path, document: Any) -> Source | None:
    """None if the document is no such list."""
    if isinstance(document, dict) and "format" not in map(str.lower, document):
        document = next((v for key, v in document.items() if key.lower() in _WRAPPERS), None)
    if not isinstance(document, list):
        return None
    limits.check_rows(file, len(document))
    objects = [item if isinstance(item, dict) else {} for item in document]
    keys = list(dict.fromkeys(key for item in objects for key in item if key != LINE))
    header = find_header([(0, keys[: limits.MAX_COLUMNS])])
    if header is None:
        return None
    limits.check_cells(file, len(objects) * len(header.cells))
    rows = [
        (n, [_cell(item.get(key)) for key in header.cells]) for n, item in enumerate(objects, 1)
    ]
    draft = Draft(file)
    add_table(draft, Table(header, rows, "item"))
    return draft.finish()


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        value = [value["name"]] if "name" in value else [v for k, v in value.items() if k != LINE]
    if isinstance(value, list):
        return " | ".join(map(_cell, value))
    return "" if value is None else str(value)
