"""Writing files so that a crash leaves the old one or the new one, never half of either."""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder, and needs no such sync
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def keep_copy(path: Path, why: str = "damaged") -> Path:
    """Sets a file aside, under a name that nothing reads or overwrites."""
    names = (path.with_name(f"{path.name}.{why}-{number}") for number in count(1))
    copy = next(name for name in names if not name.exists())
    shutil.copyfile(path, copy)
    return copy
