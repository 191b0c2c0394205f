"""The options that can be chosen aloud."""

from dataclasses import replace

from quizmaster._language import language
from quizmaster._registry import Game, games
from quizmaster.dialogue.expectation import Option, _HouseRule
from quizmaster.games.deal import Plan
from quizmaster.games.rules import GameName, HouseRules
from quizmaster.titles.numbers import spell

LIST, STANDARD, FAMILY = "options", "standard rules", "family"

_ALSO_SAID = language().lists("choices", "also")
_TEAM_COUNTS = (Option("2", ("two", "two teams")), Option("3", ("three", "three teams")))


def _games() -> tuple[Option, ...]:
    def phrases(place: int, entry: Game) -> tuple[str, ...]:
        ordinal = spell(place, "ordinal")
        return entry.title, entry.kind, *_ALSO_SAID.get(entry.name, ()), f"the {ordinal}"

    return tuple(Option(it.name, phrases(n, it)) for n, it in enumerate(games().values(), start=1))


def _early(game: GameName) -> tuple[Option, ...]:
    """The house rules may be named before they are asked for."""
    return tuple(replace(each, offered=False) for each in offered(game) if each.value != LIST)


def names(game: GameName) -> list[str]:
    return [FAMILY, *games()[game].options.aloud, STANDARD]


def offered(game: GameName) -> tuple[Option, ...]:
    rules = (_HouseRule(name, (name, *_ALSO_SAID.get(name, ()))) for name in names(game))
    return (*rules, Option(LIST, (LIST,)))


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
