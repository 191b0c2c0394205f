"""What a film on the board may be called, when only one film there fits."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from quizmaster.language import Language
from quizmaster.packs.schema import Film
from quizmaster.titles.catalogue import Named
from quizmaster.titles.words import Words, exact_key, is_number_word, telling_words, words_of

_SHORTEST_NAME = 3  # letters
_SHORTEST_SLIP = 6  # one wrong letter in a shorter word makes another word


@dataclass(frozen=True)
class Place:
    number: int
    """From 1."""
    sure: bool = True


def _key(words: Words) -> str:
    return exact_key(words).removesuffix("s")


def short_names(film: Film, language: Language) -> Iterator[Words]:
    """Each run of its title's words that tells something: "Ferris", "wall street"."""
    words = words_of(film.title)
    for run in (words[a:b] for b in range(len(words), 0, -1) for a in range(b)):
        ends, telling = {run[0], run[-1]}, telling_words(run)
        slight = ends & language.words("talk", "commonest") or not telling_words(run[-1:])
        plain = language.common_words.issuperset(run) and len(telling) < 2
        if not (slight or plain or all(map(is_number_word, telling)) or len(_key(run)) < 2):
            yield run


class Board:
    def __init__(self, films: tuple[Film, ...], language: Language) -> None:
        self.films, self._language = films, language
        places = defaultdict[str, set[int]](set)
        for number, film in enumerate(films, start=1):
            for name in short_names(film, language):
                places[_key(name)].add(number)
        self._short = {key: min(numbers) for key, numbers in places.items() if len(numbers) == 1}

    def place_of(self, named: Named) -> Place | None:
        """Another film of its saga may have been meant for it."""
        keys, board = {film.key for film in named.films}, list(enumerate(self.films, start=1))
        exact = [number for number, film in board if film.key in keys]
        numbers = exact or [n for n, film in board if named.saga and film.saga == named.saga]
        sure = named.sure and (bool(exact) or not keys or named.name == named.saga)
        return Place(numbers[0], sure) if len(numbers) == 1 else None

    def by_short_name(self, words: Words) -> Place | None:
        key = _key(words)
        if key not in self._short and len(key) >= _SHORTEST_SLIP:
            is_a_word = self._language.everyday_words.issuperset(words)
            near = process.extractOne(key, list(self._short), scorer=OSA.distance, score_cutoff=1)
            key = near[0] if near and not is_a_word else key
        return Place(self._short[key]) if key in self._short else None

    def by_person(self, words: Words, *, framed: bool) -> Place | None:
        """Of a star or director. A first name must be `framed`: "the Leo one". It is not sure."""

        def fitting(whole: bool) -> set[int]:
            return {
                number
                for number, film in enumerate(self.films, start=1)
                for name in map(words_of, (*film.stars, *film.directors))
                if (words in (name, name[-1:]) if whole else name[0].startswith(" ".join(words)))
            }

        plain = (
            self._language.common_words if framed or words[1:] else self._language.everyday_words
        )
        if len(words[0]) < _SHORTEST_NAME or plain.issuperset(words):
            return None
        numbers = (surely := fitting(True)) or (fitting(False) if framed else set())
        return Place(min(numbers), bool(surely)) if len(numbers) == 1 else None


board_of = lru_cache(maxsize=4)(Board)
