import contextlib
import shutil
import sys
import time

import psutil
import pytest

from quizmaster.audio.voice import Voice
from scripts.bench.rigs.virtual_room import VirtualRoom
from tests.support import needs
from tests.support.needs import require


class Events(list):
    """Collects what is posted, and waits for it however slow the machine is."""

    def of(self, kind, **fields):
        found = (event for event in self[:] if isinstance(event, kind))
        return [e for e in found if all(getattr(e, k) == v for k, v in fields.items())]

    def wait(self, kind, count=1, **fields):
        self.until(lambda: len(self.of(kind, **fields)) >= count)
        return self.of(kind, **fields)[count - 1]

    def until(self, condition):
        deadline = time.monotonic() + 40
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain; posted: {self}"
            time.sleep(0.01)


@pytest.fixture
def events():
    return Events()


@pytest.fixture(scope="session")
def speech_models():
    return needs.speech_models()


@pytest.fixture(scope="session")
def voice():
    with contextlib.closing(Voice("en-us" if sys.platform == "linux" else None, print)) as v:
        yield v


@pytest.fixture
def children():
    """Finds this test's own child processes by a word of their command."""
    earlier = psutil.Process().children()

    def find(word):
        found = []
        for child in psutil.Process().children():
            with contextlib.suppress(psutil.Error):
                if child not in earlier and word in " ".join(child.cmdline()):
                    found.append(child)
        return found

    return find


@pytest.fixture
def enter_room(monkeypatch):
    require(shutil.which("pulseaudio"), "PulseAudio")
    with contextlib.ExitStack() as stack:

        def enter(**options):
            room = stack.enter_context(VirtualRoom(**options))
            for name, value in room.env.items():
                monkeypatch.setenv(name, value)
            return room

        yield enter


@pytest.fixture
def no_sound_card(monkeypatch, tmp_path):
    require(sys.platform == "linux", "ALSA")
    (tmp_path / "alsa.conf").touch()
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
