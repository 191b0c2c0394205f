"""Warns of names that would go wrong as a buzz."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from quizmaster.dialogue.commands import COMMANDS
from quizmaster.dialogue.slots import phrase_words, same
from quizmaster.dialogue.wording import movie_mind as lines
from quizmaster.games.movie_mind.setup import Team


def buzzing_advice(teams: Sequence[Team], *, aloud: bool) -> Iterator[str]:
    for ours, theirs in combinations(teams, 2) if aloud else ():
        for name, other in product(ours.players, theirs.players):
            if same(phrase_words(name), other):
                yield lines._alike(name, other)
    for player in (player for team in teams for player in team.players):
        for name in ("pass", "pause", "help", "quit"):
            others = [way for way in COMMANDS[name].phrases if not same(phrase_words(player), way)]
            if len(others) < len(COMMANDS[name].phrases):
                yield lines._named_like(player, others[0])
