"""Lines for choosing a game, its players and its options."""

from collections.abc import Sequence

from quizmaster.dialogue.lines import listed, sentence
from quizmaster.games.game import Game, Games
from quizmaster.language import Language
from quizmaster.plan import Plan
from quizmaster.titles.words import spell

GREETING = "Hello! I'm your quizmaster. Say help at any time."
HOW_MANY_TEAMS = "One team, two teams, or three?"
TEACH = "Would you like the rules? Yes or no."
SETTING_UP = "We're setting up a game."
AT_THE_START = "We're at the beginning."
SAY_IT_AGAIN = "Say the name again, or say spell it."
OTHER_WAY = "Say help for the choices, or type one."
TEAMS_FIRST = "Tell me that once we have teams."
GAME_FIRST = "Tell me that once we have chosen a game."
NO_LAST_TIME = "I have no earlier game to go by."
NOTED = "I'll keep that for the new game."


def which_game(games: Games) -> str:
    *others, last = (f"{entry.title}, {entry.kind}" for entry in games.values())
    return f"{', '.join(others)}, or {last}?"


def too_few(entry: Game) -> str:
    return f"{entry.title} needs at least {spell((entry.players or [1])[0])} players."


def offer_resume(game: Game) -> str:
    return f"There's an unfinished game of {game.title}. Carry on with it? Yes or no."


def line_up(plan: Plan) -> str:
    teams = [f"{team.colour}, {listed(team.players) or 'no names'}" for team in plan.teams]
    return "; ".join(teams) or listed(plan.players)


def offer_players(plan: Plan) -> str:
    return f"Last time's players: {line_up(plan)}. The same again? Yes or no."


def ask_name(team: str | None, count: int, *, may_finish: bool) -> str:
    if count == 0:
        return f"Who's {f'on the {team} team' if team else 'playing'}? Say your names."
    return "Any more names? Or say done." if may_finish else "Next name?"


def name_taken(name: str, *, first: bool) -> str:
    return f"Hello, {name}." + (" If I get a name wrong, say no." if first else "")


def name_dropped(name: str) -> str:
    return f"Not {name}, then."


def ask_to_rename(old: str, new: str) -> str:
    return f"Change {old} to {new}?"


def ask_if_teams(teams: Sequence[tuple[str, Sequence[str]]]) -> str:
    said = "; ".join(f"{colour}, {listed(names)}" for colour, names in teams)
    return f"{sentence(said)} Is that right?"


def greeted(names: Sequence[str], *, first: bool) -> str:
    several = " If I get one wrong, say remove, and that name." if first and names[1:] else ""
    return name_taken(listed(names), first=first and not several) + several


def so_far(plan: Plan | None) -> str:
    return f"I have {line_up(plan)}." if plan and plan.names else "I have no names yet."


def picked(entry: Game) -> str:
    return f"{entry.title} it is!"


def did_you_choose(choices: Sequence[str]) -> str:
    return f"Did you say {listed(choices)}?"


def always_played(part: str, entry: Game) -> str:
    return f"The {part} is always part of {entry.title}."


def no_such_rule(rule: str, entry: Game) -> str:
    return sentence(f"{rule} is not an option in {entry.title}")


def limits(entry: Game, fewest: int, most: int) -> str:
    return f"{entry.title} takes {spell(fewest)} to {spell(most)} players."


def counted_heads(heads: int) -> str:
    return "Just you. Lovely." if heads == 1 else f"{spell(heads).capitalize()} of you. Lovely."


def making_teams(heads: int, teams: int) -> str:
    if heads == 1:
        return "Then you play against your own best. What's your name?"
    size = f" of {spell(heads // teams)}" if heads % teams == 0 else ""
    return (
        f"{spell(heads).capitalize()} makes {spell(teams)} teams{size}. Tell me everyone's names, "
        "and I'll share you out. Or say done, to play without names."
    )


def level_for(level: str, colour: str, language: Language) -> str:
    return language.phrases("choices", "listened_levels")[0].format(level=level, colour=colour)


def on_already(rule: str) -> str:
    return f"We have {rule} already. Shall I switch that off?"


def ask_options(*, brief: bool) -> str:
    if brief:
        return "Another option, or ready?"
    return "Say ready, or say options to change that. There's a kids level, and a buff level."
