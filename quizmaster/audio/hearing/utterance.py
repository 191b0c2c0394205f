"""One stretch of speech on its way through a recogniser."""

import numpy as np

from quizmaster.audio.hearing.activity import FRAME, FRAME_S, Bands, Samples
from quizmaster.audio.hearing.decoder import Decoder

_LEVEL_FRAMES = 20
_CHUNK_FRAMES = 5
_PEAK_RMS = 0.17
_MOST_GAIN = 60.0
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

    def __len__(self) -> int:
        return len(self.frames)

    def add(self, frame: Samples, power: Bands) -> None:
        self.frames.append(frame)
        self.powers.append(power)

    def stream(self, decoder: Decoder) -> None:
        """Decode what has come in, once there is enough to judge how loud the speaker is."""
        if (
            len(self) - self.onset >= _LEVEL_FRAMES
            and len(self) - self._decoded_to >= _CHUNK_FRAMES
        ):
            self._catch_up(decoder)

    def finish(self, decoder: Decoder) -> list[tuple[str, float]]:
        self._catch_up(decoder)
        return decoder.finish()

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
        self._gain = None

    def _catch_up(self, decoder: Decoder) -> None:
        if self._decoded_to == len(self):
            return
        fresh = np.array(self.frames[self._decoded_to :])
        fresh -= fresh.mean()  # a microphone's steady offset must not be amplified
        wanted = min(_MOST_GAIN, _PEAK_RMS / (float(fresh.std(axis=1).max()) + 1e-9))
        if self._gain is None:
            self._gain = wanted
        self._gain = min(self._gain, 1.5 * wanted)
        places = np.arange(self._decoded_to * FRAME, len(self) * FRAME)
        pcm = fresh.ravel() * (self._gain * 32767) + _HISS.take(places, mode="wrap")
        decoder.accept(pcm.clip(-32767, 32767).astype("<i2").tobytes())
        self._decoded_to = len(self)
