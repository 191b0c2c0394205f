"""Pairs each microphone block with the block that went to the loudspeaker at the same time."""

import threading
from collections import deque
from typing import NamedTuple

from quizmaster.audio.blocks import BLOCK_SECONDS, Samples, blocks_in, silence

_KEPT = blocks_in(20)
_SLIP_BLOCKS = 3
_WAIT_SECONDS = 0.25
_IDLE_AFTER = blocks_in(1)


class Played(NamedTuple):
    samples: Samples
    is_pip: bool = False


NOTHING = Played(silence())


class PlayedLog:
    """The loudspeaker's thread writes and the microphone's reads.

    A canceller needs a constant offset, so reading goes by count. Times only set where it starts,
    and move it when a stream has slipped.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._blocks: deque[Played] = deque(maxlen=_KEPT)
        self._count = self._silent = 0
        self._last_at: float | None = None
        self._next: int | None = None

    def write(self, played: Played, at: float) -> None:
        with self._changed:
            self._blocks.append(played)
            self._count += 1
            self._silent = self._silent + 1 if played is NOTHING else 0
            self._last_at = at
            self._changed.notify()

    def _expect_sound(self) -> None:
        with self._changed:
            self._silent = 0

    def read(self, at: float) -> Played:
        with self._changed:
            if self._last_at is None:
                return NOTHING
            by_time = self._count - 1 + round((at - self._last_at) / BLOCK_SECONDS)
            if self._next is None or abs(by_time - self._next) > _SLIP_BLOCKS:
                self._next = by_time
            wanted, self._next = self._next, self._next + 1
            if wanted >= self._count and self._silent >= _IDLE_AFTER:
                return NOTHING  # an idle loudspeaker reports seldom, and has nothing to tell
            if not self._changed.wait_for(lambda: wanted < self._count, _WAIT_SECONDS):
                self._last_at = self._next = None  # the loudspeaker has stalled: stop waiting on it
                return NOTHING
            age = self._count - wanted
            return self._blocks[-age] if age <= len(self._blocks) else NOTHING
