"""Writes a file so that a crash leaves the old one or the new one, never half of either."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

# Windows won't replace a file that is open, and virus scanners open each new one for a moment.
_WAITS_FOR_READERS_S = (0.02, 0.1, 0.4) if os.name == "nt" else ()


@contextmanager
def drafting(path: Path, *, replace: bool = True) -> Iterator[IO[bytes]]:
    """A file to fill, which becomes `path` if the block ends well."""
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            yield file
        put_in_place(draft, path, replace=replace)
    except OSError as error:
        if error.filename in (None, str(draft)):  # name the file that the user knows
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def put_in_place(draft: Path, path: Path, *, replace: bool = True) -> None:
    """Without `replace`, raises FileExistsError if there is a file already."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    if replace:
        _rename(draft, path)
    else:
        _add(draft, path)
    _sync_folder(path.parent)


def _rename(draft: Path, path: Path) -> None:
    for wait_s in _WAITS_FOR_READERS_S:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(wait_s)
    draft.replace(path)


def _add(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike renaming, linking never replaces a file
    except OSError:  # but memory sticks can't do it
        if os.path.lexists(path):
            raise FileExistsError from None
        _rename(draft, path)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder, and needs no such sync
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
