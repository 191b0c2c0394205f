"""A small, repeatable part of the benchmark's party: other talkers, music, and near misses."""

from dataclasses import replace

import numpy as np
import pytest

from quizmaster.audio.blocks import RATE
from quizmaster.hearing.messages import Heard
from quizmaster.understanding.phrasebook import phrasebook
from scripts.bench.rigs.accuracy import is_acted_on
from scripts.bench.rigs.rooms import LEAD_S, Other, quiet_room, simulated_room
from tests.support.hearing import CONFERRING, SOLO, TITLES, VOTE, meanings, spaced, understand
from tests.support.party import catalogue

VOICES = ("flite:awb", "flite:rms", "flite:slt")
DIGITS = ("one", "two", "three", "four", "five", "six")
SENTENCES = (
    "We took the slow train home and it stopped at every single village on the way",
    "Nobody told me that the shop shuts early on Wednesdays",
    "Her sister has been learning the cello since about last spring",
    "I left my umbrella at the dentist again",
    "They painted the whole kitchen yellow",
    "Is there any more of that cheese",
)


@pytest.fixture(scope="module")
def talker(say):
    return np.concatenate([say(line, "flite:kal16") for line in SENTENCES])


@pytest.fixture(scope="module")
def tune():
    """Plucked chords, four a second."""
    time, chance = np.arange(RATE // 4) / RATE, np.random.default_rng(0)
    roots = 110 * 2 ** (chance.choice([0, 3, 5, 7, 10], 40) / 12)
    partials = np.outer((1, 1.25, 1.5, 2), np.arange(1, 9)).ravel()
    chords = [sum(np.sin(2 * np.pi * r * p * time) / p for p in partials) for r in roots]
    return (np.array(chords) * np.exp(-6 * time)).ravel().astype(np.float32)


@pytest.fixture(params=["talker", "tune"])
def party(request, voices):
    sound = request.getfixturevalue(request.param)
    room = simulated_room(voices).with_only([Other(sound), Other(sound, near=True)])
    return replace(room, others_below_db=14)


def first_decision(listener, speech, room, seed, wait):
    """Its value, and how far the sound had run past the speech when it came."""
    sound = room.hear(speech, seed)
    listener.forget_room()
    listener.expect(phrasebook(wait, catalogue()))
    for start in range(0, len(sound), 640):
        for event in listener.feed(sound[start : start + 640], start / RATE):
            if isinstance(event, Heard) and (meaning := understand(event, wait)):
                return meaning.value, (start + 640 - len(speech)) / RATE - LEAD_S
    return None, np.inf


def test_a_final_answer_is_taken_while_the_others_go_on(listener, say, party):
    answers = [say(f"final answer, {title}", VOICES[n % 3]) for n, title in enumerate(TITLES[:6])]
    found = [first_decision(listener, said, party, n, CONFERRING) for n, said in enumerate(answers)]
    values, waits_s = zip(*found, strict=True)
    assert sum(value == title for value, title in zip(values, TITLES, strict=False)) >= 5
    assert np.median(waits_s) < 0.6


@pytest.mark.parametrize(("party", "least"), [("talker", 3), ("tune", 6)], indirect=["party"])
def test_a_vote_is_taken_while_the_others_go_on(listener, say, party, least):
    votes = [say(f"number {digit}", VOICES[n % 3]) for n, digit in enumerate(DIGITS)]
    values = [first_decision(listener, vote, party, n, VOTE)[0] for n, vote in enumerate(votes)]
    assert sum(value == str(n) for n, value in enumerate(values, start=1)) >= least


@pytest.mark.parametrize("wait", [SOLO, VOTE], ids=["answer", "vote"])
def test_sentences_that_are_no_moves_do_nothing(listener, say, voices, wait):
    rooms = quiet_room(), simulated_room(voices)
    found = [
        meaning
        for n, line in enumerate(SENTENCES)
        for meaning in meanings(listener, rooms[n % 2].hear(say(line, VOICES[n % 3]), n), wait)
    ]
    assert not [meaning for meaning in found if is_acted_on(meaning, wait)]
    assert len(found) <= 1


def test_a_final_answer_outlives_a_louder_voice_that_cuts_in(listener, say):
    sound = spaced(say("final answer Casablanca") * 0.3, say(SENTENCES[3]), 1)
    assert [meaning.value for meaning in meanings(listener, sound, CONFERRING)] == ["Casablanca"]
