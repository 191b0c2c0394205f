"""Runs native code in a child process, where a hang can be ended and its noise goes to the log.

Parent and child swap tuples over the child's standard input and output."""

import contextlib
import ctypes
import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import IO, Any

from quizmaster.files import taken_over
from quizmaster.log import log

Message = tuple[Any, ...]

_TICK_SECONDS = 0.1
_PR_SET_PDEATHSIG = 1

# Not `quizmaster.log`, whose imports would delay every child.
_log = logging.getLogger("quizmaster")

_TO_CLOSE_S = 2.0


class ChildLostError(Exception):
    """The child ended, or said nothing in time."""


def _read_all(pipe: IO[bytes], deliver: Callable[[Message], None]) -> None:
    with pipe, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            deliver(pickle.load(pipe))


class Child:
    """The parent's end. Linux ends the child with the thread that made it, so keep that alive."""

    def __init__(self, module: str, *arguments: str) -> None:
        path = os.pathsep.join(filter(None, sys.path))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"},
            # Ctrl-C is the parent's business. Windows has process groups in place of sessions.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._name = ".".join(module.split(".")[-2:])
        self._inbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        for job in (self._read, self._write):
            threading.Thread(target=job, name=module, daemon=True).start()
        self._logging = threading.Thread(target=self._log_errors, name=module, daemon=True)
        self._logging.start()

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
                    raise ChildLostError(f"it ended with status {self._status()}")
                return message
        raise ChildLostError(f"it gave no reply in {seconds:.0f} s")

    def kill(self) -> None:
        self._process.kill()
        self._outbox.put(None)
        self._status()
        self._logging.join(timeout=0.5)  # its last words are the ones that matter

    def _status(self) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self._process.wait(timeout=0.5)
        return None

    def _log_errors(self) -> None:
        assert self._process.stderr
        with contextlib.suppress(OSError), self._process.stderr as pipe:
            for line in pipe:
                if line.strip():
                    _log.info("%s: %s", self._name, line.decode("utf-8", "replace"))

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


def _report_crash(_kind: object, error: BaseException, _trace: object) -> None:
    from quizmaster.log import described

    print(described(error), file=sys.stderr, flush=True)


class Parent:
    """The child's end. The process ends when its parent does, however that happens."""

    def __init__(self, deliver: Callable[[Message], None]) -> None:
        if sys.platform == "linux":  # works even when this process is stuck in native code
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
        sys.excepthook = _report_crash
        self._pipe = os.fdopen(taken_over(1), "wb")  # libraries print
        requests = os.fdopen(taken_over(0), "rb")
        threading.Thread(target=self._read, args=(requests, deliver), daemon=True).start()

    def send(self, *message: object) -> None:
        self.send_together([message])

    def send_together(self, messages: Iterable[Message]) -> None:
        """The parent is woken once for them all."""
        self._pipe.write(b"".join(map(pickle.dumps, messages)))
        self._pipe.flush()

    @staticmethod
    def _read(requests: IO[bytes], deliver: Callable[[Message], None]) -> None:
        _read_all(requests, deliver)
        os._exit(0)


class Supervisor:
    """Starts a child, has it served, and starts another when that ends. All in its own thread."""

    def __init__(
        self,
        name: str,
        command: Callable[[], Sequence[str]],
        serve: Callable[[Child], None],
        ended: Callable[[], None],
        rests_s: Sequence[float],
    ) -> None:
        """`rests_s` are the waits after one, two and more failures running; the last repeats."""
        self._name, self._command, self._rests_s = name, command, rests_s
        self._serve, self._ended = serve, ended
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self.child: Child | None = None
        self.failures = 0

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def start(self) -> None:
        self._thread.start()

    def forgive(self) -> None:
        """Earlier failures no longer count."""
        self.failures = 0

    def close(self, wake: Callable[[], object] = lambda: None) -> None:
        """`wake` ends any wait of `serve` that is not a wait for the child."""
        self._closed.set()
        wake()
        if child := self.child:
            child.kill()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(_TO_CLOSE_S)  # native code must not be running when Python exits

    def _run(self) -> None:
        while not self.closed:
            try:
                self._live_once()
            except (ChildLostError, OSError) as error:
                if not self.closed:
                    log.warning("%s: lost: %s", self._name, error)
            self.failures += 1
            self._ended()
            if self.failures:
                self._closed.wait(self._rests_s[min(self.failures, len(self._rests_s)) - 1])

    def _live_once(self) -> None:
        self.child = child = Child(*self._command())
        try:
            if not self.closed:
                self._serve(child)
        finally:
            self.child = None
            child.kill()


@contextmanager
def ascii_name(folder: Path) -> Iterator[Path]:
    """A name for the folder that holds within the block, which may change the working folder.

    Vosk and eSpeak are given UTF-8, which Windows reads in its own code page
    (alphacep/vosk-api#1072). A relative path has nothing in it to misread.
    """
    if str(folder).isascii():
        yield folder
    else:
        with chdir(folder):
            yield Path()
