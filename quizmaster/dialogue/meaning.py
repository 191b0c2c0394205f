"""What some words meant. Voice, keyboard and phone all come down to this."""

from dataclasses import dataclass, field
from typing import Literal

from quizmaster.titles.catalogue import Named

Kind = Literal[
    "title", "saga", "unknown", "number", "command", "buzz", "clue", "choice", "name", "letters"
]
TITLE_KINDS = ("title", "saga", "unknown")


@dataclass(frozen=True)
class Meaning:
    kind: Kind
    value: str
    """The title, saga, command, team, option or name; for "unknown", the words that were said."""
    sure: bool = True
    """False when the quizmaster must ask before it acts."""
    number: int | None = None
    """A vote, or the number in "question two"."""
    named: Named | None = None
    final: bool = False
    """Said with "final answer" or the like."""
    who: str | None = None
    """The player that the words name: "Ana votes four", "Ben leaves", or a buzz by name."""
    correcting: bool = False
    """A vote said as "no, five"."""
    secret: bool = False
    """A vote that nobody else saw or heard."""
    typed: bool = False
    clue: str | None = None
    """The reference pointed at in the same breath as the title. For a "clue", its keyword."""
    then: "Meaning | None" = None
    """The answer given in the same breath as a buzz."""
    worded: bool = False
    """Said in the player's own words, so a question back must say what it would do."""
    reply: bool = False
    """It means this only in reply to the quizmaster, as "yeah" means "ready"."""
    stalled: bool = False
    """ "Final answer", and then only hesitation."""
    _runner_up: "Meaning | None" = field(default=None, compare=False)
    """What an unsure hearing was next most like, to be offered after a "no"."""

    def is_command(self, *names: str) -> bool:
        return self.kind == "command" and self.value in names


def command(name: str, number: int | None = None, who: str | None = None) -> Meaning:
    return Meaning("command", name, number=number, who=who)
