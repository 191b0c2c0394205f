"""What was learnt from the language's examples, and applying it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from quizmaster._classifier.encoder import Vectors, softmax
from quizmaster.paths import shipped

STEP = 1 / 8  # weights are stored as bytes, in these steps
_BOLDNESS_BY_WORDS = 0.85  # words alone are too sure of talk that shares a request's words


def learnt_path() -> Path:
    return shipped("content") / "languages" / "en.learnt.npz"


def grams_of(words: Sequence[str]) -> set[str]:
    return {*words, *map(" ".join, pairwise(("^", *words, "$")))}


def wording_vectors(sentences: Sequence[Sequence[str]], columns: dict[str, int]) -> Vectors:
    """Which known words and pairs each has, and a last column of ones."""
    vectors = np.zeros((len(sentences), len(columns) + 1), np.float32)
    for vector, words in zip(vectors, sentences, strict=True):
        known = [columns[gram] for gram in grams_of(words) if gram in columns]
        vector[known], vector[-1] = max(1, len(known)) ** -0.5, 1
    return vectors


@dataclass(frozen=True)
class Head:
    requests: list[str]
    grams: list[str]
    with_meaning: NDArray[np.int8]
    """A row for each gram, one for the ones, and then one for each of the encoder's numbers."""
    words_only: NDArray[np.int8]
    """For when there is no encoder."""
    learnt_from: str
    """A hash of the examples."""

    @classmethod
    def load(cls, path: Path) -> "Head":
        with np.load(path) as file:
            names, source = (file["requests"].tolist(), file["grams"].tolist()), file["learnt_from"]
            return cls(*names, file["with_meaning"], file["words_only"], str(source))

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {gram: column for column, gram in enumerate(self.grams)}

    def chances(
        self, sentences: Sequence[Sequence[str]], meanings: Vectors | None
    ) -> list[dict[str, float]]:
        features, weights = wording_vectors(sentences, self._columns), self.words_only
        if meanings is not None:
            features, weights = np.hstack([features, meanings]), self.with_meaning
        boldness = _BOLDNESS_BY_WORDS if meanings is None else 1
        rows = softmax(features @ weights * np.float32(STEP * boldness))
        return [dict(zip(self.requests, row.tolist(), strict=True)) for row in rows]
