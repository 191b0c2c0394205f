"""What the host makes of a game: remarks, defences, standings and brevity."""

import re

import pytest

from quizmaster.games.consensus.lines import FLOURISHES as VOTING_REMARKS
from quizmaster.games.movie_mind.lines import FLOURISHES as QUIZ_REMARKS
from tests.support.party import consensus, movie_mind, resumed

FOUR = ("Ana", "Ben", "Cy", "Di")


def flourishes(wordings, *parties):
    """The kind and the wording of each that was said, in order."""
    patterns = {
        re.sub(r"\\{\w+\\}", ".+", re.escape(way)): kind
        for kind, ways in wordings.items()
        for way in ways
    }
    lines = [line["text"] for party in parties for line in party.all("say")]
    return [(kind, it) for line in lines for it, kind in patterns.items() if re.fullmatch(it, line)]


def kinds(wordings, party):
    return [kind for kind, _ in flourishes(wordings, party)]


def test_no_flourish_comes_twice_in_a_game_even_one_that_is_resumed():
    party = movie_mind()
    for _ in range(3):
        party.play_turn(stars=5)
    party.keeper.close()
    again = resumed()
    for _ in range(3):
        again.play_turn(stars=5)
    said = flourishes(QUIZ_REMARKS, party, again)
    assert {"streak", "sweep"} <= {kind for kind, _ in said} and len(set(said)) == len(said)
    assert any("Ana and Ben!" in line["text"] for line in party.all("say"))


def test_a_comeback_needs_a_team_to_have_been_behind_after_a_turn_of_its_own():
    party = movie_mind()
    party.play_turn(stars=4)
    party.play_turn(stars=5)
    assert "comeback" not in kinds(QUIZ_REMARKS, party)
    party.play_turn(stars=4)
    party.play_turn(stars=4)
    assert "comeback" in kinds(QUIZ_REMARKS, party)


@pytest.mark.parametrize(("seconds", "remarked"), [(58, ["last-second"]), (50, [])])
def test_a_last_second_answer_is_remarked_on(seconds, remarked):
    party = movie_mind()
    party.type("ready")
    party.wait(seconds)
    party.answer()
    assert kinds(QUIZ_REMARKS, party) == remarked


def whole_game(**rules):
    party = consensus(FOUR, rules=rules)
    while party.state.stage != "over":
        party.vote(Ana=1, Ben=1, Cy=2, Di=3)
    return party


def test_consensus_has_its_remarks_once_each_and_standings_only_on_a_change():
    party = whole_game()
    said = flourishes(VOTING_REMARKS, party)
    assert [kind for kind, _ in said] == ["pair", "defence", "streak", "defence", "match-point"]
    assert len(set(said)) == len(said)
    assert sum(" lead, " in line["text"] for line in party.all("say")) == 1
    asked = [e["who"] for e in party.all("listen") if e["expect"] == "ready" and "who" in e]
    assert len(set(asked)) == 2 and set(asked) <= {"Cy", "Di"}


def test_brief_drops_every_flourish_but_no_title():
    voting, quiz = whole_game(brief=True), movie_mind(rules={"brief": True})
    quiz.play_turn(stars=5)
    assert not flourishes(VOTING_REMARKS, voting) + flourishes(QUIZ_REMARKS, quiz)
    said = " ".join(line["text"] for line in voting.all("say"))
    assert all(title.rstrip(".!?") in said for it in voting.all("board") for title in it["films"])


def defending(**options):
    party = consensus(FOUR, **options)
    party.vote(Ana=1, Ben=1, Cy=2, Di=2)
    film = party.state.board[4].title
    said = party.vote(Ana=1, Ben=1, Cy=5, Di=1)
    assert party.listening == {"event": "listen", "expect": "ready", "who": "Cy"}
    assert film in said and party.state.question not in said
    return party


def test_a_defence_lasts_until_a_lull():
    party = defending(microphone=True)
    for _ in range(3):
        assert party.wait(5) + party.speak("it has the best car chase", seconds=4) == ""
    assert party.state.question in party.wait(9)


@pytest.mark.parametrize("words", ["ready", "next question", "pass", "carry on"])
def test_a_defence_ends_on_request_and_costs_no_question(words):
    party = defending()
    question = party.state.question
    film = party.host.session.talk.defence.film
    assert film and film in party.type("because it has a great ending")
    assert party.wait(30) == "" and question in party.type(words)
    assert party.state.stage == "think"


def test_a_script_that_knows_of_no_defence_plays_the_same_game():
    party = defending()
    party.type("ready", "1", "1", "2", "3")
    assert len(party.state.rounds) == 3


def test_a_vote_can_still_be_corrected_in_a_defence():
    party = defending()
    assert "Change Ana's vote" in party.type("no, five")
    party.type("yes")
    assert party.state.rounds[-1].tally.reason == "tied" and party.listening["question"]


def test_ready_cuts_the_board_short():
    party = consensus(aloud=True, microphone=True)
    party.wait(7)
    party.speak("ready")
    assert [line.text for _, line in party.speaker.queue if line.text] == [
        "Ana, what's your number?"
    ]


def test_a_table_with_a_screen_need_not_hear_the_board():
    party = consensus(rules={"board": False})
    said = party.vote(Ana=1, Ben=2, Cy=3)
    assert not any(film.title in said for film in party.state.board)
