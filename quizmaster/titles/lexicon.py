"""A language's word lists for finding a title in a sentence, and the cutting of it into clauses."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial

from quizmaster.language import Language, expanded
from quizmaster.titles.words import (
    ARTICLES,
    Words,
    exact_key,
    is_number_word,
    read_number,
    words_of,
)

PAUSE = ","
FILM = "<film>"
"""Stands for some other title."""
YEAR = "0000"
"""Stands for any year."""
COPULAS = {"is", "was", "would", "will"}
PRONOUNS = (("it",), ("us",), ("her",))
"""These are titles too."""

_PAUSES = re.compile(r"[,;!?…*()]|\s[-–—]\s|\.{2,}|(?<=\w{4})\. ")
_CENTURIES = {"nineteen": 1900, "twenty": 2000}


class Phrases:
    """Found longest first, so that "final answer is" wins over "final answer"."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._all = {tuple(phrase.split()) for phrase in phrases}
        self._sizes = sorted(set(map(len, self._all)), reverse=True)

    def __contains__(self, words: Words) -> bool:
        return words in self._all

    def starting(self, words: Words) -> list[Words]:
        return [words[:n] for n in self._sizes if n <= len(words) and words[:n] in self._all]

    def ending(self, words: Words) -> list[Words]:
        return [words[-n:] for n in self._sizes if n <= len(words) and words[-n:] in self._all]

    def are_in(self, words: Words) -> bool:
        return any(self.starting(words[at:]) for at in range(len(words)))

    def around_last(self, words: Words) -> tuple[Words, Words] | None:
        """The words before and after the last of them that has any words after it."""
        for start in range(len(words) - 1, -1, -1):
            if found := self.starting(words[start:-1]):
                return words[:start], words[start + len(found[0]) :]
        return None

    def peeled(self, words: Words, *, front: bool) -> list[Words]:
        """`words`, then what is left as each of these comes off."""
        left = [words]
        for current in left:
            for phrase in self.starting(current) if front else self.ending(current):
                rest = current[len(phrase) :] if front else current[: -len(phrase)]
                if rest not in left:
                    left.append(rest)
        return left


class Lexicon:
    """The language's file explains each list, under the same name."""

    def __init__(self, language: Language) -> None:
        self.common, self.commonest = language.common_words, language.words("talk", "commonest")
        self._read_answers(language)
        self._read_describing(language)
        self._read_beside_titles(language)

    def _read_answers(self, language: Language) -> None:
        words, phrases = partial(language.words, "answers"), partial(language.phrases, "answers")
        self.chat, self.dangling = words("chat"), words("dangling")
        self.denials = words("denials")
        self.reported, self.stalling = words("reported"), words("stalling")
        self.outright_denials = self.denials - {"or", "either"}
        self.final_openers = Phrases(phrases("final_openers"))
        self.final_closers = Phrases(phrases("final_closers"))
        self.lead_ins, self.trailers = Phrases(phrases("lead_ins")), Phrases(phrases("trailers"))
        self.hesitations = Phrases(phrases("hesitations"))
        second_thoughts = language.phrases("manners", "second_thoughts")
        self.second_thoughts = Phrases(second_thoughts)
        self.fresh_starts = Phrases(second_thoughts + phrases("hesitations"))
        questions = language.phrases("beside_titles", "questions")
        self.questions = Phrases(questions)
        self.lead_ins_or_questions = Phrases(phrases("lead_ins") + questions)

    def _read_describing(self, language: Language) -> None:
        words = partial(language.words, "describing")
        self.kinds, self.makers, self.eras = words("kinds"), words("makers"), words("eras")
        self.qualities, self.versions = words("qualities"), words("versions")
        self.crediting, self.links, self.turns = words("crediting"), words("links"), words("turns")
        self.before_a_title, self.after_a_title = words("before_a_title"), words("after_a_title")
        self.before_anything = words("before_anything")
        self.before_small_talk = words("before_small_talk")
        self.another_film, self.of_its_saga = words("another_film"), words("of_its_saga")
        self.owners = words("owners")
        self.prepositions = words("prepositions")
        self._subjects, self._adverbs = words("subjects"), words("adverbs")
        self.idle = words("plain") | ARTICLES | self.chat
        describing = self.qualities | self.kinds | self.makers | self.eras
        self.familiar = self.idle | self.common | describing
        self.hedges = Phrases(language.phrases("describing", "hedges"))
        self.episodes_of = tuple(language.phrases("describing", "episodes_of")[0].split())
        as_typed = self.common | words("as_typed")
        self._in_full = {
            short: tuple(full.split())
            for full, shorts in language.lists("describing", "in_full").items()
            for short in shorts
        } | {
            bare: (it,)
            for it in self.common | self.chat
            if (bare := exact_key([it])) not in as_typed
        }
        self._comes_to = {
            phrase: word
            for word, templates in language.lists("describing", "comes_to").items()
            for phrase in _wordings(templates)
        }
        self._longest = max(map(len, self._comes_to))

    def _read_beside_titles(self, language: Language) -> None:
        words = partial(language.words, "beside_titles")
        phrases = partial(language.phrases, "beside_titles")
        self.uncapitalised = words("uncapitalised")
        self.greetings, self.relatives = words("greetings"), words("relatives")
        self.plot = words("plot")
        self.idioms = Phrases(phrases("idioms"))
        self.later_film = _wordings(phrases("later_film"))
        self.earlier_film = _wordings(phrases("earlier_film"))
        self.following_film = _wordings(phrases("following_film"))
        self.any_film = _wordings(phrases("any_film"))
        self.other_film = _wordings(phrases("other_film"))
        marks = language.lists("beside_titles", "marks")
        self.marks = {mark: set(map(words_of, ways)) for mark, ways in marks.items()}
        self.modifiers = self.makers | self.qualities | {"animated", "ever", "of", "the"}

    def cores(self, words: Words, lead_ins: Phrases | None = None) -> list[Words]:
        """What may be the title, longest first: *It's a Wonderful Life* starts with a filler."""
        found = {
            core: None
            for rest in (lead_ins or self.lead_ins).peeled(words, front=True)
            for core in self.trailers.peeled(rest, front=False)
        }
        return sorted(found, key=len, reverse=True)

    def in_full(self, words: Words) -> Words:
        """With what hurried thumbs leave out: "thats", "u"."""
        return tuple(full for word in words for full in self._in_full.get(word, (word,)))

    def plainly(self, words: Words) -> Words:
        """ "No way" comes to "not", and "but don't quote me" to no more than a pause."""
        words, plain = self.in_full(words), []
        while words:
            size = next((n for n in range(self._longest, 1, -1) if words[:n] in self._comes_to), 1)
            plain.append(self._comes_to.get(words[:size], words[0]))
            words = words[size:]
        return tuple(plain)

    def last_of(self, words: Words) -> str:
        """The last that is no adverb, if there is one."""
        return next((word for word in reversed(words) if word not in self._adverbs), "")

    def is_mid_sentence(self, before: Words) -> bool:
        """Whether a title after these is only an ordinary word: "we saw", "I'm so clueless"."""
        return self.last_of(before) in self._subjects

    def is_description(self, clause: Words) -> bool:
        """ "The clown one", "where he grows up", "the old man and the balloons"."""
        opened = not (ARTICLES | self.before_anything).isdisjoint(clause[:1]) or "with" in clause
        return opened and "not" not in clause and not self.common.issuperset(clause)


@cache
def lexicon_of(language: Language) -> Lexicon:
    return Lexicon(language)


def _wordings(templates: Iterable[str]) -> set[Words]:
    return {tuple(way.split()) for template in templates for way in expanded(template)}


def with_pauses(text: str) -> Words:
    """Its words, and a `PAUSE` for each comma or the like."""
    parts = map(words_of, _PAUSES.split(text))
    return tuple(word for part in parts if part for word in (PAUSE, *part))[1:]


def without_pauses(words: Words) -> Words:
    return tuple(word for word in words if word != PAUSE)


def spans(words: Words, size: int) -> Iterator[tuple[int, int]]:
    """The start and end of each run of so many words, not counting pauses. The last comes first."""
    places = [at for at, word in enumerate(words) if word != PAUSE]
    for first in range(len(places) - size, -1, -1) if size else ():
        yield places[first], places[first + size - 1] + 1


def clauses_of(words: Words) -> Iterator[Words]:
    while words:
        yield (clause := until(words, {PAUSE}))
        words = words[len(clause) + 1 :]


def until(words: Words, stops: Collection[str]) -> Words:
    return words[: next((at for at, word in enumerate(words) if word in stops), None)]


def since(words: Words, stops: Collection[str]) -> Words:
    return until(words[::-1], stops)[::-1]


def without_year(words: Words) -> tuple[Words, int | None]:
    """The words with `YEAR` in place of the year that they say, and that year."""
    for size in (4, 3, 2):
        for at in range(len(words) - size + 1):
            century, *rest = run = words[at : at + size]
            within = century in _CENTURIES and read_number([it for it in rest if it != "oh"])
            year = _CENTURIES[century] + within if within else None
            year = year or (read_number(run) if "thousand" in run else None)
            if year and 1890 < year < 2100 and is_number_word(run[-1]):
                return (*words[:at], YEAR, *words[at + size :]), year
    return words, None


def year_in(words: Words) -> int | None:
    return without_year(words)[1]
