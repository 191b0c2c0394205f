"""A table of results, with a column for each way of hearing that was measured."""

import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from quizmaster.errors import QuizmasterError

_HEAD = {
    "measure": "measure",
    "product": "Quizmaster",
    "baseline": "baseline",
    "untuned": "untuned Whisper",
    "whisper": "tuned Whisper alone",
    "vosk": "Vosk alone",
}


@dataclass(frozen=True)
class Row:
    measure: str
    product: str
    baseline: str = ""
    untuned: str = ""
    whisper: str = ""
    vosk: str = ""


def share(count: int, total: int) -> str:
    return f"{count / total:.1%} ({count}/{total})" if total else "not run"


def table(rows: Iterable[Row]) -> str:
    """As Markdown."""
    body = [asdict(row) for row in rows]
    shown = [key for key in _HEAD if any(cells[key] for cells in body)]
    lines = [_HEAD, dict.fromkeys(_HEAD, "---"), *body]
    return "\n".join(f"| {' | '.join(cells[key] for key in shown)} |" for cells in lines)


def report(rows: Iterable[Row]) -> int:
    """Tells each row as it is measured, then prints the table. Returns the exit status."""
    done = []
    try:
        for row in rows:
            print(table([row]).splitlines()[-1], file=sys.stderr)
            done.append(row)
    except QuizmasterError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    print(table(done))
    return 0
