"""Finds the titles that no player could say to the recogniser, for `pack check`."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from quizmaster.hearing.pronouncing import pronunciations
from quizmaster.hearing.vosk_decoder import VoskDecoder
from quizmaster.models import VOSK, ModelError
from quizmaster.packs.schema import Film
from quizmaster.titles.forms import film_forms


def _ways_to_hear() -> Callable[[str], tuple[object, ...]]:
    """As the recogniser that a game would use has them."""
    if model := VOSK.find():
        with suppress(ModelError):
            return VoskDecoder(model).sound_alikes.spellings
    return pronunciations


def unhearable_titles(films: Sequence[Film]) -> list[str]:
    """Titles of which no spoken form, alias or sound-alike can be listened for."""
    ways = _ways_to_hear()
    return [
        film.title
        for film in films
        if not any(all(map(ways, form.words)) for form in film_forms(film))
    ]
