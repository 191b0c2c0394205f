"""Requests in people's own words, through the real classifier."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizmaster.understanding.classifier import Classifier
from quizmaster.understanding.parser import parse
from scripts.bench.rigs.corpus import Corpus
from scripts.bench.rigs.rooms import Voices
from scripts.bench.rigs.wordings import Wordings
from tests.support.party import box, catalogue, classifier, consensus, movie_mind


@pytest.fixture(scope="module")
def wordings():
    return Wordings(Corpus(box(), Voices(), None, True, 1), catalogue())


def after_a_wrong_answer(**options):
    party = movie_mind(everyday=True, **options)
    party.type("ready")
    party.answer(right=False)
    return party


def settle(party, line):
    said = party.type(line)
    return said + party.type("yes") if party.listening["expect"] == "confirm" else said


def stars(party):
    return sum(party.state.stars.values())


def test_the_benchmarks_tuning_half(wordings):
    outcomes = wordings.typed(classifier())
    requests = [each for each in outcomes if each.case.means != "talk"]
    talk = [each for each in outcomes if each.case.means == "talk"]
    assert sum(each.right for each in requests) >= 0.9 * len(requests) > 200
    assert sum(each.did_something_else for each in requests) <= 0.02 * len(requests)
    assert [each.case.said for each in talk if each.did_something_else] == []
    assert sum(each.asked for each in talk) <= 0.1 * len(talk)


def test_a_damaged_model_leaves_the_set_phrases(tmp_path, wordings):
    (tmp_path / "broken").write_text("no model")
    classify = Classifier(lambda: (tmp_path / "broken", tmp_path / "broken"))
    wait = wordings.waits["ready"]
    assert parse("louder", wait, catalogue(), classify=classify).value == "louder"
    assert parse("my ears are not what they were", wait, catalogue(), classify=classify) is None


def test_a_likely_accept_names_the_team_and_waits_for_a_yes():
    party = after_a_wrong_answer()
    team = party.state.turn.team
    assert party.type("Ana deserves that one") == f"Give {team} that star?"
    assert party.listening["expect"] == "confirm" and stars(party) == 0
    party.type("yes")
    assert party.scores[team] == 1


def test_a_star_never_goes_to_another_team_than_was_named():
    party = after_a_wrong_answer()
    other = next(colour for colour in party.state.stars if colour != party.state.turn.team)
    settle(party, f"give {other} the point")
    assert stars(party) == 0


@given(
    st.sampled_from(["don't", "do not", "no, don't", "we can't", "you shouldn't", "never"]),
    st.sampled_from(["accept that", "give it to them", "count it", "allow that", "give the point"]),
    st.sampled_from(["", "please", "mate"]),
)
def test_a_negation_never_approves(wordings, negation, approval, closer):
    def read(text):
        return parse(text, wordings.waits["wrong"], catalogue(), classify=classifier())

    assert read(f"{approval} {closer}").value == "accept"
    denied = read(f"{negation} {approval} {closer}")
    assert denied is None or denied.value != "accept"


def test_the_host_word_guards_other_wordings_too():
    party = after_a_wrong_answer(rules={"host_word": "director"})
    for line in ("give them the point", "that's not what we said"):
        settle(party, line)
    assert stars(party) == 0
    settle(party, "director, give them the point")
    assert stars(party) == 1


def test_coming_back_from_a_pause_does_not_start_the_minute():
    party = movie_mind(everyday=True)
    party.type("pause")
    settle(party, "okay, we're all back now")
    assert party.state.stage == "scene" and not party.host.session.paused


def test_a_bare_yeah_starts_the_minute_only_as_a_reply():
    party = movie_mind(aloud=True, microphone=True)
    party.hear_out()
    party.wait(20)
    party.speak("yeah")
    assert party.state.stage == "scene"
    party.speak("repeat")
    party.hear_out()
    party.speak("yeah")
    assert party.state.stage == "set"


def test_hang_on_stops_a_clock_but_leaves_a_voter_free_to_vote():
    quiz, vote = movie_mind(), consensus()
    quiz.type("ready", "hang on")
    assert quiz.host.session.paused
    assert "Ana says 4" in vote.type("ready", "hang on", "four")


def test_the_second_miss_gets_a_few_things_to_say():
    party = movie_mind()
    assert "help" in party.type("blah")
    assert party.type("blah blah").endswith("You could say ready, clues or help.")


@pytest.mark.parametrize("game", [movie_mind, consensus])
def test_it_stays_after_the_winner_while_people_talk(game):
    party = game(rules={"track": 1}, microphone=True)
    if game is consensus:
        party.vote(Ana=1, Ben=1, Cy=2)
    for turn in range(6) if game is movie_mind else ():
        party.play_turn(turn % 2)
    for _ in range(12):
        party.wait(15)
        party.speak("my feet are killing me", seconds=3)
    assert party.state.stage == "over" and not party.host.done
    party.wait(21)
    assert party.host.done


def test_hang_on_stops_the_reading_of_a_scene():
    party = movie_mind(aloud=True, microphone=True)
    party.wait(7)
    party.speak("hang on")
    party.hear_out()
    assert party.all("say")[-1]["text"].startswith("Paused")
