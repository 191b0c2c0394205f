"""The options that can be chosen aloud."""

from quizmaster.dialogue.expectation import Option
from quizmaster.games.deal import Plan
from quizmaster.games.rules import GameName, HouseRules

LIST, STANDARD, FAMILY = "options", "standard rules", "family"

# What is said, and the house rule that it sets. Saying a switch again turns it off.
_RULES: dict[GameName, dict[str, tuple[str, object]]] = {
    "movie-mind": {
        "expert": ("expert", True),
        "pointing": ("pointing", True),
        "no clock": ("seconds", 0),
        "one minute": ("seconds", 60),
        "ninety seconds": ("seconds", 90),
        "two minutes": ("seconds", 120),
        "five minutes": ("seconds", 300),
        "ten minutes": ("seconds", 600),
        "patient clock": ("silent_clock", True),
        "slow bonus": ("patience", 3),
        "bonus for everyone": ("bonus_for_all", True),
        "host word": ("host_word", "director"),
    },
    "consensus": {
        "quick game": ("track", 3),
        "short game": ("track", 5),
        "full game": ("track", 10),
        "unanimous moves": ("unanimous_moves", True),
        "more than half": ("need_half", True),
    },
}
_ALSO_SAID = {"expert": ("expert mode",), FAMILY: ("family films", "family mode")}


def names(game: GameName) -> list[str]:
    return [FAMILY, *_RULES[game], STANDARD]


def offered(game: GameName) -> tuple[Option, ...]:
    return tuple(Option(name, (name, *_ALSO_SAID.get(name, ()))) for name in (*names(game), LIST))


def with_option(plan: Plan, name: str) -> Plan:
    if name == STANDARD:
        return plan.model_copy(update={"rules": HouseRules(), "family": False})
    if name == FAMILY:
        return plan.model_copy(update={"family": not plan.family})
    rule, value = _RULES[plan.game][name]
    if isinstance(value, bool | str) and getattr(plan.rules, rule):
        value = getattr(HouseRules(), rule)
    rules = HouseRules.model_validate(plan.rules.model_dump() | {rule: value})
    return plan.model_copy(update={"rules": rules})
