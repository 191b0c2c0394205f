"""Runs native code in a child process, where a hang can be ended and its noise goes unseen.

Parent and child swap tuples over the child's standard input and output.
"""

import contextlib
import ctypes
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any

Message = tuple[Any, ...]

_TICK_SECONDS = 0.1
_PR_SET_PDEATHSIG = 1


class ChildLostError(Exception):
    """The child ended, or said nothing in time."""


def _read_all(pipe: IO[bytes], deliver: Callable[[Message], None]) -> None:
    with pipe, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            deliver(pickle.load(pipe))


class Child:
    """The parent's end. Linux ends the child with the thread that made it, so keep that alive."""

    def __init__(self, module: str, *arguments: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # Ctrl-C is the parent's business
        )
        self._inbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        for job in (self._read, self._write):
            threading.Thread(target=job, name=module, daemon=True).start()

    def send(self, *message: object) -> None:
        """Never blocks, even when the child has stopped reading."""
        self._outbox.put(message)

    def receive(self, seconds: float) -> Message:
        # Counting ticks, not reading the clock, forgives a spell when this process was suspended.
        for _ in range(max(1, round(seconds / _TICK_SECONDS))):
            with contextlib.suppress(queue.Empty):
                message = self._inbox.get(timeout=_TICK_SECONDS)
                if message is None:
                    self._inbox.put(None)
                    raise ChildLostError
                return message
        raise ChildLostError

    def kill(self) -> None:
        self._process.kill()
        self._outbox.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=0.5)

    def _read(self) -> None:
        assert self._process.stdout
        _read_all(self._process.stdout, self._inbox.put)
        self._inbox.put(None)

    def _write(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, pipe)
                pipe.flush()


class Parent:
    """The child's end. The process ends when its parent does, however that happens."""

    def __init__(self, deliver: Callable[[Message], None]) -> None:
        if sys.platform == "linux":  # works even when this process is stuck in native code
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # libraries print
        threading.Thread(target=self._read, args=(deliver,), daemon=True).start()

    def send(self, *message: object) -> None:
        pickle.dump(message, self._pipe)
        self._pipe.flush()

    @staticmethod
    def _read(deliver: Callable[[Message], None]) -> None:
        _read_all(os.fdopen(os.dup(0), "rb"), deliver)
        os._exit(0)
