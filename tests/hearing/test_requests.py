"""Requests with slots, by synthetic voice, in the waits of real games."""

import pytest

from quizmaster.understanding.meaning import Award, Choice, Request
from tests.support.hearing import SOLO, meanings, spaced
from tests.support.party import consensus, movie_mind, set_up


def in_a_set():
    party = movie_mind()
    party.type("ready")
    return party


def choosing_rules():
    party = set_up()
    party.type("Ana and Ben against Cy and Di")
    return party


@pytest.mark.parametrize(
    ("begin", "words", "meant"),
    [
        (in_a_set, "give us a hint", Request("hint")),
        (in_a_set, "the one about the pizza", Request("clue", 2)),
        (in_a_set, "take a star from blue", Award("take", changes=(("blue", -1),))),
        (in_a_set, "Priya joins the blue team", Request("join", colour="blue")),
        (consensus, "we haven't seen Barbie", Request("new-film", 1)),
        (choosing_rules, "kids level for red", Choice("kids level", "red")),
    ],
)
def test_it_is_heard(listener, say, begin, words, meant):
    wait = begin().host.session.expectation()
    (heard,) = meanings(listener, spaced(0.5, say(words), 1.2), wait)
    assert heard.gist == meant.gist


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("final answer, Spielberg's Jaws", "Jaws"),
        ("Gladiator with Russell Crowe", "Gladiator"),
        ("not Jumanji but Casablanca", "Casablanca"),
    ],
)
def test_a_title_is_heard_with_its_description(listener, say, words, title):
    assert [it.value for it in meanings(listener, spaced(0.5, say(words), 1.5), SOLO)] == [title]
