"""The log-mel spectrogram that Whisper takes."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from quizmaster.audio.blocks import RATE, Samples

_BANDS, _WINDOW, _HOP = 80, 400, 160
_RANGE_DECADES = 8
_PEAK = 0.5
# Slaney's mel scale is linear below its knee, and logarithmic above.
_KNEE_HZ, _KNEE_MELS, _MELS_AN_E = 1000, 15, 27 / np.log(6.4)


@cache
def _filters() -> NDArray[np.float32]:
    """Triangles of equal area, a row for each band."""
    mels = np.linspace(0, _KNEE_MELS + _MELS_AN_E * np.log(RATE / 2 / _KNEE_HZ), _BANDS + 2)
    above_knee = np.exp((mels - _KNEE_MELS) / _MELS_AN_E)
    edges = _KNEE_HZ * np.where(mels < _KNEE_MELS, mels / _KNEE_MELS, above_knee)
    bins = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    corners = sliding_window_view(edges, 3)
    return np.array([np.interp(bins, at, (0, 2 / (at[2] - at[0]), 0)) for at in corners], "float32")


def spectrogram(sound: Samples) -> NDArray[np.float32]:
    """A column for each hundredth of a second. A soft player's is the same as a loud one's."""
    centred = sound - sound.mean()
    levelled = np.pad(centred * (_PEAK / (np.abs(centred).max() + 1e-9)), _WINDOW // 2, "reflect")
    frames = sliding_window_view(levelled, _WINDOW)[:-1:_HOP] * np.hanning(_WINDOW + 1)[:-1]
    power = np.abs(np.fft.rfft(frames.astype(np.float32))) ** 2
    decades = np.log10(np.maximum(_filters() @ power.T, 1e-10))
    return np.asarray((np.maximum(decades, decades.max() - _RANGE_DECADES) + 4) / 4, np.float32)
