"""Small pieces of parsing: phrases with slots, and phrases that come off either end."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from quizmaster._language import language
from quizmaster.dialogue.expectation import Option
from quizmaster.titles.words import Words, exact_key, words_of

phrase_words = lru_cache(maxsize=16384)(words_of)
_OPENERS, _CLOSERS = (language().phrases("manners", end) for end in ("openers", "closers"))


def after(words: Words, openers: Iterable[str]) -> Iterator[Words]:
    """What follows each of the openers that `words` starts with."""
    for opener in map(phrase_words, openers):
        if opener and words[: len(opener)] == opener:
            yield words[len(opener) :]


def without_politeness(words: Words) -> Words:
    while rest := next(after(words, _OPENERS), None):
        words = rest
    for closer in map(phrase_words, _CLOSERS):
        if len(words) > len(closer) and words[-len(closer) :] == closer:
            words = words[: -len(closer)]
    return words


def same(words: Words, phrase: str) -> bool:
    return bool(words) and exact_key(words) == exact_key(phrase_words(phrase))


def slot_filler(words: Words, template: str, slot: str) -> Words | None:
    """The words that stand where `template` has `slot`, if the rest fits."""
    head, tail = map(phrase_words, template.split(slot))
    end = len(words) - len(tail)
    if end > len(head) and same_words(words[: len(head)], head) and same_words(words[end:], tail):
        return words[len(head) : end]
    return None


def same_words(left: Words, right: Words) -> bool:
    return exact_key(left) == exact_key(right)


def picked(words: Words, options: Iterable[Option]) -> tuple[Option, str] | None:
    """The option that the words pick, and the phrase that picked it."""
    for option in options:
        for phrase in option.phrases:
            if same(words, phrase):
                return option, phrase
    return None
