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


def share(count: int, total: int) -> str:
    return f"{count / total:.1%} ({count}/{total})" if total else "not run"


def table(rows: Iterable[Row]) -> str:
    """As Markdown."""
    lines = [("measure", "target", "Quizmaster", "baseline"), ("---",) * 4, *map(astuple, rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def report(rows: Iterable[Row]) -> int:
    """Tells each row as it is measured, then prints the table. Returns the exit status."""
    done = []
    try:
        for row in rows:
            print(f"{row.measure}: {row.product}, against {row.baseline}", file=sys.stderr)
            done.append(row)
    except QuizmasterError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    print(table(done))
    return 0
