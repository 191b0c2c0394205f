"""Guesses which request some words are: a logistic regression on their meaning and their words.

A game starts without numpy or the wording model, which are slow to import.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from quizmaster.files import shipped
from quizmaster.log import log
from quizmaster.memory import give_back_memory

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from quizmaster.understanding.wording_model import Encoder

STEP = 1 / 8  # weights are stored as bytes, in these steps


class Classifier:
    def __init__(self, find_model: Callable[[], tuple[Path, Path] | None]) -> None:
        """`find_model` gives the weights and vocabulary. With none, it has no opinions."""
        self._find_model = find_model
        self._loaded: tuple[Head, Encoder | None] | None = None
        self._loading = threading.Lock()

    def load(self) -> tuple[Head, Encoder | None]:
        with self._loading:
            if not self._loaded:
                self._loaded = Head.load(learnt_path()), self._encoder()
                give_back_memory()
        return self._loaded

    def __call__(self, sentences: Sequence[Sequence[str]]) -> list[dict[str, float]]:
        head, encoder = self.load()
        return head.chances(sentences, encoder(sentences)) if encoder else []

    def _encoder(self) -> Encoder | None:
        try:
            if files := self._find_model():
                from quizmaster.understanding.wording_model import Encoder

                return Encoder(*files)
        except (ImportError, OSError, RuntimeError, ValueError) as error:
            mend = "'quizmaster models get' mends a damaged one"
            log.warning("the wording model will not load; %s: %s", mend, error)
        return None


@dataclass(frozen=True)
class Head:
    """What was learnt from the language's examples."""

    requests: list[str]
    grams: list[str]
    weights: NDArray[np.int8]
    """A row for each gram, one for the ones, and then one for each of the encoder's numbers."""
    learnt_from: str
    """A hash of the examples."""

    @classmethod
    def load(cls, path: Path) -> Head:
        import numpy as np

        with np.load(path) as file:
            names, source = (file["requests"].tolist(), file["grams"].tolist()), file["learnt_from"]
            return cls(*names, file["weights"], str(source))

    def chances(
        self, sentences: Sequence[Sequence[str]], meanings: NDArray[np.float32]
    ) -> list[dict[str, float]]:
        import numpy as np

        features = np.hstack([wording_vectors(sentences, self._columns), meanings])
        scores = features @ self.weights * STEP
        return [dict(zip(self.requests, row.tolist(), strict=True)) for row in softmax(scores)]

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {gram: column for column, gram in enumerate(self.grams)}


def learnt_path() -> Path:
    return shipped("content") / "languages" / "en.learnt.npz"


def grams_of(words: Sequence[str]) -> set[str]:
    return {*words, *map(" ".join, pairwise(("^", *words, "$")))}


def wording_vectors(
    sentences: Sequence[Sequence[str]], columns: dict[str, int]
) -> NDArray[np.float32]:
    """Which known words and pairs each has, and a last column of ones."""
    import numpy as np

    vectors = np.zeros((len(sentences), len(columns) + 1), np.float32)
    for vector, words in zip(vectors, sentences, strict=True):
        known = [columns[gram] for gram in grams_of(words) if gram in columns]
        vector[known], vector[-1] = max(1, len(known)) ** -0.5, 1
    return vectors


def softmax(scores: NDArray[np.floating]) -> NDArray[np.float32]:
    import numpy as np

    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True), np.float32)
