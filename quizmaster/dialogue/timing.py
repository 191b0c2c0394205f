"""Every wait in one place, and the countdown that the waits use. All in seconds."""

from dataclasses import dataclass, field

WARNINGS = (30, 10)
BEFORE_WARNING = 1.5
"""Of silence: just after a question, or a word of conferring, an answer is likeliest."""
TO_BUZZ = 15.0
TO_ANSWER_AFTER_BUZZ = 5.0
TO_OBJECT = 20.0
"""After the winner is announced."""
TALK_ALLOWANCE = 15.0
"""How much table talk may stretch a wait that counts only silence."""
SILENCE_AFTER_TITLE = 0.7
"""Before "Jaws, final?", in case the team is still talking."""
TO_CONFIRM = 10.0
LONG_SILENCE = 45.0
EARLY_START = 0.3
"""A player may start this much before the question does."""
LEAST_TO_FINISH = 5.0
"""Left on the clock after "undo", or when an answer begun in time needs more words."""
SHORT_UTTERANCE = 1.5
BETWEEN_HINTS = 60.0


@dataclass
class Countdown:
    left: float
    """As of `since`."""
    silent_only: bool = False
    """It stands still while the quizmaster talks."""
    warnings: list[int] = field(default_factory=list)
    allowance: float = 0.0
    is_minute: bool = False
    since: float | None = None
    """When it last started; None while it stands still."""

    def left_at(self, time: float) -> float:
        return self.left - (0.0 if self.since is None else max(0.0, time - self.since))

    def set_running(self, running: bool, now: float) -> None:
        if running and self.since is None:
            self.since = now
        elif not running:
            self.left, self.since = self.left_at(now), None

    def refund(self, start: float, end: float) -> None:
        """Give back whatever it ran between these times."""
        self.left += self.left_at(start) - self.left_at(end)

    def allow_talk(self, start: float, end: float) -> None:
        given = min(self.allowance, self.left_at(start) - self.left_at(end))
        self.allowance -= given
        self.left += given

    def when(self, left: float) -> float | None:
        """The time at which it reads `left`, if it keeps running."""
        return None if self.since is None else self.since + self.left - left


def minute(left: float, *, silent_only: bool) -> Countdown:
    warnings = [mark for mark in WARNINGS if mark < left - 1]
    return Countdown(left, silent_only, warnings, is_minute=True)


def silence(seconds: float) -> Countdown:
    return Countdown(seconds, silent_only=True, allowance=TALK_ALLOWANCE)
