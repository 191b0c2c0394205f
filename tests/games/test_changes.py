"""Plans change in mid-game. Each change is announced, saved, undone and redone."""

import pytest

from tests.support.party import consensus, movie_mind, resumed, set_up
from tests.support.table import HOST, Seated

FOUR = ("Ana", "Ben", "Cy", "Di")


def clocks(party):
    return {colour: party.state.setup.seconds_of(colour) for colour in party.state.stars}


@pytest.mark.parametrize(
    ("game", "said", "told", "read", "wanted"),
    [
        (
            consensus,
            "can we make it first to six",
            "track of six",
            lambda p: p.state.setup.rules.track,
            6,
        ),
        (consensus, "stop reading the board", "board", lambda p: p.state.setup.rules.board, False),
        (consensus, "kids level", "kids level", lambda p: p.state.level, "kids"),
        (
            consensus,
            "add Gita and Hal",
            "Gita and Hal",
            lambda p: p.state.players[3:],
            ("Gita", "Hal"),
        ),
        (movie_mind, "two minutes for red only", "for red", clocks, {"red": 120, "blue": 60}),
        (movie_mind, "turn the timer off", "no clock", clocks, {"red": 0, "blue": 0}),
        (movie_mind, "switch to buff level", "buff", lambda p: p.state.dealt.level, "buff"),
        (movie_mind, "skip the scene", "no scene", lambda p: p.state.setup.rules.scene, False),
        (movie_mind, "talk less", "brief", lambda p: p.state.setup.rules.brief, True),
        (
            movie_mind,
            "Cy can't make it, so Jen is playing instead",
            "Jen",
            lambda p: p.state.setup.team("blue").players,
            ("Di", "Jen"),
        ),
    ],
)
def test_a_change_is_announced_saved_undone_and_redone(game, said, told, read, wanted):
    party = game(everyday=True)
    before = party.state
    assert told in party.type(said) and read(party) == wanted != read(game(stores=False))
    after = party.state
    assert party.type("undo").startswith("Undone") and party.state == before
    assert party.type("redo").startswith("Redone") and party.state == after
    assert "nothing to redo" in party.type("redo")
    party.keeper.close()
    assert resumed().state == after


def test_a_new_level_for_one_team_is_heard_and_judged_after_a_resume_too():
    party = movie_mind()
    first, other = (
        party.state.turn.team,
        next(c for c in party.state.stars if c != party.state.turn.team),
    )
    party.type(f"buff level for {other}")
    party.play_turn()
    assert [turn.dealt.level for turn in party.state.turns] == ["standard", "buff"]
    party.keeper.close()
    party = resumed()
    party.type("ready")
    party.answer()
    assert party.scores == {first: 0, other: 1}


def test_more_time_reaches_the_minute_that_is_running():
    party = movie_mind()
    party.type("ready")
    party.wait(20)
    party.type("more time")
    assert party.clock == pytest.approx(70)
    party.type("undo")
    assert party.clock == pytest.approx(40)


def test_a_game_whose_clock_was_changed_sets_no_best():
    party = movie_mind(1)
    party.play_turn(5)
    party.type("no clock")
    party.play_turn(5)
    assert "best" not in party.play_turn(5).partition("Well played")[0]


def test_the_finish_is_never_put_behind_a_pawn():
    party = consensus(FOUR)
    for _ in range(2):
        party.vote(Ana=1, Ben=1, Cy=2, Di=3)
    party.type("ready")
    assert "first to three" in party.type("first to two") and party.state.setup.rules.track == 10


def test_a_substitute_takes_the_pawn_and_a_mistaken_newcomer_is_taken_back():
    party = consensus(FOUR, everyday=True)
    party.vote(Ana=1, Ben=1, Cy=2, Di=3)
    party.type("Jen is taking over from Ana", "Bob joins", "oops, not Bob")
    assert party.scores == {"Ben": 1, "Cy": 0, "Di": 0, "Jen": 1}
    party.type("ready", "1", "not Ben")
    assert "Ben" in party.state.players


def test_a_change_after_the_winner_is_for_a_rematch():
    party = consensus(rules={"track": 1})
    party.vote(Ana=1, Ben=1, Cy=2)
    assert party.type("longer game") == "Play again, with a track of three?"
    party.type("yes")
    assert party.state.setup.rules.track == 3 and not party.state.rounds


def test_starting_again_needs_a_yes():
    party = movie_mind()
    party.play_turn(2)
    party.type("start again", "no")
    assert party.state.rulings
    party.type("start again", "yes")
    assert not party.state.rulings


def test_in_set_up_a_clock_can_be_one_teams_and_the_host_sits_out():
    party = set_up(everyday=True)
    party.type("the quiz", "two teams, and I'm just hosting", "Ana and Ben", "done", "Cy and Di")
    party.type("done", "Ana is just hosting", "two minutes for blue", "ready", "no")
    assert clocks(party) == {"red": 60, "blue": 120} and "Ana" not in party.state.setup.players


@pytest.mark.parametrize("game", [movie_mind, consensus])
def test_each_change_on_the_hosts_page_works_and_can_be_redone(game):
    table = Seated(game())
    for phrase in table.own(HOST)["changes"]:
        before = table.party.state
        assert table.tap(HOST, "say", phrase) is None and table.party.state != before, phrase
        assert "redo" not in table.allowed(HOST)
        table.tap(HOST, "undo")
        assert table.party.state == before and "redo" in table.allowed(HOST)
