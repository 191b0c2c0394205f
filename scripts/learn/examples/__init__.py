"""What players say, labelled with what they mean. All of it is model-written.

In each text file, a line "## label" opens a section, and every other line is an example. A label is
a request of the language, one of its stances towards a film or a number, or "talk". The slots are
those of the language's templates, and {other} is a film that the label is not about. A frame has
{said}, for any short move, and the label "as-said" if it leaves that move in force.
"""

from collections import defaultdict
from functools import cache
from pathlib import Path

SAID, AS_SAID = "{said}", "as-said"


@cache
def _labelled() -> tuple[tuple[str, str], ...]:
    found = []
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for section in f"\n{path.read_text('utf-8')}".split("\n## ")[1:]:
            label, *lines = filter(None, section.splitlines())
            found += [(label, line) for line in lines]
    return tuple(dict.fromkeys(found))


@cache
def examples() -> dict[str, tuple[str, ...]]:
    """By label."""
    found = defaultdict[str, list[str]](list)
    for label, line in _labelled():
        if SAID not in line:
            found[label].append(line)
    return {label: tuple(lines) for label, lines in sorted(found.items())}


def frames() -> list[tuple[str, str]]:
    """Each after its label."""
    return [(label, line) for label, line in _labelled() if SAID in line]
