"""A card, the waits of a game, and a way to play sound to a listener."""

from dataclasses import replace

import numpy as np

from quizmaster.audio.blocks import RATE
from quizmaster.cli.pipeline import Pipeline
from quizmaster.hearing.sources import timed
from quizmaster.tuning import USUAL
from quizmaster.understanding.expectation import ForAnswer
from quizmaster.understanding.interpreter import Interpreter
from quizmaster.understanding.phrasebook import phrasebook
from scripts.bench.rigs.corpus import states
from scripts.bench.rigs.rooms import silence
from tests.support.party import box, catalogue, classifier

TITLES = (
    "Jaws", "Toy Story 2", "Jumanji", "Casablanca", "Zootopia", "The Silence of the Lambs",
    "Gladiator", "Schindler's List", "Ratatouille", "Finding Nemo",
)  # fmt: skip
CARD = tuple(box().film(title) for title in TITLES)
WAITS = states(CARD)
CONFERRING, VOTE, BUZZ, READY = WAITS.values()
SOLO = replace(CONFERRING, wait=ForAnswer(solo=True))


def spaced(*parts):
    """Sounds, and numbers for seconds of digital silence."""
    return np.concatenate([silence(p) if isinstance(p, int | float) else p for p in parts])


def events(listener, sound, wait, block=1600):
    listener.forget_room()
    listener.expect(phrasebook(wait, catalogue()))
    found = []
    for start in range(0, len(sound), block):
        found += listener.feed(sound[start : start + block], start / RATE)
    return found + listener.flush()


def interpreter():
    return Interpreter(catalogue, None, classifier(), USUAL)


def understand(heard, wait):
    """As the first thing said in a game."""
    return interpreter().heard(heard, wait)


def meanings(listener, sound, wait, films=None):
    pipeline = Pipeline(listener, films or catalogue(), classifier(), USUAL)
    return list(pipeline.meanings(pipeline.utterances(timed([sound]), wait), wait))


def taken(listener, sound, wait, films=None):
    """What the game would take without asking."""
    return [m.value for m in meanings(listener, sound, wait, films) if m.sure]
