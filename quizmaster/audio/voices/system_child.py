"""The child process that renders with pyttsx3: eSpeak NG, or the voices of macOS or Windows."""

import contextlib
import os
import queue
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyttsx3

from quizmaster.audio.children import Message, Parent


@contextlib.contextmanager
def _scratch_file() -> Iterator[Path]:
    """pyttsx3 can only write to a path. Linux has paths that never touch a disk."""
    if sys.platform == "linux":
        with os.fdopen(os.memfd_create("voice")) as memory:
            yield Path(f"/proc/self/fd/{memory.fileno()}")
    else:
        with tempfile.TemporaryDirectory(prefix="quizmaster-") as folder:
            yield Path(folder, "line.wav")


def _let_espeak_settle() -> None:
    """pyttsx3 cancels a line, and its rate, if eSpeak's own thread is still busy at its start."""
    espeak = sys.modules.get("pyttsx3.drivers._espeak")
    while espeak and espeak.IsPlaying():
        time.sleep(0.001)


class SystemVoice:
    _engine: Any
    _driver: Any
    _choice: tuple[str | None, bool] | None  # the name last asked for, and whether it exists

    def __init__(self) -> None:
        self._finished = threading.Event()
        self._start_engine()
        voices = self._engine.getProperty("voices")
        self._ids = {str(voice.name).casefold(): voice.id for voice in voices}
        self.names = [str(voice.name) for voice in voices]
        self._usual = "en-us" if sys.platform == "linux" else self._engine.getProperty("voice")

    def render(self, text: str, rate_wpm: int, name: str | None) -> tuple[bytes, bool]:
        """A sound file, and whether the voice that was asked for exists."""
        if sys.platform != "linux":
            self._start_engine()  # elsewhere an engine's second line can come out silent
        _let_espeak_settle()
        if not self._choice or self._choice[0] != name:  # choosing reloads a dictionary
            self._choice = name, self._choose(name)
        self._driver.setProperty("rate", rate_wpm)
        _let_espeak_settle()
        with _scratch_file() as path:
            self._finished.clear()
            self._engine.save_to_file(text, str(path))
            self._engine.runAndWait()
            self._finished.wait()  # runAndWait can return before the file is whole
            return path.read_bytes(), self._choice[1]

    def _start_engine(self) -> None:
        self._choice = None
        self._engine = pyttsx3.Engine()
        # The engine would queue a setting and swallow its failure; its driver acts at once.
        self._driver = self._engine.proxy._driver
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())

    def _choose(self, name: str | None) -> bool:
        with contextlib.suppress(ValueError):
            if name:
                self._driver.setProperty("voice", self._ids.get(name.casefold(), name))
                return True
        self._driver.setProperty("voice", self._usual)
        return not name


def main() -> None:
    requests: queue.SimpleQueue[Message] = queue.SimpleQueue()
    parent = Parent(requests.put)
    voice = SystemVoice()
    parent.send(voice.names)
    while True:
        parent.send(*voice.render(*requests.get()))


if __name__ == "__main__":
    main()
