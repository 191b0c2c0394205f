"""Runs the real `quizmaster` command in a virtual room, speaks to it, and times its replies."""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Self

import numpy as np
import soundfile
import soxr

from quizmaster.models import VOSK
from quizmaster.tuned import WHISPER
from scripts.bench.rigs.virtual_room import Samples, VirtualRoom

RATE = 16_000
Event = dict[str, Any]

SOLO_GAME = ("play", "movie-mind", "--team", "red=Ana", "--team", "blue=Ben", "--no-clock")
ROOT = Path(__file__).resolve().parents[3]
_BASELINE = (sys.executable, "-m", "scripts.bench.rigs.baseline_host")


@cache
def speech(text: str, voice: str = "slt") -> Samples:
    """In one of flite's voices, with no silence at either end."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "line.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        samples, rate = soundfile.read(path, dtype="float32")
    loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
    return np.asarray(soxr.resample(samples[loud[0] : loud[-1] + 1], rate, RATE), np.float32)


def installed_command() -> str:
    command = shutil.which("quizmaster", path=Path(sys.executable).parent)
    assert command, "quizmaster is not installed beside this Python"
    return command


class LiveGame:
    """`events` has all that was printed so far, each with the time `at` which it came."""

    def __init__(
        self,
        room: VirtualRoom,
        arguments: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        keyboard: bool = True,
        command: Sequence[str] = (),
    ) -> None:
        self.room = room
        self.events: list[Event] = []
        self.unread: SimpleQueue[Event | None] = SimpleQueue()
        self.launched_at = time.monotonic()
        self.process = subprocess.Popen(
            [*(command or [installed_command()]), *arguments, "--json"],
            env=room.env | dict(env or {}),
            stdin=subprocess.PIPE if keyboard else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
        if self.process.stdin:
            self.process.stdin.close()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self.events.append(json.loads(line) | {"at": time.monotonic()})
                self.unread.put(self.events[-1])
        self.unread.put(None)

    def next_event(self, seconds: float) -> Event | None:
        """None after that long with no event. Raises EOFError once the program has ended."""
        try:
            event = self.unread.get(timeout=max(seconds, 0))
        except Empty:
            return None
        if event is None:
            self.unread.put(None)
            raise EOFError(self.transcript())
        return event

    def wait_for(self, name: str, containing: str = "", seconds: float = 90) -> Event:
        deadline = time.monotonic() + seconds
        while event := self.next_event(deadline - time.monotonic()):
            if event["event"] == name and containing in json.dumps(event, ensure_ascii=False):
                return event
        raise TimeoutError(f"no {name} {containing} after:\n{self.transcript()}")

    def say(self, text: str, voice: str = "slt") -> float:
        """Gives the time at which the speech ended."""
        self.events.append({"event": "player", "text": text, "at": time.monotonic()})
        return self.room.speak(speech(text, voice), RATE)[1]

    def type(self, text: str) -> None:
        assert self.process.stdin
        self.events.append({"event": "player", "text": text, "at": time.monotonic()})
        self.process.stdin.write(text + "\n")
        self.process.stdin.flush()

    def reply_gap(self, text: str, voice: str = "slt") -> float | None:
        """Speaks, and gives the seconds from its last sound to the reply's first; None for none.

        Both are read off the room's own recordings, so the room must have no echo.
        """
        began = time.monotonic()
        self.say(text, voice)
        deadline = time.monotonic() + 3
        while not (reply := self.room.loudspeaker.sound_times(began + 0.25)):
            if time.monotonic() > deadline:
                return None
            time.sleep(0.05)
        return reply[0] - self.room.players.sound_times(began)[-1]

    def said(self) -> list[str]:
        return [event["text"] for event in self.events if event["event"] == "say"]

    def transcript(self) -> str:
        return "\n".join(
            f"{e['at'] - self.launched_at:6.1f} {'   > ' * (e['event'] == 'player')}{e['text']}"
            for e in self.events
            if e["event"] in ("say", "player")
        )


@cache
def _bytecode() -> tempfile.TemporaryDirectory[str]:
    """An installed program has it, and a checkout might not."""
    return tempfile.TemporaryDirectory()


@contextmanager
def running(
    arguments: Sequence[str] | None,
    *,
    echo: bool = False,
    piper: Path | None = None,
) -> Iterator[LiveGame]:
    """With a home of its own, as on a first evening. No `arguments` means the baseline."""
    with tempfile.TemporaryDirectory() as home, VirtualRoom(echo=echo) as room:
        if piper:
            (Path(home) / "models").symlink_to(piper.resolve())
        else:
            (Path(home) / "settings.json").write_text(json.dumps({"format": 1, "voice": "en-us"}))
        env = {
            "QUIZMASTER_HOME": home,
            "QUIZMASTER_VOSK_MODEL": str(VOSK.find()),
            "QUIZMASTER_MODELS": str(whisper.parent if (whisper := WHISPER.find()) else ""),
            "PYTHONPATH": str(ROOT),
            "PYTHONPYCACHEPREFIX": _bytecode().name,
            "PYTHONDONTWRITEBYTECODE": "",
        }
        command = () if arguments else _BASELINE
        with LiveGame(room, arguments or (), env=env, command=command) as game:
            yield game


def first_sound(game: LiveGame) -> float:
    """Seconds from launch."""
    while not (times := game.room.loudspeaker.sound_times(game.launched_at)):
        game.next_event(0.05)
    return times[0] - game.launched_at


def settle(game: LiveGame, seconds: float = 0.7) -> None:
    """Waits until nothing has been printed or played for that long."""
    while True:
        since = time.monotonic()
        if not game.next_event(seconds) and not game.room.loudspeaker.sound_times(since):
            return


def to_next_question(game: LiveGame) -> str:
    """Types its way past scenes, bonuses and questions back. A key cuts each line short."""
    while True:
        game.type("")
        settle(game, 0.4)
        listening = next(event for event in reversed(game.events) if event["event"] == "listen")
        if listening["expect"] == "answer":
            return str(listening["question"])
        ways_on = {"ready": "ready", "buzz": "pass", "confirm": "yes", "choice": "rematch"}
        game.type(ways_on[listening["expect"]])
