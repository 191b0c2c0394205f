import io
import json
import shutil
from pathlib import Path

import pytest

from quizmaster.cli.games import GAMES
from quizmaster.cli.main import main
from quizmaster.store import results
from quizmaster.store.settings import load_settings, settings_path
from tests.support.party import consensus, movie_mind

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "settings-format-1.json"


@pytest.fixture
def stored(home):
    home.mkdir()
    return settings_path()


def test_settings_of_every_format_open_whole(stored):
    shutil.copy(FORMAT_1, stored)
    settings, warning = load_settings(GAMES)
    assert warning is None
    assert settings.model_dump(mode="json", exclude_unset=True) == json.loads(FORMAT_1.read_text())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_open_however_an_editor_saved_them(stored, encoding):
    stored.write_text('{"format": 1, "rate": 300, "players": ["Zoë"]}', encoding, newline="\r\n")
    settings, warning = load_settings(GAMES)
    assert (settings.rate, settings.players, warning) == (300, ("Zoë",), None)


def test_what_is_set_is_remembered_and_used(capsys):
    assert main(["settings", "--rate", "400", "--volume", "50", "--no-speech", "--expert"]) == 0
    assert main(["settings", "--seconds", "90", "--input-device", "USB"]) == 0
    settings = load_settings(GAMES)[0]
    assert (settings.rate, settings.volume, settings.speech) == (400, 0.5, False)
    assert (settings.rules.expert, settings.rules.seconds, settings.input_device) == (
        True,
        90,
        "USB",
    )
    assert "seconds: 90" in capsys.readouterr().out


@pytest.mark.parametrize("content", [b"", b"{", b"[1]", b"\x00\xff" * 50, b"[" * 100_000])
def test_a_damaged_file_is_named_and_kept(stored, content):
    stored.write_bytes(content)
    warning = load_settings(GAMES)[1]
    assert str(stored) in warning and "settings --reset" in warning
    assert main(["settings", "--rate", "200"]) == 0
    assert [copy.read_bytes() for copy in stored.parent.glob("*damaged*")] == [content]


def test_one_bad_value_costs_only_itself(stored):
    stored.write_text('{"rate": "fast", "volume": 0.3, "rules": {"track": -1, "expert": true}}')
    settings, warning = load_settings(GAMES)
    assert (settings.rate, settings.volume, settings.rules.expert) == (175, 0.3, True)
    assert "rate, track" in warning


def test_a_newer_releases_settings_are_left_alone(stored):
    stored.write_text('{"format": 4, "pace": 9}')
    consensus().type("faster")
    assert stored.read_text() == '{"format": 4, "pace": 9}' and "Upgrade" in load_settings(GAMES)[1]


def test_history_tells_results_and_standings(capsys):
    for votes in ({"Ana": 1, "Ben": 1, "Cy": 2}, {"Ana": 1, "Ben": 2, "Cy": 1}):
        consensus(rules={"track": 1}).vote(**votes)
    consensus()
    assert main(["history"]) == 0
    told = capsys.readouterr().out
    assert "won by Ana and Ben" in told and "unfinished" in told
    assert "Ana: 2 wins in 2 games.\nBen: 1 win in 2 games." in told


@pytest.mark.parametrize(("reply", "right"), [("yes\n", True), ("no\n", False), ("", False)])
def test_an_accepted_answer_becomes_an_alias_only_after_a_yes(monkeypatch, capsys, reply, right):
    party = movie_mind()
    party.type("ready")
    title = party.right_title
    party.type("final answer the one with the hair", "accept", "final answer casablanca", "accept")
    monkeypatch.setattr("sys.stdin", io.StringIO(reply * 2))
    assert main(["history", "--aliases"]) == 0
    told = capsys.readouterr().out
    assert f"{title}: 1 time" in told and told.count("Should") == 1
    again = movie_mind()
    again.type("ready", "final answer the one with the hair")
    assert again.all("ruling")[0]["right"] == right


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        (r'"voice": "\ud800"', "voice"),
        (r'"\udfff": 1', "?"),
        (r'"players": ["Ana", "B\ud83d", "Cy"]', "players"),
        (r'"teams": [{"colour": "red", "players": ["\ud800"]}]', "teams"),
        (r'"aliases": {"\ud800": ["Jaws"]}', "aliases"),
        (r'"rules": {"host_word": "\ud800"}', "host_word"),
    ],
)
def test_half_a_character_is_a_bad_value_like_any_other(stored, entry, named):
    stored.write_text(rf'{{"rate": 300, "input_device": "\ud83c\udfa4", {entry}}}')
    assert f"has a bad value for {named}." in load_settings(GAMES)[1]
    assert main(["settings", "--volume", "50", "--output-device", "US\udcffB"]) == 0
    settings, warning = load_settings(GAMES)
    assert (settings.rate, settings.input_device, warning) == (300, "🎤", None)


def test_history_replays_only_the_games_that_it_does_not_know(home, capsys, monkeypatch):
    def told():
        assert main(["history"]) == 0
        return capsys.readouterr().out

    party = movie_mind()
    party.type("ready", "final answer the one with the hair", "accept")
    party.keeper.close()
    unnoted = consensus(rules={"track": 1})
    assert "Consensus, unfinished" in told()
    unnoted.vote(Ana=1, Ben=1, Cy=2)
    latest = told()
    assert "won by Ana and Ben" in latest and "the one with the hair" in latest
    (home / "results.txt").write_bytes(b'\xff\n{"format": 2}\n')
    assert told() == latest
    consensus().keeper.close()
    monkeypatch.setattr(results, "read_game", None)
    assert told().endswith(latest)


def test_settings_of_format_2_open_whole(stored):
    shutil.copy(FORMAT_1.with_name("settings-format-2.json"), stored)
    settings, warning = load_settings(GAMES)
    assert warning is None and settings.natural_voice is False and settings.rules.brief
    assert [team.level or settings.level for team in settings.teams] == ["kids", "buff"]


@pytest.mark.parametrize("sizes", [(1, 1), (2, 2)])
def test_history_credits_a_player_who_left_a_team_that_then_won(capsys, sizes):
    party = movie_mind(*sizes)
    team = party.state.setup.team(party.state.turn.team)
    party.play_turn(3)
    party.type("last round", f"{team.players[0]} leaves")
    party.play_turn(0)
    party.keeper.close()
    assert main(["history"]) == 0
    told = capsys.readouterr().out
    assert f"won by {team.colour}" in told and f"{team.players[0]}: 1 win in 1 game." in told
