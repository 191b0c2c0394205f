"""One stretch of speech on its way through a recogniser."""

import numpy as np

from quizmaster.audio.hearing.activity import FRAME, Bands, Samples
from quizmaster.audio.hearing.decoder import Decoder

_LEVEL_FRAMES = 20
_CHUNK_FRAMES = 5
_PEAK_RMS = 0.12
_MOST_GAIN = 60.0
# The recognisers never met digital silence in training, so a faint fixed hiss goes under everything.
_HISS = np.random.default_rng(0).normal(0, 3, 200 * FRAME).astype(np.float32)


class Utterance:
    """Times are counts of frames from the start of its audio, which includes some lead."""

    def __init__(self, frames: list[Samples], powers: list[Bands], start_s: float) -> None:
        self.frames, self.powers, self.start_s = frames, powers, start_s
        self.onset = len(frames)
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

    def decode_again(self, first: int) -> None:
        """After `finish`, start over from this frame."""
        self.decoded_from = self._decoded_to = first
        self._gain = None

    def _catch_up(self, decoder: Decoder) -> None:
        if self._decoded_to == len(self):
            return
        fresh = np.array(self.frames[self._decoded_to :])
        wanted = min(_MOST_GAIN, _PEAK_RMS / (float(fresh.std(axis=1).max()) + 1e-9))
        if self._gain is None:
            self._gain = wanted
        self._gain = min(self._gain, 2 * wanted)
        places = np.arange(self._decoded_to * FRAME, len(self) * FRAME)
        pcm = fresh.ravel() * (self._gain * 32767) + _HISS.take(places, mode="wrap")
        decoder.accept(pcm.clip(-32767, 32767).astype("<i2").tobytes())
        self._decoded_to = len(self)
