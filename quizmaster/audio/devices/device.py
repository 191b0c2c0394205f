"""Keeps one device open: watches it, says when it fails, and opens it again."""

import sys
import threading
from abc import ABC, abstractmethod
from collections import deque
from typing import Any, Literal, NamedTuple

from quizmaster.audio.alarm import Alarm, Post
from quizmaster.audio.blocks import BLOCK_SECONDS, blocks_in
from quizmaster.audio.children import Child, ChildLostError
from quizmaster.errors import QuizmasterError

_CHILD = "quizmaster.audio.devices.device_child"
_OPEN_SECONDS = 8.0
_STALL_SECONDS = 2.0
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.5, 2.0
_PROVEN_BLOCKS = blocks_in(0.3)
_SHARED_DEVICES = ("default", "pulse", "pipewire")

NO_PORTAUDIO = "The PortAudio sound library is missing. " + (
    "Install it; on Debian or Ubuntu the package is libportaudio2."
    if sys.platform == "linux"
    else "Install the sounddevice package again."
)


class DeviceError(Exception):
    """Carries a message that is fit to say aloud."""


class Opened(NamedTuple):
    name: str
    rate: int
    channels: int
    latency_seconds: float
    as_chosen: bool

    @property
    def follows_system(self) -> bool:
        """Whether the sound server's default device is the one behind this name."""
        return self.name in _SHARED_DEVICES


class BlockClock:
    """Steady times for blocks that arrive in bursts: the promptest recent one is the truth."""

    def __init__(self) -> None:
        self._count = 0
        self._origins: deque[float] = deque(maxlen=blocks_in(0.6))

    def tick(self, arrived: float) -> float:
        self._count += 1
        self._origins.append(arrived - self._count * BLOCK_SECONDS)
        return min(self._origins) + self._count * BLOCK_SECONDS


class Device(ABC):
    def __init__(self, part: Literal["microphone", "loudspeaker"], name: str | None, post: Post):
        self._part = part
        self._name = name or ""
        self._alarm = Alarm(part, post)
        self._closed = threading.Event()
        self._child: Child | None = None
        self._blocks = 0
        self._told_of_stand_in = False
        self._thread = threading.Thread(target=self._keep_open, name=part, daemon=True)
        self.opened: Opened | None = None

    @property
    def working(self) -> bool:
        return self.opened is not None and self._blocks > _PROVEN_BLOCKS and not self._alarm.raised

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if child := self._child:
            child.kill()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(timeout=0.5)  # native code must not be running when Python exits

    @abstractmethod
    def _begin(self, opened: Opened) -> None:
        """A stream has started."""

    @abstractmethod
    def _block(self, at: float, *details: Any) -> None:
        """A block went through the stream at about this time."""

    @abstractmethod
    def _lost(self) -> None:
        """The stream has ended, or never began."""

    @abstractmethod
    def _complaint(self) -> str | None:
        """What is wrong although blocks are flowing."""

    def _keep_open(self) -> None:
        wait = _FIRST_RETRY_SECONDS
        while not self._closed.is_set():
            self._blocks = 0
            message = self._run_until_failure()
            self.opened = None
            if self._child:
                self._child.kill()
            if not self._closed.is_set():
                self._alarm.fault(message)
            self._lost()
            wait = _FIRST_RETRY_SECONDS if self._blocks else min(2 * wait, _LAST_RETRY_SECONDS)
            self._closed.wait(wait)

    def _run_until_failure(self) -> str:
        try:
            self._stream()
        except DeviceError as error:
            return str(error)
        except (ChildLostError, OSError):
            pass
        if self._blocks:
            return f"The {self._part} has stopped. Check its plug; I will keep trying it."
        return f"I can't find a working {self._part}. Plug one in; I will keep looking."

    def _stream(self) -> None:
        kind = "input" if self._part == "microphone" else "output"
        self._child = child = Child(_CHILD, kind, self._name)
        outcome, *details = child.receive(_OPEN_SECONDS)
        if outcome == "no-portaudio":
            raise DeviceError(f"I can't use the {self._part}. {NO_PORTAUDIO}")
        opened, clock = Opened(*details), BlockClock()
        while not self._closed.is_set():
            _, arrived, *details = child.receive(_STALL_SECONDS)
            if not self._blocks:
                self._begin(opened)
                self.opened = opened
            self._blocks += 1
            self._block(clock.tick(arrived), *details)
            if self._blocks >= _PROVEN_BLOCKS:
                self._report_health(opened)

    def _report_health(self, opened: Opened) -> None:
        if complaint := self._complaint():
            self._alarm.fault(complaint)
        elif not (opened.as_chosen or self._told_of_stand_in):
            self._told_of_stand_in = True
            self._alarm.fault(
                f"I can't find the {self._part} called {self._name}, so I am using the usual "
                "one. Choose another with quizmaster settings."
            )
        else:
            self._alarm.mended()


def list_devices() -> tuple[list[str], list[str]]:
    """The names of the microphones, and of the loudspeakers."""
    child = Child(_CHILD, "list")
    try:
        outcome, *names = child.receive(_OPEN_SECONDS)
    except ChildLostError:
        raise QuizmasterError(
            "The sound system won't start, so there is no loudspeaker or microphone. "
            "Restart it, or the computer."
        ) from None
    finally:
        child.kill()
    if outcome == "no-portaudio":
        raise QuizmasterError(NO_PORTAUDIO)
    return names[0], names[1]
