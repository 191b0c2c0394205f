"""Turns written text into the words that are said, and those into keys to compare."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice, product

from quizmaster.titles.numbers import (
    HOMOPHONES,
    ROMAN,
    digit_readings,
    is_number_word,
    ordinals,
    spell,
)

Words = tuple[str, ...]

ARTICLES = frozenset({"the", "a", "an"})
NUMBERING = frozenset({"part", "episode", "chapter", "volume", "number"})
_SLIGHT = ARTICLES | NUMBERING | {"and", "movie", "film", "movies", "films"}
_ABBREVIATIONS = {
    "mr": "mister",
    "mrs": "missus",
    "misses": "missus",
    "dr": "doctor",
    "st": "saint",
    "vs": "versus",
    "vol": "volume",
    "pt": "part",
    "ep": "episode",
    "jr": "junior",
    "bros": "brothers",
    "ok": "okay",
}
_SYMBOLS = str.maketrans(
    {"&": " and ", "+": " plus ", "%": " percent ", "½": " and a half "}
    | {"’": "'", "‘": "'", "`": "'"}
    | {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
)
_TOKEN = re.compile(r"[0-9]{1,3}(?:st|nd|rd|th)\b|[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)*")
_MOST_READINGS = 8


def _tokens(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_SYMBOLS))
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return _TOKEN.findall(re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", bare))


def _token_readings(token: str, previous: str | None) -> list[str]:
    if token[0] in "0123456789":
        return digit_readings(token) if token.isdigit() else [spell(int(token[:-2]), "ordinal")]
    if token in ROMAN and previous is not None:
        number = spell(ROMAN[token])
        if len(token) > 1 or _ABBREVIATIONS.get(previous, previous) in NUMBERING:
            return [number]
        return [token, number]  # Malcolm X, but Rocky V
    return [_ABBREVIATIONS.get(token, token)]


def readings(text: str) -> list[Words]:
    """The ways to say `text`, as lower-case words with no digits, the usual one first."""
    tokens = _tokens(text)
    choices = map(_token_readings, tokens, [None, *tokens])
    return [tuple(" ".join(way).split()) for way in islice(product(*choices), _MOST_READINGS)]


def words_of(text: str) -> Words:
    return readings(text)[0]


def _abbreviated(words: Words) -> list[Words]:
    """As they may have been typed: "st", a slip for "at", has been read as "saint"."""
    shorts = [
        *_ABBREVIATIONS.items(),
        *((short, spell(ROMAN[short])) for short in ("ii", "iv", "ix")),
    ]
    return [
        (*words[:at], short, *words[at + 1 :])
        for short, full in shorts
        for at, word in enumerate(words)
        if word == full and len(short) == 2
    ]


def exact_key(words: Sequence[str]) -> str:
    """Equal for "ghost busters" and "Ghostbusters"."""
    return "".join(words).replace("'", "")


def telling_words(words: Sequence[str]) -> Words:
    """Without articles and "part", and with one spelling for each number."""
    return tuple(
        HOMOPHONES.get(word) or ordinals().get(word, word) for word in words if word not in _SLIGHT
    )


def loose_key(words: Sequence[str]) -> str:
    """Equal for "godfather too" and "The Godfather Part II"."""
    return exact_key(telling_words(words))


def numbers_in(words: Sequence[str]) -> Words:
    return tuple(word for word in telling_words(words) if is_number_word(word))
