"""What is done with doubt: the runner-up, the players' levels, and the second hearing."""

import json
from dataclasses import replace

import pytest

from quizmaster.hearing.messages import Heard, Levels, Timing
from quizmaster.tuning import USUAL
from quizmaster.understanding.chances import VERSION, judges, learnt_path, signs_of
from quizmaster.understanding.evidence import candidates
from quizmaster.understanding.lately import PlayerLevels
from scripts.bench.rigs.rooms import simulated_room
from scripts.learn.fitting import Example, fit
from tests.support.hearing import VOTE, events, interpreter, understand
from tests.support.party import catalogue, classifier

DIGITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
VOICES = ("flite:awb", "flite:rms")


def utterances(listener, sound):
    return [event for event in events(listener, sound, VOTE) if isinstance(event, Heard)]


@pytest.fixture(scope="module")
def votes_in_a_din(listener, say, voices):
    room = replace(simulated_room(voices), noise_below_db=7)
    return [
        (str(number), heard)
        for turn, voice in enumerate(VOICES)
        for number, digit in enumerate(DIGITS, start=1)
        for heard in utterances(listener, room.hear(say(digit, voice), 10 * turn + number))[-1:]
    ]


@pytest.fixture(scope="module")
def by_both_or_one(votes_in_a_din):
    return [each for _, heard in votes_in_a_din for each in (heard, replace(heard, second=None))]


def test_only_an_unsure_hearing_has_a_runner_up_and_it_is_something_else(by_both_or_one):
    found = [m for heard in by_both_or_one if (m := understand(heard, VOTE))]
    with_one = [meaning for meaning in found if meaning.runner_up]
    assert with_one
    assert not [m for m in with_one if m.sure or m.runner_up == replace(m, sure=True)]


def test_what_is_far_fainter_than_the_players_draws_fewer_questions(by_both_or_one):
    def after_a_louder_vote(heard, by_db):
        game = interpreter()
        loud = Heard("two", Timing(-9, -8), levels=Levels(heard.levels.peak_db + by_db))
        assert game.heard(loud, VOTE).sure
        return game.heard(heard, VOTE)

    def sure_and_asked(below_db):
        sure = [m.sure for h in by_both_or_one if (m := after_a_louder_vote(h, below_db))]
        return sure.count(True), sure.count(False)

    (sure, asked), (sure_if_faint, asked_if_faint) = sure_and_asked(0), sure_and_asked(15)
    assert sure_and_asked(5) == (sure, asked)
    assert sure_if_faint == sure
    assert asked_if_faint < asked


def test_chat_as_loud_makes_it_warier_until_the_next_question(by_both_or_one):
    def after_chat(heard, fainter_db=0, wait=VOTE):
        game, levels = interpreter(), Levels(heard.levels.peak_db - fainter_db)
        for at in range(-20, -4, 4):
            assert not game.heard(Heard("the bus was late", Timing(at, at + 2), (), levels), wait)
        return game.heard(heard, VOTE)

    def sure(**chat):
        return sum(m.sure for heard in by_both_or_one if (m := after_chat(heard, **chat)))

    usually = sum(m.sure for heard in by_both_or_one if (m := understand(heard, VOTE)))
    assert sure(fainter_db=10) == sure(wait=replace(VOTE, question="another")) == usually
    assert usually / 2 < sure() < usually


def test_a_quiet_player_is_not_judged_by_a_loud_one():
    levels = PlayerLevels(kept=2)
    levels.note("Ana", -20)
    assert (levels.below_db("Ana", -35), levels.below_db("Ben", -35)) == (15, 0)
    levels.note("Ben", -34)
    assert (levels.below_db("Ana", -35), levels.below_db("Ben", -35)) == (15, 1)
    for _ in range(2):  # she moves further off
        levels.note("Ana", -33)
    assert levels.below_db("Ana", -35) == 2


def test_the_second_hearing_settles_doubts_rightly(votes_in_a_din):
    def right_and_wrong(hearings):
        found = ((number, understand(heard, VOTE)) for number, heard in hearings)
        marks = [meaning.value == number for number, meaning in found if meaning and meaning.sure]
        return marks.count(True), marks.count(False)

    right, wrong = right_and_wrong(votes_in_a_din)
    right_alone, _ = right_and_wrong((n, replace(h, second=None)) for n, h in votes_in_a_din)
    assert right > right_alone and not wrong


def test_every_sign_has_been_learnt(votes_in_a_din):
    names = {
        name
        for _, heard in votes_in_a_din
        for signs in signs_of(
            candidates(heard, VOTE, catalogue(), classifier(), USUAL), heard, VOTE
        )
        for name in signs
    }
    assert len(names) > 40
    assert names <= set(judges()["both"].weights), "run: python -m scripts.learn.hearing --steps 0"
    assert json.loads(learnt_path().read_bytes())["version"] == VERSION


def test_a_fitted_judge_gives_the_chances_that_its_examples_had():
    clear, faint = {"always": 1.0, "clear": 1.0}, {"always": 1.0}
    examples = [
        Example([clear, faint], [True, False], 7),
        Example([clear, faint], [False, True], 1),
        Example([clear, faint], [False, False], 2),
    ]
    judge = fit(examples, hidden=2, decay=0)
    assert judge.chances([clear, faint]) == pytest.approx([0.7, 0.1], abs=0.01)
