"""What may still be said and done while the game is paused."""

from dataclasses import replace

from quizmaster.dialogue.commands import ALWAYS
from quizmaster.dialogue.effects import Effects, Say
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.talk import Talk

_WHILE_PAUSED = (
    *("accept", "reject", "undo", "score", "turn", "time", "clues", "clue", "list", "describe"),
    *("heard", "names", "solution", "votes", "waiting"),
)


def narrowed(wanted: Expectation) -> Expectation:
    kept = [name for name in wanted.commands if name in _WHILE_PAUSED]
    commands, word = ("ready", *kept, *ALWAYS), wanted.host_word
    wanted = Expectation("ready", commands, players=wanted.players, host_word=word)
    return replace(wanted, stage="paused", likely=("resume",))


def respond(talk: Talk, meaning: Meaning, now: float, prompt: list[Say]) -> Effects:
    """The talk's reply, with the pause's `prompt` in place of its own."""
    if not meaning.is_command(*_WHILE_PAUSED):
        return []
    replied = talk.respond(meaning, now)
    return [*(e for e in replied if not (isinstance(e, Say) and e.asks)), *prompt]
