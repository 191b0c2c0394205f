"""Movie Mind's scene: hints, single clues, and what is said of them."""

import pytest

from quizmaster.games.movie_mind import lines as _excerpts
from quizmaster.packs.schema import Reference
from tests.support.party import movie_mind, own_pack, resumed


def started(*sizes, **options):
    party = movie_mind(*sizes, **options)
    party.type("ready")
    return party


def references(party):
    return party.state.dealt.card.references


def clues_in(said, party):
    return [each for each in references(party) if each.clue.casefold() in said.casefold()]


def test_a_hint_is_three_clues_in_the_scenes_order_one_of_them_the_answers():
    party, places = started(), set()
    for _ in range(5):
        said, answer = party.type("hint"), party.state.asked.question.answer
        hinted = clues_in(said, party)
        assert said.casefold() == " ".join(f"{each.clue}." for each in hinted).casefold()
        assert len(hinted) == 3 and party.type("give us a hint") == said
        places.add([each.film for each in hinted].index(answer))
        party.answer()
    assert len(places) > 1 and party.scores[party.state.turn.team] == 5


@pytest.mark.parametrize(
    ("words", "cost"), [("hint", 6), ("clues", 0), ("the third clue", 0), ("clue ten", 0)]
)
def test_only_a_hint_costs_time(words, cost):
    party = started(aloud=True)
    party.hear_out()
    before = party.clock
    party.type(words)
    party.hear_out()
    assert before - party.clock == pytest.approx(cost)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_clue_can_be_asked_for_by_its_keyword(seed):
    party = started(seed=seed)
    for reference in references(party):
        assert clues_in(party.type(f"the one about the {reference.keyword}"), party) == [reference]


def test_a_stuck_team_is_told_of_hints_once_even_across_a_resume():
    party = started()
    assert party.wait(9.9) == "" and "hint" in party.wait(0.2)
    party.answer()
    assert party.wait(15) == ""
    party.keeper.close()
    again = resumed()
    again.type("ready")
    assert "hint" not in again.wait(30)


def test_conferring_is_being_stuck_but_is_never_talked_over():
    party = started(microphone=True)
    party.wait(5)
    assert party.speak("i never saw that", seconds=7) == ""
    assert "hint" in party.wait(2)


def test_nobody_is_told_of_hints_who_has_had_one_or_can_have_none(tmp_path):
    hinted, without = started(), started(rules={"hints": False})
    sceneless = started(sources=own_pack(tmp_path, ["Jaws", "Rocky", "Up"]))
    hinted.type("hint")
    assert [party.wait(20) for party in (hinted, without, sceneless)] == [""] * 3
    assert "no hints" in without.type("hint") and "no scene" in sceneless.type("hint")


def test_a_scene_that_is_skipped_is_still_there_for_hints():
    party = started(rules={"scene": False})
    assert not clues_in(" ".join(line["text"] for line in party.all("say")), party)
    assert len(clues_in(party.type("hint"), party)) == 3


def test_some_right_answers_name_their_clue():
    party = started()
    own = next(r for r in references(party) if r.film == party.state.asked.question.answer)
    assert own.keyword in party.answer().split("that was the")[1]
    assert "that was" not in party.answer()


def test_a_pass_is_acknowledged_and_the_reveal_is_in_whole_sentences():
    party = started()
    first = party.state.asked
    assert party.type("pass").startswith("Passed.")
    said = party.type("end turn")
    assert f"The answer to question one was {first.answer.title}" in said
    assert said.count("The answer to") == 2


def test_a_question_that_the_clock_kept_from_being_read_is_not_revealed():
    party = started(microphone=True, rules={"hints": False})
    party.wait(59.5)
    said = party.speak(f"final answer {party.right_title}", seconds=2)
    assert "Time's up" in said and "That was" not in said


@pytest.mark.parametrize(("microphone", "shouts"), [(False, False), (True, True)])
def test_only_those_who_can_be_heard_are_told_to_shout(microphone, shouts):
    said = started(microphone=microphone).type("end turn", "help", "rules")
    assert ("shout" in said.casefold()) == shouts


@pytest.mark.parametrize(
    ("clue", "keyword", "excerpt"),
    [
        ("a toy bus racing round the floor", "toy", "the toy bus"),
        ("three Minis loaded with gold", "Minis", "the three Minis"),
        ("an old hat, far too big", "hat", "the old hat"),
        ("Ariel swimming with Flounder", "Ariel", "Ariel"),
        ("a captain's battered hat on a peg", "captain's", "the captain's battered hat"),
        ("a spoon for stirring tea", "spoon", "the spoon for stirring tea"),
        ("something odd", "", "something odd"),
    ],
)
def test_a_clue_is_cut_after_its_keywords_phrase(clue, keyword, excerpt):
    assert _excerpts.of_clue(Reference(film="Speed", clue=clue, keyword=keyword)) == excerpt
