"""Runs the listener in a child process, so that its crash or hang never takes the game along."""

import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue

from quizmaster.audio.children import Child, ChildLostError, Message
from quizmaster.audio.hearing.activity import RATE, Samples
from quizmaster.audio.hearing.vosk_model import ModelError
from quizmaster.hearing_types import Heard, Phrasebook, SpeechBegan
from quizmaster.sound_types import Fault, Mended

Post = Callable[[SpeechBegan | Heard | Fault | Mended], None]

_PREPARING_S = 60.0  # for loading, or for a phrasebook full of new words, on a slow machine
_ONSET_S = 0.3  # from the first sound of a voice to `SpeechBegan`, the devices included
_BLOCK_S = 0.04  # of sound in each request
_MOST_REST_S = 10.0
_FAILURES_BEFORE_STAND_BY = 3
_STEADY_REPLIES = 1000  # after this many, earlier failures are forgotten
_MOST_KEPT_S = 30.0  # of sound, while there is no recogniser at all
_STOPPED = "My hearing has stopped. I'm restarting it; you can type meanwhile."
_STAND_BY = "I'll listen with the stand-by, which hears less well."


class Ears:
    """No method blocks but `wait_ready` and `close`. Events are posted from a thread."""

    def __init__(self, model: Path | None, post: Post, *, hang_s: float = 8.0) -> None:
        self._model, self._post, self._hang_s = model, post, hang_s
        self._requests: SimpleQueue[Message] = SimpleQueue()
        self._unheard: deque[Message] = deque()  # came in while there was no child
        self._latest: Phrasebook | None = None
        self._in_force: Message | None = None
        self._speech: SpeechBegan | None = None
        self._child: Child | None = None
        self._failures = 0
        self._faulty = False
        self._ready, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="ears", daemon=True)
        self._thread.start()

    def expect(self, phrasebook: Phrasebook) -> None:
        if phrasebook is not self._latest:
            self._latest = phrasebook
            self._requests.put(("expect", phrasebook))

    def feed(self, samples: Samples, at: float) -> None:
        if not self._closed.is_set():
            self._requests.put(("feed", samples.copy(), at))

    def lag(self) -> float:
        """The host holds back time-up for this long, in case an answer has already begun."""
        return _ONSET_S + self._requests.qsize() * _BLOCK_S

    def wait_ready(self, timeout: float) -> bool:
        return self._ready.wait(timeout)

    def close(self) -> None:
        self._closed.set()
        self._requests.put(())
        if child := self._child:
            child.kill()
        if threading.current_thread() is not self._thread:
            self._thread.join(timeout=5)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._live_once()
            except (ChildLostError, OSError):
                if not self._closed.is_set():
                    self._recover()

    def _live_once(self) -> None:
        arguments = [str(self._model)] if self._model else []
        self._child = child = Child("quizmaster.audio.hearing.child", *arguments)
        try:
            if not self._closed.is_set() and self._load(child):
                self._listen(child)
        finally:
            self._ready.clear()
            child.kill()

    def _load(self, child: Child) -> bool:
        outcome, *why = child.receive(_PREPARING_S)
        if outcome == "refused":
            self._stand_by(*why)
            return False
        if self._in_force:
            self._ask(child, self._in_force)
        self._ready.set()
        if self._faulty:
            self._faulty = False
            self._post(Mended("recogniser"))
        return True

    def _listen(self, child: Child) -> None:
        replies = 0
        while request := self._unheard.popleft() if self._unheard else self._requests.get():
            self._ask(child, request)
            replies += 1
            if replies == _STEADY_REPLIES:
                self._failures = 0

    def _ask(self, child: Child, request: Message) -> None:
        if request[0] == "expect":
            self._in_force, allowed_s = request, _PREPARING_S
        else:
            allowed_s = self._hang_s + _seconds(request)
        child.send(*request)
        for event in child.receive(allowed_s)[1:]:
            self._speech = event if isinstance(event, SpeechBegan) else None
            self._post(event)

    def _recover(self) -> None:
        if speech := self._speech:
            self._speech = None
            self._post(Heard("", speech.at, speech.at))
        self._failures += 1
        rest_s = min(_MOST_REST_S, (self._failures - 1) ** 2 / 4)
        if self._model and self._failures >= _FAILURES_BEFORE_STAND_BY:
            self._stand_by(str(ModelError(self._model, "keeps failing")))
        elif not self._faulty:
            self._faulty = True
            self._post(Fault("recogniser", _STOPPED))
        self._closed.wait(rest_s)
        self._forget_stale_sound()

    def _stand_by(self, cause: str) -> None:
        self._model, self._failures, self._faulty = None, 0, True
        self._post(Fault("recogniser", f"{cause} {_STAND_BY}"))

    def _forget_stale_sound(self) -> None:
        """A recogniser that never comes back must not fill the memory with sound."""
        while not self._requests.empty():
            self._unheard.append(self._requests.get())
        kept_s = sum(map(_seconds, self._unheard))
        while kept_s > _MOST_KEPT_S:
            oldest = self._unheard.popleft()
            kept_s -= _seconds(oldest)
            if oldest[:1] == ("expect",):
                self._in_force = oldest


def _seconds(request: Message) -> float:
    return len(request[1]) / RATE if request[:1] == ("feed",) else 0.0
