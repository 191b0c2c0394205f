"""What may be a player's name."""

from collections.abc import Iterable

from quizmaster.packs.schema import COLOURS

LONGEST_NAME = 40


def name_problem(name: str, others: Iterable[str], *, in_teams: bool) -> str | None:
    """Why this name can't join the others, and what to do; None if it can."""
    if not any(character.isalnum() for character in name):
        return "a player's name needs a letter or a digit. Give each player one"
    if len(name) > LONGEST_NAME:
        return f"the name '{name[:20]}...' is too long. Use {LONGEST_NAME} letters at most"
    if name.casefold() in {other.casefold() for other in others}:
        return f"two players are called {name}. Give one of them a nickname"
    if in_teams and name.casefold() in COLOURS:
        return f"'{name}' is a team's colour, so it can't be a name to buzz with. Pick another"
    return None
