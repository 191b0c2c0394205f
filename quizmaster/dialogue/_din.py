"""Notices that the room is too loud for the players to be heard, and says so once."""

import math

from quizmaster._tuning import Loudness
from quizmaster.dialogue.effects import Effects, Say
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.wording import common as lines
from quizmaster.sound_types import Cue


class Din:
    def __init__(self, loudness: Loudness) -> None:
        self._loudness = loudness
        self._troubles, self._troubled_at = 0, -math.inf
        # Faint table talk is asked about too, but nobody answers, or calls it final.
        self._addressed = False
        self._said = False

    def heard(self, meaning: Meaning, above_noise_db: float, now: float, *, asked: bool) -> None:
        """`asked`: a question back was waiting, so even a sure meaning took a second try."""
        if above_noise_db >= self._loudness.workable_from_db or (meaning.sure and not asked):
            self._forget()
        elif not meaning.sure and above_noise_db < self._loudness.too_loud_under_db:
            self._count(now)
            self._addressed |= meaning.final

    def missed(self, above_noise_db: float, now: float) -> None:
        """What may have been a reply meant nothing. That can add to a run, but not begin one."""
        if self._running(now) and above_noise_db < self._loudness.too_loud_under_db:
            self._count(now)

    def answered(self) -> None:
        """A question back got its yes or no, by voice, key or phone."""
        self._addressed |= self._troubles > 0

    def with_hint(self, effects: Effects, now: float) -> Effects:
        """If it is due, it goes before whatever the players must listen to next."""
        enough = self._troubles >= self._loudness.troubles_before_hint
        if self._said or not (enough and self._addressed and self._running(now)):
            return effects
        for at, line in enumerate(effects):
            if isinstance(line, Say) and (line.asks or line.keep):
                if line.cue is Cue.BUZZ:  # whoever buzzed is already answering
                    break
                self._said = True
                return [*effects[:at], Say(lines._TOO_LOUD, timed=False), *effects[at:]]
        return effects

    def _running(self, now: float) -> bool:
        return now - self._troubled_at <= self._loudness.longest_gap_s

    def _count(self, now: float) -> None:
        if not self._running(now):
            self._forget()
        self._troubles, self._troubled_at = self._troubles + 1, now

    def _forget(self) -> None:
        self._troubles, self._troubled_at, self._addressed = 0, -math.inf, False
