"""How words sound, from their spelling alone."""

import re
from collections.abc import Sequence
from functools import lru_cache

import jellyfish

# In order. A capital is a long vowel or a sound with no letter, which later rules leave alone.
_RESPELLINGS = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"^(?:k|g)(?=n)|^p(?=s)|^w(?=r)|(?<=m)b$|(?<=^[wg])h", ""),
        (r"ph", "f"),
        (r"t?ch", "C"),
        (r"sh", "S"),
        (r"c(?=[eiy])|z", "s"),
        (r"ck|c|q", "k"),
        (r"x", "ks"),
        (r"eigh?|ai|ay|(?<![eo])a(?=[^aeiou]es?$)", "A"),
        (r"igh|^(?:eye|i)$|[iy](?=[^aeiou]es?$)", "I"),
        (r"^([^aeiou]+)(?:ie|ye|y)$", r"\1I"),
        (r"ee|ea|(?:ie|ey|y|i)$", "E"),
        (r"oo|ew|ue$|(?<=^t)wo$", "U"),
        (r"oa|(?:ow|oe|o)$|o(?=[^aeiou]es?$)", "O"),
        (r"(?<=..)e$", ""),
        (r"(?<=.)y", "i"),
        (r"ing$", "in"),
    )
)


@lru_cache(maxsize=65536)
def _respelt(word: str) -> str:
    for pattern, sound in _RESPELLINGS:
        word = pattern.sub(sound, word)
    return word


def sound_of(words: Sequence[str]) -> str:
    """With its vowels: equal for "Grease" and "Greece", but not for "Avatar" and "aviator"."""
    return re.sub(r"(.)\1+", r"\1", "".join(_respelt(word.replace("'", "")) for word in words))


def consonants_of(key: str) -> str:
    """Equal for words that are easily misheard for each other."""
    return jellyfish.metaphone(key)
