"""Small tests on a sample of lines, for files that don't say what they hold."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from quizmaster.packs.importers import _known
from quizmaster.packs.importers._markup import without_markup
from quizmaster.packs.names import split_year
from quizmaster.packs.schema import clean

_T = TypeVar("_T")
SAMPLE = 200
YEAR = r"(?:18[89][0-9]|19[0-9]{2}|20[0-3][0-9])"
_BULLET = re.compile(r"(?:(?:[-*+•–·☐☑☒✓✔]|#?[0-9]{1,4}[.)]|#[0-9]{1,4}) )?(?:\[[ xX]?\] )?")


def share(items: Sequence[_T], test: Callable[[_T], object]) -> float:
    return sum(bool(test(item)) for item in items) / max(len(items), 1)


def plain(cell: str) -> str:
    return clean(without_markup(cell[:2000]))


def is_sentence(text: str) -> bool:
    return not is_title(text) and (text.endswith("?") or len(text.split()) > 3)


def is_title(text: str) -> bool:
    return bool(split_year(text)[1] or _known.films(text))


def unbulleted(line: str) -> str:
    text = plain(line)
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text
