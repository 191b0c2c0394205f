"""A voice of their own for each of the demonstration's players, on any system."""

import sys

from quizmaster.audio.blocks import Samples, resampled
from quizmaster.audio.voices import PIPER, VOICE_RATE, Voice

# Playing a voice a little faster or slower makes it another person's.
_PITCHES = (1.0, 1.12, 0.9, 1.22, 0.82)


class Troupe:
    """The parts are named as eSpeak's voices. Other systems share out what voices they have."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._parts: list[str] = []

    def render(self, words: str, part: str, rate_wpm: int) -> Samples:
        if sys.platform == "linux":
            return self._voice.render(words, rate_wpm=rate_wpm, voice=part)
        if part not in self._parts:
            self._parts.append(part)
        names = self._voice.english_voices() or [PIPER]
        lap, place = divmod(1 + self._parts.index(part), len(names))  # the first is the host's
        pitch = _PITCHES[lap % len(_PITCHES)]
        said = self._voice.render(words, rate_wpm=round(rate_wpm / pitch), voice=names[place])
        return resampled(said, round(VOICE_RATE * pitch), VOICE_RATE)
