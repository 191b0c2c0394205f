"""Finds the title that is meant among other words: "not Jaws, Hitchcock's Psycho, from 1960"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from quizmaster.titles.catalogue import Catalogue, Named
from quizmaster.titles.describing import Asides
from quizmaster.titles.lexicon import (
    COPULAS,
    FILM,
    PAUSE,
    PRONOUNS,
    clauses_of,
    since,
    until,
    with_pauses,
    without_pauses,
    year_in,
)
from quizmaster.titles.words import (
    ARTICLES,
    HOMOPHONES,
    Words,
    is_number_word,
    telling_words,
    words_of,
)

_A_FILM = {"film", "movie"}
_LONGEST_TITLE = 14  # words
_ANY = {"a", "an", "some"}
_SHORT_WORD = 4  # letters


@dataclass(frozen=True)
class _Mention:
    named: Named
    title: Words
    start: int
    end: int
    is_everyday: bool

    @property
    def is_a_small_word(self) -> bool:
        return self.is_everyday and len(self.title) == 1

    @property
    def is_slight(self) -> bool:
        """One word that is not quite the title, or an everyday one: "holiday", "requiem", "big"."""
        title, whole = self.title, words_of(self.named.name)
        inexact = self.named.films and title != whole and (title[0] in ARTICLES or not title[1:])
        return len(telling_words(title)) == 1 and bool(inexact or self.is_everyday)


def _called(title: Words, before: Words, catalogue: Catalogue) -> Named | None:
    endings = ("s", "es") if "of" in before[-2:] else ()  # "one of the Godfathers"
    singulars = ((*title[:-1], title[-1].removesuffix(ending)) for ending in endings)
    ways = (title, catalogue.lexicon.in_full(title), *singulars)
    return next(filter(None, map(catalogue.called, dict.fromkeys(ways))), None)


def _has_a_spare_word(title: Words, named: Named, catalogue: Catalogue) -> bool:
    """The last of "Jaws movie" or "scary movie"; the first of "one, Jaws" or "to Shrek"."""
    if not telling_words(title[-1:]):
        return title != words_of(named.name) or not telling_words(title)[1:]
    rest = catalogue.called(title[1:]) if title[0] in {"one", *HOMOPHONES} and title[1:] else None
    return bool(rest and rest.saga and rest.saga == named.saga)


def _all_mentions(words: Words, catalogue: Catalogue) -> Iterator[_Mention]:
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
            if words[end - 1 : end + 1] in catalogue.people.names:  # "the Robin Williams one"
                continue
            named = _called(title, words[:start], catalogue)
            if named and not _has_a_spare_word(title, named, catalogue):
                taken.append(range(start, end))
                yield _Mention(named, title, start, end, catalogue.lexicon.common.issuperset(title))


def _mentions_in(words: Words, catalogue: Catalogue) -> list[_Mention]:
    """In order. In "Shrek, 2001" there is only one."""
    found = sorted(_all_mentions(words, catalogue), key=lambda each: each.start)

    def dates_another(mention: _Mention) -> bool:
        years = {film.year for each in found if each is not mention for film in each.named.films}
        return year_in(mention.title) in years - {None}

    return [each for each in found if not dates_another(each)]


@dataclass(frozen=True)
class Described:
    named: Named
    """Not `sure` if other words can't be accounted for."""
    title: Words
    plainly: bool
    """All the other words are known to describe. If not, they may deny it or only talk of it."""


def _less_own_pauses(head: Words, title: str, tail: Words) -> tuple[Words, Words]:
    """The "!" of "Oliver! is too old" is no pause, and nor is the "(" of (500) Days of Summer."""
    own = with_pauses(f"before {title} after")
    opens = own[1] == PAUSE and head[-1:] == (PAUSE,)
    runs_on = own[-2] == PAUSE and tail[:1] == (PAUSE,) and not COPULAS.isdisjoint(tail[1:2])
    return head[:-1] if opens else head, tail[1:] if runs_on else tail


class _Setting:
    """What is said before and after a mention."""

    def __init__(self, mention: _Mention, head: Words, tail: Words, catalogue: Catalogue) -> None:
        self.mention, self._first_names = mention, catalogue.people.first_names
        self._everyday = catalogue.language.everyday_words
        self._lex = lex = catalogue.lexicon
        head, tail = _less_own_pauses(head, mention.named.name, tail)
        beside = {*head, *tail}
        self._is_doubted = FILM not in beside and not lex.denials.isdisjoint(beside)
        self._head, self._tail = lex.plainly(head), lex.plainly(tail)
        self._clause = since(self._head, {PAUSE, *lex.turns})
        self._leading = since(self._clause, {"one"})  # "the other one Jaws" is Jaws
        self._following = until(self._tail, {PAUSE, "not"})
        self._asides = Asides(self._clause, mention.named, self._following, catalogue)

    @property
    def _follows_a_denial(self) -> bool:
        clause = self._clause
        again = clause[:2] == ("it's", "not") and clause[-1] == "it's"  # "it's not Antz, it's"
        return not (again or self._lex.outright_denials.isdisjoint(clause))

    @property
    def is_denied(self) -> bool:
        """In "not Hard Eight Casino", it may be some unknown film that is."""
        lex = self._lex
        between = since(self._clause, lex.outright_denials)
        before = self._follows_a_denial and not any(map(self._asides.is_strange, between[-1:]))
        negating = lex.outright_denials | {"if"}
        return before and sum(word in negating for word in self._clause) == 1  # "no way it's not"

    @property
    def _remarks(self) -> Iterator[Words]:
        """The clauses after it, less what only tells of the film: "where they can't stop"."""
        return (until(clause, self._lex.before_anything) for clause in clauses_of(self._tail))

    @property
    def is_one_of_several(self) -> bool:
        return "or" in (*self._head, *self._tail)

    def _is_a_title(self) -> bool:
        """ "It is that one" names no film; "It, with the clown" does."""
        lex = self._lex
        mention, others = self.mention, without_pauses((*self._head, *self._tail))
        idle = mention.is_everyday and lex.idle.issuperset(others)
        if idle or lex.is_mid_sentence(self._clause):
            return False
        if not mention.is_slight or self._asides.make_a_title(others):
            return True
        (word, *more), whole = mention.title, mention.title == words_of(mention.named.name)
        if more or not self.stands_alone:
            return False
        if word not in lex.common:
            return whole or len(word) > _SHORT_WORD
        neighbours = since(self._head[:-1], {PAUSE}), until(self._tail[1:], {PAUSE})
        return whole and any(map(lex.is_description, neighbours))

    @property
    def stands_alone(self) -> bool:
        return self._clause in ((), ("it's",)) and not self._following

    @property
    def may_be_meant(self) -> bool:
        """Talk is full of "it" and "up", but "what is Big" and "Di thinks Up" are worth asking."""
        if self.stands_alone or not self.mention.is_a_small_word:
            return True
        led = self._clause == ("what", "is") or not self._lex.reported.isdisjoint(self._clause[-1:])
        return led and not self._following and self.mention.title not in PRONOUNS

    def _is_any_such_film(self) -> bool:
        """ "A love story" is a kind of film, but "a Bond film" is one of a saga."""
        named, title = self.mention.named, self.mention.title
        own = title[0] in _ANY and (title[0] in words_of(named.name))
        if own or not _ANY.intersection((self._lex.last_of(self._clause), title[0])):
            return False
        return not (named.saga or named.story) or self._asides.credit_a_stranger()

    def meant(self) -> Described | None:
        """None if it may be no title, or part of a longer one, or some other film may be meant."""
        lex = self._lex
        named, title, asides = self.mention.named, self.mention.title, self._asides
        remarked = (word for clause in self._remarks for word in until(clause, {"not"}))
        beside = {*self._leading, *remarked}
        if not (asides.lead_up() and asides.follow_on() and self._is_a_title()):
            return None
        # "The Heat, with Sandra Bullock" is not Heat.
        own_article = any(words_of(film.title)[0] in ARTICLES for film in named.films)
        namesake = title[0] == "the" and not own_article and asides.credit_a_stranger()
        if beside & lex.another_film or namesake or self._is_any_such_film():
            return None
        head, tail = (
            self._head[: len(self._head) - len(self._clause)],
            self._tail[len(self._following) :],
        )
        others = (clause for side in (head, tail) for clause in clauses_of(side))
        all_known = asides.describe() and all(map(asides.only_describes, others))
        all_known &= not self._is_doubted
        is_called = self.stands_alone and not (self._clause or all_known or title[1:])
        said_to = without_pauses((*self._head, *self._tail))
        is_called &= bool(said_to) and self._everyday.issuperset(said_to)
        if is_called and title[0] in self._first_names:  # "Ted, it's your turn"
            return None
        if beside & lex.of_its_saga or asides.number_it():
            return Described(Named((), named.saga), title, all_known) if named.saga else None
        year = year_in(since(self._head, lex.turns)) or year_in(until(self._tail, {"not"}))
        dated = tuple(f for f in named.films if not (year and f.year) or abs(f.year - year) <= 1)
        if named.films and not dated:
            return None
        return Described(replace(named, films=dated), title, all_known)


def _stand_in(other: _Mention, mention: _Mention, catalogue: Catalogue) -> Words:
    """The "mean" of Mean Girls takes nothing back. A number or a name may also be just that."""
    a_name = catalogue.people.words.issuperset(other.title)
    overlaps = other is not mention and other.start < mention.end and mention.start < other.end
    if other.is_everyday or a_name or overlaps or all(map(is_number_word, other.title)):
        return ()
    return ("film",) if other.named.is_kin_to(mention.named) else (FILM,)


def _settings(words: Words, catalogue: Catalogue) -> Iterator[_Setting]:
    mentions = _mentions_in(words, catalogue)
    denied: list[_Mention] = []
    for mention in mentions:
        parts: list[Words] = [(word,) for word in words]
        for other in mentions:
            if stand_in := _stand_in(other, mention, catalogue):
                parts[other.start : other.end] = [stand_in, *[()] * (other.end - other.start - 1)]
        for other in denied:  # "not Jaws Rocky" needs no comma
            parts[other.end - 1] += (PAUSE,)
        head, tail = (sum(side, ()) for side in (parts[: mention.start], parts[mention.end :]))
        setting = _Setting(mention, head, tail, catalogue)
        denied += [mention] * (setting.is_denied and not mention.is_everyday)
        yield setting


def described(words: Words, catalogue: Catalogue) -> list[Described]:
    """The longest title first. `words` may have pauses among them."""
    settings = [s for s in _settings(words, catalogue) if not (s.is_denied or s.is_one_of_several)]
    settings.sort(key=lambda it: (it.mention.is_slight, -len(it.mention.title)))
    found = [
        meant or Described(replace(it.mention.named, sure=False), it.mention.title, plainly=False)
        for it in settings
        if (meant := it.meant()) or it.may_be_meant or not words[2:]
    ]
    found.sort(key=lambda each: not each.named.sure)
    sure = [each for each in found if each.named.sure]
    telling = [each for each in found if each in sure or len(telling_words(each.title)) > 1]
    return telling if sure else found
