"""Gets a file's bytes and text, however an editor or a spreadsheet saved it."""

import codecs
import re
from pathlib import Path

from quizmaster.packs import limits
from quizmaster.packs.sources import BadFileError, Place

# UTF-32 comes first, as its mark begins like that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19]")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.MAX_BYTES + 1)
    except FileNotFoundError:
        raise BadFileError(
            Place(path), "there is no such file or folder. Check the path."
        ) from None
    except OSError as error:
        raise BadFileError(
            Place(path), f"it can't be read ({error.strerror}). Check the path and permissions."
        ) from None
    limits.check_size(path, len(data))
    return data


def decode(path: Path, data: bytes) -> str:
    """The text, with plain line ends."""
    try:
        text = _decode(data).lstrip("\ufeff").rstrip("\x00\x1a")
    except UnicodeDecodeError:
        raise BadFileError(Place(path), "its text is damaged. Save it again as UTF-8.") from None
    start = text[:4000]
    if len(_NOT_TEXT.findall(start)) > 4 + len(start) // 50:
        raise BadFileError(Place(path), "it is not text. Give a TOML, JSON, CSV, TSV or xlsx file.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    start = data[:400]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) // 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _decode_legacy(data)


def _decode_legacy(data: bytes) -> str:
    """Windows-1252, also where it was pasted into UTF-8; Mac Roman for Excel's Macintosh CSV."""
    if b"\r" in data and b"\n" not in data and _looks_like_mac_roman(data):
        return data.decode("mac-roman")
    text = data.decode("utf-8", "surrogateescape")
    as_windows = {0xDC00 + b: bytes([b]).decode("cp1252", "replace") for b in range(0x80, 0x100)}
    return text.translate(as_windows)


def _looks_like_mac_roman(data: bytes) -> bool:
    """Its small accented letters lie where Windows-1252 has punctuation, and the reverse."""
    mac = len(re.findall(rb"[a-z][\x87-\x90\x93-\x9f][a-z]", data))
    return mac > len(re.findall(rb"[\xe0-\xfc]", data))
