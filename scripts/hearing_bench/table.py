"""The one table of results."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass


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
