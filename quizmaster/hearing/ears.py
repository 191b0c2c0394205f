"""Runs the listener in a child process, so that its crash or hang never takes the game along."""

import threading
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue

from quizmaster.audio.blocks import RATE, Samples
from quizmaster.audio.children import Child, Message, Supervisor
from quizmaster.audio.messages import Fault, Mended
from quizmaster.hearing.messages import (
    NO_HEARING,
    Heard,
    Phrasebook,
    SpeechBegan,
    SpeechModels,
    Timing,
)
from quizmaster.log import log
from quizmaster.tuning import Tuning

Post = Callable[[SpeechBegan | Heard | Fault | Mended], None]

_PREPARING_S = 60.0  # for loading, or for a phrasebook full of new words, on a slow machine
_ONSET_S = 0.3  # from the first sound of a voice to `SpeechBegan`, the devices included
_BLOCK_S = 0.04  # of sound in each request
_RESTS_S = (0.0, 0.25, 1.0, 2.0, 4.0, 10.0)
_FAILURES_BEFORE_GOING_ALONE = 3
_STEADY_REPLIES = 1000  # after this many, earlier failures are forgotten
_MOST_KEPT_S = 30.0  # of sound, while there is no recogniser at all
_STOPPED = "My hearing has stopped. I'm restarting it; you can type meanwhile."
_GOING_ALONE = "My hearing keeps stopping, so I'll try it without the speech model in {}."


class Ears:
    """No method blocks but `wait_ready` and `close`. Events are posted from a thread."""

    def __init__(
        self, models: SpeechModels, post: Post, tuning: Tuning, *, hang_s: float = 8.0
    ) -> None:
        self._models, self._post, self._hang_s, self._tuning = models, post, hang_s, tuning
        # If the process keeps dying, either model may be the cause.
        self._to_go_without = list(models) if all(models) else []
        self._both = models
        self._told: set[str] = set()
        self._requests: SimpleQueue[Message] = SimpleQueue()
        self._unheard: deque[Message] = deque()  # came in while there was no child
        self._latest: Phrasebook | None = None
        self._in_force: Message | None = None
        self._speech: SpeechBegan | None = None
        self._faulty = False
        self._refusal: str | None = None
        self._ready = threading.Event()
        self._supervisor = Supervisor(
            "recogniser", self._command, self._serve, self._ended, _RESTS_S
        )
        self._supervisor.start()

    def expect(self, phrasebook: Phrasebook) -> None:
        if phrasebook is not self._latest and not self._supervisor.closed:
            self._latest = phrasebook
            self._requests.put(("expect", phrasebook))

    def feed(self, samples: Samples, at: float) -> None:
        if not self._supervisor.closed:
            self._requests.put(("feed", samples.copy(), at))

    def lag(self) -> float:
        """The host holds back time-up for this long, in case an answer has already begun."""
        return _ONSET_S + self._requests.qsize() * _BLOCK_S

    def wait_ready(self, timeout: float) -> bool:
        return self._ready.wait(timeout)

    def close(self) -> None:
        self._supervisor.close(wake=lambda: self._requests.put(()))

    def _command(self) -> list[str]:
        return ["quizmaster.hearing.child"]

    def _serve(self, child: Child) -> None:
        if self._load(child):
            self._listen(child)

    def _load(self, child: Child) -> bool:
        child.send("load", self._models, self._tuning)
        outcome, *why = child.receive(_PREPARING_S)
        if outcome == "refused":
            (self._refusal,) = why
            return False
        for warning in set(why) - self._told:
            self._told.add(warning)
            self._fault(warning)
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
                self._supervisor.forgive()

    def _ask(self, child: Child, request: Message) -> None:
        if request[0] == "expect":
            self._in_force, allowed_s = request, _PREPARING_S
        else:
            allowed_s = self._hang_s + _seconds(request)
        child.send(*request)
        for event in child.receive(allowed_s)[1:]:
            self._speech = event if isinstance(event, SpeechBegan) else None
            self._post(event)

    def _ended(self) -> None:
        self._ready.clear()
        if self._supervisor.closed:
            return
        if speech := self._speech:
            self._speech = None
            self._post(Heard("", Timing(speech.at, speech.at)))
        refusal, self._refusal = self._refusal, None
        if refusal:
            self._fault(f"{refusal} {NO_HEARING}")
            self._supervisor.close()
        elif self._to_go_without and self._supervisor.failures >= _FAILURES_BEFORE_GOING_ALONE:
            suspect = self._to_go_without.pop()
            self._models = SpeechModels(*(None if it == suspect else it for it in self._both))
            self._supervisor.forgive()
            self._fault(_GOING_ALONE.format(suspect))
        elif not self._faulty:
            self._fault(_STOPPED)
        self._forget_stale_sound()

    def _fault(self, message: str) -> None:
        self._faulty = True
        log.warning("recogniser: %s", message)
        self._post(Fault("recogniser", message))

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
