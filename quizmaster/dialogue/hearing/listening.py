"""Turns what may be said now into the recogniser's phrasebook."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from quizmaster.dialogue.commands import COMMANDS, CORRECTIONS
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing.table_talk import COMMON, COMMONEST, STOCK_PHRASES
from quizmaster.dialogue.parser import NAME_OPENERS
from quizmaster.dialogue.sentences import (
    command_sentences,
    option_sentences,
    spoken,
    vote_sentences,
)
from quizmaster.hearing_types import Phrasebook, Weighted
from quizmaster.packs.schema import Film
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.forms import Form, Rank
from quizmaster.titles.words import ARTICLES

# How many times each kind of phrase counts, against once for a title that is not in play.
_FILM_IN_PLAY = {Rank.TITLE: 200, Rank.SAGA: 30, Rank.ALIAS: 25, Rank.SHORT: 20, Rank.LONG: 3}
_RESPELT_TITLE = 100
_MAIN_COMMAND, _COMMAND_IN_ROLL_CALL, _OTHER_WORDING = 120, 40, 3
_EXPECTED = 900  # a bare vote, a buzz, "ready", "yes"
_KEY_COMMANDS, _KEY_COMMAND = ("accept", "pass", "repeat"), 250
_FIRST_NAME = 20
_OPENERS = (("final answer", 800), ("the answer is", 60), ("answer", 30), ("final answer is", 20))
_TITLE_LEAD_INS = ("i think", "it's", "is it", "is", "maybe", "not", "or", "how about", "we think")
_LEAD_INS = ("um", "uh", "okay", "oh")
_LEAD_IN, _COMMONEST_WORD, _COMMON_WORD, _STOCK_PHRASE = 10, 12, 2, 8
_BOX_SIZE = 2500  # spoken forms; in a larger catalogue the other weights grow to keep their share


@dataclass(frozen=True)
class _Titles:
    phrases: tuple[str, ...]
    by_film: dict[str, list[Form]]
    by_saga: dict[str, list[Form]]


@lru_cache(maxsize=2)
def _titles(catalogue: Catalogue) -> _Titles:
    by_film: dict[str, list[Form]] = defaultdict(list)
    by_saga: dict[str, list[Form]] = defaultdict(list)
    for form in catalogue.forms:
        (by_film[form.film.key] if form.film else by_saga[form.saga or ""]).append(form)
    phrases = dict.fromkeys(phrase for form in catalogue.forms for phrase in _wordings(form))
    return _Titles(tuple(phrases), dict(by_film), dict(by_saga))


def _wordings(form: Form) -> Iterator[str]:
    yield " ".join(form.words)
    if form.rank <= Rank.SAGA and form.words[0] in ARTICLES and len(form.words) > 1:
        yield " ".join(form.words[1:])


def _films_in_play(films: Iterable[Film], titles: _Titles) -> Iterator[tuple[str, int]]:
    for film in films:
        for form in (*titles.by_film.get(film.key, ()), *titles.by_saga.get(film.saga or "", ())):
            for place, phrase in enumerate(_wordings(form)):
                yield phrase, _FILM_IN_PLAY[form.rank] // (1 + 3 * place)
        if film.say:
            yield spoken(film.say), _RESPELT_TITLE


def _commands(expectation: Expectation) -> Iterator[tuple[str, int]]:
    main = {COMMANDS[name].phrases[0] for name in expectation.commands}
    awaited = ("yes", "no") if expectation.confirming else (expectation.kind,)
    # "Time" is all too like "nine", and far less often said in a roll call.
    usual = _COMMAND_IN_ROLL_CALL if expectation.kind == "vote" else _MAIN_COMMAND
    host = f"{spoken(expectation.host_word or '')} "
    for sentence in command_sentences(expectation):
        if sentence in awaited:
            yield sentence, _EXPECTED
        elif sentence.removeprefix(host) in _KEY_COMMANDS:
            yield sentence, _KEY_COMMAND
        else:
            yield sentence, usual if sentence.removeprefix(host) in main else _OTHER_WORDING


def _picks(expectation: Expectation) -> Iterator[tuple[str, int]]:
    for sentence in vote_sentences(expectation):
        bare = " " not in sentence
        usual = sentence.startswith(("number ", f"{CORRECTIONS[0]} ")) and sentence.count(" ") == 1
        yield sentence, _EXPECTED if bare else _MAIN_COMMAND if usual else 1
    names = set(map(spoken, expectation.names))
    for sentence in option_sentences(expectation):
        yield sentence, _FIRST_NAME if sentence in names else _EXPECTED // 2


def _pointed_titles(expectation: Expectation) -> Iterator[tuple[str, int]]:
    """A title and a clue in one breath. Every pairing, or the right ones would be given away."""
    for film in expectation.films if expectation.kind == "answer" else ():
        for clue in expectation.clues:
            yield spoken(f"{spoken(film.title)} the {clue.phrases[0]}"), _OTHER_WORDING


def _lead_ins(expectation: Expectation, *, takes_titles: bool) -> tuple[str, ...]:
    if expectation.kind == "name":
        return tuple(opener.strip() for opener in NAME_OPENERS)
    buzzes = option_sentences(expectation) if expectation.kind == "buzz" else ()
    return (*_LEAD_INS, *(_TITLE_LEAD_INS if takes_titles else ()), *buzzes)


def _weighted(phrases: Iterable[tuple[str, int]], scale: int) -> Weighted:
    weights: Counter[str] = Counter()
    for phrase, weight in phrases:
        weights[phrase] = max(weights[phrase], weight * scale)
    return tuple((phrase, weight) for phrase, weight in weights.items() if phrase and weight)


def phrasebook(expectation: Expectation, catalogue: Catalogue) -> Phrasebook:
    """The same object for as long as the same things may be said."""
    return _phrasebook(replace(expectation, who=None, question=None), catalogue)


@lru_cache(maxsize=16)
def _phrasebook(expectation: Expectation, catalogue: Catalogue) -> Phrasebook:
    answering = expectation.kind in ("answer", "buzz")
    takes_titles = answering or expectation.kind == "vote" or expectation.correctable
    titles = _titles(catalogue) if takes_titles else _Titles((), {}, {})
    scale = max(1, round(len(titles.phrases) / _BOX_SIZE))
    orders = [*_commands(expectation), *_picks(expectation)]
    in_play = _films_in_play(expectation.films if takes_titles else (), titles)
    lead_ins = _lead_ins(expectation, takes_titles=takes_titles)
    vocabulary = [(word, _COMMONEST_WORD) for word in COMMONEST]
    vocabulary += [(word, _COMMON_WORD) for word in COMMON]
    return Phrasebook(
        phrases=titles.phrases,
        favoured=_weighted([*orders, *in_play, *_pointed_titles(expectation)], scale),
        openers=_weighted(_OPENERS if answering else (), scale),
        closers=(_OPENERS[0][0],) if answering else (),
        lead_ins=_weighted(((lead_in, _LEAD_IN) for lead_in in lead_ins), scale),
        fillers=_weighted(((phrase, _STOCK_PHRASE) for phrase in STOCK_PHRASES), scale),
        vocabulary=_weighted(vocabulary, scale),
        conferring=expectation.kind == "answer" and not expectation.solo,
        urgent=tuple(sentence for sentence, _ in orders),
    )
