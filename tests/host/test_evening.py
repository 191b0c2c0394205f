"""Set-up, the commands common to both games, and what is remembered."""

import pytest

from quizmaster.audio.messages import Fault
from quizmaster.audio.voice import VOICE_RATE, Voice
from quizmaster.cli.games import GAMES
from quizmaster.games.consensus import lines as consensus_lines
from quizmaster.games.movie_mind import lines as movie_mind_lines
from quizmaster.host.inputs import InputEnded, Key
from quizmaster.language import language
from quizmaster.store.settings import load_settings
from quizmaster.understanding.parser import parse
from quizmaster.understanding.phrasebook import command_sentences, vote_sentences
from tests.support.party import catalogue, consensus, movie_mind, set_up, teams


def keys(party, text):
    return party.post(*map(Key, text))


@pytest.mark.parametrize("game", [movie_mind, consensus])
@pytest.mark.parametrize(
    "line", ["repeat", "score", "whose turn", "time", "help", "rules", "where are we", "louder"]
)
def test_common_commands_reply_and_change_nothing(game, line):
    party = game()
    for _ in range(2):
        state, listening = party.state, party.listening
        said = party.type(line)
        assert said and "didn't follow" not in said and "don't know" not in said
        assert party.state == state and party.listening == listening
        party.type("ready")


@pytest.mark.parametrize("game", [movie_mind, consensus])
def test_all_that_is_listened_for_or_offered_is_understood(game):
    party = game(rules={"host_word": "director"})
    for step in ("ready", "1", "end turn", "pause"):
        party.type(step)
        expectation = party.host.session.expectation()
        for sentence in (*command_sentences(expectation), *vote_sentences(expectation)):
            assert parse(sentence, expectation, catalogue()), sentence
        offered = party.type("help")
        assert all(language().requests[name].offered_as in offered for name in expectation.requests)


def test_quit_is_confirmed():
    party = consensus()
    party.type("quit", "no")
    assert not party.host.done
    assert "saved" in party.type("quit", "yes") and party.host.done


def test_the_voice_is_adjusted_and_remembered():
    party = consensus(aloud=True)
    party.type("faster", "faster", "quieter", "change voice")
    assert party.speaker.manner == {"rate_wpm": 225, "volume": 0.7, "voice": "b"}
    assert consensus(aloud=True).speaker.manner == party.speaker.manner
    party.type(*["faster"] * 20)
    assert party.speaker.manner["rate_wpm"] == 700


def test_lines_get_shorter_as_the_group_learns():
    first = consensus(rules={"track": 1}, seed=None)
    assert "what's your number" in first.type("ready")
    first.type("1", "1", "2")
    assert consensus(seed=None).type("ready") == "Ana?"


@pytest.mark.parametrize("rules", [movie_mind_lines.RULES, consensus_lines.RULES])
def test_the_rules_take_under_45_seconds_to_say(rules):
    voice = Voice("en-us", lambda _: None)
    try:
        assert 15 < len(voice.render(" ".join(rules))) / VOICE_RATE < 45
    finally:
        voice.close()


def test_set_up_asks_for_game_teams_and_options_and_remembers_them():
    party = set_up()
    party.type("movie mind", "two", "ana", "Bob", "no", "ben", "done", "Cy, Di", "done")
    assert "expert mode" in party.type("expert", "two minutes")
    assert "final answer" in party.type("ready", "yes")
    setup = party.state.setup
    assert setup.teams == teams(2, 2) and (setup.rules.expert, setup.rules.seconds) == (True, 120)
    assert setup.rules.among(load_settings(GAMES)[0].rules) == setup.rules


def test_last_times_players_are_offered_for_either_game():
    movie_mind().keeper.close()
    party = set_up()
    assert "Ana, Ben, Cy and Di" in party.type("no", "consensus")
    party.type("yes", "ready", "no")
    assert party.state.players == ("Ana", "Ben", "Cy", "Di")


def test_an_unfinished_game_is_offered_first():
    before = consensus()
    before.vote(Ana=1, Ben=1, Cy=2)
    before.keeper.close()
    party = set_up()
    party.type("yes")
    assert party.scores == before.scores


def test_names_that_sound_alike_or_cannot_be_heard_get_a_colour():
    party = set_up(microphone=True)
    party.speak("consensus")
    party.speak("ana")
    assert "sounds too much like Ana" in party.speak("anna")
    party.speak("purple")
    assert "say your name" in party.type("Siobhan")
    assert "Say Orange" in party.speak("sharon")
    party.speak("orange")
    party.type("Xiomara")
    party.speak("xiomara")
    party.type("done", "ready", "no")
    assert party.state.players == ("Ana", "Purple", "Orange", "Xiomara")


def test_consensus_is_not_set_up_with_one_player():
    assert "at least two" in set_up().type("consensus", "Ana", "done")


def test_the_end_offers_a_rematch_or_the_other_game():
    party = consensus(rules={"track": 1})
    first_board = party.state.board
    party.vote(Ana=1, Ben=1, Cy=2)
    party.type("rematch")
    assert party.state.board != first_board and not party.state.rounds
    party.vote(Ana=1, Ben=1, Cy=2)
    party.type("other game", "yes", "ready", "no")
    assert sorted(party.state.setup.players) == ["Ana", "Ben", "Cy"]
    assert party.state.setup.game == "movie-mind"


def test_each_team_has_a_buzzer_key():
    party = movie_mind()
    keys(party, "readx\x7fy\nend turn\n2")
    assert party.state.buzzer == "blue"


def test_typed_votes_are_not_echoed_and_are_revealed_together(capsys):
    party = consensus()
    party.vote(Ana=1, Ben=2, Cy=3)
    keys(party, "ready\n")
    assert capsys.readouterr().err == "ready\n"
    assert keys(party, "7\n7\n") == "Ben has voted. Cy? Cy has voted. Ana?"
    said = keys(party, "3\n")
    assert capsys.readouterr().err == ""
    assert said.index("Ben says 7") < said.index("Cy says 7") < said.index("Ana says 3")


def test_any_key_stops_the_voice_and_the_rest_is_printed():
    party = movie_mind(aloud=True)
    assert "say ready" in keys(party, " ")
    assert party.speaker.stops == 1 and party.listening["expect"] == "ready"


def test_with_input_closed_a_game_goes_on_by_voice():
    party = consensus(microphone=True)
    party.post(InputEnded(), Fault("microphone", "Unplugged."))
    assert not party.host.done
    typed = consensus()
    typed.post(InputEnded())
    assert typed.host.done


def test_a_seeded_evening_does_not_repeat_itself():
    party = consensus(rules={"track": 1})
    asked = []
    for _ in range(30):
        asked.append(party.listening["question"])
        party.vote(Ana=1, Ben=1, Cy=2)
        party.type("rematch")
    assert len(set(asked)) == len(asked)


@pytest.mark.parametrize(
    "lines",
    [
        ("two teams", "done", "done", "expert mode and no clock"),
        ("no clock, and expert mode as well", "two teams", "done", "done"),
        ("two teams, with no clock, in expert mode", "done", "done"),
        ("two teams", "expert and no clock tonight", "yes", "done", "done"),
    ],
)
def test_several_options_are_taken_in_one_breath(lines):
    party = set_up()
    party.type("movie mind", *lines, "ready", "no")
    rules = party.state.setup.rules
    assert rules.expert and not rules.seconds and len(party.state.setup.teams) == 2


@pytest.mark.parametrize(
    "line", ["expert or pointing", "don't turn expert off", "not two teams", "two, three"]
)
def test_options_that_are_only_weighed_or_refused_are_not_taken(line):
    assert "didn't follow" in set_up().type("movie mind", line)


def test_a_doubtful_choice_is_read_back_whole_and_by_its_spoken_name():
    party = set_up()
    assert party.type("movie mind the gap") == "Did you say Movie Mind?"
    assert party.type("yes", "expert and family matters").endswith("say expert and family?")
