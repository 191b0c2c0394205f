"""Finds every run of words that is a film's name, whether or not it is meant as one."""

from collections.abc import Iterator
from dataclasses import dataclass

from quizmaster._language import language
from quizmaster.titles._chat import PAUSE, in_full, without_pauses
from quizmaster.titles._describing import year_in
from quizmaster.titles._stories import stories_of
from quizmaster.titles.catalogue import Catalogue, Named
from quizmaster.titles.numbers import HOMOPHONES
from quizmaster.titles.words import ARTICLES, Words, telling_words, words_of

_COMMON = language().common_words
_A_FILM = {"film", "movie"}
_LONGEST_TITLE = 14  # words


@dataclass(frozen=True)
class Mention:
    named: Named
    title: Words
    start: int
    end: int

    @property
    def is_everyday(self) -> bool:
        return _COMMON.issuperset(self.title)

    @property
    def is_a_small_word(self) -> bool:
        return self.is_everyday and len(self.title) == 1

    @property
    def is_slight(self) -> bool:
        """One word that is not quite the title, or an everyday one: "holiday", "requiem", "big"."""
        title, whole = self.title, words_of(self.named.name)
        inexact = self.named.films and title != whole and (title[0] in ARTICLES or not title[1:])
        return len(telling_words(title)) == 1 and bool(inexact or self.is_everyday)

    def is_of(self, other: Named) -> bool:
        """The same film, saga or story."""
        own = self.named
        told = own._story in stories_of(other.name) or other._story in stories_of(own.name)
        return own.name == other.name or bool(own.saga and own.saga == other.saga) or told


def _called(title: Words, before: Words, catalogue: Catalogue) -> Named | None:
    endings = ("s", "es") if "of" in before[-2:] else ()  # "one of the Godfathers"
    ways = (title, in_full(title), *((*title[:-1], title[-1].removesuffix(e)) for e in endings))
    return next(filter(None, map(catalogue._called, dict.fromkeys(ways))), None)


def _has_a_spare_word(title: Words, named: Named, catalogue: Catalogue) -> bool:
    """The last of "Jaws movie" or "scary movie"; the first of "one, Jaws" or "to Shrek"."""
    if not telling_words(title[-1:]):
        return title != words_of(named.name) or not telling_words(title)[1:]
    rest = catalogue._called(title[1:]) if title[0] in {"one", *HOMOPHONES} and title[1:] else None
    return bool(rest and rest.saga and rest.saga == named.saga)


def _all_mentions(words: Words, catalogue: Catalogue) -> Iterator[Mention]:
    """The longest first, and none that is part of a longer one."""
    taken: list[range] = []
    for size in range(min(len(words), _LONGEST_TITLE), 0, -1):
        for start in range(len(words) - size + 1):
            span, end = words[start : start + size], start + size
            loose_start = span[0] == "and" or not _A_FILM.isdisjoint(span[: min(2, size - 1)])
            if PAUSE in (span[0], span[-1]) or loose_start:
                continue
            if any(start in each and end - 1 in each for each in taken):
                continue
            title = without_pauses(span)
            named = _called(title, words[:start], catalogue)
            if named and not _has_a_spare_word(title, named, catalogue):
                taken.append(range(start, end))
                yield Mention(named, title, start, end)


def mentions_in(words: Words, catalogue: Catalogue) -> list[Mention]:
    """In order. In "Shrek, 2001" there is only one."""
    found = sorted(_all_mentions(words, catalogue), key=lambda each: each.start)

    def dates_another(mention: Mention) -> bool:
        years = {film.year for each in found if each is not mention for film in each.named.films}
        return year_in(mention.title) in years - {None}

    return [each for each in found if not dates_another(each)]
