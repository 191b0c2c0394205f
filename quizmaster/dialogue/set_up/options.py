"""The options that can be chosen aloud."""

from quizmaster._registry import games
from quizmaster.dialogue.expectation import Option
from quizmaster.games.deal import Plan
from quizmaster.games.rules import GameName, HouseRules

LIST, STANDARD, FAMILY = "options", "standard rules", "family"

_ALSO_SAID = {"expert": ("expert mode",), FAMILY: ("family films", "family mode")}


def names(game: GameName) -> list[str]:
    return [FAMILY, *games()[game].options.aloud, STANDARD]


def offered(game: GameName) -> tuple[Option, ...]:
    return tuple(Option(name, (name, *_ALSO_SAID.get(name, ()))) for name in (*names(game), LIST))


def with_option(plan: Plan, name: str) -> Plan:
    if name == STANDARD:
        return plan.model_copy(update={"rules": HouseRules(), "family": False})
    if name == FAMILY:
        return plan.model_copy(update={"family": not plan.family})
    rule, value = games()[plan.game].options.aloud[name]
    if isinstance(value, bool | str) and getattr(plan.rules, rule):
        value = getattr(HouseRules(), rule)
    rules = HouseRules.model_validate(plan.rules.model_dump() | {rule: value})
    return plan.model_copy(update={"rules": rules})
