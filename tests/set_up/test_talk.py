"""Set-up, as people talk who have never read the manual."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizmaster.cli.games import GAMES
from quizmaster.language import language
from quizmaster.set_up import options
from quizmaster.titles.words import spell
from quizmaster.understanding.choosing import duration_in
from quizmaster.understanding.naming import names_by_ear
from quizmaster.understanding.parser import parse
from quizmaster.understanding.phrasebook import option_sentences
from tests.support.party import catalogue, consensus, movie_mind, set_up

TO_OPTIONS = {
    "movie-mind": ("movie mind", "two", "done", "done"),
    "consensus": ("consensus", "Ana, Ben, Cy", "done"),
}


def changed(rules):
    """The house rules of any game that are not as usual."""
    usual = {name: value for game in GAMES.values() for name, value in game.options.rules()}
    return {name: value for name, value in rules if value != usual[name]}


def plan_of(party):
    return party.host.session.talk.place().plan


def after(*lines, **options):
    party = set_up(**options)
    party.type(*lines)
    return party


@pytest.mark.parametrize("game", TO_OPTIONS)
@pytest.mark.parametrize("off", ["no {}", "turn {} off", "we don't want {}", "without the {}"])
def test_every_rule_goes_on_and_off_and_stays_so_when_that_is_said_again(game, off):
    party = after(*TO_OPTIONS[game])
    usual = plan_of(party)
    for name in options.names(GAMES[game]):
        if name not in ("no clock", options.STANDARD):
            party.type(f"{name} on", f"we want {name}")
            assert plan_of(party) == options.switched(GAMES[game], usual, name, wanted=True)
            for _ in range(2):
                party.type(off.format(name))
                assert plan_of(party) == usual


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        (["turn the timer off"], {"seconds": 0}),
        (["get rid of the time limit"], {"seconds": 0}),
        (["no clock", "put the clock back on"], {}),
        (["two minutes on the clock", "keep the timer"], {"seconds": 120}),
        (["two minutes", "not five minutes"], {"seconds": 120}),
        (["no timer and expert mode"], {"seconds": 0, "expert": True}),
        (["expert and pointing", "without expert or pointing"], {}),
        (["expert and pointing", "turn expert and pointing off"], {}),
        (["expert", "expert mode off, pointing on"], {"pointing": True}),
        (["expert", "no, turn expert off"], {}),
        (["no, expert mode"], {"expert": True}),
        (["expert", "expert", "yes"], {}),
        (["expert", "expert", "no"], {"expert": True}),
        (["1.5 minutes"], {"seconds": 90}),
        (["1,5 min"], {"seconds": 90}),
        (["a minute and a half"], {"seconds": 90}),
        (["one and a half minutes please"], {"seconds": 90}),
        (["two and a half minutes"], {"seconds": 150}),
        (["forty five seconds"], {"seconds": 45}),
        (["half a minute"], {"seconds": 30}),
        (["three quarters of a minute"], {"seconds": 45}),
        (["1:05"], {"seconds": 65}),
        (["45s"], {"seconds": 45}),
        (["one minute thirty"], {"seconds": 90}),
        (["2 minutes and 15 seconds"], {"seconds": 135}),
        (["a hundred and twenty seconds"], {"seconds": 120}),
        (["expert mode and three minutes"], {"seconds": 180, "expert": True}),
        (["twenty five minutes"], {}),
        (["two or five minutes"], {}),
        (["four five minutes"], {}),
        (["one second"], {}),
    ],
)
def test_rules_are_switched(lines, rules):
    assert changed(plan_of(after(*TO_OPTIONS["movie-mind"], *lines)).rules) == rules


@given(st.integers(5, 600), st.sampled_from(["{s} seconds", "{m}:{r:02}", "{m} min {r} sec"]))
def test_any_length_is_read_whole(seconds, way):
    said = way.format(s=seconds, m=seconds // 60, r=seconds % 60)
    assert duration_in(said, language()).seconds == seconds
    assert duration_in(f"{spell(seconds)} seconds each", language()).seconds == seconds


def test_a_clock_past_the_limit_is_refused_by_name():
    assert "longest clock is ten minutes" in after(*TO_OPTIONS["movie-mind"]).type(
        "an hour and a half"
    )


def test_naming_the_level_in_force_keeps_it():
    party = after("just me", "movie mind", "Marta", "harder please", "buff level")
    assert plan_of(party).level == "buff"


@pytest.mark.parametrize(
    "said",
    [
        "can the kids have more time, two minutes",
        "two minutes for the children",
        "grown ups get two minutes",
    ],
)
def test_speaking_of_the_kids_sets_no_level(said):
    names = "Lily", "done", "Grandma", "done"
    party = after("movie mind", "two teams", "kids level for red", *names, said, "yes")
    plan = plan_of(party)
    assert [team.level or plan.level for team in plan.teams] == ["kids", "standard"]
    assert changed(plan.rules)["seconds"] == 120


def test_what_cannot_be_switched_is_said_to_be_so():
    assert "always part" in after(*TO_OPTIONS["movie-mind"]).type("without the bonus")
    party = set_up()
    assert "not an option in Consensus" in party.type("consensus with expert mode")
    assert changed(plan_of(party).rules) == {}


def test_a_spoken_no_after_a_question_is_asked_about():
    party = after("movie mind", "pointing perhaps")
    assert party.speak("no expert mode") == "Did you say no expert?"


@pytest.mark.parametrize(
    "lines",
    [
        ("Movie Mind with expert mode and no timer",),
        ("expert mode", "turn the clock off", "the quiz"),
        ("no clock, expert mode, movie mind perhaps", "yes"),
    ],
)
def test_rules_may_come_with_the_game_or_before_it(lines):
    party = after(*lines, "two", "done", "done", "ready", "no")
    assert changed(party.state.setup.rules) == {"expert": True, "seconds": 0}


def test_a_remembered_rule_is_not_turned_off_by_asking_for_it():
    after("movie mind with expert mode", "two", "done", "done", "ready", "no").keeper.close()
    assert "expert" in changed(plan_of(after("movie mind with expert mode")).rules)
    assert "expert" in changed(plan_of(after("movie mind", "expert mode")).rules)


def test_going_back_takes_back_the_game_and_its_rule():
    assert "expert" not in changed(
        plan_of(after("movie mind with expert mode", "go back", "movie mind")).rules
    )


@pytest.mark.parametrize(
    "lines", [(), ("movie mind",), ("movie mind", "two"), *TO_OPTIONS.values()]
)
def test_every_choice_that_is_listened_for_is_understood(lines):
    wanted = after(*lines).host.session.expectation()
    for sentence in (
        it for it in option_sentences(wanted) if not wanted.first_names or "no " in it[:3]
    ):
        meaning = parse(sentence, wanted, catalogue())
        assert meaning and meaning.sure, sentence


def test_heads_may_be_counted_before_the_game_is_chosen():
    assert "two teams of three" in after("there's six of us").type("movie mind")
    assert "two to sixteen" in after("just me").type("consensus")
    assert "Say ready" in after("three of us", "consensus").type("Ana, Ben and Cy")


def test_last_times_players_are_offered_only_if_the_count_fits():
    movie_mind().keeper.close()
    assert "The same again?" in after("four of us").type("movie mind")
    assert "teams of three" in after("six of us", "no").type("movie mind")
    assert "teams of three" in after("movie mind").type("six of us")
    assert "teams of two" in after("movie mind", "four of us").type("no")


def line_up(party):
    return {team.colour: " ".join(team.players) for team in plan_of(party).teams}


@pytest.mark.parametrize(
    "before", [(), ("movie mind",), ("movie mind", "two", "Eve"), TO_OPTIONS["movie-mind"]]
)
@pytest.mark.parametrize(
    "line",
    [
        "red is Ana and Ben, blue is Cy and Di",
        "okay, the blue team is cy and di and red's ana and ben",
        "Red: Ana, Ben. Blue: Cy, Di.",
        "Ana and Ben are on the red team, and Cy and Di are blue",
        "Ana and Ben against Cy and Di",
        "it's ana & ben vs. cy & di",
    ],
)
def test_teams_may_be_given_outright_at_any_step(before, line):
    party = after(*before)
    was = plan_of(party)
    assert "ready" in party.type(line)
    assert line_up(party) == {"red": "Ana Ben", "blue": "Cy Di"}
    party.type("go back")
    assert plan_of(party) == was


@pytest.mark.parametrize(
    ("lines", "teams"),
    [
        (["Ana versus Ben versus Cy"], {"red": "Ana", "blue": "Ben", "green": "Cy"}),
        (["three", "Ana against Ben", "Cy"], {"red": "Ana", "blue": "Ben", "green": "Cy"}),
        (["blue is Cy and Di", "Ana"], {"red": "Ana", "blue": "Cy Di"}),
        (["red is Ana, green is Cy"], {"red": "Ana", "green": "Cy"}),
        (["Ana and Ben against Cy", "Ben is on the blue team"], {"red": "Ana", "blue": "Cy Ben"}),
        (["Ana, Ben, Cy and Di", "red is Ana and Di"], {"red": "Ana Di", "blue": "Ben Cy"}),
        (["me and Ana against Cy", "Ben"], {"red": "Ana Ben", "blue": "Cy"}),
        (["two", "Tom Green and Sue Green"], {"red": "Tom Green Sue Green", "blue": ""}),
    ],
)
def test_teams_may_be_given_in_part(lines, teams):
    assert line_up(after("movie mind", *lines)) == teams


def test_a_name_that_clashes_is_settled_within_its_team():
    party = after("movie mind", microphone=True)
    assert "sounds too much like Ana" in party.type("Ana and Ben against Anna and Di")
    party.speak("k")
    assert line_up(party) == {"red": "Ana Ben", "blue": "Di Anna K"}


def test_teams_are_picked_out_by_ear_and_read_back():
    party = after("movie mind")
    meaning = names_by_ear("ana and ben against maria uh oliver", party.host.session.expectation())
    party.host.act(meaning)
    assert party.all("say")[-1]["text"].startswith("Red, Ana and Ben; blue, Maria and Oliver.")


def test_a_game_without_teams_takes_just_the_names():
    party = after("consensus", "Ana and Ben against Cy and Di")
    assert plan_of(party).players == ("Ana", "Ben", "Cy", "Di")


@pytest.mark.parametrize("line", ["Movie Mind versus Consensus", "it's us against them"])
def test_not_every_contest_is_a_line_up(line):
    assert "didn't follow" in set_up().type(line)


@pytest.mark.parametrize("game", [movie_mind, consensus])
def test_a_title_before_ready_is_told_what_to_say_and_spends_nothing(game):
    party = game()
    before = party.state
    assert all("ready" in party.type(line) for line in ("Jaws", "final answer Rocky"))
    assert party.state == before and party.listening["expect"] == "ready"


@pytest.mark.parametrize("game", [movie_mind, consensus])
def test_titles_may_still_be_discussed_aloud_before_ready(game):
    party = game()
    assert "ready" in party.speak("jaws")
    assert not any(party.speak(title) for title in ("rocky", "casablanca", "jaws"))
    assert "ready" in party.speak("final answer jaws")
