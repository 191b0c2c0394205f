"""Writing whole files in the home folder."""

from itertools import count
from pathlib import Path

from quizmaster._atomic import drafting


def write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafting(path) as file:
        file.write(data)


def keep_copy(path: Path, why: str = "damaged") -> Path:
    """Sets a file aside, under a name that nothing reads or overwrites."""
    names = (path.with_name(f"{path.name}.{why}-{number}") for number in count(1))
    copy = next(name for name in names if not name.exists())
    write_whole(copy, path.read_bytes())
    return copy
