"""Applies this evening's films, tuning and classifier to what is said and typed."""

from dataclasses import replace

from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing import phrasebook, understand
from quizmaster.dialogue.hearing._going_on import GoingOn
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.parser import parse
from quizmaster.hearing_types import Heard, Hearing, _Advise, _Classify
from quizmaster.host._player_levels import PlayerLevels
from quizmaster.host.evening import Evening


class Interpreter:
    def __init__(
        self,
        evening: Evening,
        hearing: Hearing | None,
        classify: _Classify | None,
        advise: _Advise | None,
    ) -> None:
        self._evening, self._hearing, self._classify = evening, hearing, classify
        self._advise, self.tuning = advise, evening._company.tuning
        self._levels = PlayerLevels(self.tuning.sureness.levels_kept)
        self._listening_for: Expectation | None = None
        self._going_on = GoingOn()

    def listen_for(self, wanted: Expectation) -> None:
        if self._hearing and wanted != self._listening_for:
            self._listening_for = wanted
            self._hearing.expect(phrasebook(wanted, self._evening.catalogue, self.tuning))

    def heard(self, heard: Heard, wanted: Expectation) -> Meaning | None:
        films = self._evening.catalogue
        return self._going_on.meaning(heard, wanted, films, lambda it: self._understood(it, wanted))

    def _understood(self, heard: Heard, wanted: Expectation) -> Meaning | None:
        meaning = understand(
            replace(heard, _below_players_db=self._levels.below_db(wanted.who, heard._level_db)),
            wanted,
            self._evening.catalogue,
            classify=self._classify,
            tuning=self.tuning,
            _advise=self._advise,
        )
        if meaning and meaning.sure:
            self._levels.note(wanted.who, heard._level_db)
        return meaning

    def typed(self, text: str, wanted: Expectation) -> Meaning | None:
        films = self._evening.catalogue
        return parse(text, wanted, films, classify=self._classify, tuning=self.tuning)
