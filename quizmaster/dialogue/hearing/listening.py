"""Turns what may be said now into the recogniser's phrasebook."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from quizmaster._language import language
from quizmaster._tuning import USUAL, Tuning, Weights
from quizmaster.dialogue.commands import COMMANDS
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing._fair_ways import FRAMES, asides, common_names, descriptions
from quizmaster.dialogue.hearing._open_speech import (
    Pair,
    examples_to_hear,
    links_to_hear,
    names_to_hear,
)
from quizmaster.dialogue.hearing.table_talk import COMMON, COMMONEST, STOCK_PHRASES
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

_KEY_REQUESTS = ("accept", "pass", "repeat")
_OPENERS = language().phrases("answers", "listened_openers")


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


def _films_in_play(films: Iterable[Film], titles: _Titles, weights: Weights) -> Iterator[Pair]:
    by_rank = {
        Rank.TITLE: weights.title,
        Rank.SAGA: weights.saga,
        Rank.ALIAS: weights.alias,
        Rank.SHORT: weights.short_title,
        Rank.LONG: weights.long_title,
    }
    for film in films:
        for form in (*titles.by_film.get(film.key, ()), *titles.by_saga.get(film.saga or "", ())):
            for place, phrase in enumerate(_wordings(form)):
                yield phrase, by_rank[form.rank] // (1 + 3 * place)
        if film.say:
            yield spoken(film.say), weights.respelt_title


def _commands(expectation: Expectation, weights: Weights) -> Iterator[Pair]:
    main = {COMMANDS[name].phrases[0] for name in expectation.commands if COMMANDS[name].hint}
    key = {COMMANDS[name].phrases[0] for name in _KEY_REQUESTS}
    awaited = ("yes", "no") if expectation.confirming else (expectation.kind,)
    voting = expectation.kind == "vote"
    usual = weights.main_wording_in_roll_call if voting else weights.main_wording
    host = f"{spoken(expectation.host_word or '')} "
    for sentence in command_sentences(expectation):
        bare = sentence.removeprefix(host)
        if sentence in awaited:
            yield sentence, weights.expected
        elif bare in key:
            yield sentence, weights.key_request
        else:
            yield sentence, usual if bare in main else weights.other_wording


def _picks(expectation: Expectation, weights: Weights) -> Iterator[Pair]:
    usual = [language().phrases("votes", each)[0] for each in ("openers", "corrections")]
    for sentence in vote_sentences(expectation):
        *opener, _ = sentence.split()
        common = weights.main_wording if " ".join(opener) in usual else 1
        yield sentence, common if opener else weights.expected
    for sentence in option_sentences(replace(expectation, names=())):
        yield sentence, weights.expected // 2


def _pointed_titles(expectation: Expectation, weights: Weights) -> Iterator[Pair]:
    """A title and a clue in one breath. Every pairing, or the right ones would be given away."""
    for film in expectation.films if expectation.kind == "answer" else ():
        for clue in expectation.clues:
            yield spoken(f"{spoken(film.title)} the {clue.phrases[0]}"), weights.other_wording


def _lead_ins(expectation: Expectation, *, takes_titles: bool) -> tuple[str, ...]:
    buzzes = option_sentences(expectation) if expectation.kind == "buzz" else ()
    of_titles = language().phrases("answers", "listened_lead_ins") if takes_titles else ()
    return (*language().phrases("answers", "hums"), *of_titles, *buzzes)


def _weighted(phrases: Iterable[Pair], scale: int) -> Weighted:
    weights: Counter[str] = Counter()
    for phrase, weight in phrases:
        weights[phrase] = max(weights[phrase], weight * scale)
    return tuple((phrase, weight) for phrase, weight in weights.items() if phrase and weight)


def phrasebook(
    expectation: Expectation, catalogue: Catalogue, tuning: Tuning = USUAL
) -> Phrasebook:
    """The same object for as long as the same things may be said."""
    return _phrasebook(replace(expectation, who=None, question=None, likely=()), catalogue, tuning)


@lru_cache(maxsize=16)
def _phrasebook(expectation: Expectation, catalogue: Catalogue, tuning: Tuning) -> Phrasebook:
    weights, answering = tuning.weights, expectation.kind in ("answer", "buzz")
    takes_titles = answering or expectation.kind == "vote" or expectation.correctable
    titles = _titles(catalogue) if takes_titles else _Titles((), {}, {})
    scale = max(1, round(len(titles.phrases) / weights.box_forms))
    orders = [*_commands(expectation, weights), *_picks(expectation, weights)]
    films = expectation._last_board or expectation.films
    in_play = _films_in_play(films if takes_titles else (), titles, weights)
    described = tuple(descriptions(films if answering else ()))
    likely = (
        *in_play,
        *((name, weights.alias) for film in films if answering for name in common_names(film)),
        *((way, weights.other_wording) for way in described),
        *_pointed_titles(expectation, weights),
        *names_to_hear(expectation, weights),
    )
    lead_ins = _lead_ins(expectation, takes_titles=takes_titles)
    links = [*links_to_hear(expectation, weights)]
    fillers = [(phrase, weights.stock_phrase) for phrase in STOCK_PHRASES]
    if expectation.kind == "answer":
        links += [(frame, weights.frame) for frame in FRAMES]
        fillers += [(aside, weights.frame) for aside in asides(films)]
    vocabulary = [(word, weights.commonest_word) for word in COMMONEST]
    vocabulary += [(word, weights.common_word) for word in COMMON]
    return Phrasebook(
        phrases=titles.phrases,
        favoured=_weighted([*orders, *likely], scale),
        openers=_weighted(zip(_OPENERS, weights.openers, strict=False) if answering else (), scale),
        closers=_OPENERS[:1] if answering else (),
        lead_ins=_weighted([*((each, weights.lead_in) for each in lead_ins), *links], scale),
        fillers=_weighted(fillers, scale),
        vocabulary=_weighted(vocabulary, scale),
        conferring=expectation.kind == "name"
        or (expectation.kind == "answer" and not expectation.solo),
        urgent=tuple(sentence for sentence, _ in orders),
        _unawaited=frozenset(described),
        everyday=_weighted(examples_to_hear(expectation, tuning.everyday), 1),
    )
