"""Runs the listener in a child process, so that its crash or hang never takes the game along."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

import quizmaster
from quizmaster.audio.hearing.activity import RATE, Samples
from quizmaster.audio.hearing.child import ANY_FAILURE_TO_READ, Refusal, send
from quizmaster.audio.hearing.vosk_model import ModelError
from quizmaster.hearing_types import Heard, Phrasebook, SpeechBegan
from quizmaster.sound_types import Fault, Mended

Request = Phrasebook | tuple[Samples, float]
Post = Callable[[SpeechBegan | Heard | Fault | Mended], None]

_PREPARING_S = 60.0  # for loading, or for a phrasebook full of new words, on a slow machine
_ONSET_S = 0.3  # from the first sound of a voice to `SpeechBegan`, the devices included
_WATCH_S = 0.25
_MOST_REST_S = 10.0
_FAILURES_BEFORE_STAND_BY = 3
_STEADY_REPLIES = 1000  # after this many, earlier failures are forgotten
_MOST_KEPT_S = 30.0  # of sound, while there is no recogniser at all
_STOPPED = "My hearing has stopped. I'm restarting it; you can type meanwhile."
_STAND_BY = "I'll listen with the stand-by, which hears less well."
_START = (
    "import sys; sys.path.append(sys.argv.pop(1));"
    "from quizmaster.audio.hearing.child import main; main()"
)


class _Child:
    """One life of the recogniser's process. It is killed if it owes a reply for too long."""

    def __init__(self, model: Path | None) -> None:
        root = str(Path(quizmaster.__file__).parent.parent)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, root, *([str(model)] if model else [])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"},
            start_new_session=True,  # out of reach of the terminal's Ctrl-C
        )
        self._watches_left: int | None = None
        threading.Thread(target=self._watch, name="ears-watchdog", daemon=True).start()

    def ask(self, request: Request | None, seconds: float) -> list[SpeechBegan | Heard] | Refusal:
        """Raises one of `ANY_FAILURE_TO_READ` if the process is gone or takes too long."""
        assert self.process.stdin and self.process.stdout
        self._watches_left = round(seconds / _WATCH_S)
        if request is not None:
            send(self.process.stdin, request)
        reply: list[SpeechBegan | Heard] | Refusal = pickle.load(self.process.stdout)
        self._watches_left = None
        return reply

    def _watch(self) -> None:
        # Counting naps, not reading a clock: a suspended laptop is no hang.
        while self.process.poll() is None:
            time.sleep(_WATCH_S)
            if (left := self._watches_left) is not None:
                self._watches_left = left - 1 if self._watches_left == left else self._watches_left
                if left <= 0:
                    self.process.kill()

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


class Ears:
    """No method blocks but `wait_ready` and `close`. Events are posted from a thread."""

    def __init__(self, model: Path | None, post: Post, *, hang_s: float = 8.0) -> None:
        self._model, self._post, self._hang_s = model, post, hang_s
        self._requests: SimpleQueue[Request | None] = SimpleQueue()
        self._unheard: deque[Request] = deque()  # owed to the next child, if this one fails
        self._phrasebook: Phrasebook | None = None
        self._latest: Phrasebook | None = None
        self._speech: SpeechBegan | None = None
        self._child: _Child | None = None
        self._block_s = 0.0
        self._failures = 0
        self._faulty = False
        self._ready, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="ears", daemon=True)
        self._thread.start()

    @property
    def pid(self) -> int | None:
        return self._child.process.pid if self._child else None

    def expect(self, phrasebook: Phrasebook) -> None:
        if phrasebook is not self._latest:
            self._latest = phrasebook
            self._requests.put(phrasebook)

    def feed(self, samples: Samples, at: float) -> None:
        if not self._closed.is_set():
            self._block_s = len(samples) / RATE
            self._requests.put((samples.copy(), at))

    def lag(self) -> float:
        return _ONSET_S + self._requests.qsize() * self._block_s

    def wait_ready(self, timeout: float) -> bool:
        return self._ready.wait(timeout)

    def close(self) -> None:
        self._closed.set()
        self._requests.put(None)
        if child := self._child:
            child.process.kill()
        if threading.current_thread() is not self._thread:
            self._thread.join(timeout=5)

    def _run(self) -> None:
        while not self._closed.is_set():
            with suppress(*ANY_FAILURE_TO_READ):
                self._child = _Child(self._model)
                try:
                    if self._load(self._child):
                        self._listen(self._child)
                    continue
                finally:
                    self._ready.clear()
                    self._child.end()
            if not self._closed.is_set():
                self._recover()

    def _load(self, child: _Child) -> bool:
        if self._closed.is_set():
            return False
        reply = child.ask(None, _PREPARING_S)
        if isinstance(reply, Refusal):
            self._stand_by(reply.message)
            return False
        if self._phrasebook:
            child.ask(self._phrasebook, _PREPARING_S)
        self._ready.set()
        if self._faulty:
            self._faulty = False
            self._post(Mended("recogniser"))
        return True

    def _listen(self, child: _Child) -> None:
        replies = 0
        while not self._closed.is_set():
            request = self._unheard.popleft() if self._unheard else self._requests.get()
            if request is None:
                return
            if isinstance(request, Phrasebook):
                self._phrasebook = request
                child.ask(request, _PREPARING_S)
                continue
            events = child.ask(request, self._hang_s + len(request[0]) / RATE)
            assert not isinstance(events, Refusal)
            for event in events:
                self._speech = event if isinstance(event, SpeechBegan) else None
                self._post(event)
            if (replies := replies + 1) == _STEADY_REPLIES:
                self._failures = 0

    def _recover(self) -> None:
        if speech := self._speech:
            self._speech = None
            self._post(Heard("", speech.at, speech.at))
        self._failures += 1
        if self._model and self._failures >= _FAILURES_BEFORE_STAND_BY:
            self._stand_by(str(ModelError(self._model, "keeps failing")))
        elif not self._faulty:
            self._faulty = True
            self._post(Fault("recogniser", _STOPPED))
        self._closed.wait(min(_MOST_REST_S, (self._failures - 1) ** 2 / 4) if self._failures else 0)
        self._forget_stale_sound()

    def _stand_by(self, cause: str) -> None:
        self._model, self._failures, self._faulty = None, 0, True
        self._post(Fault("recogniser", f"{cause} {_STAND_BY}"))

    def _forget_stale_sound(self) -> None:
        """A recogniser that never comes back must not fill the memory with sound."""
        while not self._requests.empty() and (request := self._requests.get()):
            self._unheard.append(request)
        kept = sum(len(request[0]) for request in self._unheard if isinstance(request, tuple))
        while kept > _MOST_KEPT_S * RATE:
            oldest = self._unheard.popleft()
            if isinstance(oldest, Phrasebook):
                self._phrasebook = oldest
            else:
                kept -= len(oldest[0])
