"""Turns a parsed TOML or JSON document into a pack, keeping all of it that is sound."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from quizmaster.packs.documents import LINE
from quizmaster.packs.schema import (
    FORMAT,
    Accepted,
    Card,
    Film,
    Opinion,
    Pack,
    Question,
    Record,
    Reference,
    Saga,
)
from quizmaster.packs.sources import BadFileError, Place, Problem, Source, quoted

_RECORDS: dict[str, type[Record]] = {
    "films": Film,
    "sagas": Saga,
    "cards": Card,
    "opinions": Opinion,
    "accepted": Accepted,
    "references": Reference,
    "questions": Question,
}
_WANTED = {
    "string_type": "text in quotation marks",
    "string_too_short": "some text",
    "tuple_type": "a list in square brackets",
    "model_type": "a table of keys and values",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "int_from_float": "a whole number",
}
_DROPPED = object()


class _Table(dict[str, Any]):
    line = 0


def validate(file: Path, document: Any) -> Source:
    with suppress(ValidationError):  # most files need no tidying, and launch waits for this
        return Source(file, Pack.model_validate(document))
    table = _tidy(document, file)
    if not isinstance(table, _Table):
        raise BadFileError(
            Place(file), "this is not a pack, which is one object with films, cards or opinions."
            " See 'quizmaster pack schema'."
        )  # fmt: skip
    source = Source(file)
    _settle_format(source, table)
    _spell_out_opinions(table)
    try:
        source.pack = Pack.model_validate(table)
    except ValidationError as error:
        source.problems += [_problem(file, table, fault) for fault in error.errors()]
        source.pack = _salvage(table)
    source.places = dict(_places(file, source.pack, table))
    return source


def refuse_newer(place: Place, version: object) -> None:
    if str(version).replace(".", "", 1).isdecimal() and float(str(version)) > FORMAT:
        raise BadFileError(
            place,
            f"it is in pack format {version}, which is newer than this Quizmaster reads "
            f"(format {FORMAT}). Update Quizmaster.",
        )


def explain(fault: Mapping[str, Any]) -> str:
    """One of pydantic's errors, as a fault and its remedy."""
    keys = [step for step in fault["loc"] if isinstance(step, str)]
    key = keys[-1] if keys else "the row"
    if fault["type"] == "missing":
        return f"'{key}' is missing or empty. Add it."
    if fault["type"] == "extra_forbidden":
        record = _RECORDS.get(keys[-2], Pack) if len(keys) > 1 else Pack
        return f"{quoted(key)} is not a key here. Use one of: {', '.join(record.model_fields)}."
    wanted = _WANTED.get(fault["type"])
    remedy = f"Write {wanted}" if wanted else fault["msg"].replace("Input", "It")
    shown = quoted(fault["input"]) if isinstance(fault["input"], str | int | float) else "that"
    return f"'{key}' can't be {shown}. {remedy}."


def _tidy(value: Any, file: Path) -> Any:
    """Keys in any letter case are taken, and an empty value is the same as none."""
    if isinstance(value, list):
        return [_tidy(item, file) for item in value if item is not None and item != ""]
    if not isinstance(value, dict):
        return value
    table = _Table()
    table.line = value.pop(LINE, 0)
    for written, item in value.items():
        key = written.strip().lower()
        if key in table:
            raise BadFileError(Place(file, table.line), f"{quoted(key)} is there twice. Keep one.")
        if item is not None and item != "" and key != "$schema":
            table[key] = _tidy(item, file) if isinstance(item, list | dict) else item
    return table


def _settle_format(source: Source, table: _Table) -> None:
    place = Place(source.file)
    if "format" not in table:
        text = "it gives no format, so it is read as format 1. Add 'format' with the value 1."
        source.problems.append(Problem(place, text, "warning"))
    refuse_newer(place, table.setdefault("format", 1))


def _spell_out_opinions(table: _Table) -> None:
    """`pack export --json` gives opinion questions as bare text, and names the adult ones."""
    listed = table.pop("adult_opinions", None)
    adult = set(map(str, listed)) if isinstance(listed, list) else set()
    if isinstance(table.get("opinions"), list):
        table["opinions"] = [
            _Table(text=item, adult=item in adult) if isinstance(item, str) else item
            for item in table["opinions"]
        ]


def _problem(file: Path, table: _Table, fault: Mapping[str, Any]) -> Problem:
    line, value = table.line, table
    for step in fault["loc"][:-1]:
        value = value[step]
        line = getattr(value, "line", 0) or line
    return Problem(Place(file, line), explain(fault))


def _salvage(table: _Table) -> Pack:
    """Drops bad values, then the records that needed them, so that the rest can be checked."""
    while True:
        table["format"] = FORMAT
        try:
            return Pack.model_validate(table)
        except ValidationError as error:
            for fault in error.errors():
                _mark(table, fault["loc"][:-1] if fault["type"] == "missing" else fault["loc"])
            _sweep(table)


def _mark(value: Any, path: tuple[int | str, ...]) -> None:
    for step in path[:-1]:
        if not isinstance(value[step], list | dict):
            value[step] = _DROPPED
            return
        value = value[step]
    value[path[-1]] = _DROPPED


def _sweep(value: Any) -> None:
    if isinstance(value, list):
        value[:] = [item for item in value if item is not _DROPPED]
        for item in value:
            _sweep(item)
    elif isinstance(value, dict):
        for key in [key for key, item in value.items() if item is _DROPPED]:
            del value[key]
        for item in value.values():
            _sweep(item)


def _places(file: Path, record: object, table: _Table) -> Iterator[tuple[int, Place]]:
    if table.line:
        yield id(record), Place(file, table.line)
    for key in _RECORDS.keys() & table.keys():
        for child, child_table in zip(getattr(record, key), table[key], strict=True):
            yield from _places(file, child, child_table)
