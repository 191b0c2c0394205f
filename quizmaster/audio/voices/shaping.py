"""What goes into a speech engine, and what is done to the sound that comes out."""

import io
import re
import textwrap

import numpy as np
import soundfile

from quizmaster.audio.blocks import Samples, resampled, silence
from quizmaster.plain import plain

VOICE_RATE = 22_050

_LONGEST_SENTENCE = 300
# Engines obey [[phonemes]], <tags> and \commands\, and read * and _ aloud.
_MARKUP = re.compile(r"[\[\]<>{}\\*_|^~`]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|Mr|Mrs|Ms|Dr|St|Jr|Sr|Vol|vs|Bros)\.$")
_LOUDNESS = 0.11
_HIGHEST_PEAK = 0.9
_EDGE_SECONDS = 0.01


def sentences(text: str) -> list[str]:
    """The text as sentences of mere words, each short enough to render quickly."""
    found: list[str] = []
    for piece in _SENTENCE_END.split(plain(_MARKUP.sub(" ", text))):
        if found and _ABBREVIATION.search(found[-1]):
            found[-1] += f" {piece}"
        else:
            found.append(piece)
    parts = (part for each in found for part in textwrap.wrap(each, _LONGEST_SENTENCE))
    return [part for part in parts if any(letter.isalnum() for letter in part)]


def pause_seconds(rate_wpm: int) -> float:
    """The rest between two sentences."""
    return 35 / rate_wpm


def decoded(sound_file: bytes) -> Samples:
    """An engine's WAV or AIFF at `VOICE_RATE`, without silent ends, and evenly loud."""
    channels, rate = soundfile.read(io.BytesIO(sound_file), dtype="float32", always_2d=True)
    samples = resampled(channels.mean(axis=1), rate, VOICE_RATE)
    peak = float(np.abs(samples).max(initial=0))
    if peak < 1e-4:
        return silence(0)
    audible = np.flatnonzero(np.abs(samples) > peak / 100)
    edge = round(_EDGE_SECONDS * VOICE_RATE)
    samples = samples[max(0, audible[0] - edge) : audible[-1] + edge]
    return samples * np.float32(min(_LOUDNESS / float(samples.std()), _HIGHEST_PEAK / peak))
