"""After a change to the language's file: rewrites the manual, and relearns if need be."""

import random
from collections import Counter
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from quizmaster.language import STAND_INS, Language, language
from quizmaster.models import WORDING
from quizmaster.titles.words import Words, spell, words_of
from quizmaster.understanding.classifier import (
    STEP,
    Head,
    grams_of,
    learnt_path,
    softmax,
    wording_vectors,
)
from quizmaster.understanding.wording_model import Encoder

Vectors = NDArray[np.float32]

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "phrases.md"
_HEADING = """# Phrases

You need not learn these: [everyday wordings](playing.md#say-it-your-own-way) work too. Set phrases
are heard soonest. Words in [brackets] are optional, and a slash gives a choice. "Help" lists what
can be said just now, and "help with pause" reads a row. This page is made from
`content/languages/en.toml`.

| say | to |
|---|---|
"""

_NEWCOMERS = ("sam", "priya", "tom", "lucy", "omar", "grandma")
_COLOURS = ("red", "blue", "green")
_THINGS = ("bus", "hat", "dog", "piano", "shoe", "boat", "cake", "sword", "balloon", "old lady")
_LONG = 4  # words, so that one can be spared
_BATCH = 8
_PASSES, _PACE, _MOMENTUM = 400, 12.0, 0.97
_FREEDOM = 30.0  # the inverse of the penalty on large weights


def fingerprint(source: Language) -> str:
    return sha256(repr(sorted(source.examples.items())).encode()).hexdigest()[:16]


def _lessons(source: Language) -> list[tuple[Words, str]]:
    dice = random.Random(0)

    def filled(example: str) -> Words:
        number, name = dice.randint(1, 10), dice.choice(_NEWCOMERS)
        numbers = {"number": spell(number), "ordinal": spell(number, "ordinal")}
        others = {"colour": dice.choice(_COLOURS), "thing": dice.choice(_THINGS)}
        others |= {"side": dice.choice((*_COLOURS, STAND_INS["player"])), "request": "pause"}
        return words_of(example.format(name=name, **others, **numbers, **STAND_INS))

    wordings = {name: request.wordings for name, request in source.requests.items()}
    lessons = [
        (filled(example), name)
        for name, examples in source.examples.items()
        for example in dict.fromkeys((*examples, *wordings.get(name, ())))
    ]
    everyday = [word for words, _ in lessons for word in words]

    def misheard(words: Words) -> Words:
        """One word lost, changed or added, as a noisy room does it."""
        at, stray = dice.randrange(len(words)), dice.choice(everyday)
        return words[:at] + dice.choice([(), (stray,), (words[at], stray)]) + words[at + 1 :]

    return lessons + [(misheard(words), name) for words, name in lessons if len(words) >= _LONG]


class _Features:
    """A matrix whose first columns, the wordings, are nearly all zeros."""

    def __init__(self, wordings: Vectors, meanings: Vectors) -> None:
        self._sides = [self._packed(side) for side in (wordings, wordings.T)]
        self._meanings, self._split = meanings, wordings.shape[1]
        self.width = self._split + meanings.shape[1]

    @staticmethod
    def _packed(matrix: Vectors) -> tuple[NDArray[np.intp], Vectors, NDArray[np.intp]]:
        rows, columns = np.nonzero(matrix)
        return columns, matrix[rows, columns][:, None], np.unique(rows, return_index=True)[1]

    def _product(self, side: int, other: Vectors) -> Vectors:
        columns, values, row_starts = self._sides[side]
        return np.add.reduceat(other[columns] * values, row_starts)

    def times(self, weights: Vectors) -> Vectors:
        return self._product(0, weights) + self._meanings @ weights[self._split :]

    def transposed_times(self, errors: Vectors) -> Vectors:
        return np.vstack([self._product(1, errors), self._meanings.T @ errors])


def _fitted(features: _Features, truth: Vectors) -> NDArray[np.int8]:
    """Logistic regression, by gradient descent with Nesterov's momentum."""
    weights = speed = np.zeros((features.width, truth.shape[1]), np.float32)
    for _ in range(_PASSES):
        ahead = np.asarray(weights + _MOMENTUM * speed, np.float32)
        errors = softmax(features.times(ahead)) - truth
        slope = features.transposed_times(errors) + ahead / _FREEDOM
        speed = _MOMENTUM * speed - _PACE * slope / len(truth)
        weights = weights + speed
    return np.asarray(np.clip(np.round(weights / STEP), -127, 127), np.int8)


def learn(source: Language, encoder: Encoder) -> Head:
    sentences, names = zip(*_lessons(source), strict=True)
    counts = Counter(gram for words in sentences for gram in grams_of(words))
    grams, requests = sorted(gram for gram in counts if counts[gram] > 1), sorted(set(names))
    wordings = wording_vectors(sentences, {gram: column for column, gram in enumerate(grams)})
    batches = (sentences[start : start + _BATCH] for start in range(0, len(sentences), _BATCH))
    meanings = np.concatenate([encoder(batch) for batch in batches])
    truth = (np.array(names)[:, None] == requests).astype(np.float32)
    return Head(requests, grams, _fitted(_Features(wordings, meanings), truth), fingerprint(source))


def save(head: Head, path: Path) -> None:
    np.savez_compressed(
        path, format=1, **{name: getattr(head, name) for name in Head.__match_args__}
    )


def manual(source: Language) -> str:
    rows = (
        f"| {'; '.join(request.say).replace('|', '/')} | {request.does} |\n"
        for request in source.requests.values()
        if request.say
    )
    return _HEADING + "".join(rows)


def main() -> None:
    MANUAL.write_text(manual(language()), "utf-8")
    path = learnt_path()
    if not path.exists() or Head.load(path).learnt_from != fingerprint(language()):
        print("Learning from the examples. This takes a few minutes.")
        save(learn(language(), Encoder(*WORDING.get(print), "float32")), path)


if __name__ == "__main__":
    main()
