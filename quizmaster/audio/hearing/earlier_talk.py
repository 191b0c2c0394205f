"""Remembers the talk before an utterance: a word amid talk is seldom meant for the quizmaster."""

import math

from quizmaster.hearing_types import Heard

_FAINTER_DB = 9.0  # talk that is this much fainter is someone else's conversation
_FAINTEST_TALK_DB = 15.0
_SYLLABLE_S = 0.2
_RELEASE_S = 0.5


class EarlierTalk:
    def __init__(self) -> None:
        self._talk_ended = self._talk_level_db = self._phrase_ended = -math.inf

    def note(self, heard: Heard, level_db: float, *, is_phrase: bool) -> None:
        if heard.above_noise_db < _FAINTEST_TALK_DB:
            return
        if is_phrase:
            self._phrase_ended = heard.ended
        elif heard.ended - heard.began > _SYLLABLE_S:
            self._talk_ended, self._talk_level_db = heard.ended, level_db

    def quiet_before(self, began: float, ended: float, level_db: float) -> float:
        if ended - began <= _SYLLABLE_S and began - self._phrase_ended < _RELEASE_S:
            return began - self._phrase_ended  # the late "t" of a careful "eight"
        if self._talk_level_db > level_db - _FAINTER_DB:
            return began - self._talk_ended
        return math.inf
