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
# Cutlery and crisp packets are loudest in the top band, where speech has only its hisses.
_BAND_WEIGHTS = np.array([0.35, 0.35, 0.22, 0.08])
_SYLLABLE_FRAMES = 5
_WINDOW = np.hanning(FRAME + 2)[1:-1] ** 0.5
_QUIETEST_ROOM = 10 ** (-82 / 10)
_DIGITAL_SILENCE = 10 ** (-105 / 10)
_NOISE_MEMORY_FRAMES = 250
_NOISE_PERCENTILE = 20
# Until a room has been heard it counts as quiet, so that speech is never taken for its noise.
_ASSUMED_QUIET_FRAMES = 30
# No speech stays this even for this long. A hum of "ummm" might, so a known room needs longer.
_STEADY_RANGE_DB, _STEADY_FRAMES, _STEADY_FRAMES_IN_KNOWN_ROOM = 13.0, 30, 60
_NEW_NOISE_DB = 10.0
_ABOVE_LOWEST_DB = 4.0
_LOUDEST_ROOM_DB = -18.0  # clipping makes a shout as even as noise
_SURELY_SPEECH_DB = 15.0

_ONSET_DB = 10.5
_LEAST_HOLD_DB, _MOST_HOLD_DB = 7.0, 12.0
_HOLD_SHARE = 0.45
_SPEECH_RANGE_DB = 24.0
_VOWEL_RANGE_DB, _VOWEL_SHARE = 7.0, 0.55


def band_power(frame: Samples) -> Bands:
    spectrum = np.abs(np.fft.rfft(frame * _WINDOW)[: _BAND_EDGES[-1]]) ** 2
    return np.asarray(np.add.reduceat(spectrum, _BAND_EDGES[:-1]) * (4 / FRAME**2))


def decibels(power: Bands) -> Bands:
    return np.asarray(10 * np.log10(power + 1e-12))


def rough_length_s(powers: Bands) -> float:
    """How long the speech lasted, judged by its vowels alone, for when the noise is not known."""
    vowels = decibels(powers.sum(axis=1)) > peak_level_db(powers) - _VOWEL_RANGE_DB
    return int(vowels.sum()) * FRAME_S / _VOWEL_SHARE


def _percentile(powers: deque[Bands], percent: int) -> Bands:
    return np.asarray(np.sort(np.array(powers), axis=0)[len(powers) * percent // 100])


def peak_level_db(powers: Bands) -> float:
    return float(np.sort(decibels(powers.sum(axis=1)))[-_SYLLABLE_FRAMES:].mean())


class Room:
    """The noise in each band, and what stands out from it."""

    def __init__(self) -> None:
        self._noise = np.full(len(_BAND_EDGES) - 1, _QUIETEST_ROOM)
        self._recent = deque([self._noise] * _ASSUMED_QUIET_FRAMES, maxlen=_NOISE_MEMORY_FRAMES)
        self._before_speech: deque[Bands] | None = None
        self._unbroken: deque[Bands] = deque(maxlen=_STEADY_FRAMES)
        self._lowest_db = 0.0  # since the last digital silence
        self._frames = 0

    def learn(self, power: Bands, *, in_utterance: bool) -> None:
        self._frames += 1
        if not in_utterance:
            self._before_speech = None
        elif self._before_speech is None:
            self._before_speech = self._recent.copy()
        if power.sum() > _DIGITAL_SILENCE:
            self._unbroken.append(power)
            # Loud frames count for little, but enough that a lasting din is learnt in the end.
            if self._frames % 3 == 0 or self.above_noise_db(power) < _SURELY_SPEECH_DB:
                self._recent.append(power)
        else:
            self._unbroken.clear()
            self._lowest_db = 0.0
            if self._before_speech is not None:
                # Speech that ends in digital silence had no noise under it to learn from.
                self._recent = self._before_speech.copy()
        if self._frames % 5 == 0:
            self._notice_new_noise()
            self._noise = np.maximum(_percentile(self._recent, _NOISE_PERCENTILE), _QUIETEST_ROOM)

    def _notice_new_noise(self) -> None:
        """A steady sound is the room's from now on."""
        if len(self._unbroken) >= _SYLLABLE_FRAMES:
            latest = np.array(self._unbroken)[-_SYLLABLE_FRAMES:].sum(axis=1).mean()
            self._lowest_db = min(self._lowest_db, float(decibels(latest)))
        if len(self._unbroken) != self._unbroken.maxlen:
            return
        low, high = _percentile(self._unbroken, 10), _percentile(self._unbroken, 90)
        if (decibels(high) - decibels(low)).max() > _STEADY_RANGE_DB:
            return
        if decibels(high.sum()) > _LOUDEST_ROOM_DB:
            return
        if not self.is_known and decibels(low.sum()) > self._lowest_db + _ABOVE_LOWEST_DB:
            return  # speech, evened out by the noise and echo that were there before it
        if self.above_noise_db(low) > _NEW_NOISE_DB:
            quieter_half = sorted(self._unbroken, key=np.sum)[: len(self._unbroken) // 2]
            self._recent = deque(quieter_half * 4, maxlen=_NOISE_MEMORY_FRAMES)
            self._before_speech = None
        self._unbroken = deque(self._unbroken, maxlen=_STEADY_FRAMES_IN_KNOWN_ROOM)

    @property
    def is_known(self) -> bool:
        return self._unbroken.maxlen == _STEADY_FRAMES_IN_KNOWN_ROOM

    def above_noise_db(self, powers: Bands) -> Bands:
        return decibels(powers / self._noise @ _BAND_WEIGHTS)

    def loudness_db(self, powers: Bands) -> float:
        """How far the loudest syllable rises above the noise."""
        return float(np.sort(self.above_noise_db(powers))[-_SYLLABLE_FRAMES:].mean())

    def speech_begins(self, powers: Bands) -> bool:
        """Whether all of the last few frames stand out: a click is over too soon."""
        return bool(self.above_noise_db(powers).min() > _ONSET_DB)

    def speech_frames(self, powers: Bands) -> NDArray[np.intp]:
        """The frames of an utterance that belong to its loudest speaker."""
        steady = np.minimum(powers[1:], powers[:-1] * 4)
        above, level = self.above_noise_db(steady), decibels(steady.sum(axis=1))
        audible = above > max(_LEAST_HOLD_DB, min(_HOLD_SHARE * above.max(), _MOST_HOLD_DB))
        speech = audible & (level > level.max() - _SPEECH_RANGE_DB)
        return np.flatnonzero(speech[1:] & speech[:-1]) + 2
