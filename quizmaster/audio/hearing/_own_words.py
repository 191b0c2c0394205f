"""Leaves out the faint words at either end of a hearing, which somebody else said."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from quizmaster.audio.hearing.activity import Bands, _frames

_COMMA_FRAMES = _frames(0.08)


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    """In frames of the sound that the recogniser was given."""


Transcript = tuple[Sequence[Word], float]
"""With its log likelihood."""


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def punctuated(words: Sequence[Word]) -> str:
    """With a comma at each pause."""
    commas = ["," * (b.start - a.end >= _COMMA_FRAMES) for a, b in pairwise(words)]
    return " ".join(word.text + comma for word, comma in zip(words, [*commas, ""], strict=False))


@dataclass(frozen=True)
class Trimmer:
    levels_db: Bands
    doubtful_db: float
    """A fainter word is left out if the rest then makes sense."""
    foreign_db: float
    """A fainter word is left out unless it makes sense with the rest."""

    def unexplained_frames(self, words: Sequence[Word]) -> int:
        loud = self.levels_db >= self.doubtful_db
        for word in words:
            loud[word.start : word.end] = False
        return int(loud.sum())

    def own(self, words: Sequence[Word], makes_sense: Callable[[str], bool]) -> Sequence[Word]:
        levels = [self.levels_db[word.start : word.end].max(initial=-200) for word in words]
        loud = [place for place, level in enumerate(levels) if level >= self.doubtful_db]
        if not loud:
            return words
        spans = (
            words[a:b] for a in range(loud[0] + 1) for b in range(loud[-1] + 1, len(words) + 1)
        )
        for span in sorted(spans, key=len, reverse=True):
            if makes_sense(text_of(span)):
                return span
        kept = [place for place, level in enumerate(levels) if level >= self.foreign_db]
        return words[kept[0] : kept[-1] + 1]
