"""A room on virtual time: every sound moves the clock on by its own length."""

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np
import soxr

from quizmaster.audio.blocks import Samples, silence
from quizmaster.audio.cues import cue_samples
from quizmaster.audio.hearing.activity import RATE
from quizmaster.audio.hearing.listener import Listener
from quizmaster.audio.voices import DEFAULT_WPM, VOICE_RATE, Voice
from quizmaster.cli.demo._troupe import Troupe
from quizmaster.hearing_types import Phrasebook
from quizmaster.host.loop import Host
from quizmaster.sound_types import Line, LineEnded

Output = Callable[[Samples], None]

_BLOCK_S, _BREATH_S, _THINKING_S, _PATIENCE_S = 0.02, 0.25, 0.7, 2.5
_PLAYERS_WPM = 150


class Studio:
    """Is both the host's `Speaker` and its `Hearing`."""

    def __init__(self, voice: Voice, listener: Listener, outputs: Sequence[Output]) -> None:
        self.now = 0.0
        self._voice, self._listener, self._outputs = voice, listener, outputs
        self._troupe = Troupe(voice)
        self._lines: deque[Line] = deque()
        self._rate_wpm = DEFAULT_WPM

    def play(self, line: Line) -> None:
        self._lines.append(line)

    def stop(self) -> None:
        self._lines.clear()

    def prepare(self, texts: Sequence[str]) -> None:
        """Nobody waits here, so nothing is rendered ahead."""

    def adjust(self, *, rate_wpm: int, volume: float, voice: str | None) -> None:
        self._rate_wpm = rate_wpm

    def expect(self, phrasebook: Phrasebook) -> None:
        self._listener.expect(phrasebook)

    def lag(self) -> float:
        return 0.0

    def let_finish(self, host: Host) -> None:
        while self._lines:
            line = self._lines.popleft()
            if line.cue:
                self._sound(cue_samples(line.cue, VOICE_RATE))
            if line.text:
                self._sound(self._voice.render(line.text, rate_wpm=self._rate_wpm))
                self._sound(silence(round(_BREATH_S * VOICE_RATE)))
            host.handle(LineEnded(line.id, self.now))
            host.tick()

    def speak(self, host: Host, words: str, voice: str) -> None:
        """A player speaks, then waits a while for the reply."""
        said = self._troupe.render(words, voice, _PLAYERS_WPM)
        before, after = (silence(round(s * VOICE_RATE)) for s in (_THINKING_S, _PATIENCE_S))
        sound = np.concatenate([before, said, after])
        heard = np.asarray(soxr.resample(sound, VOICE_RATE, RATE), np.float32)
        block, heard_block = round(_BLOCK_S * VOICE_RATE), round(_BLOCK_S * RATE)
        for index in range(len(sound) // block):
            start = index * heard_block
            events = self._listener.feed(heard[start : start + heard_block], self.now)
            self._sound(sound[index * block : (index + 1) * block])
            for event in events:
                host.handle(event)
            host.tick()
            if self._lines:
                break
        for event in self._listener.flush():
            host.handle(event)

    def _sound(self, samples: Samples) -> None:
        self.now += len(samples) / VOICE_RATE
        for output in self._outputs:
            output(samples)
