"""Speech that goes on after the quizmaster has replied to its start: "Jaws", "no, Alien"."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from quizmaster._language import language
from quizmaster.dialogue._reading.answering import read_team_answer
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.meaning import Meaning, command
from quizmaster.hearing_types import Heard, _Breath
from quizmaster.titles.catalogue import Catalogue

TAKING_BACK = language().words("answers", "taking_back")


@dataclass(frozen=True)
class _Start:
    began: float
    meaning: Meaning
    expectation: Expectation

    @property
    def is_an_answer(self) -> bool:
        """One that is ruled on at once."""
        meaning, wanted = self.meaning, self.expectation
        committed = meaning.sure and (meaning.final or wanted.solo)
        return wanted.kind == "answer" and meaning.named is not None and committed

    def covers(self, more: Meaning, wanted: Expectation) -> bool:
        """Whether `more` is only the rest of it: "that should count", "we meant Jaws"."""
        if self.meaning.is_command("accept", "reject", "misheard"):
            return more.named is not None and not more.final
        return wanted.confirming and not more.sure and more.value == self.meaning.value


class GoingOn:
    def __init__(self) -> None:
        self._start: _Start | None = None

    def meaning(
        self,
        heard: Heard,
        wanted: Expectation,
        catalogue: Catalogue,
        understand: Callable[[Heard], Meaning | None],
    ) -> Meaning | None:
        start = self._start if self._start and self._start.began == heard._breath.began else None
        if start and start.expectation.question != wanted.question:
            if _takes_back(heard, start, catalogue):
                self._start = None
                return command("misheard")
            return understand(replace(heard, _breath=_Breath()))  # its start is spent
        meaning = understand(heard)
        if meaning is None or not heard._breath.ways:
            return meaning
        if start and start.covers(meaning, wanted):
            return None
        self._start = _Start(heard._breath.began, meaning, wanted)
        return meaning


def _takes_back(heard: Heard, start: _Start, catalogue: Catalogue) -> bool:
    """A lone "no!" is a groan at the ruling. With a host word, only the host reopens one."""
    first, *more = heard.text.split()
    if not (start.is_an_answer and first in TAKING_BACK and more) or start.expectation.host_word:
        return False
    whole = read_team_answer(heard._breath.ways[0], start.expectation, catalogue)
    return not (whole and whole.sure and whole.value == start.meaning.value)
