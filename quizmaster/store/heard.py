"""How often this household has heard each card and opinion question."""

import re
from collections import Counter
from hashlib import sha256
from pathlib import Path

from quizmaster.paths import home

FORMAT = 1
_ENTRY = re.compile(rf"^{FORMAT} ([0-9a-f]{{16}})\s*$".encode(), re.MULTILINE)


def _path() -> Path:
    return home() / "heard.txt"


def _digest(name: str) -> str:
    return sha256(name.encode()).hexdigest()[:16]


class TimesHeard:
    def __init__(self) -> None:
        try:
            text = _path().read_bytes()
        except OSError:
            text = b""
        self._counts = Counter(digest.decode() for digest in _ENTRY.findall(text))

    def __call__(self, name: str) -> int:
        return self._counts[_digest(name)]


def note_heard(name: str) -> None:
    """Appends a line, so that two games at once both count."""
    _path().parent.mkdir(parents=True, exist_ok=True)
    with _path().open("ab") as file:
        file.write(f"{FORMAT} {_digest(name)}\n".encode())
