"""Synthetic players, and the quiet or noisy, echoing rooms that their dry speech is put into."""

import hashlib
import json
import subprocess
import tempfile
import wave
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from quizmaster.audio.blocks import RATE, Samples
from quizmaster.hearing.activity import FRAME

TUNING_VOICES = ("flite:slt", "flite:kal16", "espeak:en-us", "piper:en_US-john-medium")
HELD_OUT_VOICES = ("flite:awb", "flite:rms", "espeak:en-gb", "piper:en_US-ljspeech-medium")

LEAD_S, TAIL_S = 1.5, 1.0
_COMPANY_TAIL_S = 2.5
_SPEECH_RMS = 0.05
_MURMUR = (
    "We drove up the coast on Sunday and the weather turned out better than anyone had hoped",
    "My neighbour keeps telling me about his garden although nothing ever seems to grow there",
    "She ordered the fish again and then complained all evening that it was far too salty",
)


def read_sound(path: Path) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return np.asarray(soxr.resample(samples.mean(axis=1), rate, RATE), np.float32)


def trimmed(samples: Samples) -> Samples:
    """Without the silence at either end, so that the speech ends where the clip does."""
    loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
    return samples[max(0, loud[0] - 160) : loud[-1] + 1]


@cache
def _piper_voice(path: Path) -> Any:
    """On one thread: several spend more time waiting for each other than they save."""
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(str(path), options), config)


@dataclass(frozen=True)
class Voices:
    """Renders each line once, into `cache`. Piper's voices speak only if `piper` holds them."""

    cache: Path = Path(tempfile.gettempdir()) / "quizmaster-bench-voices"
    piper: Path | None = None

    def among(self, names: tuple[str, ...]) -> list[str]:
        return [name for name in names if self.piper or not name.startswith("piper:")]

    def say(self, voice: str, text: str) -> Samples:
        path = self.cache / (hashlib.sha256(f"{voice} {text}".encode()).hexdigest()[:24] + ".wav")
        if not path.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.cache) as folder:
                self._render(voice, text, Path(folder) / "line.wav")
                (Path(folder) / "line.wav").replace(path)
        return trimmed(read_sound(path))

    def _render(self, voice: str, text: str, path: Path) -> None:
        engine, name = voice.split(":")
        if engine == "flite":
            subprocess.run(["flite", "-voice", name, "-t", text, "-o", path], check=True)
        elif engine == "espeak":
            command = ["espeak-ng", "-v", name, "-s", "155", "-w", str(path), "--stdin"]
            subprocess.run(command, input=text.encode(), check=True)
        else:
            assert self.piper
            sentence = text if text[-1] in ".?!" else f"{text}."  # it reads a second stop as "dot"
            with wave.open(str(path), "wb") as file:
                _piper_voice(self.piper / f"{name}.onnx").synthesize_wav(sentence, file)


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def speech_rms(samples: Samples) -> float:
    """Over the frames that hold speech, so that pauses do not flatter the noise level."""
    power = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).var(axis=1)
    return float(np.sqrt(power[power >= power.max() / 300].mean())) or 1.0


def echoed(sound: Samples, echo: Samples | None) -> Samples:
    if echo is None:
        return sound
    size = 1 << (len(sound) + len(echo)).bit_length()
    spectrum = np.fft.rfft(sound, size) * np.fft.rfft(echo, size)
    return np.asarray(np.fft.irfft(spectrum, size)[: len(sound)], np.float32)


def _excerpt(sound: Samples, length: int, chance: np.random.Generator) -> Samples:
    start = chance.integers(len(sound))
    return sound.take(np.arange(start, start + length), mode="wrap")


@dataclass(frozen=True)
class Other:
    """A talker or a song."""

    sound: Samples
    near: bool = False
    """Beside the microphone, so with no echo."""


@dataclass(frozen=True)
class Room:
    echo: Samples | None
    noise: Samples
    noise_below_db: float
    others: Sequence[Other] = ()
    """One at a time, from before the speech until well after it."""
    others_below_db: float = 10

    def hear(self, speech: Samples, seed: int) -> Samples:
        """`speech` starts `LEAD_S` into the result."""
        tail = silence(_COMPANY_TAIL_S if self.others else TAIL_S)
        return self.mixed(np.concatenate([silence(LEAD_S), speech, tail]), seed)

    def mixed(self, speech: Samples, seed: int) -> Samples:
        sound = echoed(speech, self.echo)
        return sound * (_SPEECH_RMS / speech_rms(sound)) + self.background(len(sound), seed)

    def background(self, length: int, seed: int) -> Samples:
        chance = np.random.default_rng(seed)
        noise_gain = 10 ** (-self.noise_below_db / 20) / self.noise.std()
        sound = _excerpt(self.noise, length, chance) * noise_gain
        if self.others:
            other = self.others[seed % len(self.others)]
            own = echoed(_excerpt(other.sound, length, chance), None if other.near else self.echo)
            sound += own * (10 ** (-self.others_below_db / 20) / speech_rms(own))
        return np.asarray(sound * _SPEECH_RMS, np.float32)

    def with_only(self, others: Sequence[Other]) -> "Room":
        """The same echo, with these in place of its noise."""
        return replace(quiet_room(), echo=self.echo, others=others)


def quiet_room() -> Room:
    return Room(None, np.random.default_rng(1).normal(size=5 * RATE).astype(np.float32), 45)


def measured_room(recordings: Path, name: str = "living-room") -> Room:
    noise = np.concatenate([read_sound(path) for path in sorted(recordings.glob("noise/*.flac"))])
    return Room(read_sound(recordings / "rooms" / f"{name}.flac"), noise, 10)


def simulated_echo(random: np.random.Generator, seconds: float, strength: float) -> Samples:
    """It dies away by 60 dB in `seconds`, and is `strength` times the direct sound."""
    time = np.arange(int(seconds * RATE)) / RATE
    echo = random.normal(size=len(time)) * 10 ** (-3 * time / seconds)
    echo *= strength / np.linalg.norm(echo)
    echo[0] = 1
    return echo.astype(np.float32)


def simulated_room(voices: Voices) -> Room:
    """For when there are no recordings: 0.4 s of reverberation, and a murmuring crowd."""
    random = np.random.default_rng(2)
    echo = simulated_echo(random, 0.4, 0.5)
    lines = [voices.say(voice, text) for voice in ("flite:slt", "flite:rms") for text in _MURMUR]
    talkers = (np.resize(line / line.std(), 10 * RATE) for line in lines * 3)
    crowd = np.sum([np.roll(talker, random.integers(10 * RATE)) for talker in talkers], axis=0)
    return Room(echo, crowd, 10)
