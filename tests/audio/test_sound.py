"""The whole of `Sound`, on real streams."""

import contextlib
import os
import time
from pathlib import Path

import numpy as np
import pytest

from quizmaster.audio.blocks import BLOCK, RATE
from quizmaster.audio.messages import Cue, Fault, Line, LineBegan, LineEnded, Mended, Switched
from quizmaster.audio.sound import Sound
from quizmaster.hearing.recognisers import open_listener
from quizmaster.tuning import USUAL
from scripts.bench.rigs import echo_scene as scene

NOISE = np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32)


@pytest.fixture
def heard():
    return []


@pytest.fixture
def start(events, heard, voice, capfd):
    with contextlib.ExitStack() as stack:

        def start(**options):
            usual = {"voice": voice, "loudspeaker": True, "on_audio": lambda *a: heard.append(a)}
            sound = Sound(events.append, **usual | options)
            stack.callback(sound.close)
            sound.start()
            sound.open_microphone()
            return sound

        yield start
    assert capfd.readouterr() == ("", "")


def story(events, part):
    return [type(event) for event in events.of((Fault, Mended), part=part)]


def test_with_no_sound_card_each_fault_comes_once_and_lines_still_end(
    no_sound_card, start, events, children
):
    sound = start()
    for line_id in range(3):
        sound.play(Line(line_id, "Hello. Anyone there?", Cue.RIGHT))
    events.wait(LineEnded, 3)
    events.wait(Fault, 2)
    sound.close()
    assert [event.id for event in events.of(LineEnded)] == [0, 1, 2]
    assert story(events, "microphone") == story(events, "loudspeaker") == [Fault]
    events.until(lambda: not children("device_child"))


def test_without_portaudio_the_fault_says_what_to_install(start, events, tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    start(loudspeaker=False)
    assert "PortAudio" in events.wait(Fault, part="microphone").message


@pytest.mark.room
@pytest.mark.parametrize("echo_ms", [200, 2000, 3000])
def test_it_hears_a_prompt_player_and_never_itself(
    enter_room, start, events, heard, voice, speech_models, echo_ms
):
    room = enter_room(echo=True, echo_ms=echo_ms, rate=44_100, channels=2)
    answer = scene.spoken(voice, "toy story", "en-us+f3", 150)
    sound = start()
    sound.play(Line(1, "Say accept, or reject. Was it Jurassic Park, or Star Wars?"))
    sound.play(Line(2, cue=Cue.LISTENING))
    events.wait(LineEnded, id=2)
    began, ended = room.speak(answer, RATE)
    events.until(lambda: heard and heard[-1][1] > ended + 0.8)
    blocks, times = zip(*heard[:], strict=True)
    words = scene.words(
        scene.recognise(open_listener(speech_models, USUAL), np.concatenate(blocks))
    )
    assert words == ["toy", "story"]
    assert {(block.shape, block.dtype.name) for block in blocks} == {((BLOCK,), "float32")}
    assert [(type(event), event.id) for event in events] == [
        (LineBegan, 1), (LineEnded, 1), (LineBegan, 2), (LineEnded, 2)
    ]  # fmt: skip
    assert times[0] < began < times[-1]


@pytest.mark.room
def test_stop_drops_every_line_and_the_next_one_plays(enter_room, start, events):
    room = enter_room(rate=8000)
    sound = start(on_audio=None)
    sound.play(Line(1, scene.LINES[1] * 4))
    sound.play(Line(2, "Never said."))
    events.until(room.loudspeaker.sound_times)
    sound.stop()
    sound.adjust(rate_wpm=300, volume=0.2, voice=None)
    sound.play(Line(3, "Yes."))
    events.wait(LineEnded, id=3)
    events.until(lambda: time.monotonic() - room.loudspeaker.sound_times()[-1] > 0.4)
    assert [event.id for event in events.of(LineEnded)] == [3]
    assert len(room.loudspeaker.sound_times()) < 500  # hundredths, of a line that lasts 30 s


@pytest.mark.room
def test_with_no_voice_lines_end_at_once_and_cues_still_play(enter_room, start, events):
    room = enter_room()
    start(voice=None, on_audio=None).play(Line(1, "For the screen reader.", Cue.RIGHT))
    assert events.of(LineEnded, id=1)
    events.until(room.loudspeaker.sound_times)


@pytest.mark.room
def test_the_microphone_is_muted_unplugged_and_stalled_and_comes_back(
    enter_room, start, events, heard
):
    room = enter_room()
    sound = start()
    events.until(lambda: sound.microphone.working)
    troubles = [
        (lambda: room.mute("microphone"), lambda: room.mute("microphone", False)),
        (lambda: room.unplug("microphone"), lambda: room.replug("microphone")),
        (lambda: room.stall("microphone"), lambda: room.stall("microphone", False)),
    ]
    for count, (spoil, mend) in enumerate(troubles, start=1):
        spoil()
        events.wait(Fault, count, part="microphone")
        sound.play(Line(count, "Oh."))
        events.wait(LineEnded, id=count)
        mend()
        events.wait(Mended, count, part="microphone")
    heard.clear()
    room.speak(NOISE, RATE)
    events.until(lambda: any(block.any() for block, _ in heard[:]))
    assert story(events, "microphone") == [Fault, Mended] * 3
    assert story(events, "loudspeaker") == []
    assert "muted" in events.of(Fault)[0].message


@pytest.mark.room
def test_a_lost_loudspeaker_ends_its_line_and_comes_back(enter_room, start, events, heard):
    room = enter_room()
    sound = start()
    sound.play(Line(1, scene.LINES[1] * 10))
    events.wait(LineBegan)
    room.unplug("loudspeaker")
    events.wait(LineEnded, id=1)
    heard.clear()
    events.until(lambda: heard)
    room.replug("loudspeaker")
    mended = events.wait(Mended) and time.monotonic()
    sound.play(Line(2, "Back."))
    events.until(lambda: room.loudspeaker.sound_times(mended))
    assert story(events, "loudspeaker") == [Fault, Mended]
    assert story(events, "microphone") == []


@pytest.mark.room
def test_a_missing_chosen_device_is_named_and_the_usual_one_used(enter_room, start, events):
    enter_room()
    sound = start(loudspeaker=False, input_device="Old Headset")
    assert "Old Headset" in events.wait(Switched, part="microphone").message
    assert sound.microphone.working and not events.of(Fault)


@pytest.mark.room
@pytest.mark.parametrize(
    ("part", "option", "heard_as"),
    [("microphone", "input_device", "room.monitor"), ("loudspeaker", "output_device", "speaker")],
)
def test_a_chosen_device_is_taken_up_again_and_each_stand_in_is_announced(
    enter_room, start, events, children, part, option, heard_as
):
    enter_room()
    cards = Path(os.environ["ALSA_CONFIG_PATH"])
    without = cards.read_text()
    plugged = f"{without}pcm.headset {{ type pulse device {heard_as} }}\n"
    cards.write_text(plugged)
    chosen = getattr(start(**{option: "headset"}), part)
    for count in (1, 3):
        events.until(lambda: chosen.working and chosen.opened.name == "headset")
        cards.write_text(without)
        for child in children("headset"):
            child.kill()
        assert "usual one" in events.wait(Switched, count, part=part).message
        assert chosen.opened.name == "default"
        cards.write_text(plugged)
        assert "headset now" in events.wait(Switched, count + 1, part=part).message
    assert chosen.opened.name == "headset" and len(children("headset")) == 1
    assert story(events, part) == [Fault, Mended] * 2
