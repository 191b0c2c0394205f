"""What keeps the launch and the replies quick, by order and mechanism and not by the clock."""

import os
import shutil
import subprocess
import sys
import threading
import time
from argparse import Namespace
from types import SimpleNamespace

import numpy as np
import pytest

from quizmaster.audio.blocks import BLOCK, RATE, blocks_in, silence
from quizmaster.audio.device import Mixer, Opened
from quizmaster.audio.device_child import Tape
from quizmaster.audio.loudspeaker import NOTHING, Clip, Loudspeaker, Played, PlayedLog
from quizmaster.audio.messages import LineBegan, LineEnded
from quizmaster.audio.voice import VOICE_RATE, openings_first
from quizmaster.cli import audio_wiring
from quizmaster.store.settings import Settings
from quizmaster.tuning import USUAL

MONO = Opened("default", RATE, 1, 0.0, True)
HALF = BLOCK // 2


def test_the_voices_process_loads_nothing_that_it_does_not_need():
    program = "import sys, quizmaster.audio.system_child; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "soundfile", "quizmaster.models"} & set(loaded)


def test_a_stop_with_nothing_playing_does_not_delay_the_reply():
    tape, out = Tape(lambda _: None), bytearray(8)
    tape.order(("stop",))
    tape.order(("clip", 1, np.full(4, 3000, np.int16).tobytes()))
    tape.fill(out)
    assert np.frombuffer(out, np.int16).tolist() == [3000] * 4


def test_a_clip_may_begin_in_mid_block_and_its_reference_keeps_step():
    posted, sent, out, played = [], [], bytearray(2 * HALF), []
    tape = Tape(sent.extend)

    class Wired(Loudspeaker):
        def send(self, *message):
            tape.order(message)

    loudspeaker = Wired(None, posted.append, Mixer(), lambda: 0.0)
    loudspeaker.on_open(MONO)
    for half in range(6):
        if half == 1:
            loudspeaker.add(Clip(np.linspace(0.1, 0.5, VOICE_RATE // 25, dtype="float32"), 7, 7))
        tape.fill(out)
        played += list(np.frombuffer(out, np.int16) / 32767)
    for index, (_, _, *halves) in enumerate(sent):
        loudspeaker.on_block(index * 0.02, *halves)
    reference = np.concatenate([loudspeaker.log.read(at).samples for at in (0, 0.02, 0.04)])
    assert reference[HALF:-HALF].all() and reference == pytest.approx(played, abs=1e-4)
    assert posted == [LineBegan(7, pytest.approx(0.01)), LineEnded(7, pytest.approx(0.05))]


def test_a_long_silence_is_reported_seldom_and_a_sound_at_once():
    batches = []
    tape, out = Tape(batches.append), bytearray(8)
    for _ in range(2 * blocks_in(3) + 1):
        tape.fill(out)
    tape.order(("clip", 1, np.full(4, 3000, np.int16).tobytes()))
    tape.fill(out)
    assert {len(batch) for batch in batches[: blocks_in(1)]} == {1}
    assert len(batches) < blocks_in(1.5)
    assert sum(map(len, batches)) == blocks_in(3) + 1


def test_the_microphone_waits_for_the_loudspeaker_only_when_sound_is_expected():
    log, early, late = PlayedLog(), Played(silence() + 1), Played(silence() + 2)
    for index, played in enumerate([early, *[NOTHING] * 99]):
        log.write(played, index * 0.02)
    assert log.read(2.0) is NOTHING
    assert log.read(0.0) is early  # after a wait in vain it would have given the loudspeaker up
    log.expect_sound()
    threading.Timer(0.02, log.write, (late, 2.0)).start()
    assert log.read(2.0) is late


SOUND_CARD = """
import pathlib, threading, time

class PortAudioError(Exception):
    pass

CARD = dict(index=0, hostapi=0, name="card", max_input_channels=1, default_samplerate=16_000)
query_devices = lambda kind=None: CARD if kind else [CARD]
query_hostapis = lambda index=None: [{"name": "ALSA"}] if index is None else {"name": "ALSA"}

class RawInputStream:
    samplerate, channels, latency = 16_000, 1, 0.0

    def __init__(self, blocksize, callback, **_):
        def call_once():
            while not pathlib.Path(__file__).with_name("speak").exists():
                time.sleep(0.01)
            callback(bytes(2 * blocksize))

        self.start = threading.Thread(target=call_once).start
"""


def test_blocks_that_come_together_reach_the_recogniser_together_and_at_once(
    speech_models, events, monkeypatch, tmp_path
):
    (tmp_path / "sounddevice.py").write_text(SOUND_CARD)
    monkeypatch.syspath_prepend(tmp_path)
    fed = []

    def feed(samples, at):
        fed.append((len(samples), time.monotonic() - at, events[:]))

    ears = SimpleNamespace(feed=feed, close=list)
    monkeypatch.setattr(audio_wiring, "Ears", lambda *_: ears)
    options = Namespace(mute=True, no_voice=False, typed=False)
    with audio_wiring.AudioWiring(options, Settings(), events.append) as wiring:
        wiring.connect(print, print, USUAL)
        (tmp_path / "speak").touch()
        events.until(lambda: fed)
    length, age_s, faults = fed[0]
    assert length == 2 * BLOCK and age_s >= length / RATE
    assert not faults  # not only once the stream has stalled and been opened again


def test_each_likely_lines_opening_is_rendered_before_the_rest():
    lines = ["Right. Jaws.", "Right. Next one. Ready?", "Jaws, final?"]
    assert openings_first(lines) == ["Right.", "Jaws, final?", "Jaws.", "Next one.", "Ready?"]


@pytest.mark.room
def test_the_mixer_is_read_again_only_after_a_change(
    enter_room, events, children, monkeypatch, tmp_path
):
    room, mixer, calls = enter_room(), Mixer(), tmp_path / "calls"
    pactl = shutil.which("pactl")
    (tmp_path / "pactl").write_text(f'#!/bin/sh\necho "$1" >> "{calls}"\nexec "{pactl}" "$@"\n')
    (tmp_path / "pactl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    def is_read():
        calls.write_text("")
        mixer.refresh()
        return "info" in calls.read_text().split()

    def is_subscribed():
        clients = subprocess.check_output([pactl, "list", "short", "clients"], text=True)
        return clients.count("pactl") > 1  # the other one is asking

    try:
        assert is_read()
        events.until(lambda: not is_read())
        events.until(is_subscribed)
        events.until(lambda: not is_read())
        room.mute("loudspeaker")
        events.until(lambda: is_read() and mixer.state.sink_muted)
    finally:
        mixer.close()
    assert not children("subscribe")
