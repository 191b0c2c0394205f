"""Joins utterances that only a short pause divides: "not Platoon", "Full Metal Jacket"."""

import math
from collections.abc import Sequence
from dataclasses import replace

from quizmaster._tuning import Tuning
from quizmaster.hearing_types import Heard, _Breath


class Breaths:
    def __init__(self, tuning: Tuning) -> None:
        self._tuning = tuning
        self._last, self._ended = _Breath(), -math.inf

    def with_latest(self, heard: Heard, ways: Sequence[str]) -> _Breath:
        """`ways` are the guesses at `heard`, with their pauses."""
        if not heard.text:
            return _Breath()
        last, tuning = self._last, self._tuning
        own = tuple(way for way in ways[: tuning.repair.breath_guesses] if way)
        goes_on = heard.began - self._ended < tuning.sureness.same_breath_s
        if goes_on and heard.ended - last.began <= tuning.end_pointing.longest_s:
            self._last = replace(last, ways=tuple(f"{last.ways[0]}, {way}" for way in own))
        else:
            self._last = _Breath(own, heard.began, heard.quiet_before_s)
        self._ended = heard.ended
        return self._last
