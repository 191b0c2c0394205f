"""Fits a judge to utterances whose right candidates are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from quizmaster.understanding.chances import Judge, Signs

_STEPS, _RATE = 600, 0.03
_DIGITS = 3

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Example:
    signs: Sequence[Signs]
    right: Sequence[bool]
    """None is, for talk."""
    weight: float


def fit(examples: Sequence[Example], hidden: int, decay: float, seed: int = 0) -> Judge:
    """By Adam, on the log likelihood of the right candidates, or of none."""
    names = sorted({name for each in examples for signs in each.signs for name in signs})
    rows = np.array([[s.get(name, 0.0) for name in names] for each in examples for s in each.signs])
    owner = np.repeat(np.arange(len(examples)), [len(each.signs) for each in examples])
    right = np.array([is_right for each in examples for is_right in each.right])
    shares = np.array([each.weight for each in examples]) / sum(each.weight for each in examples)
    random = np.random.default_rng(seed)
    weights, outputs = (
        random.normal(0, 0.2, (len(names), 1 + hidden)),
        random.normal(0, 0.2, hidden),
    )
    optimisers = _Adam(weights), _Adam(outputs)
    for _ in range(_STEPS):
        sums = rows @ weights
        units = np.tanh(sums[:, 1:])
        odds = np.exp(sums[:, 0] + units @ outputs)
        wanted = odds * right / (np.bincount(owner, odds * right)[owner] + 1e-300)
        slope = (odds / (1 + np.bincount(owner, odds))[owner] - wanted) * shares[owner]
        through = np.column_stack([slope, slope[:, None] * outputs * (1 - units**2)])
        optimisers[0].step(rows.T @ through + decay * weights)
        optimisers[1].step(units.T @ slope + decay * outputs)
    by_name = dict(zip(names, weights.round(_DIGITS).tolist(), strict=True))
    return Judge(by_name, outputs.round(_DIGITS).tolist())


class _Adam:
    def __init__(self, values: Array) -> None:
        self._values, self._steps = values, 0
        self._mean, self._square = np.zeros_like(values), np.zeros_like(values)

    def step(self, slope: Array) -> None:
        self._steps += 1
        self._mean += 0.1 * (slope - self._mean)
        self._square += 0.01 * (slope**2 - self._square)
        mean, square = self._mean / (1 - 0.9**self._steps), self._square / (1 - 0.99**self._steps)
        self._values -= _RATE * (1 - self._steps / _STEPS) * mean / (np.sqrt(square) + 1e-8)
