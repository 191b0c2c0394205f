"""Words that commit to nothing make no move, through the real wording model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizmaster.understanding.meaning import Vote
from quizmaster.understanding.parser import parse
from scripts.bench.rigs.corpus import Corpus
from scripts.bench.rigs.rooms import Voices
from scripts.bench.rigs.wordings import Wordings
from tests.support.hearing import VOTE
from tests.support.party import box, catalogue, classifier, movie_mind


def lines_of(kind):
    return Wordings(Corpus(box(), Voices(), None, True, 1), catalogue(), kind)


@pytest.fixture(scope="module")
def roll_call():
    return lines_of("votes").waits["vote"]


@pytest.mark.parametrize("everyday", [True, False], ids=["with the model", "without"])
@pytest.mark.parametrize(
    ("size", "before", "said"),
    [
        (2, ["final answer Zardoz"], "fair enough, we accept that"),
        (2, ["final answer Zardoz"], "ok I accept that"),
        (2, [], "I think the answer is Scream but I'm not sure"),
        (2, [], "shall we say final answer Scream?"),
        (2, ["is it Scream?"], "yeah right, as if"),
        (2, [], "no idea, Ben?"),
        (1, [], "which one was Speed"),
    ],
)
def test_a_remark_makes_no_move(everyday, size, before, said):
    party = movie_mind(size, size, everyday=everyday)
    party.type("ready", *before)
    state = party.state
    party.type(said)
    assert party.state == state


def test_a_doubted_answer_is_asked_about_and_a_locked_one_is_ruled():
    party = movie_mind(everyday=True)
    party.type("ready")
    assert party.type("I think the answer is Scream but I'm not sure") == "Scream, final?"
    party.type("no", "Doctor Zhivago, lock it in")
    assert [ruling.said for ruling in party.state.rulings] == ["Doctor Zhivago"]


@pytest.mark.parametrize("word", ["red", "ready", "redo"])
def test_no_film_is_offered_for_a_colour_or_a_command(word):
    party = movie_mind(everyday=True)
    party.type("ready")
    assert "?" not in party.type(word) and party.listening["expect"] == "answer"


@pytest.mark.parametrize(
    ("said", "number", "sure"),
    [
        ("Ferris", 1, True),
        ("I'm going with the panda", 2, True),
        ("Bourne for me too", 8, True),
        ("Big, because it's short", 9, True),
        ("Twister, no wait, Bambi", 7, True),
        ("the Leo one", 3, False),
        ("the one after Twister", 5, False),
        ("The Bourne Legacy", 8, False),
    ],
)
def test_a_vote_in_conversation(roll_call, said, number, sure):
    vote = parse(said, roll_call, catalogue(), classify=classifier())
    assert (vote.number, vote.sure) == (number, sure)
    assert vote.named.films == roll_call.in_play.films[number - 1 : number]


def test_asking_for_a_films_number_is_no_vote(roll_call):
    asked = parse("which one was Bambi?", roll_call, catalogue(), classify=classifier())
    assert asked.is_request("describe") and asked.number == 7


@given(
    st.lists(st.sampled_from(box().films), min_size=10, max_size=10, unique_by=lambda f: f.title),
    st.data(),
)
def test_on_any_board_a_title_is_its_vote_and_anything_but_it_is_none(board, data):
    film, wait = data.draw(st.sampled_from(board)), VOTE.with_films(tuple(board))
    named, refused = (
        parse(way.format(film.title), wait, catalogue(), classify=classifier())
        for way in ("I vote for {}", "anything but {}")
    )
    assert named.number == board.index(film) + 1 and named.sure
    assert not (isinstance(refused, Vote) and refused.sure)


def test_the_benchmarks_tuning_half():
    remarks, votes = (lines_of(kind).typed(classifier()) for kind in ("remarks", "votes"))
    assert sum(each.made_a_move for each in remarks) <= 0.02 * len(remarks)
    assert sum(each.at_once for each in votes) >= 0.8 * len(votes)
    assert [each.case.said for each in votes if each.did_something_else] == []


def test_the_word_before_a_title_is_no_short_name_of_another():
    titles = ("For Your Eyes Only", "The Matrix")
    board = tuple(next(film for film in box().films if film.title == it) for it in titles)
    vote = parse("I vote for The Matrix", VOTE.with_films(board), catalogue())
    assert (vote.number, vote.sure) == (2, True)


def test_words_that_trail_off_are_one_sentence(roll_call):
    said = "Let me think, 1, 2, 3, 4... no idea."
    meaning = parse(said, roll_call, catalogue(), classify=classifier())
    assert not (meaning and meaning.sure)
