"""One stretch of speech on its way through a recogniser."""

from collections.abc import Callable

import numpy as np

from quizmaster.audio.hearing._others import levels_db
from quizmaster.audio.hearing._own_words import Transcript, Trimmer, text_of
from quizmaster.audio.hearing.activity import FRAME, FRAME_S, Bands, Samples
from quizmaster.audio.hearing.decoder import Decoder

_LEVEL_FRAMES = 20
_CHUNK_FRAMES = 5
_LONG_FRAMES, _LONG_CHUNK_FRAMES = 130, 20
_PEAK_RMS = 0.17
_MOST_GAIN = 60.0
_BASS_CUT = 0.8  # a room booms and hums most in the bass
# The recognisers were not trained on digital silence, so a faint hiss goes under everything.
_HISS = np.random.default_rng(0).normal(0, 3, 200 * FRAME).astype(np.float32)


class Utterance:
    """Times are counts of frames from the start of its audio, which includes some lead."""

    def __init__(
        self, frames: list[Samples], powers: list[Bands], start_s: float, onset: int
    ) -> None:
        self.frames, self.powers, self.start_s = frames, powers, start_s
        self.onset = onset
        self.speech_end = len(frames)
        self.decoded_from = 0
        self._decoded_to = 0
        self._gain: float | None = None
        self._chunks: list[bytes] = []
        self._best_score = 0.0
        self._faint_db = -np.inf, -np.inf  # as a `Trimmer` takes them

    def __len__(self) -> int:
        return len(self.frames)

    def add(self, frame: Samples, power: Bands) -> None:
        self.frames.append(frame)
        self.powers.append(power)

    def stream(self, decoder: Decoder) -> None:
        """Decode what has come in, once there is enough to judge how loud the speaker is."""
        if self._has_enough:
            self._catch_up(decoder.accept)

    @property
    def _has_enough(self) -> bool:
        """Longer chunks cost less, and nobody waits on the end of a long speech."""
        spoken, waiting = len(self) - self.onset, len(self) - self._decoded_to
        chunk = _CHUNK_FRAMES if spoken < _LONG_FRAMES else _LONG_CHUNK_FRAMES
        return spoken >= _LEVEL_FRAMES and waiting >= chunk

    def finish(self, decoder: Decoder) -> list[tuple[str, float]]:
        return [(text_of(words), score) for words, score in self._finish_timed(decoder)]

    def _finish_timed(self, decoder: Decoder) -> list[Transcript]:
        self._catch_up(decoder.accept)
        found = decoder._finish_timed()
        self._best_score = found[0][1] if found else 0.0
        return found

    def _heard_again(self, decoder: Decoder) -> list[Transcript]:
        """The very same samples as last time, so that the scores can be compared."""
        for chunk in self._chunks:
            decoder.accept(chunk)
        return decoder._finish_timed()

    def _as_pcm(self) -> bytes:
        sound = np.concatenate(self.frames)
        return bytes((sound * (16_000 / (np.abs(sound).max() + 1e-9))).astype("<i2").tobytes())

    def _trimmer(self) -> Trimmer:
        levels = levels_db(np.array(self.powers[self.decoded_from :]))
        return Trimmer(levels, *self._faint_db)

    def abandon(self, decoder: Decoder) -> None:
        if self._decoded_to > self.decoded_from:
            decoder.finish()

    def drop(self, count: int) -> None:
        """Forget the first frames, and decode the rest anew."""
        del self.frames[:count], self.powers[:count]
        self.start_s += count * FRAME_S
        self.speech_end -= count
        self.decode_again(0)

    def decode_again(self, first: int) -> None:
        """After `finish`, start over from this frame."""
        self.decoded_from = self._decoded_to = first
        self._gain, self._chunks = None, []

    def _catch_up(self, accept: Callable[[bytes], None]) -> None:
        if self._decoded_to == len(self):
            return
        last = self.frames[self._decoded_to - 1][-1:] if self._decoded_to else self.frames[0][:1]
        sound = np.concatenate([last, *self.frames[self._decoded_to :]])
        fresh = (sound[1:] - _BASS_CUT * sound[:-1]).reshape(-1, FRAME)
        fresh -= fresh.mean()  # a microphone's steady offset must not be amplified
        wanted = min(_MOST_GAIN, _PEAK_RMS / (float(fresh.std(axis=1).max()) + 1e-9))
        if self._gain is None:
            self._gain = wanted
        self._gain = min(self._gain, 1.5 * wanted)
        places = np.arange(self._decoded_to * FRAME, len(self) * FRAME)
        pcm = fresh.ravel() * (self._gain * 32767) + _HISS.take(places, mode="wrap")
        self._chunks.append(pcm.clip(-32767, 32767).astype("<i2").tobytes())
        accept(self._chunks[-1])
        self._decoded_to = len(self)
