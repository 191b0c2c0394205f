"""Spells a word that a model lacks in words that it has: "jumanji" as "jew mon gee"."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product

from quizmaster.audio.hearing.likeness import _FAMILY_OF
from quizmaster.audio.hearing.pronouncing import Phones, entries, pronunciations

_LONGEST_PIECE = 6
_LONGEST_WORD = 30
# Costs, against 1 for each word used: long pieces keep the sounds in their natural context.
_SWAP_COST = 1.2
_SKIP_COST = 3.5
_LEFT_OUT = "?"
_NEAR = {
    "AA": "AO AH", "AE": "AA EH", "AH": "IH AA", "AO": "AA OW", "EH": "IH EY", "ER": "AH",
    "EY": "EH", "IH": "AH IY", "IY": "IH", "OW": "AO", "UH": "UW", "UW": "UH", "Z": "S", "S": "Z",
    "ZH": "SH JH", "NG": "N", "DH": "TH", "TH": "DH",
}  # fmt: skip


def _near(phones: Phones) -> Iterator[tuple[Phones, float]]:
    yield phones, 0.0
    for index, phone in enumerate(phones):
        for other in _NEAR.get(phone, "").split():
            yield (*phones[:index], other, *phones[index + 1 :]), _SWAP_COST


class SoundAlikes:
    def __init__(self, knows: Callable[[str], bool]) -> None:
        self._knows = knows
        self._pieces: dict[str, str] = {}  # a short word of the model's for each run of phones
        for word, phones in entries():
            if phones.count(" ") < _LONGEST_PIECE and phones not in self._pieces and knows(word):
                self._pieces[phones] = word
        self.spellings = lru_cache(maxsize=50_000)(self._spellings)

    def _spellings(self, word: str) -> tuple[str, ...]:
        """Ways for the model to hear `word`, likeliest first; none if there is no way."""
        if self._knows(word):
            return (word,)
        spelt = [self._spell(phones) for phones in pronunciations(word)[:2]]
        # With a sound left out it may be some other word, so that is a last resort.
        whole = [words for words in spelt if words and _LEFT_OUT not in words]
        partial = [" ".join(words.replace(_LEFT_OUT, "").split()) for words in spelt[:1]]
        return tuple(dict.fromkeys(filter(None, whole or partial)))

    def _neighbours(self, word: str) -> list[str]:
        """The model's short words that have one sound more, less or different."""
        own = {" ".join(phones) for phones in pronunciations(word)}
        edits = (
            " ".join((*phones[:at], *other.split(), *phones[at + dropped :]))
            for phones in pronunciations(word)[:1]
            for at, dropped, other in product(range(len(phones) + 1), (0, 1), ("", *_FAMILY_OF))
        )
        return sorted({self._pieces[e] for e in edits if e in self._pieces and e not in own})

    def _spell(self, phones: Phones) -> str:
        """The cheapest run of known words that covers the phones."""
        if len(phones) > _LONGEST_WORD:
            return ""
        best: list[tuple[float, str]] = [(0.0, "")]
        for end in range(1, len(phones) + 1):
            ways = [(best[-1][0] + _SKIP_COST, best[-1][1] + _LEFT_OUT)]
            for start in range(max(0, end - _LONGEST_PIECE), end):
                cost, words = best[start]
                for piece, extra in _near(phones[start:end]):
                    if word := self._pieces.get(" ".join(piece)):
                        ways.append((cost + 1 + extra, f"{words} {word}"))
            best.append(min(ways))
        return best[-1][1].strip()
