"""Consensus's house rules: their flags, their spoken names, and how they are read out."""

from typing import Annotated

from pydantic import Field

from quizmaster.plan import Flag, HouseRules, Options, Plan


def _track(text: str) -> int:
    if not (text.isdecimal() and len(text) < 7 and int(text) >= 1):
        raise ValueError("give a whole number of spaces, from 1 up")
    return int(text)


class ConsensusRules(HouseRules):
    track: Annotated[int, Field(ge=1), Flag("the moves that win", _track)] = 10
    unanimous_moves: Annotated[bool, Flag("a unanimous vote moves everyone")] = False
    need_half: Annotated[bool, Flag("the top film needs more than half of the votes")] = False
    board: Annotated[
        bool, Flag("read the board after each question; a table with a screen can do without")
    ] = True


def _in_force(rules: ConsensusRules) -> list[str]:
    switches = {"unanimous votes move": rules.unanimous_moves, "more than half": rules.need_half}
    switches["no reading of the board"] = not rules.board
    return [f"{rules.track} spaces to win", *(name for name, on in switches.items() if on)]


def _minutes(rules: ConsensusRules, plan: Plan) -> float:
    """The leader moves in about three rounds of five."""
    return rules.track / 0.6 * (40 + 5 * max(3, len(plan.players))) / 60


OPTIONS = Options(
    ConsensusRules,
    aloud={
        "quick game": ("track", 3),
        "short game": ("track", 5),
        "full game": ("track", 10),
        "unanimous moves": ("unanimous_moves", True),
        "more than half": ("need_half", True),
        "no board": ("board", False),
        "brief": ("brief", True),
    },
    in_force=_in_force,
    minutes=_minutes,
)
