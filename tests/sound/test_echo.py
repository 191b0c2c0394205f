"""Real speech, the real canceller and the real recogniser, in simulated rooms."""

from dataclasses import replace

import numpy as np
import pytest

from quizmaster.audio.blocks import BLOCK, RATE, fitted, silence
from quizmaster.audio.cues import cue_samples
from quizmaster.audio.echo import EchoRemover
from quizmaster.audio.hearing.listener import Listener
from quizmaster.sound_types import Cue
from scripts.bench import echo_scene as scene
from scripts.bench.echo_scene import Acoustics, Remark, Room
from scripts.bench.live_game import speech

ROOM = Acoustics(scene.synthetic_response(0.5), 0.3)


@pytest.fixture(scope="module")
def hear(vosk_model):
    listener = Listener(vosk_model)
    return lambda samples: scene.recognise(listener, samples)


@pytest.fixture(scope="module")
def greeting(voice):
    return scene.spoken(voice, scene.GREETING)


@pytest.fixture(scope="module")
def line(voice):
    return scene.spoken(voice, "It was Jurassic Park. Say accept, or reject.")


def remark(voice, text):
    return Remark(text, scene.spoken(voice, text, "en-us+f3", 150))


def test_without_a_canceller_the_quizmaster_hears_itself(line, hear):
    raw, _ = scene.play_out(Room(ROOM, line, []), line, None)
    assert "jurassic" in scene.words(hear(raw))


def test_players_are_heard_over_the_voice_and_nothing_else_is(voice, greeting, line, hear):
    said = ["accept", "toy story", "pass"]
    host, remarks = scene.stage(greeting, [line], [remark(voice, text) for text in said], 0)
    passed, _ = scene.play_out(Room(ROOM, host, remarks), host, EchoRemover())
    assert [heard.text for heard in hear(passed) if heard.text] == said


@pytest.mark.parametrize(
    "trouble",
    [
        {"changes": {7.0: {"delay_seconds": 0.06}}},
        {"changes": {7.0: {"echo_gain": 1.3}}},
        {"echo_gain": 0, "changes": {6.0: {"echo_gain": 1}}},
        {"overdrive": 4},
    ],
    ids=["delay jumps", "turned up", "headphones out", "distortion"],
)
def test_a_changing_room_lets_no_own_word_through(greeting, line, hear, trouble, capfd):
    host, _ = scene.stage(greeting, [line], [None], 0)
    passed, _ = scene.play_out(Room(replace(ROOM, **trouble), host, []), host, EchoRemover())
    assert scene.words(hear(passed)) == []
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("ppm", [15, 40])
def test_clocks_that_drift_only_a_little_let_no_own_word_through(hear, ppm):
    greeting, *lines = (speech(text) for text in (scene.GREETING, *scene.LINES))
    host, _ = scene.stage(greeting, lines, [None] * len(lines), 0)
    room = Room(replace(ROOM, delay_seconds=0.2, drift_ppm=ppm), host, [])
    assert scene.words(hear(scene.play_out(room, host, EchoRemover())[0])) == []


def test_with_drifting_clocks_a_prompt_answer_is_still_heard_whole(voice, greeting, hear):
    answer = remark(voice, "toy story")._replace(
        at=len(greeting) / RATE + ROOM.delay_seconds + 0.08
    )
    host, remover = fitted(greeting, len(greeting) + 2 * RATE), EchoRemover()
    passed, _ = scene.play_out(Room(replace(ROOM, drift_ppm=100), host, [answer]), host, remover)
    assert scene.words(hear(passed)) == ["toy", "story"]
    assert remover.delay_seconds == pytest.approx(ROOM.delay_seconds, abs=0.01)
    assert not remover.interruptible


def test_a_player_with_the_quizmasters_own_voice_is_heard(voice, greeting, line, hear):
    host, _ = scene.stage(greeting, [line], [None], 0)
    ended = np.flatnonzero(host)[-1] / RATE
    answer = Remark("reject", scene.spoken(voice, "reject"), ended + 0.15)
    for room in (Acoustics(ROOM.response, echo_gain=0), Acoustics(scene.synthetic_response(0))):
        passed, _ = scene.play_out(Room(room, host, [answer]), host, EchoRemover())
        assert scene.words(hear(passed)) == ["reject"]


def through_the_pip(player):
    pip = np.roll(fitted(cue_samples(Cue.LISTENING, RATE), 2 * RATE), RATE // 2)
    heard = np.roll(scene.convolved(pip, ROOM.response)[: len(pip)], RATE // 10) + player
    remover, pairs = (
        EchoRemover(),
        zip(heard.reshape(-1, BLOCK), pip.reshape(-1, BLOCK), strict=True),
    )
    return np.concatenate([b for h, p in pairs for b in remover.process(h, p, bool(p.any()))])


def test_the_listening_cue_is_no_speech_and_hides_none(voice, hear):
    assert hear(through_the_pip(silence(2 * RATE))) == []
    lost = []
    for said in scene.PHRASEBOOK.phrases:
        player = np.roll(fitted(remark(voice, said).samples, 2 * RATE), RATE // 2)
        lost += [said] * (scene.words(hear(through_the_pip(player))) != said.split())
    assert len(lost) <= 1 < len(scene.PHRASEBOOK.phrases)


def test_with_nothing_playing_the_microphone_is_untouched():
    remover = EchoRemover()
    for block in np.random.default_rng(0).normal(0, 0.01, (20, BLOCK)).astype(np.float32):
        (passed,) = remover.process(block, silence())
        assert np.array_equal(passed, block)
