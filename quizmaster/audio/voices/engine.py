"""One speech engine in a child process, with a queue, a cache, a time limit and restarts."""

import contextlib
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import NamedTuple

from quizmaster.audio.blocks import Samples
from quizmaster.audio.children import Child, ChildLostError
from quizmaster.audio.voices.shaping import VOICE_RATE, decoded

CACHE_SAMPLES = 180 * VOICE_RATE
_MOST_AHEAD = 30  # sentences; more would push the likeliest out of the cache
_START_SECONDS = 20.0
_REST_SECONDS = 5.0


class Sentence(NamedTuple):
    text: str
    rate_wpm: int
    voice: str | None


class Engine:
    """`on_health` hears after each try whether it worked, `on_unknown` of a missing voice."""

    def __init__(
        self,
        command: Sequence[str],
        limit_seconds: float,
        on_health: Callable[[bool], None] = lambda _: None,
        on_unknown: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._command = command
        self._limit_seconds = limit_seconds
        self._on_health = on_health
        self._on_unknown = on_unknown
        self._changed = threading.Condition()
        self._wanted: deque[tuple[Sentence, Future[Samples | None]]] = deque()
        self._ahead: deque[Sentence] = deque()
        self._cache: OrderedDict[Sentence, Samples] = OrderedDict()
        self._child: Child | None = None
        self._rest_until = 0.0
        self._closed = False
        self._tried = threading.Event()
        self._awaited = False
        self._names: list[str] = []
        self.running = False
        threading.Thread(target=self._work, name="voice", daemon=True).start()

    def render(self, sentence: Sentence, patience: float | None = None) -> Samples | None:
        """None when the engine failed, or took more than `patience` seconds."""
        result: Future[Samples | None] = Future()
        with self._changed:
            if (known := self._cached(sentence)) is not None or self._closed:
                return known
            self._wanted.append((sentence, result))
            self._changed.notify()
        try:
            return result.result(patience)
        except TimeoutError:
            result.cancel()
            return None

    def prepare(self, ahead: Sequence[Sentence]) -> None:
        with self._changed:
            self._ahead = deque(ahead[:_MOST_AHEAD])
            self._changed.notify()

    def wait_until_loaded(self, seconds: float) -> bool:
        """Only the first call waits. Gives whether this was it."""
        first, self._awaited = not self._awaited, True
        if first:
            self._tried.wait(seconds)
        return first

    def names(self) -> list[str]:
        self._tried.wait()
        return self._names

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._end_child()

    def _cached(self, sentence: Sentence) -> Samples | None:
        with self._changed:
            if sentence in self._cache:
                self._cache.move_to_end(sentence)
            return self._cache.get(sentence)

    def _remember(self, sentence: Sentence, samples: Samples) -> None:
        with self._changed:
            self._cache[sentence] = samples
            while sum(map(len, self._cache.values())) > CACHE_SAMPLES:
                self._cache.popitem(last=False)

    def _work(self) -> None:
        self._started_child()
        self._tried.set()
        while job := self._next_job():
            sentence, result = job
            if result.set_running_or_notify_cancel():
                result.set_result(self._rendered(sentence))
        self._end_child()

    def _next_job(self) -> tuple[Sentence, Future[Samples | None]] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted or self._ahead or self._closed)
            if self._wanted:
                return self._wanted.popleft()
            return None if self._closed else (self._ahead.popleft(), Future())

    def _rendered(self, sentence: Sentence) -> Samples | None:
        if (known := self._cached(sentence)) is not None:
            return known
        for _ in range(2):  # a fresh process gets one more try at the same sentence
            if not (child := self._started_child()):
                break
            # RuntimeError is soundfile's complaint about a broken file.
            with contextlib.suppress(ChildLostError, RuntimeError):
                return self._ask(child, sentence)
            self._failed()
        return None

    def _ask(self, child: Child, sentence: Sentence) -> Samples:
        child.send(*sentence)
        sound_file, voice_exists = child.receive(self._limit_seconds)
        samples = decoded(sound_file)
        self._remember(sentence, samples)
        self._on_health(True)
        if not voice_exists:
            self._on_unknown(sentence.voice or "")
        return samples

    def _started_child(self) -> Child | None:
        if not (self._child or self._closed or time.monotonic() < self._rest_until):
            try:
                self._child = child = Child(*self._command)
                (self._names,) = child.receive(_START_SECONDS)
                self.running = True
            except (ChildLostError, OSError):
                self._rest_until = time.monotonic() + _REST_SECONDS
                self._failed()
        return self._child

    def _failed(self) -> None:
        self._end_child()
        if not self._closed:
            self._on_health(False)

    def _end_child(self) -> None:
        child, self._child, self.running = self._child, None, False
        if child:
            child.kill()
