"""How words are said: from the CMU dictionary, else from their spelling."""

import gzip
from collections.abc import Iterator
from functools import cache, lru_cache

from quizmaster.audio.hearing.letter_sounds import guess_sounds
from quizmaster.paths import shipped

Phones = tuple[str, ...]

UNKNOWN = "[unk]"
"""Stands for a stretch of speech that is like none of the words listened for."""

_SHORTEST_PART = 3
_HISSES = frozenset(["S", "Z", "SH", "ZH", "CH", "JH"])
_VOICELESS = frozenset(["P", "T", "K", "F", "TH"])


@cache
def _dictionary() -> dict[str, str]:
    """The dictionary's lines, in blocks by their first letters: a tenth of the size of a dict."""
    packed = shipped("content") / "pronunciations" / "cmudict-en-us.dict.gz"
    blocks: dict[str, str] = {}
    with gzip.open(packed, "rt", encoding="utf-8") as lines:
        for line in lines:
            key = line[:3].partition(" ")[0].partition("(")[0]
            blocks[key] = blocks.get(key, "\n") + line
    return blocks


def entries() -> Iterator[tuple[str, str]]:
    """Every word of the dictionary with its usual phones, spaced."""
    for block in _dictionary().values():
        for line in block[1:].splitlines():
            word, _, phones = line.partition(" ")
            if word.isalpha():
                yield word, phones


def looked_up(word: str) -> list[Phones]:
    block = _dictionary().get(word[:3], "")
    found = []
    for variant in ("", "(2)", "(3)"):
        start = block.find(f"\n{word}{variant} ")
        if start < 0:
            break
        found.append(tuple(block[start : block.find("\n", start + 1)].split()[1:]))
    return found


def _with_s(phones: Phones) -> Phones:
    if phones[-1] in _HISSES:
        return (*phones, "IH", "Z")
    return (*phones, "S" if phones[-1] in _VOICELESS else "Z")


def _compound(word: str) -> list[Phones]:
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART)
    for cut in sorted(cuts, key=lambda at: abs(2 * at - len(word))):
        if (head := looked_up(word[:cut])) and (tail := looked_up(word[cut:])):
            return [head[0] + tail[0]]
    return []


@lru_cache(maxsize=8192)
def pronunciations(word: str) -> tuple[Phones, ...]:
    """Likeliest first; none for a word in another script."""
    if known := looked_up(word):
        return tuple(known)
    if word.isascii() and word.isalpha() and not set(word) & set("aeiouy"):
        return (tuple(phone for letter in word for phone in looked_up(letter)[0]),)
    if word.endswith("s") and (stem := looked_up(word[:-1].rstrip("'"))):
        return (_with_s(stem[0]),)
    return tuple(dict.fromkeys(_compound(word) + guess_sounds(word)))[:2]
