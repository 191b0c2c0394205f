"""What to listen for where no list of phrases could be whole: names, and everyday wordings."""

from collections.abc import Iterator
from itertools import count

from quizmaster._first_names import commonest
from quizmaster._language import TALK, language
from quizmaster._tuning import Everyday, Weights
from quizmaster.dialogue._reading.mentions import sayings
from quizmaster.dialogue._reading.requests import SLOT, stands_for
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.sentences import _fillers, command_sentences, spoken, vote_sentences

Pair = tuple[str, int]
"""A phrase, and how many times it counts."""

_SLOTS = ("{number}", "{ordinal}", "{player}", "{film}")
_VOTES = {"vote", "revote", "proxy"}


def names_to_hear(expectation: Expectation, weights: Weights) -> Iterator[Pair]:
    if expectation.spelling:
        for letter, ways in language().lists("names", "letters").items():
            yield from ((way, weights.letter) for way in ways)
            yield f"double {letter}", weights.first_name
        yield from ((spoken(f"{name[0]} for {name}"), 1) for name in commonest())
        return
    usual = {*expectation.names[:1], *commonest()}
    for name in expectation.names:
        weight = weights.first_name if name in usual else weights.rarer_name
        yield from ((saying, weight) for saying in sayings(name))


def links_to_hear(expectation: Expectation, weights: Weights) -> Iterator[Pair]:
    """The words around and between names."""
    if expectation.names and not expectation.spelling:
        yield language().phrases("names", "joiners")[0], weights.between_names
        for phrase in (
            *language().phrases("names", "openers"),
            language().phrases("names", "closers")[0],
        ):
            yield phrase, weights.letter if " " in phrase else weights.first_name


def _filled(name: str, expectation: Expectation) -> Iterator[str]:
    """A request's examples, with the slots taking each of their values in turn."""
    turns = count()
    fillers = {slot: _fillers(slot, name, expectation) for slot in _SLOTS}
    for example in language().examples[name]:
        for slot in SLOT.findall(example):
            values = fillers.get(slot) or [""]
            example = example.replace(slot, spoken(values[next(turns) % len(values)]), 1)
        yield " ".join(example.replace(",", "").split())


def examples_to_hear(expectation: Expectation, tuning: Everyday) -> Iterator[Pair]:
    voting = _VOTES if expectation.kind == "vote" or expectation.correctable else set()
    for name in language().requests:
        if name in voting or stands_for(name, expectation):
            yield from ((example, tuning.request_weight) for example in _filled(name, expectation))
    yield from ((example, 1) for example in _filled(TALK, expectation))
    for sentence in (*command_sentences(expectation), *vote_sentences(expectation)):
        yield sentence, 1
    yield from ((spoken(phrase), tuning.request_weight) for phrase in _choices(expectation))


def _choices(expectation: Expectation) -> Iterator[str]:
    for option in (*expectation.options, *expectation.clues):
        yield from option.phrases
    if expectation.host_word:
        yield expectation.host_word
