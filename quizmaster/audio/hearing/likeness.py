"""Finds the phrase that some words sound most like: "despicable mean" is "despicable me"."""

from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from quizmaster.audio.hearing.pronouncing import UNKNOWN, pronunciations

# Phones of one family are the ones that a noisy room confuses.
_FAMILIES = (
    "IY IH EY Y", "EH AE", "AA AH AO AW AY", "OW UH UW OY W L", "ER R", "M N NG",
    "P T K B D G", "F TH V DH HH", "S Z", "SH ZH CH JH",
)  # fmt: skip
_FAMILY_OF = {phone: n for n, family in enumerate(_FAMILIES) for phone in family.split()}
# Two letters a phone, its family's and its own, so that a near miss costs half as much.
_LETTERS = {phone: f"{_FAMILY_OF[phone]}{chr(65 + n)}" for n, phone in enumerate(_FAMILY_OF)}
_MOST_UNLIKE = 0.5


@lru_cache(maxsize=50_000)
def _word_key(word: str) -> str:
    if word == UNKNOWN:
        return "????"
    return "".join(_LETTERS[phone] for way in pronunciations(word)[:1] for phone in way)


def _key(text: str) -> str:
    return "".join(map(_word_key, text.split()))


def phone_count(text: str) -> int:
    return len(_key(text)) // 2


class SoundIndex:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = list(phrases)
        self._keys = [_key(phrase) for phrase in self._phrases]

    def nearest(self, text: str) -> tuple[str, float]:
        """The phrase, and the share of sounds that differ; no phrase if none is at all like it."""
        key = _key(text)
        found = process.extractOne(
            key, self._keys, scorer=Levenshtein.normalized_distance, score_cutoff=_MOST_UNLIKE
        )
        return (self._phrases[found[2]], found[1]) if key and found else ("", 1.0)
