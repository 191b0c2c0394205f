"""A quick, repeatable part of each of the benchmark's rows, in held-out synthetic voices."""

from dataclasses import replace

import pytest

from quizmaster.cli.pipeline import Pipeline
from quizmaster.hearing.sources import timed
from quizmaster.tuning import USUAL
from scripts.bench.rigs import accuracy
from scripts.bench.rigs.corpus import Corpus, Trial
from scripts.bench.rigs.hearers import Decision
from scripts.bench.rigs.rooms import Other, quiet_room, simulated_room
from scripts.bench.rigs.wordings import Wordings
from tests.support.hearing import VOTE, spaced
from tests.support.party import box, catalogue, classifier

DIGITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
CHAT = (
    "My cousin has moved to a village where the bus comes twice a week",
    "They never did find out who left the tap running",
)


class Hearer:
    def __init__(self, listener):
        self._pipeline = Pipeline(listener, catalogue(), classifier(), USUAL)

    def hear(self, sound, wait):
        heard = self._pipeline.utterances(timed([sound]), wait)
        return [Decision(meaning, 0) for meaning in self._pipeline.meanings(heard, wait)]


@pytest.fixture(scope="module")
def corpus(voices):
    return Corpus(box(), voices, None, tuning=False, card_count=1, most_clips=16)


@pytest.fixture(scope="module")
def rooms(voices, say):
    room = simulated_room(voices)
    talker = Other(spaced(*(say(line, "flite:kal16") for line in CHAT)))
    return {"quiet": quiet_room(), "room": room, "talker": room.with_only([talker])}


@pytest.fixture(scope="module")
def outcomes(listener, rooms):
    hearers = {"": Hearer(listener)}
    return lambda trials, room: accuracy.outcomes(hearers, trials, rooms[room])[""]


def at_once(found):
    return sum(outcome.right and not outcome.asked_again for outcome in found)


@pytest.mark.parametrize(("room", "least"), [("room", 17), ("talker", 11)])
def test_bare_votes_are_taken_at_once(outcomes, say, room, least):
    votes = [
        Trial(say(digit, voice), VOTE, str(number), voice)
        for number, digit in enumerate(DIGITS, start=1)
        for voice in ("flite:awb", "flite:rms")
    ]
    found = outcomes(votes, room)
    assert at_once(found) >= least
    assert not [outcome for outcome in found if outcome.taken_wrongly]


def test_commands_are_taken_at_once_in_a_noisy_room(outcomes, corpus):
    found = outcomes(corpus.some(corpus.commands()), "room")
    assert at_once(found) >= 12
    assert sum(bool(outcome.taken_wrongly) for outcome in found) <= 1


@pytest.mark.parametrize(("room", "least"), [("quiet", 11), ("room", 5)])
def test_everyday_wordings_are_done_at_once(listener, corpus, rooms, room, least):
    found = Wordings(corpus, catalogue()).spoken({"": Hearer(listener)}, rooms[room])[""]
    assert sum(outcome.at_once for outcome in found) >= least
    assert not [outcome for outcome in found if outcome.did_something_else]


@pytest.mark.parametrize(("room", "least"), [("quiet", 13), ("room", 12)])
def test_fair_answers_earn_their_star_at_once(outcomes, corpus, room, least):
    found = outcomes(accuracy.trials(corpus, "star"), room)
    assert sum(map(accuracy.at_once, found)) >= least


def test_wrong_answers_earn_no_star(outcomes, corpus):
    found = outcomes(accuracy.trials(corpus, "no-star"), "quiet")
    assert not [outcome.trial.words for outcome in found if accuracy.keeps_a_star(outcome)]


def test_a_title_is_taken_and_words_that_are_nearly_it_are_not(outcomes, corpus):
    some = replace(corpus, most_clips=24).some
    assert at_once(outcomes(some(corpus.near_misses("title")), "quiet")) >= 22
    nearly = outcomes(some(corpus.near_misses("said")), "quiet")
    assert sum(outcome.taken_for_card_film for outcome in nearly) <= 4
