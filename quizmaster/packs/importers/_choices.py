"""Looks up an answer that is given as a choice's letter or number."""

import re
from collections.abc import Sequence

from quizmaster.packs.importers.values import LeftOutError
from quizmaster.packs.names import fold
from quizmaster.packs.sources import quoted

LETTERS = "abcdefgh"
COLUMNS = tuple(f"choice{number}" for number in range(1, 9))
_MARK = r"(?:(?:option|choice|answer)[ _]?)?[(#]?([a-h0-8])(?:\.0+)?[.):]?"
_MARKS = re.compile(rf"{_MARK}(?:(?: ?[,;/&] ?| and | or ){_MARK})*", re.IGNORECASE)
_LABELLED = re.compile(r"\(?([a-h1-8])(?:[.):]| [-–=]|(?= \()) (.+)", re.IGNORECASE)


def split_choices(cell: str) -> list[str]:
    """Of one cell that holds them all: "A) Jaws B) Up", or "Jaws | Up"."""
    before, *labelled = re.split(r"(?:^|[,;|]? )\(?[A-Ha-h][.)] ", cell)
    if labelled and not before:
        return labelled
    return [part.strip() for part in re.split("[|;]" if re.search("[|;]", cell) else ",", cell)]


def chosen(answer: str, choices: Sequence[str], first: int = 1) -> str:
    """The answer in words. `first` is the number of the first choice."""
    choices = [_unlabelled(choice, at) for at, choice in enumerate(choices)]
    if not answer or fold(answer) in map(fold, choices):
        return answer  # "M" and "9" are films too
    if _MARKS.fullmatch(answer):
        marks = re.findall("[a-h0-8]", re.sub(r"option|choice|answer|and|\.0+", "", answer.lower()))
        places = [LETTERS.index(mark) if mark in LETTERS else int(mark) - first for mark in marks]
        if not all(0 <= at < len(choices) and choices[at] for at in places):
            raise LeftOutError(
                f"its answer, {quoted(answer)}, points to a choice that isn't there. "
                "Write the film's title, or give the choices in columns named A, B, C and D."
            )
        return " / ".join(choices[at] for at in places)
    labelled = _LABELLED.fullmatch(answer)
    if labelled and (fold(labelled[2]) in map(fold, choices) or ") " in answer[:4]):
        return (
            labelled[2].removeprefix("(").removesuffix(")") if answer[1:3] == " (" else labelled[2]
        )
    return answer


def _unlabelled(choice: str, at: int) -> str:
    match = _LABELLED.fullmatch(choice)
    return match[2] if match and match[1].lower() in (LETTERS[at : at + 1], str(at + 1)) else choice
