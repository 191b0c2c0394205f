"""Puts the talk around a title into a few plain words, and a mark for each pause."""

import re
from collections.abc import Collection

from quizmaster._language import expanded, language
from quizmaster.titles.words import Words, exact_key, words_of

PAUSE = ","
FILM = "<film>"
"""Stands for some other title."""
COPULAS = {"is", "was", "would", "will"}
PRONOUNS = (("it",), ("us",), ("her",))
"""These are titles too."""

_PAUSES = re.compile(r"[,;!?…*()]|\s[-–—]\s|\.{2,}|(?<=\w{4})\. ")
_IN_FULL = {
    short: tuple(full.split())
    for full, shorts in language().lists("describing", "in_full").items()
    for short in shorts
} | {
    exact_key([word]): (word,)
    for word in language().common_words | language().words("answers", "chat")
    if exact_key([word]) not in language().common_words | language().words("describing", "as_typed")
}
_PLAINLY = {
    tuple(phrase.split()): word
    for word, templates in language().lists("describing", "comes_to").items()
    for template in templates
    for phrase in expanded(template)
}
_SUBJECTS, _ADVERBS = (language().words("describing", it) for it in ("subjects", "adverbs"))
_LONGEST = max(map(len, _PLAINLY))


def in_full(words: Words) -> Words:
    """With what hurried thumbs leave out: "thats", "u"."""
    return tuple(full for word in words for full in _IN_FULL.get(word, (word,)))


def with_pauses(text: str) -> Words:
    """Its words, and a `PAUSE` for each comma or the like."""
    parts = map(words_of, _PAUSES.split(text))
    return tuple(word for part in parts if part for word in (PAUSE, *part))[1:]


def less_own_pauses(head: Words, title: str, tail: Words) -> tuple[Words, Words]:
    """The "!" of "Oliver! is too old" is no pause, and nor is the "(" of (500) Days of Summer."""
    own = with_pauses(f"before {title} after")
    opens = own[1] == PAUSE and head[-1:] == (PAUSE,)
    runs_on = own[-2] == PAUSE and tail[:1] == (PAUSE,) and not COPULAS.isdisjoint(tail[1:2])
    return head[:-1] if opens else head, tail[1:] if runs_on else tail


def without_pauses(words: Words) -> Words:
    return tuple(word for word in words if word != PAUSE)


def plainly(words: Words) -> Words:
    """ "No way" comes to "not", and "but don't quote me" to no more than a pause."""
    words, plain = in_full(words), []
    while words:
        size = next((n for n in range(_LONGEST, 1, -1) if words[:n] in _PLAINLY), 1)
        plain.append(_PLAINLY.get(words[:size], words[0]))
        words = words[size:]
    return tuple(plain)


def last_of(words: Words) -> str:
    """The last that is no adverb, if there is one."""
    return next((word for word in reversed(words) if word not in _ADVERBS), "")


def is_mid_sentence(before: Words) -> bool:
    """Whether a title after these words is only an ordinary word: "we saw", "I'm so clueless"."""
    return last_of(before) in _SUBJECTS


def until(words: Words, stops: Collection[str]) -> Words:
    return words[: next((at for at, word in enumerate(words) if word in stops), None)]


def since(words: Words, stops: Collection[str]) -> Words:
    return until(words[::-1], stops)[::-1]
