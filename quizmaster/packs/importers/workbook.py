"""Reads the sheets of an xlsx workbook into rows."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from quizmaster.packs import limits
from quizmaster.packs.importers.headers import Row
from quizmaster.packs.sources import BadFileError, Place

_EXCEL_ROWS = 1_048_576
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,2})([0-9]{1,7}):\1([0-9]{1,7})"')


def read_sheets(path: Path, data: bytes) -> dict[str, list[Row]]:
    """The rows that have something in them, for each sheet that is not hidden."""
    try:
        _check_archive(path, data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which don't matter here
            return _read(path, data)
    except BadFileError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise BadFileError(
            Place(path),
            "it is damaged, locked, or a kind of workbook that can't be read. "
            "Save it again as xlsx or CSV, without a password.",
        ) from error


def _check_archive(path: Path, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        limits.check_files(path, len(members))
        # zipfile never unpacks more than a member's declared size.
        limits.check_size(path, sum(member.file_size for member in members))
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise zipfile.BadZipFile("workbooks use no other compression")
        if "[Content_Types].xml" not in archive.namelist():
            raise BadFileError(
                Place(path),
                "it is not an xlsx workbook. Unpack a zip file and give one of its files "
                "(Letterboxd's watched.csv, say); save other spreadsheets as xlsx or CSV.",
            )
        sheets = (m for m in members if "worksheets/" in m.filename)
        filled = sum(_unpack(archive, member).count(b"</c></row>") for member in sheets)
        limits.check_rows(path, filled - 1)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(limits.MAX_BYTES)


def _read(path: Path, data: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[Row]] = {}
    total = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows = sheets[sheet.title] = []
        for row in _rows(sheet):
            limits.check_rows(path, total)
            total += 1
            rows.append(row)
        _fill_merged(sheet, rows)
    return sheets


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a wrong size
    values = sheet.iter_rows(max_col=limits.MAX_COLUMNS, values_only=True)
    for number, row in enumerate(islice(values, _EXCEL_ROWS), 1):
        filled = len(row) - row.count(None)
        cells = []
        for value in row:
            if not filled:
                break
            filled -= value is not None
            cells.append(_text(value))
        if "".join(cells).strip():
            yield number, cells


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return str(value).replace("_x000D_", " ")


def _fill_merged(sheet: Any, rows: list[Row]) -> None:
    """A card's number or a colour is often one tall cell beside several questions."""
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:  # the streaming reader does not offer merged cells
        merged = _MERGED_DOWN.findall(source.read())
    by_number = dict(rows)
    for letters, first, last in merged[: limits.MAX_ROWS]:
        at, top = column_index_from_string(letters.decode()) - 1, by_number.get(int(first), [])
        for number in range(int(first) + 1, int(last) + 1):
            cells = by_number.get(number, [])
            if at >= min(len(cells), len(top)) or cells[at] or not top[at]:
                break
            cells[at] = top[at]
