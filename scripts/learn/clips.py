"""The dry speech that Whisper learns from. Nobody that the benchmark holds out is in it."""

import json
import random
import re
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import vosk

from quizmaster.audio.blocks import RATE, Samples
from quizmaster.hearing.vosk_decoder import load_model
from quizmaster.titles.words import read_number
from scripts.bench.rigs.corpus import Corpus
from scripts.bench.rigs.rooms import Voices, read_sound, trimmed
from scripts.learn.lines import Lines

_LONGEST_S, _SHORTEST_SCRAP_S, _TIMES_A_NUMBER = 4.5, 0.33, 3
_ACCENTS = ("en-us", "en-us", "en-us-nyc", "en-gb-scotland", "en-gb-x-gbclan", "en-029")
_TIMBRES = ("m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt3")
_ESPEAK = tuple(f"espeak:{accent}+{timbre}" for accent in _ACCENTS for timbre in _TIMBRES)
_LINES_SAID = {
    ("piper:en_US-john-medium",): 3000,
    ("piper:en_GB-cori-high",): 400,
    ("flite:slt",): 3600,
    ("flite:kal16",): 3000,
    _ESPEAK: 4500,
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
            Clip(
                voices.say(voice, text.removesuffix("?") + mark),
                " ".join(re.findall("[a-z']+", text)),
            )
            for voice, text, mark in script
            if voice.startswith("piper:") == is_piper
        ]

    with ThreadPoolExecutor(2) as pool:  # Piper can't be called by two threads at once
        return short([clip for some in pool.map(rendered, (True, False)) for clip in some])


def sentences(corpus: Corpus) -> list[Clip]:
    assert corpus.recordings
    taken = {row["speaker"] for row in corpus.listed("sentences")}
    taken -= {speaker for _, _, speaker in corpus.recorded("sentences") if teaches_whisper(speaker)}
    folder = corpus.recordings / "training"
    rows = (row for row in corpus.listed("training/sentences") if row["speaker"] not in taken)
    return [Clip(trimmed(read_sound(folder / row["file"])), row["said"]) for row in rows]


def scraps(sentences: Sequence[Clip], model: Path) -> list[Clip]:
    """Runs of a word or two, cut where Vosk finds them: real people's single words are scarce."""
    loaded, found = load_model(model), list[Clip]()
    for clip in sentences:
        recogniser = vosk.KaldiRecognizer(loaded, RATE, json.dumps([clip.words]))
        recogniser.SetWords(True)
        recogniser.AcceptWaveform((clip.speech.clip(-1, 1) * 32767).astype("<i2").tobytes())
        timed = json.loads(recogniser.FinalResult()).get("result", [])
        if [each["word"] for each in timed] != clip.words.split():
            continue
        for run in (
            timed[at : at + size] for size in (1, 2) for at in range(len(timed) + 1 - size)
        ):
            speech = clip.speech[round(run[0]["start"] * RATE) : round(run[-1]["end"] * RATE)]
            said = " ".join(each["word"] for each in run)
            if len(speech) >= _SHORTEST_SCRAP_S * len(run) * RATE:
                found += [Clip(speech, said)] * (_TIMES_A_NUMBER if read_number([said]) else 1)
    return found


def words(corpus: Corpus) -> list[Clip]:
    ours = (each for each in corpus.recorded("words") if teaches_whisper(each[2]))
    return [Clip(trimmed(read_sound(path)), said) for path, said, _ in ours]


def talkers(recordings: Path) -> list[Samples]:
    paths = sorted(recordings.glob("training/talkers/*.opus"))
    return [trimmed(read_sound(path)) for path in paths]


def short(clips: list[Clip]) -> list[Clip]:
    return [clip for clip in clips if len(clip.speech) <= _LONGEST_S * RATE]
