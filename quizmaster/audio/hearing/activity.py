"""Tells speech from the room's noise, a frame at a time."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
Bands = NDArray[np.float64]

RATE = 16_000
FRAME = 320
FRAME_S = FRAME / RATE

_BAND_EDGES = np.array([200, 700, 1600, 3400, 7000]) * FRAME // RATE
_WINDOW = np.hanning(FRAME + 2)[1:-1] ** 0.5
_QUIETEST_ROOM = 10 ** (-82 / 10)
_DIGITAL_SILENCE = 10 ** (-105 / 10)
_NOISE_MEMORY_FRAMES = 250
_NOISE_PERCENTILE = 20
# Until a room has been heard for a second it counts as quiet, so that speech is never its noise.
_ASSUMED_QUIET_FRAMES = 12

_ONSET_DB = 9.0
_LEAST_HOLD_DB = 6.0
_HOLD_SHARE = 0.45
_SPEECH_RANGE_DB = 24.0


def band_power(frame: Samples) -> Bands:
    spectrum = np.abs(np.fft.rfft(frame * _WINDOW)[: _BAND_EDGES[-1]]) ** 2
    return np.asarray(np.add.reduceat(spectrum, _BAND_EDGES[:-1]) * (4 / FRAME**2))


def decibels(power: Bands) -> Bands:
    return np.asarray(10 * np.log10(power + 1e-12))


class Room:
    """The noise in each band, and what stands out from it."""

    def __init__(self) -> None:
        self._noise = np.full(len(_BAND_EDGES) - 1, _QUIETEST_ROOM)
        self._recent = deque([self._noise] * _ASSUMED_QUIET_FRAMES, maxlen=_NOISE_MEMORY_FRAMES)
        self._before_speech: deque[Bands] | None = None
        self._frames = 0

    def learn(self, power: Bands, *, in_utterance: bool) -> None:
        if not in_utterance:
            self._before_speech = None
        elif self._before_speech is None:
            self._before_speech = self._recent.copy()
        if power.sum() > _DIGITAL_SILENCE:
            self._recent.append(power)
        elif self._before_speech is not None:
            # Speech that ends in digital silence had no noise under it to learn from.
            self._recent = self._before_speech.copy()
        self._frames += 1
        if self._frames % 5 == 0:
            ranked = np.sort(np.array(self._recent), axis=0)
            self._noise = np.maximum(ranked[len(ranked) * _NOISE_PERCENTILE // 100], _QUIETEST_ROOM)

    def above_noise_db(self, powers: Bands) -> Bands:
        return decibels((powers / self._noise).mean(axis=-1))

    def speech_begins(self, powers: Bands) -> bool:
        """Whether all of the last few frames stand out: a click is over too soon."""
        return bool(self.above_noise_db(powers).min() > _ONSET_DB)

    def speech_frames(self, powers: Bands) -> NDArray[np.intp]:
        """The frames of an utterance that belong to its loudest speaker."""
        steady = np.minimum(powers[1:], powers[:-1] * 4)
        above, level = self.above_noise_db(steady), decibels(steady.sum(axis=1))
        audible = above > max(_LEAST_HOLD_DB, min(_HOLD_SHARE * above.max(), 15.0))
        speech = audible & (level > level.max() - _SPEECH_RANGE_DB)
        return np.flatnonzero(speech[1:] & speech[:-1]) + 2
