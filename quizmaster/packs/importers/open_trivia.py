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
from quizmaster.packs.importers import _suitable
from quizmaster.packs.importers._markup import without_markup
from quizmaster.packs.importers.draft import Draft
from quizmaster.packs.importers.grouping import Entry
from quizmaster.packs.importers.values import LeftOutError
from quizmaster.packs.schema import Question, clean
from quizmaster.packs.sources import BadFileError, Place, Source, quoted

_DIFFICULTY = {"easy": 0, "medium": 1, "hard": 2}
_BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")


def recognises(document: Any) -> bool:
    """Other sites wrap their films in "results" too, and other quizzes have a "correct_answer"."""
    wrapper = _lower_keys(document)
    items = wrapper.get("results", document)
    if "response_code" in wrapper or ("results" in wrapper and not items):
        return True
    keys = (
        {key for item in items[:20] for key in _lower_keys(item)}
        if isinstance(items, list)
        else set()
    )
    marks = {"results", "incorrect_answers", "category", "difficulty"} & {*wrapper, *keys}
    return "correct_answer" in keys and bool(marks) and not {"options", "choices"} & keys


def import_trivia(file: Path, document: Any) -> Source:
    results = document if isinstance(document, list) else _lower_keys(document).get("results")
    if not isinstance(results, list) or not results:
        raise BadFileError(Place(file), "this download has no results. Download it again.")
    limits.check_rows(file, len(results))
    draft = Draft(file)
    draft.source._understood.append(
        "Read as Open Trivia DB's questions. Used: question, correct_answer, difficulty. "
        "Ignored, except to tell which answers are films: category, type, incorrect_answers."
    )
    for number, result in enumerate(results, 1):
        place = Place(file, number, "question")
        with draft.row(place):
            draft.add_loose(_entry(_lower_keys(result), place))
    return draft.finish()


def _lower_keys(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        return {}
    return {key.strip().lower(): item for key, item in value.items() if key != LINE}


def _decoded(result: dict[str, Any]) -> tuple[dict[str, str], list[str]]:
    """Its fields, and its wrong choices."""
    fields = {key: str(item) for key, item in result.items() if isinstance(item, str | int)}
    decode = _decoder(fields)
    wrong = result.get("incorrect_answers")
    try:
        choices = [clean(decode(str(each))) for each in wrong] if isinstance(wrong, list) else []
        return {key: clean(without_markup(decode(text))) for key, text in fields.items()}, choices
    except ValueError:
        raise LeftOutError("its encoding is damaged. Download it again.") from None


def _decoder(fields: dict[str, str]) -> Callable[[str], str]:
    question = fields.get("question", "")
    if fields.get("type") in _BASE64_TYPES:
        return lambda text: base64.b64decode(text).decode()
    if re.fullmatch(r"[\w.~%+*-]+", question, re.ASCII):
        return unquote if "%20" in question else unquote_plus
    return html.unescape


def _entry(result: dict[str, Any], place: Place) -> Entry:
    fields, choices = _decoded(result)
    text, answer = fields.get("question"), fields.get("correct_answer")
    if not text or not answer:
        raise LeftOutError("it lacks 'question' or 'correct_answer'. Fill that in.")
    question = Question(team="red", text=text, answer=answer)
    if fields.get("type", "").lower() == "boolean":
        raise LeftOutError(f"{quoted(text)} is a true-or-false question.")
    _suitable.require_no_choices(text, answer)
    _suitable.require_a_film(text, answer, choices, fields.get("category", "film"))
    return Entry(
        question, place, difficulty=_DIFFICULTY.get(fields.get("difficulty", "").lower(), 1)
    )
