"""A whole evening with no screen and no keyboard."""

import itertools
import re

import pytest

from quizmaster.titles.words import spell
from scripts.bench.rigs.live_game import LiveGame
from tests.support.guests import tell, until_listening
from tests.support.network import network_off

pytestmark = pytest.mark.room


class Players:
    """Three friends who decide what to say from the spoken lines alone."""

    def __init__(self):
        self.votes = {}
        self._names = itertools.cycle(["Robert", "Jessica", "Michael", "Samantha", "Daniel"])
        self._quick = False
        self._wins = 0
        self._last_reply = None

    def reply_to(self, lines):
        for line in lines:
            if greeted := re.match(r"Hello, (\w+)\.", line):
                self.votes[greeted[1]] = 4 if len(self.votes) < 2 else 9
            self._quick |= "3 spaces" in line
            self._wins += "Greatest Minds" in line
        self._last_reply = self._answer(lines[-1]) or self._last_reply
        return self._last_reply

    def _answer(self, line):
        """None for a line that only asks them to try again."""
        if (called := re.match(r"(\w+)(, what's your number)?\?", line)) and called[
            1
        ] in self.votes:
            return f"number {spell(self.votes[called[1]])}"
        if "name" in line:
            return next(self._names) if len(self.votes) < 3 else "that's everyone"
        replies = {
            "shall i get it": "no thanks",
            "voting game": "consensus",
            "option": "ready" if self._quick else "quick game",
            "the rules": "no",
            "rematch": "rematch" if self._wins < 2 else "quit",
            "ready": "ready",
        }
        return next((reply for prompt, reply in replies.items() if prompt in line.lower()), None)


def test_set_up_a_game_and_a_rematch_with_eyes_shut(room, home, tmp_path):
    """Standard input is closed and the network is off."""
    players = Players()
    blocked, mark = network_off(tmp_path)
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    env = blocked | {"TMPDIR": str(scratch)}
    with LiveGame(room, ["--seed", "1"], env=env, keyboard=False) as game:
        lines = until_listening(game)
        with pytest.raises(EOFError):
            for _ in range(70):
                lines = tell(game, players.reply_to(lines))
            raise AssertionError(game.transcript())
        assert game.process.wait(30) == 0
    print(game.transcript())
    first, second, _ = votes = players.votes
    assert game.said().count(f"{first} and {second} are The Greatest Minds!") == 2
    read_back = [line.split(":")[0] for line in game.said() if re.match(r"\w+ says ", line)]
    assert sorted(read_back) == sorted([f"{name} says {vote}" for name, vote in votes.items()] * 2)
    assert sum(line.endswith(("move.", "move one space.")) for line in game.said()) == 6
    assert not mark.exists()
    stored = [path for folder in (home, scratch) for path in folder.rglob("*") if path.is_file()]
    stored.remove(home / "models/all-MiniLM-L6-v2.int8/model.bin")
    assert {path.suffix for path in stored} <= {".json", ".jsonl", ".txt"}, stored
