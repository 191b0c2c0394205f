"""Looks up an answer that is given as a choice's letter or number."""

import re
from collections.abc import Sequence

from quizmaster.packs.importers import _known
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


def marks(answer: str) -> list[str]:
    """The letters or digits of an answer that has the form of a pointer, such as "B" or "1, 3"."""
    if not _MARKS.fullmatch(answer):
        return []
    return re.findall("[a-h0-8]", re.sub(r"option|choice|answer|and|\.0+", "", answer.lower()))


def chosen(answer: str, choices: Sequence[str], first: int = 1, *, points: bool = False) -> str:
    """The answer in words. `first` is the number of the first choice.

    "M" and "9" are films too, unless the whole file `points` to its choices.
    """
    choices = [_unlabelled(choice, at) for at, choice in enumerate(choices)]
    if not answer or (not points and fold(answer) in map(fold, choices)):
        return answer
    if places := [LETTERS.index(m) if m in LETTERS else int(m) - first for m in marks(answer)]:
        if not all(0 <= at < len(choices) and choices[at] for at in places):
            raise LeftOutError(
                f"its answer, {quoted(answer)}, points to a choice that isn't there. "
                "Write the film's title, or give the choices in columns named A, B, C and D."
            )
        return _as_one([choices[at] for at in places])
    labelled = _LABELLED.fullmatch(answer)
    if labelled and (fold(labelled[2]) in map(fold, choices) or ") " in answer[:4]):
        return (
            labelled[2].removeprefix("(").removesuffix(")") if answer[1:3] == " (" else labelled[2]
        )
    if points and any(choices) and not any(fold(it) in fold(answer) for it in choices if it):
        raise LeftOutError(f"its answer, {quoted(answer)}, is none of its choices. Mend that.")
    return answer


def _as_one(right: Sequence[str]) -> str:
    """Two right choices are two films, unless the box knows them as one."""
    films = [_known.films(choice) for choice in right]
    if right[1:] and not any(all(film in each for each in films) for film in films[0]):
        raise LeftOutError(
            f"{', '.join(map(quoted, right))} are all right, and a question has one answer. "
            "Reword it, and mark one."
        )
    return " / ".join(right)


def _unlabelled(choice: str, at: int) -> str:
    match = _LABELLED.fullmatch(choice)
    return match[2] if match and match[1].lower() in (LETTERS[at : at + 1], str(at + 1)) else choice
