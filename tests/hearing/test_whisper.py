"""The tuned Whisper itself, and when the listener turns to it."""

import numpy as np
import pytest

from quizmaster.audio.blocks import RATE
from quizmaster.hearing.listener import Listener
from quizmaster.hearing.messages import Heard
from quizmaster.hearing.second_pass import SecondPass
from quizmaster.hearing.vosk_decoder import VoskDecoder
from quizmaster.hearing.whisper import Whisper
from quizmaster.tuned import change_path
from quizmaster.tuning import USUAL
from scripts.bench.rigs.rooms import quiet_room, simulated_room
from tests.support.hearing import SOLO, VOTE, events, spaced
from tests.support.needs import vosk_model, whisper_model


class Counted(Whisper):
    """Notes the length of each sound that it hears."""

    def listen(self, sound, ways):
        self.lengths_s.append(len(sound) / RATE)
        return super().listen(sound, ways)


@pytest.fixture(scope="module")
def loaded():
    whisper = Counted(whisper_model())
    passes = [SecondPass(whisper, USUAL, alone=False)]
    return whisper, Listener(VoskDecoder(vosk_model()), passes, USUAL)


@pytest.fixture
def whisper(loaded):
    loaded[0].lengths_s = []
    return loaded[0]


@pytest.fixture
def hear(loaded):
    return lambda sound, wait: [e for e in events(loaded[1], sound, wait) if isinstance(e, Heard)]


def test_the_shipped_change_is_small():
    assert change_path().stat().st_size <= 10_000_000


def test_it_prefers_what_was_said_and_knows_if_more_follows(say, whisper):
    listened = whisper.listen(spaced(0.3, say("seven of them came late"), 0.2), ways=3)
    (best, nats), *_ = listened.transcripts.items()
    whole, start, other = whisper.scores(listened, [best, "seven", "eleven of them came late"])
    assert best == "seven of them came late"
    assert whole == pytest.approx(nats, abs=0.1)
    assert whole > max(start, other) + 2


@pytest.mark.parametrize("hundredths", [*range(157, 163), 511, 512])
def test_no_length_of_sound_is_mistaken_for_an_encoding(say, whisper, hundredths):
    speech = say("not so fast")
    sound = np.pad(speech, (hundredths * RATE // 100 - len(speech), 0))
    assert list(whisper.listen(sound, ways=1).transcripts) == ["not so fast"]


@pytest.mark.parametrize("seconds", [0.05, 1, 5])
def test_it_makes_no_words_of_silence_or_noise(whisper, voices, seconds):
    length = int(seconds * RATE)
    for sound in (np.zeros(length, np.float32), quiet_room().background(length, 0)):
        assert list(whisper.listen(sound, ways=1).transcripts) == [""]


def test_its_hearing_is_begun_before_the_wait_for_more_is_over(say, whisper, hear):
    speech = say("Toy Story")  # a sequel's number may follow, for most of a second
    [heard] = hear(quiet_room().hear(speech, 0), SOLO)
    assert heard.second.text == "toy story"
    assert whisper.lengths_s[-1] < len(speech) / RATE + USUAL.end_pointing.lead_s + 0.2
    assert len(whisper.lengths_s) <= 2


def test_words_after_a_pause_are_not_missed_for_the_head_start(say, hear):
    [heard] = hear(spaced(0.5, say("Toy Story"), 0.5, say("two"), 1), SOLO)
    assert heard.second.text == "toy story two"


def test_a_long_chat_is_not_all_heard_again(say, voices, whisper, hear):
    line = say("we took the slow train home and it stopped at every single village on the way")
    chat = spaced(*[line, 0.8] * 5)
    hear(simulated_room(voices).hear(chat, 0), VOTE)
    assert sum(whisper.lengths_s) < len(chat) / RATE / 2
