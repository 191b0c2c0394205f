"""The dry speech that Whisper learns from. Nobody that the benchmark holds out is in it."""

import random
import re
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from quizmaster.audio.blocks import RATE, Samples
from scripts.bench.rigs.corpus import Corpus
from scripts.bench.rigs.rooms import Voices, read_sound, trimmed
from scripts.learn.lines import Lines

_LONGEST_S = 4.5
_ACCENTS = ("en-us", "en-us", "en-us-nyc", "en-gb-scotland", "en-gb-x-gbclan", "en-029")
_TIMBRES = ("m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt3")
_ESPEAK = tuple(f"espeak:{accent}+{timbre}" for accent in _ACCENTS for timbre in _TIMBRES)
_LINES_SAID = {
    ("piper:en_US-john-medium",): 2400,
    ("piper:en_GB-cori-high",): 450,
    ("flite:slt",): 2400,
    ("flite:kal16",): 2000,
    _ESPEAK: 3000,
}


@dataclass(frozen=True)
class Clip:
    speech: Samples
    words: str


def teaches_whisper(speaker: str) -> bool:
    """The other tuning speakers teach sureness, which must see how Whisper does on strangers."""
    return zlib.crc32(speaker.encode()) // 2 % 2 == 0


def synthetic(voices: Voices, lines: Lines) -> list[Clip]:
    dice = random.Random(0)
    script = [
        (dice.choice(some), lines.line(), dice.choice(".....?!"))
        for some, count in _LINES_SAID.items()
        for _ in range(count)
    ]

    def rendered(is_piper: bool) -> list[Clip]:
        return [
            Clip(voices.say(voice, text + mark), " ".join(re.findall("[a-z']+", text)))
            for voice, text, mark in script
            if voice.startswith("piper:") == is_piper
        ]

    with ThreadPoolExecutor(2) as pool:  # Piper can't be called by two threads at once
        return _short([clip for some in pool.map(rendered, (True, False)) for clip in some])


def sentences(corpus: Corpus) -> list[Clip]:
    assert corpus.recordings
    taken = {row["speaker"] for row in corpus.listed("sentences")}
    taken -= {speaker for _, _, speaker in corpus.recorded("sentences") if teaches_whisper(speaker)}
    folder = corpus.recordings / "training"
    rows = (row for row in corpus.listed("training/sentences") if row["speaker"] not in taken)
    return _short([Clip(trimmed(read_sound(folder / row["file"])), row["said"]) for row in rows])


def words(corpus: Corpus) -> list[Clip]:
    ours = (each for each in corpus.recorded("words") if teaches_whisper(each[2]))
    return [Clip(trimmed(read_sound(path)), said) for path, said, _ in ours]


def talkers(recordings: Path) -> list[Samples]:
    paths = sorted(recordings.glob("training/talkers/*.opus"))
    return [trimmed(read_sound(path)) for path in paths]


def _short(clips: list[Clip]) -> list[Clip]:
    return [clip for clip in clips if len(clip.speech) <= _LONGEST_S * RATE]
