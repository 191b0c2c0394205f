"""Real speech, the real canceller and the real recogniser, in simulated rooms."""

from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from quizmaster.audio.blocks import BLOCK, RATE, fitted, silence
from quizmaster.audio.cues import cue_samples
from quizmaster.audio.echo import EchoRemover
from quizmaster.audio.messages import Cue
from quizmaster.audio.voice import Voice
from quizmaster.hearing.recognisers import open_listener
from quizmaster.tuning import USUAL
from scripts.bench.rigs import echo_scene as scene
from scripts.bench.rigs.echo_scene import Acoustics, Remark, Room
from scripts.bench.rigs.live_game import speech

ROOM = Acoustics(scene.synthetic_response(0.5), 0.3)


@pytest.fixture(scope="module")
def hear(speech_models):
    listener = open_listener(speech_models, USUAL)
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


def far_from_the_loudspeaker():
    """All reflections, with no direct sound to stand out."""
    response = scene.synthetic_response(0.4)
    response[0] = 0
    return response


def own_words(room, opening, line, hear):
    host, _ = scene.stage(opening, [line], [None] * 2, 0)
    remover = EchoRemover()
    passed, _ = scene.play_out(Room(room, host, []), host, remover)
    return scene.words(hear(passed)), remover.delay_seconds


@pytest.mark.parametrize("delay", [1.0, 2.0, 3.1])
@pytest.mark.parametrize(
    "trouble",
    [{}, {"response": far_from_the_loudspeaker()}, {"overdrive": 4}],
    ids=["near", "far", "distortion"],
)
def test_a_late_loudspeaker_is_found_and_never_heard(voice, line, hear, delay, trouble):
    room = replace(ROOM, delay_seconds=delay, **trouble)
    words, found = own_words(room, scene.spoken(voice, "Accept."), line, hear)
    assert words == [] and found == pytest.approx(delay, abs=0.1)


@pytest.mark.parametrize("response", [ROOM.response, far_from_the_loudspeaker()])
def test_a_change_to_a_late_loudspeaker_is_followed(greeting, line, hear, response):
    room = Acoustics(response, changes={7.0: {"delay_seconds": 2.0}})
    words, found = own_words(room, greeting, line, hear)
    assert words == [] and found == pytest.approx(2.0, abs=0.1)


def test_a_late_loudspeaker_that_is_muted_for_a_while_is_not_taken_for_headphones(
    greeting, line, hear
):
    host, _ = scene.stage(greeting, [line], [None] * 5, 0)
    changes = {5.5: {"echo_gain": 0}, 19.0: {"echo_gain": 1}}
    room = Room(Acoustics(far_from_the_loudspeaker(), 2.0, changes=changes), host, [])
    assert scene.words(hear(scene.play_out(room, host, EchoRemover())[0])) == []


@pytest.mark.parametrize("rate_wpm", [150, 175])
def test_with_headphones_a_title_repeated_in_the_same_voice_is_no_echo(
    voice, greeting, hear, rate_wpm
):
    host, answers = np.concatenate([greeting, silence(RATE)]), []
    for title in scene.TITLES:
        host = np.concatenate([host, scene.spoken(voice, f"You may say {title}.")])
        answers += [Remark(title, scene.spoken(voice, title, None, rate_wpm), len(host) / RATE + 1)]
        host = np.concatenate([host, silence(3 * RATE)])
    room = Room(Acoustics(scene.synthetic_response(0), echo_gain=0), host, answers)
    assert scene.caught(hear(scene.play_out(room, host, EchoRemover())[0]), answers) == len(answers)


@pytest.mark.parametrize("cut_at", [0.1, 0.2, 0.35])
def test_with_headphones_an_answer_is_no_echo_of_a_line_that_was_cut_short(
    greeting, line, hear, cut_at
):
    host, answers = np.concatenate([greeting, silence(4 * RATE)]), []
    for index, title in enumerate(scene.TITLES):
        host = np.concatenate([host, line[: round(cut_at * RATE)]])
        answers += [Remark(title, speech(title, "rms"), len(host) / RATE + 0.8 + index / 3)]
        host = np.concatenate([host, silence(5 * RATE)])
    room = Room(Acoustics(scene.synthetic_response(0), echo_gain=0), host, answers)
    remover = EchoRemover()
    assert scene.caught(hear(scene.play_out(room, host, remover)[0]), answers) == len(answers)
    assert remover.delay_seconds is None


def test_players_are_heard_over_a_late_loudspeaker(voice, greeting, line, hear):
    host, (said,) = scene.stage(greeting, [line], [remark(voice, "toy story")], 0)
    room = Room(replace(ROOM, delay_seconds=2.0), host, [said._replace(at=said.at + 2)])
    remover = EchoRemover()
    assert scene.words(hear(scene.play_out(room, host, remover)[0])) == ["toy", "story"]
    assert remover.seconds_to_reply >= 2


@pytest.mark.parametrize(("latency", "headphones"), [(0.03, True), (2.0, False)])
def test_silence_means_headphones_only_in_time_and_on_a_prompt_device(
    greeting, latency, headphones
):
    remover, verdicts = EchoRemover(), []
    remover.meet_loudspeaker(latency)
    for played in fitted(greeting, 5 * RATE).reshape(-1, BLOCK):
        remover.process(silence(), played)
        verdicts.append(remover.interruptible)
    assert not any(verdicts[: 3 * RATE // BLOCK]) and verdicts[-1] == headphones
    assert remover.seconds_to_reply == 0 if headphones else remover.seconds_to_reply > latency


@pytest.mark.parametrize("seed", range(8))
def test_the_first_syllable_finds_no_echo_in_a_microphones_hiss(greeting, seed):
    remover = EchoRemover()
    hiss = np.random.default_rng(seed).normal(0, 1e-3, (50, BLOCK)).astype(np.float32)
    for heard, played in zip(hiss, greeting[: hiss.size].reshape(-1, BLOCK), strict=True):
        remover.process(heard, played)
    assert not remover.searched


def test_with_no_voice_a_cue_starts_no_long_wait():
    remover = EchoRemover(speaks=False)
    player = np.random.default_rng(0).normal(0, 0.05, 3 * RATE).astype(np.float32)
    player[: 2 * RATE] = 0
    cue = fitted(cue_samples(Cue.RIGHT, RATE), len(player))
    pairs = zip(player.reshape(-1, BLOCK), cue.reshape(-1, BLOCK), strict=True)
    passed = np.concatenate([block for pair in pairs for block in remover.process(*pair)])
    assert passed[2 * RATE :].all() and len(passed) > 2.5 * RATE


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


def test_the_listening_cue_is_no_speech_and_hides_none(speech_models):
    # Both are fresh: eSpeak's sound and a listener's hearing depend on what each did before.
    hear = partial(scene.recognise, open_listener(speech_models, USUAL))
    with closing(Voice("en-us", print)) as voice:
        remarks = [remark(voice, said) for said in scene.PHRASEBOOK.phrases]
    assert hear(through_the_pip(silence(2 * RATE))) == []
    lost = []
    for said, samples, _ in remarks:
        player = np.roll(fitted(samples, 2 * RATE), RATE // 2)
        lost += [said] * (scene.words(hear(through_the_pip(player))) != said.split())
    assert len(lost) <= 1 < len(scene.PHRASEBOOK.phrases)


def test_with_nothing_playing_the_microphone_is_untouched():
    remover = EchoRemover()
    for block in np.random.default_rng(0).normal(0, 0.01, (20, BLOCK)).astype(np.float32):
        (passed,) = remover.process(block, silence())
        assert np.array_equal(passed, block)
