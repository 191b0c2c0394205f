"""Asking back: "Jaws, final?", "Did you say four?" and "Quit now?"."""

from dataclasses import dataclass, replace
from typing import Literal

from quizmaster._tuning import USUAL, Waits
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.meaning import TITLE_KINDS, Meaning
from quizmaster.dialogue.wording import common as lines

Outcome = Meaning | Literal["ask", "wait", "never mind", "other way"]


@dataclass
class Doubt:
    """Something heard that needs a yes before it counts."""

    meaning: Meaning
    question: str
    ask_at: float | None = None
    """Set until it is asked, while the team may still be talking."""
    lapses_at: float | None = None
    instead: Meaning | None = None
    """What a no asks for."""

    @property
    def asked(self) -> bool:
        return self.ask_at is None


class Doubts:
    def __init__(self, waits: Waits = USUAL.waits) -> None:
        self._waits = waits
        self.open: Doubt | None = None
        self.failures = 0

    def failed_too_often(self) -> bool:
        """Counts one more failure to hear."""
        self.failures += 1
        return self.failures >= self._waits.misses_before_hint

    def weigh(
        self, meaning: Meaning, *, solo: bool, ask_at: float | None, question: str | None = None
    ) -> Outcome:
        """A meaning to act on, or what to do instead. `ask_at` delays "Jaws, final?"."""
        doubt, self.open = self.open, None
        if doubt and (outcome := self._settle(doubt, meaning, solo, ask_at)):
            return outcome
        if meaning.kind in TITLE_KINDS and not meaning.final and not solo:
            return self._raise(Doubt(meaning, lines.is_it_final(meaning.value), ask_at))
        if not meaning.sure:
            return self._raise(Doubt(meaning, question or lines.did_you_say(meaning)))
        return meaning

    def asked_at_last(self, now: float) -> None:
        if self.open and self.open.asked:
            self.open.lapses_at = now + self._waits.to_confirm_s

    def _expecting(self, wanted: Expectation) -> Expectation:
        """With "yes" and "no" first, while a doubt is open."""
        if not self.open:
            return wanted
        confirming, commands = self.open.asked or wanted.confirming, ("yes", "no", *wanted.commands)
        return replace(wanted, confirming=confirming, commands=commands, likely=("yes", "no"))

    def _raise(self, doubt: Doubt) -> Outcome:
        self.open = replace(doubt, lapses_at=None)
        return "ask" if doubt.asked else "wait"

    def _settle(
        self, doubt: Doubt, reply: Meaning, solo: bool, ask_at: float | None
    ) -> Outcome | None:
        """None if `reply` is no reply to the doubt, and takes its place."""
        doubted = doubt.meaning
        if not doubt.asked and reply.is_command("yes", "no"):  # said to each other, not to us
            return self._raise(replace(doubt, ask_at=ask_at)) if reply.value == "yes" else "wait"
        if reply.is_command("repeat") or (reply.is_command("yes") and not reply.sure):
            return self._raise(replace(doubt, ask_at=None))
        if reply.is_command("no") and doubted.is_command("no") and reply.sure:  # "Is that a no?"
            return reply
        if reply.is_command("no") and doubt.instead:
            return doubt.instead
        # Before there is a ruling, "you misheard" can only be about the question back.
        if reply.is_command("no") or (reply.is_command("misheard") and not doubt.instead):
            return "other way" if not doubted.sure and self.failed_too_often() else "never mind"
        if _confirms(reply, doubted, solo):
            if not doubt.asked and not doubted.sure:
                return self._raise(Doubt(doubted, lines.did_you_say(doubted)))
            return replace(doubted, sure=True, final=True)
        if not reply.sure and not doubted.sure and self.failed_too_often():
            return "other way"
        return None


def _confirms(reply: Meaning, doubted: Meaning, solo: bool) -> bool:
    if not reply.sure:
        return False
    if reply.kind == "unknown" and not reply.value:  # a bare "final answer"
        return doubted.kind in TITLE_KINDS and not reply.stalled
    # A team that names a title twice may still be conferring.
    meant = doubted.final or reply.reply or solo or doubted.kind not in TITLE_KINDS
    again = (reply.kind, reply.value, reply.number) == (doubted.kind, doubted.value, doubted.number)
    return reply.is_command("yes") or (again and meant)
