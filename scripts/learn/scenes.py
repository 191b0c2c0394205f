"""Made-up rooms, crowds and music to learn in. The benchmark's own are never heard here."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import soxr

from quizmaster.audio.blocks import RATE, Samples
from quizmaster.hearing.activity import FRAME
from scripts.bench.rigs.rooms import Other, Room, echoed, silence, simulated_echo, speech_rms

Dice = np.random.Generator

_BED = 8 * RATE
_BEDS = 60  # of each kind
_OCTAVES_HZ = 62.5 * 2.0 ** np.arange(8)


def coloured(sound: Samples, dice: Dice, spread_db: float, tilt_db: float = 0) -> Samples:
    """Through some microphone or wall. `tilt_db` is for each octave."""
    gains_db = dice.normal(0, spread_db, len(_OCTAVES_HZ)) + tilt_db * np.arange(len(_OCTAVES_HZ))
    size = 1 << len(sound).bit_length()
    octaves = np.log2(np.fft.rfftfreq(size, 1 / RATE) + 1)
    gains = 10 ** (np.interp(octaves, np.log2(_OCTAVES_HZ), gains_db) / 20)
    return np.asarray(np.fft.irfft(np.fft.rfft(sound, size) * gains)[: len(sound)], np.float32)


def paced(sound: Samples, speed: float) -> Samples:
    """Faster is also higher, as a child's voice is."""
    return np.asarray(soxr.resample(sound, round(RATE * speed, -1), RATE, "LQ"), np.float32)


def with_a_pause(speech: Samples, dice: Dice) -> Samples:
    """At the quietest moment of some part of it, which is mostly between two words."""
    powers = speech[: len(speech) // FRAME * FRAME].reshape(-1, FRAME).var(axis=1)
    first = round(len(powers) * dice.uniform(0.15, 0.55))
    at = FRAME * (first + int(powers[first : first + len(powers) // 3 + 1].argmin())) + FRAME // 2
    return np.concatenate([speech[:at], silence(dice.uniform(0.2, 0.9)), speech[at:]])


class Scenes:
    def __init__(self, speech: Sequence[Samples], seed: int) -> None:
        """`speech` is what other people say."""
        self._speech, self._dice = speech, np.random.default_rng(seed)
        self._crowds = [self._crowd() for _ in range(_BEDS)]
        self._hums = [self._hum() for _ in range(_BEDS)]
        self._songs = [self._song() for _ in range(_BEDS)]
        self._talks = [self._talk() for _ in range(4 * _BEDS)]

    def room(self, kind: str) -> Room:
        """`kind` is quiet, room, talker or music."""
        dice = self._dice
        echo = self._echo(near=kind == "quiet" and dice.random() < 0.7)
        hum, crowd, song, talk = (
            beds[dice.integers(len(beds))]
            for beds in (self._hums, self._crowds, self._songs, self._talks)
        )
        quiet = Room(echo, hum, dice.choice((dice.uniform(26, 55), 120), p=(0.85, 0.15)))
        if kind == "room":
            noise = crowd if dice.random() < 0.8 else hum
            return Room(echo, noise, dice.triangular(2, 9, 22))
        if kind == "quiet":
            return quiet
        other = Other(talk if kind == "talker" else song, near=dice.random() < 0.4)
        least_db = 6 if kind == "talker" else 3
        return replace(quiet, others=[other], others_below_db=dice.triangular(least_db, 9, 20))

    def _echo(self, *, near: bool = False) -> Samples:
        """A few early reflections, then a tail whose treble dies first."""
        dice, seconds = self._dice, self._dice.uniform(0.2, 1.0)
        bass, treble = (simulated_echo(dice, seconds * share, 1) for share in (1, 0.6))
        bass[0] = treble[0] = 0
        tail = coloured(bass, dice, 2, -3)
        tail[: len(treble)] += treble * tail.std() / treble.std() * dice.uniform(0.1, 1)
        tail[dice.integers(40, 500, 8)] += dice.normal(0, 0.2, 8) * np.linalg.norm(tail)
        tail *= 10 ** (dice.uniform(*((-40, -15) if near else (-9, 9))) / 20) / np.linalg.norm(tail)
        tail[0] += 1
        return coloured(np.pad(tail, (32, 0)), dice, 1 if near else 3, dice.uniform(-2, 1))

    def _talk(self) -> Samples:
        dice, pieces = self._dice, list[Samples]()
        while sum(map(len, pieces)) < _BED:
            said = self._speech[int(dice.integers(len(self._speech)))]
            line = paced(said, dice.uniform(0.85, 1.15))
            pieces += [line / speech_rms(line), np.zeros(dice.integers(RATE // 2), np.float32)]
        return np.concatenate(pieces)[:_BED]

    def _crowd(self) -> Samples:
        dice = self._dice
        voices = (np.roll(self._talk(), dice.integers(_BED)) for _ in range(dice.integers(4, 16)))
        crowd = np.sum([voice * dice.uniform(0.4, 1) for voice in voices], axis=0)
        crowd += crowd.std() * (dice.uniform(0, 0.7) * self._hum() + self._clatter())
        return echoed(crowd, self._echo())

    def _hum(self) -> Samples:
        hiss = self._dice.normal(size=_BED).astype(np.float32)
        hum = coloured(hiss, self._dice, 3, self._dice.uniform(-6, 0))
        return np.asarray(hum / hum.std())

    def _clatter(self) -> Samples:
        """Plates, glasses and doors."""
        dice, sound, time = self._dice, np.zeros(_BED, np.float32), np.arange(RATE // 4) / RATE
        for start in dice.integers(_BED - len(time), size=dice.integers(25)):
            ring = np.sin(2 * np.pi * np.outer(dice.uniform(600, 7000, 3), time)).sum(axis=0)
            knock = ring * dice.random() + dice.normal(size=len(time)) * dice.random()
            fading = np.exp(-time / dice.uniform(0.004, 0.06))
            sound[start : start + len(time)] += knock * fading * dice.uniform(0.3, 2.5)
        return sound

    def _song(self) -> Samples:
        """A bass, chords and a tune in one key, over drums."""
        dice, sound = self._dice, np.zeros(2 * _BED, np.float32)
        beat, root_hz = dice.integers(RATE // 7, RATE // 3), dice.uniform(45, 90)
        for octave, beats in ((0, 2), (2, 4), (2, 4), (3, 1), (dice.integers(1, 4), 2)):
            time = np.arange(2 * beats * beat) / RATE
            envelope = np.exp(-time / dice.uniform(0.08, 0.8)) * np.minimum(1, time * 200)
            timbre = dice.random(6) / np.arange(1, 7) ** dice.uniform(0.5, 2.5)
            for start in range(0, _BED, beats * beat):
                hz = root_hz * 2 ** (octave + dice.choice((0, 2, 4, 5, 7, 9, 11)) / 12)
                partials = np.sin(2 * np.pi * hz * np.outer(range(1, 7), time), dtype=np.float32)
                sound[start : start + len(time)] += timbre @ partials * envelope * dice.random()
        drum = dice.normal(size=beat) * np.exp(-np.arange(beat) / dice.uniform(150, 900))
        sound += np.resize(drum, len(sound)) * sound.std() * dice.uniform(0, 3)
        return sound[:_BED]
