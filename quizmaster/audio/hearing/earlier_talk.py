"""Remembers the talk before an utterance: a word amid talk is seldom meant for the quizmaster."""

import math

from quizmaster._tuning import USUAL, EndPointing
from quizmaster.hearing_types import Heard


class EarlierTalk:
    def __init__(self, tuning: EndPointing = USUAL.end_pointing) -> None:
        self._tuning = tuning
        self._talk_ended = self._talk_level_db = self._phrase_ended = -math.inf
        self._lately: list[tuple[float, float]] = []  # the end and level of each piece of talk

    def note(self, heard: Heard, level_db: float, *, is_phrase: bool) -> None:
        if heard.above_noise_db < self._tuning.faintest_talk_db:
            return
        if is_phrase:
            self._phrase_ended = heard.ended
        elif heard.ended - heard.began > self._tuning.syllable_s:
            self._talk_ended, self._talk_level_db = heard.ended, level_db
            self._lately = [*self._remembered(heard.began), (heard.ended, level_db)]

    def _remembered(self, now: float) -> list[tuple[float, float]]:
        return [each for each in self._lately if now - each[0] < self._tuning.talk_memory_s]

    def _loudest_db(self, now: float) -> float:
        return max((level_db for _, level_db in self._remembered(now)), default=-math.inf)

    def quiet_before(self, began: float, ended: float, level_db: float) -> float:
        brief = ended - began <= self._tuning.syllable_s
        if brief and began - self._phrase_ended < self._tuning.release_s:
            return began - self._phrase_ended  # the late "t" of a careful "eight"
        if self._talk_level_db > level_db - self._tuning.other_conversation_db:
            return began - self._talk_ended
        return math.inf
