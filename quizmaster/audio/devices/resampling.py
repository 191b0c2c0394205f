"""Brings a device's sound to 16 kHz without holding any of it back."""

import numpy as np
import soxr

from quizmaster.audio.blocks import BLOCK, RATE, Samples, silence

_FILTER_SECONDS = 0.003
_PASSED_SHARE = 0.45  # of the lower rate
_SLACK = 16  # samples by which the interpolator may run behind


class BlockResampler:
    """20 ms in, 20 ms out. soxr's filtered modes would add up to 120 ms to every reply.

    So it only interpolates, and a short filter at the higher of the two rates keeps that clean.
    """

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._interpolator = soxr.ResampleStream(rate, RATE, 1, quality="QQ")
        low, high = sorted((rate, RATE))
        reach = round(_FILTER_SECONDS * high / 2)
        taps = np.sinc(np.arange(-reach, reach + 1) * 2 * _PASSED_SHARE * low / high)
        taps *= np.hamming(len(taps))
        self._taps = (taps / taps.sum()).astype(np.float32)
        self._before = silence(2 * reach)
        self._ready = silence(_SLACK)

    def convert(self, block: Samples) -> Samples:
        if self._rate == RATE:
            return block
        if self._rate > RATE:
            return self._interpolated(self._filtered(block))
        return self._filtered(self._interpolated(block))

    def _filtered(self, block: Samples) -> Samples:
        joined = np.concatenate([self._before, block])
        self._before = joined[-len(self._before) :]
        return np.convolve(joined, self._taps, "valid")

    def _interpolated(self, block: Samples) -> Samples:
        ready = np.concatenate([self._ready, self._interpolator.resample_chunk(block)])
        self._ready = ready[BLOCK:]
        return ready[:BLOCK]
