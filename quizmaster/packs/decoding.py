"""Gets a file's bytes and text, however an editor or a spreadsheet saved it."""

from pathlib import Path

from quizmaster.packs import limits
from quizmaster.packs._text import decoded
from quizmaster.packs.sources import BadFileError, Place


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
    return decoded(path, data, None)[0]
