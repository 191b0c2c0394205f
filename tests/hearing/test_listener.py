"""End-pointing, with real sound through the real recogniser."""

import numpy as np
import pytest

from quizmaster.audio.blocks import RATE
from quizmaster.hearing.messages import Heard, SpeechBegan
from quizmaster.hearing.recognisers import open_listener
from quizmaster.tuning import USUAL
from quizmaster.understanding.phrasebook import phrasebook
from scripts.bench.rigs.rooms import simulated_room
from tests.support.hearing import (
    CONFERRING,
    SOLO,
    VOTE,
    events,
    meanings,
    spaced,
    taken,
    understand,
)
from tests.support.needs import speech_models
from tests.support.party import catalogue

TALK = "we saw that one at my brother's house last winter and nobody could stay awake"


def hiss(seconds, level):
    return np.random.default_rng(0).normal(0, level, int(seconds * RATE)).astype(np.float32)


def decided_after(listener, speech, wait):
    """Seconds of sound from the end of the speech to the `Heard`."""
    events(listener, speech[:0], wait)
    sound = spaced(speech, 3)
    for start in range(0, len(sound), 320):
        if any(isinstance(e, Heard) for e in listener.feed(sound[start:][:320], start / RATE)):
            return (start + 320 - len(speech)) / RATE
    raise AssertionError("nothing was heard")


def test_the_size_of_the_blocks_changes_nothing(say):
    # A fresh one, as its very first block may be less than a frame.
    listener = open_listener(speech_models(), USUAL)
    sound = spaced(0.5, say("Casablanca"), 1)
    (began, small), (_, large) = (events(listener, sound, SOLO, size) for size in (113, 50_000))
    assert small.guesses == large.guesses
    assert small.text == "casablanca"
    assert began.at == pytest.approx(0.5, abs=0.1)
    assert (
        small.timing.ended
        == pytest.approx(large.timing.ended)
        == pytest.approx(len(sound) / RATE - 1, abs=0.15)
    )


def test_it_waits_only_when_more_may_come(listener, say):
    assert decided_after(listener, say("Casablanca"), SOLO) < 0.27
    assert decided_after(listener, say("final answer, Casablanca"), CONFERRING) < 0.27
    assert decided_after(listener, say("four"), VOTE) < 0.27
    assert decided_after(listener, say("Gladiator"), SOLO) > 0.35
    assert decided_after(listener, say("Toy Story"), SOLO) > 0.75
    assert decided_after(listener, say("final answer"), SOLO) > 1.5


def test_a_final_answer_is_not_table_talk_to_what_follows(listener, say):
    sound = spaced(say("final answer Jaws"), 1.2, say("accept"), 1)
    assert events(listener, sound, CONFERRING)[-1].timing.quiet_before_s > 2.5


def test_a_pause_does_not_cut_an_answer_in_two(listener, say):
    assert taken(listener, spaced(say("Toy Story"), 0.7, say("two"), 1), SOLO) == ["Toy Story 2"]
    [answer] = meanings(listener, spaced(say("final answer"), 1.3, say("Jaws"), 1), CONFERRING)
    assert (answer.value, answer.final, answer.sure) == ("Jaws", True, True)


@pytest.mark.parametrize("gain", [0.01, 20])
def test_quiet_and_clipped_speakers(listener, say, gain):
    assert taken(listener, spaced(0.3, (say("Gladiator") * gain).clip(-1, 1), 1), SOLO) == [
        "Gladiator"
    ]


def test_loud_talk_in_digital_silence_does_not_deafen_it(listener, say):
    sound = spaced(say(TALK), 1, say("Gladiator") * 0.02, 1)
    assert taken(listener, sound, SOLO) == ["Gladiator"]


def test_noise_is_remembered_while_sound_is_withheld(listener):
    sound = spaced(hiss(3, 0.01), 8, hiss(2, 0.01))
    assert all(e.at < 1 for e in events(listener, sound, SOLO) if isinstance(e, SpeechBegan))


def test_noise_that_starts_suddenly_is_learnt(listener, say):
    sound = spaced(hiss(2, 0.0005), hiss(6, 0.01))
    four = say("four")
    sound[6 * RATE :][: len(four)] += four
    assert taken(listener, sound, VOTE) == ["4"]


@pytest.mark.parametrize("talk_s", [2.5, 5.9, 6.6])
def test_an_answer_is_caught_at_the_end_of_unbroken_talk(listener, say, talk_s):
    talk = np.resize(say(TALK), int(talk_s * RATE))
    found = meanings(listener, spaced(talk, say("final answer Casablanca"), 1), CONFERRING)
    assert [(m.value, m.final) for m in found] == [("Casablanca", True)]


@pytest.mark.parametrize("before_limit_s", [0.0, 0.1])
def test_an_answer_that_ends_just_as_long_talk_is_cut(listener, say, before_limit_s):
    answer = say("final answer Casablanca")
    talk = np.resize(say(TALK), int((7 - before_limit_s) * RATE) - len(answer))
    assert taken(listener, spaced(talk, answer, 1), CONFERRING) == ["Casablanca"]


def test_an_answer_that_others_talk_on_after_is_asked_about(listener, say):
    sound = spaced(say("final answer Casablanca"), say(TALK, "flite:awb"), 1)
    assert [(m.value, m.sure) for m in meanings(listener, sound, CONFERRING)] == [
        ("Casablanca", False)
    ]


def test_an_answer_is_caught_over_babble(listener, say, voices):
    sound = simulated_room(voices).hear(say("final answer Casablanca"), seed=0)
    assert taken(listener, sound, CONFERRING) == ["Casablanca"]


def test_endless_talk_comes_in_bounded_pairs(listener, say):
    found = events(listener, np.resize(say(TALK), 16 * RATE), VOTE)
    assert len(found) >= 6
    assert [type(event) for event in found] == [SpeechBegan, Heard] * (len(found) // 2)
    assert all(heard.timing.length_s < 7.5 for heard in found[1::2])


def test_the_phrasebook_may_change_in_the_middle_of_a_word(listener, say):
    sound = spaced(say("The Silence of the Lambs"), 1)
    events(listener, sound[:0], VOTE)
    found = listener.feed(sound[:12_000], 0)
    listener.expect(phrasebook(SOLO, catalogue()))
    _, heard = found + listener.feed(sound[12_000:], 12_000 / RATE)
    assert understand(heard, SOLO).value == "The Silence of the Lambs"


def test_samples_that_are_no_numbers_do_no_lasting_harm(listener, say):
    broken = np.array([np.nan, np.inf, -np.inf, 1e30] * 100, np.float32)
    assert taken(listener, spaced(broken, 1.5, say("four"), 1), VOTE) == ["4"]
