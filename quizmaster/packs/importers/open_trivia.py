"""Imports the JSON that Open Trivia DB's API gives, in any of its encodings."""

import base64
import html
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote, unquote_plus

from quizmaster.packs import limits
from quizmaster.packs.documents import LINE
from quizmaster.packs.importers.draft import Draft
from quizmaster.packs.importers.grouping import Entry
from quizmaster.packs.importers.values import LeftOutError
from quizmaster.packs.schema import Question, clean
from quizmaster.packs.sources import BadFileError, Place, Source, quoted

_DIFFICULTY = {"easy": 0, "medium": 1, "hard": 2}
_BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")
_NEEDS_CHOICES = re.compile(
    r"\b(of (these|those|the following)|(which|what) (one )?(is|was) not|listed below)\b"
    r"|(?-i:\b(NOT|EXCEPT)\b)",
    re.IGNORECASE,
)
_ASKS_FOR_FILM = re.compile(
    r"\b(which|what|this|name the|title of|name of)( (?!in |of |from |the |does |did |is |was )\S+)"
    r"{0,5} (film|movie|sequel)\b|\b(title|name) of the (\S+ ){0,4}?(film|movie|sequel)\b",
    re.IGNORECASE,
)
_ASKS_FOR_OTHER = re.compile(
    r"\b(who|whom|how (many|much|old|long)|what (are|were|does|did|do))\b"
    r"|\bwhat (is|was)\b(?! the (title|name) of the (\S+ ){0,4}?(film|movie|sequel)\b)"
    r"|(^|, )(when|where|why)\b|\b(which|what) (\S+ )?(year|actor|actress|director|character"
    r"|city|country|colou?r|song|band|studio|planet|animal|kind|type)s?\b",
    re.IGNORECASE,
)


def recognises(document: Any) -> bool:
    if isinstance(document, list):
        return any("correct_answer" in _lower_keys(item) for item in document[:20])
    return bool({"results", "response_code"} & _lower_keys(document).keys())


def import_trivia(file: Path, document: Any) -> Source:
    results = document if isinstance(document, list) else _lower_keys(document).get("results")
    if not isinstance(results, list) or not results:
        raise BadFileError(Place(file), "this download has no results. Download it again.")
    limits.check_rows(file, len(results))
    draft = Draft(file)
    for number, result in enumerate(results, 1):
        place = Place(file, number, "question")
        with draft.row(place):
            draft.add_loose(_entry(_decoded(_lower_keys(result)), place))
    return draft.finish()


def _lower_keys(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        return {}
    return {key.strip().lower(): item for key, item in value.items() if key != LINE}


def _decoded(result: dict[str, Any]) -> dict[str, str]:
    fields = {key: str(item) for key, item in result.items() if isinstance(item, str | int)}
    decode = _decoder(fields)
    try:
        return {key: clean(decode(text)) for key, text in fields.items()}
    except ValueError:
        raise LeftOutError("its encoding is damaged. Download it again.") from None


def _decoder(fields: dict[str, str]) -> Callable[[str], str]:
    question = fields.get("question", "")
    if fields.get("type") in _BASE64_TYPES:
        return lambda text: base64.b64decode(text).decode()
    if re.fullmatch(r"[\w.~%+*-]+", question, re.ASCII):
        return unquote if "%20" in question else unquote_plus
    return html.unescape


def _entry(fields: dict[str, str], place: Place) -> Entry:
    text, answer = fields.get("question"), fields.get("correct_answer")
    if not text or not answer:
        raise LeftOutError("it lacks 'question' or 'correct_answer'. Fill that in.")
    question = Question(team="red", text=text, answer=answer)
    if fields.get("type", "").lower() == "boolean":
        raise LeftOutError(f"{quoted(text)} is a true-or-false question.")
    if _NEEDS_CHOICES.search(text):
        raise LeftOutError(f"{quoted(text)} needs its choices, and the game offers none.")
    if _asks_for_other(text, fields.get("category", "film")):
        raise LeftOutError(f"{quoted(text)} asks for something other than a film.")
    return Entry(
        question, place, difficulty=_DIFFICULTY.get(fields.get("difficulty", "").lower(), 1)
    )


def _asks_for_other(text: str, category: str) -> bool:
    film, other = _ASKS_FOR_FILM.search(text), _ASKS_FOR_OTHER.search(text)
    if film and other:
        # What is asked for comes first: "Who directed this film", "Which film has a cop who".
        return other.start() <= film.start()
    return not film and (bool(other) or not re.search("film|movie", category, re.IGNORECASE))
