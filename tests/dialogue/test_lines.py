"""Titles inside the quizmaster's sentences."""

import re
from types import SimpleNamespace

import pytest

from quizmaster.dialogue import lines as common
from quizmaster.games.consensus import lines as consensus
from quizmaster.games.movie_mind import lines as movie_mind
from quizmaster.language import language
from quizmaster.titles.pronounce import Pronouncer
from quizmaster.understanding.meaning import Vote
from tests.support.party import box, catalogue


def sentences_around(title):
    film = next(film for film in box().films if film.title == title)
    tally = SimpleNamespace(movers=("Ana", "Ben"), number=1, reason="majority")
    named = catalogue().lookup(tuple(re.findall(r"\w+", title.lower())))
    return [
        consensus.result(SimpleNamespace(tally=tally, board=[film], votes=()), 1).removesuffix(
            " Ana and Ben move one space."
        ),
        consensus.described(1, film.model_copy(update={"stars": ()})),
        common.is_it_final(title),
        consensus.ask_to_swap(film),
        common.did_you_say_words(title),
        common.did_you_say(Vote(1, named=named), language()),
        movie_mind.ask_if_buzzed("red", title),
        movie_mind.ask_if_buzzed("", title),
        movie_mind.wrong_clue(title, "a windmill"),
    ]


@pytest.mark.parametrize(
    "title", ["Moulin Rouge!", "O Brother, Where Art Thou?", "When Harry Met Sally..."]
)
def test_a_titles_own_ending_does_not_end_the_sentence(title):
    for line in sentences_around(title):
        assert title.rstrip("!?.") in line and not re.search("[!?.]", line[:-1])


def test_an_abbreviation_keeps_its_stop():
    assert all("Monsters, Inc." in line for line in sentences_around("Monsters, Inc."))


def test_a_title_is_respelt_without_its_ending_too():
    pronounce = Pronouncer(box().films)
    assert all("Moo-lahn Rouge" in pronounce(line) for line in sentences_around("Moulin Rouge!"))
