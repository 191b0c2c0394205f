"""Finds the echo's delay and subtracts the echo. It makes no claim to have succeeded."""

import numpy as np
from pywebrtc_audio import EchoCanceller

from quizmaster.audio.blocks import BLOCK, RATE, Samples, blocks_in
from quizmaster.audio.echo import speex
from quizmaster.audio.echo.signals import History, brightened, delay_scores

LONGEST_DELAY = round(0.9 * RATE)
ASSUMED_DELAY = round(0.5 * RATE)  # at most, until one is measured

_LEAD = 160  # samples of filter before the echo's strongest arrival
_CLEAR_PEAK, _STRAY_PEAK = 14.0, 27.0
_DELAY_WINDOW = round(0.8 * RATE)
_DELAY_EVERY = blocks_in(0.2)
_REHEARSED = blocks_in(3)
_REHEARSALS = 2
_FIRST_REHEARSAL, _RAREST_REHEARSAL = blocks_in(0.6), blocks_in(20)
_RECENT = round(0.24 * RATE)
# On exact zeros WebRTC's filters decay into denormal numbers, and take five times as long.
_DITHER = np.random.default_rng(0).normal(0, 1e-5, BLOCK).astype(np.float32)


class Canceller:
    """Speex keeps a player's words whole. WebRTC chops them, but is hard to fool.

    So the sound comes from Speex where there is one, and WebRTC gives a second opinion.
    """

    def __init__(self) -> None:
        self._heard, self._played, self._left = History(3.1), History(4.1), History(0.5)
        self._webrtc = EchoCanceller(RATE)
        self._library = speex.library()
        self._speex: speex.Speex | None = None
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
        """What is left of the latest block, and what WebRTC leaves of it."""
        heard, played = self._heard.last(BLOCK), self._played.last(BLOCK, self._shift)
        suppressed = self._webrtc.process(heard + _DITHER, played + _DITHER[::-1])
        if self._speex:
            left = self._speex.process(heard, played)
        else:
            left = heard.copy() if self.delay is None else suppressed
        self._left.add(left)
        return left, suppressed

    def study(self, *, working: bool) -> None:
        """Call for each block of voice: looks for the delay, and hurries learning along."""
        self._voiced += 1
        if working:
            self._rehearsal_gap = _FIRST_REHEARSAL
        if self._voiced % _DELAY_EVERY or (working and self.delay is not None):
            return
        self._track_delay()
        if self._speex and self._voiced >= self._rehearse_at:
            self._rehearse(self._speex)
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

        It rises when the delay jumps, or the loudspeaker is moved or turned up or down.
        """
        if not self._speex:
            return 0.0
        left = brightened(self._left.last(_RECENT))
        estimate = brightened(self._heard.last(_RECENT)) - left
        size, left_size = np.linalg.norm(estimate), np.linalg.norm(left)
        return float(abs(left @ estimate) / (size * (left_size + size / 10) + 1e-9))

    @property
    def chops_speech(self) -> bool:
        """Whether there is an echo, and only WebRTC to remove it."""
        return self.delay is not None and not self._speex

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
        elif self._library:
            self._speex = speex.Speex(self._library)
        self.delay = lag

    def _rehearse(self, learner: speex.Speex) -> None:
        """Speex needs ten seconds of speech to settle, so it hears the last few several times."""
        length = min(self._steady_blocks, _REHEARSED) * BLOCK
        heard = self._heard.last(length).reshape(-1, BLOCK)
        played = self._played.last(length, self._shift).reshape(-1, BLOCK)
        for index in np.tile(np.arange(len(heard)), _REHEARSALS):
            learner.process(heard[index], played[index])
