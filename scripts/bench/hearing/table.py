"""The one table of results."""

import sys
from collections.abc import Iterable
from dataclasses import astuple, dataclass

from quizmaster.errors import QuizmasterError


@dataclass(frozen=True)
class Row:
    measure: str
    target: str
    product: str
    baseline: str
    release: str = ""
    """An earlier release, where one was measured too."""


def share(count: int, total: int) -> str:
    return f"{count / total:.1%} ({count}/{total})" if total else "not run"


def table(rows: Iterable[Row]) -> str:
    """As Markdown."""
    body = [astuple(row) for row in rows]
    head = ("measure", "target", "Quizmaster", "baseline", "release")
    width = len(head) - (not any(cells[-1] for cells in body))
    lines = [head, ("---",) * width, *body]
    return "\n".join(f"| {' | '.join(cells[:width])} |" for cells in lines)


def report(rows: Iterable[Row]) -> int:
    """Tells each row as it is measured, then prints the table. Returns the exit status."""
    done = []
    try:
        for row in rows:
            others = " and ".join(filter(None, (row.baseline, row.release)))
            print(f"{row.measure}: {row.product}, against {others}", file=sys.stderr)
            done.append(row)
    except QuizmasterError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    print(table(done))
    return 0
