"""Lists what the parser understands under an expectation, for the recogniser to listen for."""

from collections.abc import Iterator

from quizmaster.dialogue.commands import COMMANDS, CORRECTIONS, OVERRIDES, VOTE_OPENERS, VOTED
from quizmaster.dialogue.expectation import Expectation
from quizmaster.titles.numbers import spell
from quizmaster.titles.words import words_of


def spoken(text: str) -> str:
    return " ".join(words_of(text))


def _numbers_for(name: str, expectation: Expectation) -> range | tuple[int, ...]:
    if name == "card":
        return expectation.cards
    return range(1, 11) if name == "describe" else range(1, 6)


def command_sentences(expectation: Expectation) -> Iterator[str]:
    for name in expectation.commands:
        first = f"{expectation.host_word} " if expectation.host_word and name in OVERRIDES else ""
        for phrase in COMMANDS[name].phrases:
            if "{number}" in phrase:
                said = [phrase.format(number=spell(n)) for n in _numbers_for(name, expectation)]
            elif "{name}" in phrase:
                said = []  # too many to listen for in mid-game; "add a player" asks for the name
            elif "{player}" in phrase:
                said = [phrase.format(player=player) for player in expectation.players]
            else:
                said = [phrase]
            yield from (spoken(first + sentence) for sentence in said)


def vote_sentences(expectation: Expectation) -> Iterator[str]:
    """The votes by number; `expectation.films` has the titles that count too."""
    openers = list(CORRECTIONS) if expectation.correctable else []
    if expectation.kind == "vote":
        openers += ["", *VOTE_OPENERS]
        openers += [f"{player} {verb}" for player in expectation.players for verb in VOTED]
    for opener in openers:
        yield from (spoken(f"{opener} {number}") for number in range(1, 11))


def option_sentences(expectation: Expectation) -> Iterator[str]:
    """Buzzes, choices, clues and first names."""
    for option in (*expectation.options, *expectation.clues):
        yield from map(spoken, option.phrases)
    yield from (spoken(f"the {clue.phrases[0]}") for clue in expectation.clues)
    yield from map(spoken, expectation.names)
