"""What was learnt about sureness from recordings: two small networks, from signs to chances."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from quizmaster.dialogue.hearing._signs import Signs
from quizmaster.paths import shipped

VERSION = 1


def learnt_path() -> Path:
    return shipped("content") / "languages" / "en.sureness.json"


@dataclass(frozen=True)
class Judge:
    weights: dict[str, list[float]]
    """For each sign, its direct weight and then one for each hidden unit."""
    outputs: list[float]

    def chances(self, candidates: Sequence[Signs]) -> list[float]:
        """What they leave is the chance that it was talk."""
        odds = [math.exp(self._log_odds(signs)) for signs in candidates]
        return [each / (1 + sum(odds)) for each in odds]

    def _log_odds(self, signs: Signs) -> float:
        terms = (
            [value * weight for weight in self.weights[sign]]
            for sign, value in signs.items()
            if value and sign in self.weights
        )
        direct, *hidden = map(sum, zip(*terms, strict=True))
        return direct + sum(o * math.tanh(h) for o, h in zip(self.outputs, hidden, strict=True))


@cache
def judges() -> tuple[Judge, Judge]:
    """One for the recogniser alone, and one for after a second opinion."""
    learnt = json.loads(learnt_path().read_bytes())
    return Judge(**learnt["alone"]), Judge(**learnt["advised"])
