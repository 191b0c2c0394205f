"""Tells words that only describe a film from those that may be part of some other title."""

from quizmaster.titles.catalogue import Catalogue, Named
from quizmaster.titles.lexicon import COPULAS, FILM, YEAR, since, until, without_year
from quizmaster.titles.words import (
    ARTICLES,
    Words,
    is_number_word,
    read_number,
    telling_words,
    words_of,
)

_OPENING = ARTICLES | {"from", "by", "you", "yeah"}
_LONGEST_ASIDE = 7  # words


def _words_in(names: set[str]) -> set[str]:
    return {word for name in names for word in words_of(name)}


def _stems(word: str) -> set[str]:
    return {word, word.removesuffix("s").removesuffix("'")}


class Asides:
    """The words that touch a title, on either side, with no pause between."""

    def __init__(self, head: Words, named: Named, tail: Words, catalogue: Catalogue) -> None:
        self._head, self._tail = without_year(head)[0], without_year(tail)[0]
        self._words = {stem for word in (*self._head, *self._tail) for stem in _stems(word)}
        self._people, self._lex = catalogue.people, catalogue.lexicon
        self._is_long = len(telling_words(words_of(named.name))) > 1
        saga = [film for film in catalogue.films if named.saga and film.saga == named.saga]
        self._own = _words_in({n for f in named.films or saga for n in (*f.directors, *f.stars)})
        self._of_saga = _words_in({film.title for film in saga}) - self._lex.common

    def _is_anchor(self, side: Words, at: int) -> bool:
        """Whether the word shows that a film is being described, and not another title said."""
        lex, word, before = self._lex, side[at], side[:at]
        if _stems(word) & (lex.kinds | lex.makers | lex.eras | self._own | {YEAR}):
            return True
        credited = not lex.crediting.isdisjoint(before)
        if is_number_word(word):
            return "s" in side or credited  # "the 80s"
        if (*before[-1:], word) in self._people.names:
            return True
        credited = credited or word.endswith("'s") or not lex.kinds.isdisjoint(side)
        return credited and not self._people.words.isdisjoint(_stems(word))

    def _is_known(self, side: Words) -> bool:
        """Every word is idle or describes. "American" only does so beside "film" or the like."""
        lex, anchors = self._lex, [self._is_anchor(side, at) for at in range(len(side))]
        allowed = lex.idle | (self._people.words if any(anchors) else set())
        allowed |= lex.qualities if any(anchors) or not lex.kinds.isdisjoint(self._words) else set()
        return all(is_it or word in allowed for word, is_it in zip(side, anchors, strict=True))

    def _names_its_own(self, side: Words) -> bool:
        return any(_stems(word) & (self._own - self._lex.common) for word in side)

    def _casts(self) -> bool:
        """ "Judy Garland in", but not "A Night in"."""
        *name, link = self._head
        if link in ("in", "as") and self._names_its_own(self._head[-2:-1]):
            return True
        if link != "in" or not name or name[-1] in self._lex.common:
            return False
        if name[-1] in self._people.first_names:
            return len(name) < 2 or name[-2] not in ARTICLES
        return len(name) > 1 and bool(({name[-2]} - self._lex.common) & self._people.first_names)

    def lead_up(self) -> bool:
        """ "It's", "Hitchcock's", "that film about the shark called"."""
        lex, head = self._lex, self._head
        if not head or head[-1] in lex.kinds or self._casts():
            return True
        if head[-1] in lex.before_a_title:
            return True
        if head[-1].endswith("'s") and self._is_long and not ARTICLES.intersection(head[-2:]):
            return head[-1] not in lex.common  # "Orwell's", but not "Pan's Labyrinth"
        if head[-1].endswith("s") and self._is_anchor(head, len(head) - 1):
            return True
        if head[-1] in lex.versions and "the" in head[-3:]:  # "the new"
            return True
        if head[-1] == "is" and not lex.kinds.isdisjoint(head):  # "the film you want is"
            return True
        if head[-1] not in lex.links:
            return any(map(self._is_known, (head, since(head, lex.before_a_title | lex.kinds))))
        if lex.idle.issuperset(head):  # "that's from" and "one of", but not "the one with"
            return head[-1] == "of" or (head[-1] == "from" and "one" not in head)
        own_version = YEAR in head or self._names_its_own(head)
        return head[-2:] == ("version", "of") and own_version and self._is_known(head)

    def follow_on(self) -> bool:
        """ "With the bus", "the DiCaprio one", "I'd say"."""
        lex, tail = self._lex, self._tail
        if not tail or tail[0] in lex.after_a_title or self._names_its_own(tail[:2]):
            return True
        opening = until(tail, lex.before_anything)
        if (lex.kinds | ARTICLES).issuperset(until(tail, COPULAS)) and not COPULAS.isdisjoint(tail):
            return True
        if self._changes_it():
            return False
        if tail[0] in lex.before_small_talk and (lex.common | lex.idle).issuperset(tail[1:]):
            return True
        if self._of_saga.intersection(tail) and (lex.idle | self._of_saga).issuperset(tail):
            return True
        short = len(tail) <= _LONGEST_ASIDE
        if short and tail[0] in _OPENING | lex.kinds and not lex.kinds.isdisjoint(tail):
            return True
        return self._is_known(opening) and tail[-1] not in lex.links

    def _changes_it(self) -> bool:
        """ "Point Break with cars" is some other film; "Point Break with the surfers" is not."""
        link, *rest = self._tail
        plural = link == "with" and rest and (rest[-1] == FILM or rest[-1].endswith("s"))
        bare = self._lex.idle.isdisjoint(rest) and self._people.first_names.isdisjoint(rest)
        return bool(plural) and bare and self.is_strange(rest[-1])

    def is_strange(self, word: str) -> bool:
        lists = (self._lex.familiar, self._people.words)
        return not (is_number_word(word) or any(_stems(word) & each for each in lists))

    def describe(self) -> bool:
        """As against talk that merely sets the title off."""
        tail = until(self._tail, self._lex.before_anything)
        states = "was" in self._head or not COPULAS.isdisjoint(tail)
        return not states and self._is_known(self._head) and self._is_known(tail)

    def only_describes(self, clause: Words) -> bool:
        """Of a clause of its own: "the boxing one", "from 1976", "not Jaws"."""
        lex = self._lex
        if FILM in clause:
            return clause[-2:] == ("not", FILM) and lex.chat.issuperset(clause[:-2])
        if not (lex.denials | lex.turns | COPULAS).isdisjoint(until(clause, lex.plot)):
            return clause == ("but",)
        return lex.is_description(clause) or self._is_known(without_year(clause)[0])

    def make_a_title(self, others: Words) -> bool:
        """Whether they show that a mere word, such as "big", is meant as one."""
        lex = self._lex
        stems = {stem for word in without_year(others)[0] for stem in _stems(word)}
        called = self._head[-1:] == ("called",) or self._words & {"film", "movie", "sequel"}
        the_one = "one" in self._tail and lex.qualities.isdisjoint(self._head)
        the_one = the_one or self._head[-2:] == ("one", "of")
        opens = self._tail[:2] == ("with", "the") or self._tail[:1] == ("where",)
        opens = opens and not lex.common.issuperset(self._tail)
        credited = stems & (lex.makers | {YEAR}) or self._names_its_own(others)
        return bool(called or the_one or opens or credited)

    def credit_a_stranger(self) -> bool:
        return not self._lex.crediting.isdisjoint(self._tail) and self._own.isdisjoint(self._tail)

    def number_it(self) -> bool:
        return (read_number(telling_words(self._tail)) or 0) > 1
