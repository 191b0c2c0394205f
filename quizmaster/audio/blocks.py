"""The unit that all live audio moves in: 20 ms of mono samples."""

import numpy as np
import numpy.typing as npt
import soxr

Samples = npt.NDArray[np.float32]

RATE = 16_000
BLOCKS_A_SECOND = 50
BLOCK = RATE // BLOCKS_A_SECOND
BLOCK_SECONDS = 1 / BLOCKS_A_SECOND


def silence(length: int = BLOCK) -> Samples:
    return np.zeros(length, np.float32)


def blocks_in(seconds: float) -> int:
    return round(seconds * BLOCKS_A_SECOND)


def power(samples: Samples) -> float:
    return float(samples @ samples) / len(samples)


def resampled(samples: Samples, rate: int, new_rate: int) -> Samples:
    converted: Samples = samples if rate == new_rate else soxr.resample(samples, rate, new_rate)
    return converted


def fitted(samples: Samples, length: int) -> Samples:
    """Cut, or padded with silence, to exactly `length`."""
    return np.concatenate([samples[:length], silence(max(0, length - len(samples)))])
