"""Finds the echo's delay and subtracts the echo. It makes no claim to have succeeded."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from quizmaster.audio.blocks import BLOCK, RATE, Samples, blocks_in, power
from quizmaster.audio.echo._filter import EchoFilter
from quizmaster.audio.echo.signals import History, brightened, delay_scores

LONGEST_DELAY = round(0.9 * RATE)
ASSUMED_DELAY = round(0.5 * RATE)  # at most, until one is measured

_LEAD = 160  # samples of filter before the echo's strongest arrival
_CLEAR_PEAK, _STRAY_PEAK = 14.0, 27.0
_DELAY_WINDOW = round(0.8 * RATE)
_DELAY_EVERY = blocks_in(0.2)
_REHEARSED = blocks_in(3)
_FIRST_REHEARSAL, _RAREST_REHEARSAL = blocks_in(0.6), blocks_in(20)
_SLIP = 2  # samples
_RECENT = round(0.24 * RATE)


class Canceller:
    def __init__(self) -> None:
        self._heard, self._played, self._left = History(3.1), History(4.1), History(0.5)
        self._filter: EchoFilter | None = None
        self._voiced = self._steady_blocks = 0
        self._rehearse_at = self._rehearsal_gap = _FIRST_REHEARSAL
        self._rival: int | None = None
        self.delay: int | None = None
        """In samples, from handing sound to the loudspeaker to hearing it. None with no echo."""

    def note(self, heard: Samples, played: Samples) -> Samples:
        """Takes every block. Gives what was played one delay ago."""
        self._heard.add(heard)
        self._played.add(played)
        self._steady_blocks += 1
        return self._played.last(BLOCK, self._shift)

    def cancel(self) -> tuple[Samples, Samples]:
        """What is left of the latest block. Twice, as released callers unpack a pair."""
        heard, played = self._heard.last(BLOCK), self._played.last(BLOCK, self._shift)
        left = self._filter.process(heard, played) if self._filter else heard.copy()
        self._left.add(left)
        return left, left

    def study(self, *, working: bool) -> None:
        """Call for each block of voice: looks for the delay, and hurries learning along."""
        self._voiced += 1
        if working:
            self._rehearsal_gap = _FIRST_REHEARSAL
        if self._voiced % _DELAY_EVERY or (working and self.delay is not None):
            return
        self._track_delay()
        if self.delay is not None and (not self._filter or self._voiced >= self._rehearse_at):
            self._rehearse()
            self._rehearse_at = self._voiced + self._rehearsal_gap
            self._rehearsal_gap = min(_RAREST_REHEARSAL, round(1.5 * self._rehearsal_gap))

    def stray_echo(self) -> bool:
        """Whether what is left holds the voice at a delay that the filter does not cover."""
        if self.delay is not None and not self._shift:
            return False
        scores = delay_scores(self._left.last(_RECENT), self._played.last(_RECENT + LONGEST_DELAY))
        return bool(scores[: self._shift or ASSUMED_DELAY].max() > _STRAY_PEAK)

    def misfit(self) -> float:
        """From 0 to 1: how much what is left resembles what was subtracted. A player's does not.

        It rises when the delay jumps or drifts, or the loudspeaker is moved or turned up or down.
        """
        if not self._filter:
            return 0.0
        left = brightened(self._left.last(_RECENT))
        estimate = brightened(self._heard.last(_RECENT)) - left
        # Two clocks that drift apart leave a copy of the estimate, a fraction of a sample away.
        shifts = sliding_window_view(estimate, 2 * _SLIP + 1).astype(np.float64)
        left = left[_SLIP:-_SLIP]
        alike, likeness = shifts.T @ shifts, shifts.T @ left
        fit = np.linalg.solve(alike + np.eye(len(alike)) * (alike[0, 0] / 1e4 + 1e-12), likeness)
        size, left_size = np.linalg.norm(estimate), np.linalg.norm(left)
        return float(np.sqrt(abs(fit @ likeness)) / (left_size + size / 10 + 1e-9))

    @property
    def chops_speech(self) -> bool:
        """Never: the filter only subtracts. Released callers may still ask."""
        return False

    @property
    def _shift(self) -> int:
        return max(0, (self.delay or 0) - _LEAD)

    def _track_delay(self) -> None:
        played = self._played.last(_DELAY_WINDOW + LONGEST_DELAY)
        scores = delay_scores(self._heard.last(_DELAY_WINDOW), played)
        lag = int(scores.argmax())
        # A room has several strong reflections: keep to one for as long as it is there.
        held = 0 if self.delay is None else scores[max(0, self.delay - 2) : self.delay + 3].max()
        if scores[lag] < max(_CLEAR_PEAK, 2.5 * held):
            return
        confirmed, self._rival = self._rival is not None and abs(lag - self._rival) <= 2, lag
        if not confirmed:
            return
        if self.delay is not None:
            self._steady_blocks = _DELAY_WINDOW // BLOCK // 2
        self.delay, self._filter = lag, None

    def _rehearse(self) -> None:
        """A fresh filter hears the last few seconds, and takes over if it ends up far better."""
        length = min(self._steady_blocks, _REHEARSED) * BLOCK
        heard, played = self._heard.last(length), self._played.last(length, self._shift)
        fresh = EchoFilter(power(heard) / (power(played) + 1e-9))
        left = list(map(fresh.process, heard.reshape(-1, BLOCK), played.reshape(-1, BLOCK)))
        theirs, ours = np.concatenate(left)[-_RECENT:], self._left.last(_RECENT)
        if not self._filter or power(brightened(theirs)) < power(brightened(ours)) / 2:
            self._filter = fresh
