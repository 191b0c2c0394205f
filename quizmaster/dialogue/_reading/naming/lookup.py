"""Finds known first names, past the words that introduce them."""

import re
from functools import lru_cache

from quizmaster._language import language
from quizmaster.dialogue._reading.mentions import as_typed, sayings

SELVES = language().words("names", "selves")
INTRODUCTIONS = language().phrases("names", "openers")
OPENERS = (
    *INTRODUCTIONS,
    *language().phrases("names", "other_openers"),
    *language().phrases("manners", "openers"),
)
CLOSERS = language().phrases("names", "closers")
JOINERS, TITLES = language().words("names", "joiners"), language().words("names", "titles")
LONGEST_SAYING = 5  # words


@lru_cache(maxsize=4)
def name_index(names: tuple[str, ...]) -> dict[str, str]:
    """Each name by its spelling and by its sounds. The earlier name wins."""
    by_sound = {saying: name for name in reversed(names) for saying in sayings(name)}
    return by_sound | {as_typed(name): name for name in reversed(names)}


def peeled(tokens: list[str]) -> tuple[list[str], bool]:
    """Without "my name is" and "is playing too", and whether it was an introduction."""
    introduced = False
    lower = [as_typed(token).replace("’", "'") for token in tokens]
    for opener in sorted((each.split() for each in OPENERS), key=len, reverse=True):
        if len(lower) > len(opener) and lower[: len(opener)] == opener:
            rest, introduced = peeled(tokens[len(opener) :])
            return rest, introduced or (len(opener) > 1 and " ".join(opener) in INTRODUCTIONS)
    for closer in sorted((each.split() for each in CLOSERS), key=len, reverse=True):
        if len(lower) > len(closer) and lower[-len(closer) :] == closer:
            *rest, last = tokens[: -len(closer)]
            return peeled([*rest, re.sub("['’]s$", "", last)])
    return tokens, introduced


def known_names(tokens: list[str], index: dict[str, str]) -> list[str] | None:
    """The names, if the words are nothing but known names, as in speech they must be."""
    if not tokens:
        return []
    if tokens[0] in SELVES:
        rest = known_names(tokens[1:], index)
        return None if rest is None else [tokens[0], *rest]
    if tokens[0] in TITLES and (rest := known_names(tokens[1:], index)):
        return [f"{tokens[0].title()} {rest[0]}", *rest[1:]]
    for size in range(min(len(tokens), LONGEST_SAYING), 0, -1):
        name = index.get(as_typed(" ".join(tokens[:size])))
        if name and (rest := known_names(tokens[size:], index)) is not None:
            return [name, *rest]
    return None
