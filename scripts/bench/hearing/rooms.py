"""Puts dry speech into a quiet or a noisy, echoing room."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from quizmaster.audio.hearing.activity import FRAME, RATE, Samples
from scripts.bench.hearing.voices import Voices, read_sound

LEAD_S, TAIL_S = 1.5, 1.0
_SPEECH_RMS = 0.05
_MURMUR = (
    "We drove up the coast on Sunday and the weather turned out better than anyone had hoped",
    "My neighbour keeps telling me about his garden although nothing ever seems to grow there",
    "She ordered the fish again and then complained all evening that it was far too salty",
)


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def speech_rms(samples: Samples) -> float:
    """Over the frames that hold speech, so that pauses do not flatter the noise level."""
    power = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).var(axis=1)
    return float(np.sqrt(power[power > power.max() / 300].mean()))


@dataclass(frozen=True)
class Room:
    echo: Samples | None
    noise: Samples
    noise_below_db: float

    def hear(self, speech: Samples, seed: int) -> Samples:
        """`speech` starts `LEAD_S` into the result."""
        sound = np.concatenate([silence(LEAD_S), speech, silence(TAIL_S)])
        if self.echo is not None:
            size = 1 << (len(sound) + len(self.echo)).bit_length()
            spectrum = np.fft.rfft(sound, size) * np.fft.rfft(self.echo, size)
            sound = np.fft.irfft(spectrum, size)[: len(sound)].astype(np.float32)
        start = np.random.default_rng(seed).integers(len(self.noise))
        noise = self.noise.take(np.arange(start, start + len(sound)), mode="wrap")
        noise_gain = 10 ** (-self.noise_below_db / 20) / self.noise.std()
        return np.asarray(
            (sound / speech_rms(sound) + noise * noise_gain) * _SPEECH_RMS, np.float32
        )


def quiet_room() -> Room:
    return Room(None, np.random.default_rng(1).normal(size=5 * RATE).astype(np.float32), 45)


def measured_room(recordings: Path, name: str = "living-room") -> Room:
    noise = np.concatenate([read_sound(path) for path in sorted(recordings.glob("noise/*.flac"))])
    return Room(read_sound(recordings / "rooms" / f"{name}.flac"), noise, 10)


def simulated_room(voices: Voices) -> Room:
    """For when there are no recordings: 0.4 s of reverberation, and a murmuring crowd."""
    random = np.random.default_rng(2)
    time = np.arange(int(0.4 * RATE)) / RATE
    echo = random.normal(size=len(time)) * 10 ** (-3 * time / 0.4)
    echo *= 0.5 / np.linalg.norm(echo)
    echo[0] = 1
    lines = [voices.say(voice, text) for voice in ("flite:slt", "flite:rms") for text in _MURMUR]
    talkers = (np.resize(line / line.std(), 10 * RATE) for line in lines * 3)
    crowd = np.sum([np.roll(talker, random.integers(10 * RATE)) for talker in talkers], axis=0)
    return Room(echo.astype(np.float32), crowd, 10)
