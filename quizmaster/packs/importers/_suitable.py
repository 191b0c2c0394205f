"""Decides whether what was written for another game can be played in this one."""

import re
from collections.abc import Sequence

from quizmaster.packs.importers import _known
from quizmaster.packs.importers._asking import asks_for_film
from quizmaster.packs.importers.values import LeftOutError
from quizmaster.packs.sources import quoted

_NEEDS_CHOICES = re.compile(
    r"\b(of (these|those|the following)|(which|what) (one )?(is|was) not|listed below"
    r"|odd one out)\b|(?-i:\b(NOT|EXCEPT)\b)",
    re.IGNORECASE,
)
_OF_THE_CHOICES = re.compile(r"(all|none|both|neither)( of (the above|these|them))?", re.IGNORECASE)
_NEEDS_MEDIA = re.compile(
    r"\bth(is|e following) ((audio|sound|video) clip|clip|image|photo|screenshot|still)\b",
    re.IGNORECASE,
)
_ON_FILMS = re.compile("film|movie", re.IGNORECASE)


def require_whole(*texts: str) -> None:
    for text in texts:
        if "\ufffd" in text:
            raise LeftOutError(
                f"{quoted(text)} has lost a letter. Retype it, or name the file's --encoding."
            )


def require_no_choices(text: str, answer: str) -> None:
    if _NEEDS_CHOICES.search(text) or _OF_THE_CHOICES.fullmatch(answer):
        raise LeftOutError(f"{quoted(text)} needs its choices, and the game offers none.")
    if _NEEDS_MEDIA.search(text):
        raise LeftOutError(f"{quoted(text)} needs a picture or a sound, and the game has none.")


def require_a_film(text: str, answer: str, choices: Sequence[str], category: str = "film") -> None:
    if not _asks_for_film(text, answer, choices, category):
        raise LeftOutError(
            f"{quoted(text)} asks for something other than a film: {quoted(answer)}."
        )


def _asks_for_film(text: str, answer: str, choices: Sequence[str], category: str) -> bool:
    worded = asks_for_film(text)
    if not _ON_FILMS.search(category):
        return bool(worded and _ON_FILMS.search(text))  # books and games have sequels too
    if worded is not None:
        return worded
    # After a bare "what", one title among the choices may be chance: Chicago is a city.
    if _known.is_known(answer) and not (choices and re.search(r"\b[Ww]hat\b", text)):
        return True
    return sum(map(_known.is_known, {answer, *choices})) >= 2
