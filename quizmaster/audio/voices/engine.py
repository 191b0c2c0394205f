"""One speech engine in a child process, with a queue, a cache, a time limit and restarts."""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import NamedTuple

from quizmaster.audio._supervisor import Supervisor
from quizmaster.audio.blocks import Samples
from quizmaster.audio.children import Child, ChildLostError
from quizmaster.audio.voices.shaping import VOICE_RATE, decoded

CACHE_SAMPLES = 180 * VOICE_RATE
_MOST_AHEAD = 50  # sentences; more would push the likeliest out of the cache
_START_SECONDS = 20.0
_RESTS_SECONDS = (0.0, 0.0, 2.0, 5.0, 15.0, 60.0)
_TRIES = 2  # a fresh process gets one more try at the same sentence


class Sentence(NamedTuple):
    text: str
    rate_wpm: int
    voice: str | None


_Job = tuple[Sentence, Future[Samples | None]]


class Engine:
    """`on_health` hears after each try whether it worked, `on_unknown` of a missing voice."""

    def __init__(
        self,
        command: Sequence[str],
        limit_seconds: float,
        on_health: Callable[[bool], None] = lambda _: None,
        on_unknown: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._limit_seconds = limit_seconds
        self._on_health = on_health
        self._on_unknown = on_unknown
        self._changed = threading.Condition()
        self._wanted: deque[_Job] = deque()
        self._ahead: deque[Sentence] = deque()
        self._cache: OrderedDict[Sentence, Samples] = OrderedDict()
        self._job: _Job | None = None
        self._tries = 0
        self._down = False
        self._tried = threading.Event()
        self._awaited = False
        self._names: list[str] = []
        self.running = False
        self.english: list[str] | None = None
        """The voices that speak English, the best first, once the engine has said."""
        self._supervisor = Supervisor(
            "voice", lambda: command, self._serve, self._ended, _RESTS_SECONDS
        )
        self._supervisor.start()

    def render(self, sentence: Sentence, patience: float | None = None) -> Samples | None:
        """None when the engine failed, or took more than `patience` seconds."""
        result: Future[Samples | None] = Future()
        with self._changed:
            if (known := self._cached(sentence)) is not None or self._down:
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
        self._supervisor.close(wake=self._refuse_jobs)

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

    def _serve(self, child: Child) -> None:
        self._names, *more = child.receive(_START_SECONDS)
        self.english = more[0] if more else None
        with self._changed:
            self.running, self._down = True, self._supervisor.closed
        self._tried.set()
        while job := self._job or self._next_job():
            self._job, self._tries = job, self._tries + 1
            known = self._cached(job[0])
            self._finish(self._ask(child, job[0]) if known is None else known)

    def _next_job(self) -> _Job | None:
        with self._changed:
            while not self._down:
                if self._wanted:
                    if (job := self._wanted.popleft())[1].set_running_or_notify_cancel():
                        return job
                elif self._ahead:
                    return self._ahead.popleft(), Future()
                else:
                    self._changed.wait()
        return None

    def _ask(self, child: Child, sentence: Sentence) -> Samples:
        child.send(*sentence)
        sound_file, voice_exists = child.receive(self._limit_seconds)
        try:
            samples = decoded(sound_file)
        except RuntimeError as error:  # soundfile's complaint about a broken file
            raise ChildLostError(f"its sound can't be read: {error}") from None
        self._remember(sentence, samples)
        self._supervisor.forgive()
        self._on_health(True)
        if not voice_exists:
            self._on_unknown(sentence.voice or "")
        return samples

    def _finish(self, samples: Samples | None) -> None:
        if self._job:
            self._job[1].set_result(samples)
        self._job, self._tries = None, 0

    def _ended(self) -> None:
        had_started, self.running = self.running, False
        if not self._supervisor.closed:
            self._on_health(False)
        if not had_started or self._supervisor.failures > _TRIES:
            self._refuse_jobs()
        if self._down or self._tries >= _TRIES:
            self._finish(None)

    def _refuse_jobs(self) -> None:
        """Nobody is kept waiting for an engine that is resting, or closed."""
        with self._changed:
            self._down = True
            while self._wanted:
                _, result = self._wanted.popleft()
                if result.set_running_or_notify_cancel():
                    result.set_result(None)
            self._changed.notify()
        self._tried.set()
