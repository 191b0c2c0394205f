"""Fits the classifier to the language's examples."""

import random
from collections import Counter
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from quizmaster._classifier.encoder import Encoder, Vectors, softmax
from quizmaster._classifier.head import STEP, Head, grams_of, wording_vectors
from quizmaster._language import STAND_INS, Language
from quizmaster.titles.numbers import spell
from quizmaster.titles.words import Words, words_of

_NEWCOMERS = ("sam", "priya", "tom", "lucy", "omar", "grandma")
_BATCH = 8
_PASSES, _PACE, _MOMENTUM = 700, 12.0, 0.97
_FREEDOM = 30.0  # the inverse of the penalty on large weights


def fingerprint(language: Language) -> str:
    return sha256(repr(sorted(language.examples.items())).encode()).hexdigest()[:16]


def _lessons(language: Language) -> list[tuple[Words, str]]:
    dice = random.Random(0)

    def filled(example: str) -> Words:
        number, name = dice.randint(1, 10), dice.choice(_NEWCOMERS)
        numbers = {"number": spell(number), "ordinal": spell(number, "ordinal")}
        return words_of(example.format(name=name, request="pause", **numbers, **STAND_INS))

    wordings = {name: request.wordings for name, request in language.requests.items()}
    return [
        (filled(example), name)
        for name, examples in language.examples.items()
        for example in dict.fromkeys((*examples, *wordings.get(name, ())))
    ]


def _fitted(features: Vectors, truth: Vectors) -> NDArray[np.int8]:
    """Logistic regression, by gradient descent with Nesterov's momentum."""
    weights = speed = np.zeros((features.shape[1], truth.shape[1]), np.float32)
    for _ in range(_PASSES):
        ahead = weights + _MOMENTUM * speed
        slope = features.T @ (softmax(features @ ahead) - truth) + ahead / _FREEDOM
        speed = _MOMENTUM * speed - _PACE * slope / len(features)
        weights = weights + speed
    return np.asarray(np.clip(np.round(weights / STEP), -127, 127), np.int8)


def learn(language: Language, encoder: Encoder) -> Head:
    sentences, names = zip(*_lessons(language), strict=True)
    counts = Counter(gram for words in sentences for gram in grams_of(words))
    grams, requests = sorted(gram for gram in counts if counts[gram] > 1), sorted(set(names))
    wordings = wording_vectors(sentences, {gram: column for column, gram in enumerate(grams)})
    batches = (sentences[start : start + _BATCH] for start in range(0, len(sentences), _BATCH))
    both = np.hstack([wordings, np.concatenate([encoder(batch) for batch in batches])])
    truth = (np.array(names)[:, None] == requests).astype(np.float32)
    with_meaning, words_only = _fitted(both, truth), _fitted(wordings, truth)
    return Head(requests, grams, with_meaning, words_only, fingerprint(language))


def save(head: Head, path: Path) -> None:
    np.savez_compressed(
        path, format=1, **{name: getattr(head, name) for name in Head.__match_args__}
    )
