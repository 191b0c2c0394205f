"""Whether the words beside a title lengthen it, or point to a remake or a sequel."""

import re
from collections.abc import Iterator, Set
from dataclasses import replace
from functools import cached_property
from itertools import dropwhile, pairwise, takewhile

from quizmaster.packs.schema import Film
from quizmaster.titles.catalogue import Catalogue, Named
from quizmaster.titles.forms import versions_of
from quizmaster.titles.lexicon import (
    COPULAS,
    FILM,
    PAUSE,
    clauses_of,
    since,
    spans,
    until,
    with_pauses,
    without_pauses,
    year_in,
)
from quizmaster.titles.words import ARTICLES, Words, loose_key, read_number, telling_words, words_of

_TITLES_OWN_MARK = re.compile(r"[!?.)]+(?=\s+[a-z])")  # "Oliver! wasn't it" has no pause
_MID_SENTENCE = re.compile(r"(?<![.?!])\s+[\"“'‘(]?([^\W\d_][\w'’-]*)")
_A_FILM = {"film", "films", "movie", "movies"}
_DECADES = {
    f"{tens}{plural}": 1900 + 10 * number
    for number, tens in enumerate(("thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet"), 3)
    for plural in ("ies", "y s")  # "80s" is read as "eighty s"
} | {"noughties": 2000, "two thousand s": 2000, "twenty ten s": 2010, "twenty twenty s": 2020}
_NEW_SINCE = 2020  # a film of this year or later may be called new, though it is no remake
_YEARS_OFF = 1  # a film may come out a year later abroad


class Surroundings:
    """Of the last place where `text` has the title, if it has it in just these words."""

    def __init__(self, title: Words, text: str, catalogue: Catalogue) -> None:
        self._title, self._text = title, text
        self._catalogue, self._lex = catalogue, catalogue.lexicon
        words, full = with_pauses(_TITLES_OWN_MARK.sub("", text)), self._lex.in_full
        self.head: Words = ()
        """With a `PAUSE` for each comma or the like, as the tail is."""
        self._tail: Words = ()
        for start, end in spans(words, len(title)):
            if full(without_pauses(words[start:end])) == full(title):
                self.head, self._tail = full(words[:start]), full(words[end:])
                break

    @cached_property
    def _capitalised(self) -> set[str]:
        """The words whose capital neither starts a sentence nor is shouted."""
        typed = (it for it in _MID_SENTENCE.findall(self._text) if it[0].isupper())
        words = {word for it in typed if not it.isupper() for word in words_of(it)}
        return {word for word in words if not word.startswith("i'")}

    @property
    def is_written_as_a_title(self) -> bool:
        """The last word of "it's Her", but not of "that's it"."""
        return self._title[-1] in self._capitalised

    def _run(self, side: Words, *also: str) -> Words:
        """As much of its start as is written like a title."""
        written = {PAUSE, "i", *self._capitalised, *self._lex.uncapitalised, *also}
        return tuple(takewhile(written.__contains__, side))

    @property
    def _written_after(self) -> Words:
        """Nothing, if the capitals are in a description: "the Wild West one"."""
        run = self._run(self._tail)
        return run if self._lex.kinds.isdisjoint(self._tail[len(run) :][:1]) else ()

    @property
    def _written_before(self) -> Words:
        """Nothing, unless it starts the answer: not in "Dad loves it at Easter, Jaws"."""
        run = self._run(self.head[::-1], "with")[::-1]
        rest = self.head[: len(self.head) - len(run)]
        starts = len(rest) < 2 or rest[-1] in self._lex.idle
        return run if starts and self._lex.denials.isdisjoint(rest[-1:]) else ()

    @property
    def _has_a_subtitle(self) -> bool:
        before_colons = (words_of(part)[-1:] for part in self._text.split(":")[:-1])
        return self._title[-1:] in before_colons or self._tail[:2] == ("and", "the")

    def may_be_longer(self, named: Named) -> bool:
        """Whether the words beside it read as more of a title: "Hook, Line and Sinker"."""
        lex, people = self._lex, self._catalogue.people
        own = {*self._title, *words_of(named.name), *words_of(named.saga or "")}
        said = {*self._capitalised, *self._tail} - lex.uncapitalised
        lists = (people.words, people.first_names, lex.makers, lex.relatives, own)
        names = {word for word in said if any(word in each for each in lists)}
        telling = self._capitalised - names
        if self._has_a_subtitle and telling.intersection(self._written_after):
            return True
        # A strange word with a capital is more likely a name, and so is one after a first name.
        for before, word in pairwise((PAUSE, *self._written_before, PAUSE, *self._written_after)):
            surname = before in people.first_names and before not in lex.common
            if word in telling and not surname and self._catalogue.is_ordinary(word):
                return True
        greeted = self.head[-1:] == (PAUSE,) and not lex.greetings.isdisjoint(self.head[-2:])
        return greeted or self._goes_on(names)

    def _goes_on(self, names: Set[str]) -> bool:
        """With no capitals too: "line and sinker" neither talks, describes, nor names anybody."""
        lex = self._lex
        clause = until(self._tail[1:], {PAUSE}) if self._tail[:1] == (PAUSE,) else ()
        if len(clause) < 3 or clause[1] not in ("and", "of") or lex.common.issuperset(clause):
            return False
        words = [word for word in clause if word not in lex.uncapitalised]
        known = lex.idle | lex.before_anything | lex.kinds | names
        return known.isdisjoint(words) and any(self._catalogue.is_ordinary(word) for word in words)

    def _clauses(self, own: Words) -> Iterator[Words]:
        """Those that may be about this film, with `FILM` for its title."""
        title = self._title
        article = title[:1] if title[0] in ARTICLES and title[0] not in own else ()
        kind = title[-1:] if title[-1] in _A_FILM and title[-1] not in own else ()
        # What comes before "is" may be about the question: "the last one is Jaws".
        rest = (*since(self.head, self._lex.turns | COPULAS), *article, FILM, *kind, *self._tail)
        for clause in clauses_of(rest):
            before_plot = until(clause, self._lex.plot)
            yield (FILM,) if FILM in clause[len(before_plot) :] else before_plot

    def _is_plural(self, named: Named) -> bool:
        """Twisters and Predators are sequels, and no slips of the tongue."""
        *first, last = self._title
        singulars = ((*first, last.removesuffix(ending)) for ending in ("s", "es"))
        is_new = "'" not in last and self._catalogue.lookup(self._title) is None
        return is_new and named in map(self._catalogue.lookup, singulars)

    def narrowed(self, named: Named) -> Named:
        """The named films that all the words fit. If none does, it will not do for an expert."""

        def fits(film: Film) -> bool:
            clauses = [it for it in self._clauses(words_of(film.title)) if it != (FILM,)]
            return not clauses or all(map(_Family(film, self._catalogue).fits, clauses))

        plural = self._is_plural(replace(named, sure=True))
        fitting = () if plural else tuple(filter(fits, named.films))
        return replace(named, films=fitting) if fitting else replace(named, partial=True)


def _surnames(film: Film) -> frozenset[str]:
    return frozenset(it for name in (*film.directors, *film.stars) for it in words_of(name)[-1:])


class _Family:
    """A film, and the others that its title might also mean."""

    def __init__(self, film: Film, catalogue: Catalogue) -> None:
        self._lex = catalogue.lexicon
        self._year, key = film.year, loose_key(words_of(film.title))
        saga = [it for it in catalogue.films if film.saga and it.saga == film.saga]
        names_saga = key == loose_key(words_of(film.saga or ""))
        namesakes = [it for it in catalogue.films if it.title == film.title]
        self._kin = [
            it
            for it in (*namesakes, *saga)
            if it.key != film.key and (names_saga or key in loose_key(words_of(it.title)))
        ]
        listed = versions_of(film.title)
        self._marks = {*listed.get(film.year or 0, ())}
        self._marks.update(words_of(" ".join((*film.directors, *film.stars))))
        others = [(it.year, _surnames(it)) for it in self._kin]
        others += [(year, marks) for year, marks in listed.items() if year != film.year]
        self._others_marks = {mark for _, marks in others for mark in marks} - self._marks
        self._years = [year for year, _ in others if year and film.year]
        self._remade = sorted({*listed, *(it.year or 0 for it in namesakes if it.key != film.key)})
        self._follows = any(it.year and film.year and it.year < film.year for it in saga)

    @property
    def _is_earliest(self) -> bool:
        return all(year >= (self._year or 0) for year in self._years)

    @property
    def _is_latest(self) -> bool:
        """An old film with no known remake is not "the new one": the list may lack it."""
        year = self._year or 0
        if self._remade and self._remade[0] < year:  # "the new Dune" is no sequel
            return self._remade[-1] <= year
        is_new = self._follows or year >= _NEW_SINCE
        return is_new and all(other <= year for other in self._years)

    def _has(self, clause: Words, wordings: set[Words]) -> bool:
        """A lone adjective has to be about a film: "the new one", but not "in New York"."""
        lex = self._lex
        for wording in wordings:
            for at in range(len(clause)):
                if clause[at : at + len(wording)] != wording:
                    continue
                noun = next(dropwhile(lex.modifiers.__contains__, clause[at + 1 :]), None)
                unsaid = noun is None and clause[:at][-1:] != ("at",)  # "the newest"; not "at last"
                if wording[1:] or wording[0] in lex.kinds or unsaid or noun in {FILM, *lex.kinds}:
                    return True
        return False

    def _claims(self, clause: Words) -> Iterator[bool]:
        """For each thing that the clause says of the film's kind, whether it is true."""
        lex = self._lex
        if self._has(clause, lex.later_film):
            yield self._is_latest
        if self._has(clause, lex.earlier_film):
            yield self._is_earliest
        if self._has(clause, lex.following_film):
            yield self._follows
        if self._has(clause, lex.other_film):
            yield False
        # "Filmed" is only said of a story that was also drawn.
        for mark in lex.marks.keys() & {"filmed", *self._marks, *self._others_marks}:
            if self._has(clause, lex.marks[mark]):
                yield mark in self._marks

    def _is_of_another_time(self, clause: Words) -> bool:
        if not self._year:
            return False
        if year := year_in(clause):
            off = abs(year - self._year)
            return off > _YEARS_OFF or any(abs(year - other) < off for other in self._years)
        said = f" {' '.join(clause)} "
        decade = next((start for name, start in _DECADES.items() if f" {name} " in said), None)
        if decade is None or decade - _YEARS_OFF - 1 <= self._year <= decade + 10:
            return False
        # An earlier decade may be the one that the film is set in.
        return decade > self._year or any(decade <= other < decade + 10 for other in self._years)

    def fits(self, clause: Words) -> bool:
        said = until(clause, self._lex.denials | {"than", "instead"})
        denied = until(clause[len(said) :], {"but"})
        said += clause[len(said) + len(denied) :]
        numbered = FILM in said and (read_number(telling_words(since(said, {FILM}))) or 0) > 1
        return not (
            not all(self._claims(until(said, {"with"})))
            or any(self._claims(until(denied, {"with"})))
            or (self._kin and self._has(said, self._lex.any_film))
            or (numbered and not year_in(said))
            or self._is_of_another_time(said)
            or any(word.removesuffix("'s") in self._others_marks for word in said)
        )
