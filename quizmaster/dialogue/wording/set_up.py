"""Lines for choosing a game, its players and its options."""

from quizmaster.dialogue.wording.common import GAME_TITLES, listed
from quizmaster.games.deal import Plan

GREETING = "Hello! I'm your quizmaster. Say help at any time."
WHICH_GAME = "Movie Mind, the team quiz, or Consensus, the voting game?"
HOW_MANY_TEAMS = "Two teams, or three?"
TEACH = "Would you like the rules? Yes or no."
SETTING_UP = "We're setting up a game."
CHOOSE_FIRST = "Pick a game first, and I'll explain it."
AT_THE_START = "We're at the beginning."
NEED_THREE = "Consensus needs at least three players."
OTHER_WAY = "Say help for the choices, or type one."


def offer_resume(game: str) -> str:
    return f"There's an unfinished game of {GAME_TITLES[game]}. Carry on with it? Yes or no."


def line_up(plan: Plan) -> str:
    teams = [f"{team.colour}, {listed(team.players) or 'no names'}" for team in plan.teams]
    return "; ".join(teams) or listed(plan.players)


def offer_players(plan: Plan) -> str:
    return f"Last time's players: {line_up(plan)}. The same again? Yes or no."


def ask_name(team: str | None, count: int, *, may_finish: bool) -> str:
    if count == 0:
        return (
            f"Who's on the {team} team? Say one name." if team else "Who's playing? Say one name."
        )
    return "Next name, or say done." if may_finish else "Next name?"


def name_taken(name: str, *, first: bool) -> str:
    return f"Hello, {name}." + (" If I get a name wrong, say no." if first else "")


def name_dropped(name: str) -> str:
    return f"Not {name}, then."


def offer_spare(spare: str) -> str:
    return f"Try a nickname, or say {spare}, and I'll call you that."


def sounds_alike(name: str, other: str, spare: str) -> str:
    return f"{name} sounds too much like {other}. {offer_spare(spare)}"


def check_name(name: str) -> str:
    return f"{name}, say your name, so I know I can hear it."


def cannot_hear(name: str, spare: str) -> str:
    return f"I can't make out {name}. Say {spare} to go by that, or type the name again to keep it."


def options_now(plan: Plan) -> str:
    rules = plan.rules
    if plan.game == "movie-mind":
        chosen = [f"{rules.seconds:g} seconds a turn" if rules.seconds else "no clock"]
        flags = {
            "a patient clock": rules.silent_clock,
            "a slow bonus": rules.patience > 1,
            "expert mode": rules.expert,
            "pointing": rules.pointing,
            "the bonus for everyone": rules.bonus_for_all,
        }
    else:
        chosen = [f"{rules.track} spaces to win"]
        flags = {"unanimous votes move": rules.unanimous_moves, "more than half": rules.need_half}
    flags |= {
        f"the host word {rules.host_word}": bool(rules.host_word),
        "family films": plan.family,
    }
    return f"We'll play with {listed(chosen + [name for name, on in flags.items() if on])}."


def ask_options(*, brief: bool) -> str:
    return "Another option, or ready?" if brief else "Say ready, or say options to change that."


def list_options(names: list[str]) -> str:
    return f"You can say: {listed(names, 'or')}."
