"""The installed command, in a room with echo, spoken to by synthetic voices."""

import re

import pytest

from quizmaster.titles.numbers import spell
from scripts.live_game import LiveGame
from tests.support.guests import tell, until_listening
from tests.support.network import network_off
from tests.support.party import box

pytestmark = pytest.mark.room

ANSWERS = {q.text: q.answer for card in box().cards for q in card.questions}


def of_kind(game, name):
    return [event for event in game.events if event["event"] == name]


def test_a_movie_mind_set_with_an_accept(room):
    teams = ["--team", "red=Ana,Ben", "--team", "blue=Cy,Di"]
    with LiveGame(room, ["play", "movie-mind", *teams, "--seed", "3", "--no-clock"]) as game:
        until_listening(game)
        tell(game, "ready")
        team = of_kind(game, "listen")[-1]["who"]
        tell(game, "final answer, Casablanca")
        tell(game, "accept")
        for _ in range(4):
            tell(game, f"final answer, {ANSWERS[of_kind(game, 'listen')[-1]['question']]}")
    rulings = [ruling["right"] for ruling in of_kind(game, "ruling")]
    assert rulings == [False, True, True, True, True, True], game.transcript()
    assert of_kind(game, "score")[-1]["scores"][team] == 5
    assert of_kind(game, "listen")[-1]["expect"] == "buzz"


def test_set_up_a_game_and_a_rematch_with_eyes_shut(room, home, tmp_path):
    """Standard input is closed and the network is off. Only the spoken lines guide the players."""
    names = iter(["Robert", "Jessica", "Michael", "done"])
    options = iter(["quick game", "ready"])
    endings = iter(["rematch", "quit"])
    votes = {"Robert": 4, "Jessica": 4, "Michael": 9}

    def reply_to(line):
        if called := re.match(rf"({'|'.join(votes)})(, what's your number)?\?", line):
            return f"number {spell(votes[called[1]])}"
        for prompt, reply in (
            ("voting game", lambda: "consensus"),
            ("name", lambda: next(names)),
            ("option", lambda: next(options)),
            ("the rules", lambda: "no"),
            ("rematch", lambda: next(endings)),
            ("ready", lambda: "ready"),
        ):
            if prompt in line.lower():
                return reply()
        raise AssertionError(f"no player would know what to say to: {line}\n{game.transcript()}")

    blocked, mark = network_off(tmp_path)
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    env = blocked | {"TMPDIR": str(scratch)}
    with LiveGame(room, ["--seed", "1"], env=env, keyboard=False) as game:
        lines = until_listening(game)
        with pytest.raises(EOFError):
            while True:
                lines = tell(game, reply_to(lines[-1]))
        assert game.process.wait(30) == 0
    assert game.said().count("Robert and Jessica are The Greatest Minds!") == 2, game.transcript()
    read_back = [line.split(":")[0] for line in game.said() if " says " in line]
    assert sorted(read_back) == sorted([f"{name} says {vote}" for name, vote in votes.items()] * 6)
    assert not mark.exists()
    stored = [path for folder in (home, scratch) for path in folder.rglob("*") if path.is_file()]
    assert {path.suffix for path in stored} <= {".json", ".jsonl", ".txt"}, stored
