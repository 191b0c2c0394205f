"""Consensus: votes as people cast them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizmaster.host.inputs import Typed
from quizmaster.titles.words import spell
from quizmaster.understanding.parser import parse
from tests.support.hearing import VOTE
from tests.support.party import catalogue, classifier, consensus, resumed

NUMBERS = st.integers(1, 10)


@pytest.fixture
def party():
    """Ana has voted for four, and Ben is called."""
    party = consensus(("Ana", "Ben", "Cy", "Di"), everyday=True)
    party.type("ready", "4")
    return party


def votes(party):
    return {vote.player: vote.number for vote in party.state.votes}


@given(NUMBERS, NUMBERS, st.sampled_from(["no", "no wait", "sorry", "I mean", "actually"]))
def test_the_last_number_of_a_correction_counts(first, second, word):
    vote = parse(f"{spell(first)}, {word}, {second}", VOTE, catalogue(), classify=classifier())
    assert vote.number == second and vote.sure
    assert parse(f"the {spell(first, 'ordinal')} one", VOTE, catalogue()).number == first


@pytest.mark.parametrize(
    ("said", "number"),
    [
        ("the last one", 10),
        ("same as Ana", 4),
        ("me too", 4),
        ("put me down for number seven, love", 7),
    ],
)
def test_ways_to_vote(party, said, number):
    party.type(said)
    if party.listening["expect"] == "confirm":
        party.type("yes")
    assert votes(party) == {"Ana": 4, "Ben": number}


@pytest.mark.parametrize("said", ["four or five", "same as Di", "wait a second", "next question"])
def test_these_cast_no_vote(party, said):
    party.type(said)
    assert votes(party) == {"Ana": 4}


def test_a_number_that_is_denied_does_not_count():
    party = consensus(everyday=True)
    party.type("ready", "I'll take six, not five", "yes")
    assert votes(party) == {"Ana": 6}


def test_what_may_be_a_correction_names_whose_vote_would_change(party):
    assert party.type("sorry, can I change mine to six") == "Change Ana's vote to 6?"
    assert votes(party) == {"Ana": 4}


def test_a_secret_vote_cannot_be_copied():
    party = consensus()
    party.type("ready")
    party.post(Typed("7", secret=True))
    assert "7" not in party.type("same as Ana", "same", "who voted for what", "what did you hear")
    assert party.listening["who"] == "Ben"


def test_come_back_to_me_outlasts_a_resume_but_not_the_round(party):
    party.type("come back to me", "5")
    party.keeper.close()
    party = resumed()
    party.type("ready", "6")
    assert party.listening["who"] == "Ben" and "the last" in party.type("come back to me")
    party.type("4")
    assert party.scores == {"Ana": 1, "Ben": 1, "Cy": 0, "Di": 0}
    assert party.state.roll == ("Ben", "Cy", "Di", "Ana")


def test_skipping_never_wipes_a_vote(party):
    party.type("skip Ana", "skip Di", "skip Ben")
    assert votes(party) == {"Ana": 4, "Ben": None, "Di": None}


def test_a_vote_out_of_turn_is_asked_about(party):
    assert party.type("Cy votes for three") == "Put Cy down for 3?"
    party.type("yes")
    assert votes(party) == {"Ana": 4, "Cy": 3} and party.listening["who"] == "Ben"


def test_the_last_voter_leaving_closes_the_round(party):
    party.type("4", "5", "Di has gone home")
    assert party.scores == {"Ana": 1, "Ben": 1, "Cy": 0}


def test_next_question_swaps_it_after_a_yes_and_can_be_undone(party):
    question = party.state.question
    party.type("next question", "yes")
    assert party.listening["question"] != question and party.state.stage == "think"
    party.type("undo")
    assert party.state.question == question and votes(party) == {"Ana": 4}


@pytest.mark.parametrize("line", ["4", "number four", "I pick seven", "the third one"])
def test_a_number_before_the_roll_call_is_told_to_wait_for_ready(line):
    party = consensus(everyday=True)
    for _ in range(2):
        assert "Voting starts when someone says ready" in party.type(line)
        assert party.listening["expect"] == "ready" and not party.state.votes
        party.vote(Ana=1, Ben=1, Cy=2)


def test_a_number_in_the_talk_before_the_roll_call_is_let_pass():
    party = consensus(microphone=True, aloud=True)
    party.hear_out()
    assert "Voting starts" in party.speak("four")
    party.hear_out()
    party.wait(20)
    assert party.speak("four") == ""


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("second from last", "Ben says 9"),
        ("the next to last one", "Ben says 9"),
        ("four, actually make it six", "Ben says 6"),
        ("leave Ben out", "Ben passes"),
        ("who's winning", "The finish is at 10."),
    ],
)
def test_more_of_a_roll_calls_talk_needs_no_question_back(party, line, reply):
    assert reply in party.type(line)
