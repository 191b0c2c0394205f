"""Weighs a recogniser's guesses: act, ask first, or let it pass as table talk."""

from dataclasses import replace

from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.parser import parse
from quizmaster.hearing_types import Heard
from quizmaster.titles.catalogue import Catalogue


def understand(heard: Heard, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    """None for table talk. A meaning that is not `sure` is one to ask about."""
    meaning = parse(heard.text, expectation, catalogue)
    if meaning and heard.guesses and not heard.guesses[0].listed:
        return replace(meaning, sure=False) if meaning.final else None
    return meaning
