"""Can players talk over the quizmaster, and does it ever hear itself?

    python -m scripts.bench.echo [--recordings FOLDER] [--remarks N] [--voice NAME]

Simulated rooms on virtual time, the real canceller and the real Vosk (QUIZMASTER_VOSK_MODEL or the
installed model). FOLDER may hold rooms/*.flac (impulse responses), noise/*.flac and
words/WORD/*.flac (real people), all mono. For the time that stopping takes, see sound.py.
"""

import argparse
import contextlib
import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile

from quizmaster.audio.blocks import BLOCK, RATE, Samples, resampled
from quizmaster.audio.echo import EchoRemover
from quizmaster.audio.voice import Voice
from quizmaster.hearing.messages import SpeechModels
from quizmaster.hearing.recognisers import open_listener
from quizmaster.models import VOSK
from quizmaster.tuning import USUAL
from scripts.bench.rigs import echo_scene as scene
from scripts.bench.rigs.echo_scene import Acoustics, Remark, Room, synthetic_response

_PLAYERS = ("en-us+f3", "en-us+m3", "en+f2", "en-us+f4", "en-us+m7")
_LINES_ALONE = 8


def _read(path: Path) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32")
    return resampled(samples, rate, RATE)


def _trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 20)
    return samples[max(0, loud[0] - RATE // 20) : loud[-1] + RATE // 20]


def _remarks(voice: Voice, recordings: Path | None, count: int, seed: int) -> list[Remark]:
    """Half are real people's single words, when there are recordings."""
    chance = random.Random(seed)
    clips = sorted(recordings.glob("words/*/*.flac")) if recordings else []
    clips = [clip for clip in clips if clip.parent.name in scene.PHRASEBOOK.phrases]
    chosen = chance.sample(clips, min(len(clips), count // 2))
    remarks = [Remark(clip.parent.name, _trimmed(_read(clip))) for clip in chosen]
    while len(remarks) < count:
        text = chance.choice(("accept", "buzz") * 2 + scene.COMMANDS[:7] + scene.TITLES)
        remarks.append(Remark(text, scene.spoken(voice, text, chance.choice(_PLAYERS), 150)))
    chance.shuffle(remarks)
    return remarks


def _rooms(recordings: Path | None) -> dict[str, Acoustics]:
    rooms = {
        "no reverberation, 300 ms": Acoustics(synthetic_response(0), 0.3),
        "0.5 s reverberation, 60 ms": Acoustics(synthetic_response(0.5), 0.06),
    }
    for path in sorted(recordings.glob("rooms/*.flac")) if recordings else []:
        rooms[f"{path.stem}, 150 ms"] = Acoustics(_read(path), 0.15)
    for path in sorted(recordings.glob("noise/*.flac")) if recordings else []:
        rooms[f"0.3 s and {path.stem}"] = Acoustics(synthetic_response(0.3), noise=_read(path))
    return rooms


def _troubles() -> dict[str, Acoustics]:
    room = Acoustics(synthetic_response(0.5), 0.2)
    jumps = {13.0: {"delay_seconds": 0.23}, 26.0: {"delay_seconds": 0.08}}
    return {
        "clocks 15 ppm apart": replace(room, drift_ppm=15),
        "clocks 40 ppm apart": replace(room, drift_ppm=40),
        "clocks 100 ppm apart": replace(room, drift_ppm=100),
        "the delay jumps twice": replace(room, changes=jumps),
        "turned up 10 dB": replace(room, changes={15.0: {"echo_gain": 3}}),
        "headphones pulled out": replace(room, echo_gain=0, changes={15.0: {"echo_gain": 1}}),
        "a distorting loudspeaker": replace(room, overdrive=4),
        "a loudspeaker 2 s late": replace(room, delay_seconds=2),
        "a loudspeaker 3 s late": replace(room, delay_seconds=3),
        "a change to one 2 s late": replace(room, changes={15.0: {"delay_seconds": 2}}),
        "1.2 s reverberation": replace(room, response=synthetic_response(1.2)),
    }


class Bench:
    def __init__(self, voice: Voice, model: Path) -> None:
        self._models = SpeechModels(model, None)  # it counts the words that Vosk finds
        self._greeting = scene.spoken(voice, scene.GREETING)
        self._lines = [scene.spoken(voice, line) for line in scene.LINES]

    def caught(self, acoustics: Acoustics, remarks: Sequence[Remark], seed: int) -> list[int]:
        """With the canceller, with none, and with the voice silent."""
        host, placed = scene.stage(self._greeting, self._lines, remarks, seed)
        room = Room(acoustics, host, placed)
        ways = [
            scene.play_out(room, host, EchoRemover())[0],
            scene.play_out(Room(acoustics, host, placed), host, None)[0],
            room.without_echo[: len(host) // BLOCK * BLOCK],
        ]
        return [
            scene.caught(scene.recognise(open_listener(self._models, USUAL), way), placed)
            for way in ways
        ]

    def alone(self, acoustics: Acoustics) -> tuple[int, int, float]:
        """Words heard with nobody else there, with the canceller and with none; share open."""
        host, _ = scene.stage(self._greeting, self._lines, [None] * _LINES_ALONE, 0)
        quiet = replace(acoustics, noise=None)  # words in the noise are not its own
        passed, share = scene.play_out(Room(quiet, host, []), host, EchoRemover())
        raw, _ = scene.play_out(Room(quiet, host, []), host, None)
        ours, baseline = (
            len(scene.words(scene.recognise(open_listener(self._models, USUAL), way)))
            for way in (passed, raw)
        )
        return ours, baseline, share


def _row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _report(bench: Bench, voice: Voice, arguments: argparse.Namespace) -> None:
    _row("room", "caught", "no canceller", "voice silent", "own words", "no canceller", "open")
    print("|---" * 7 + "|")
    totals, count = np.zeros(3, int), 0
    for seed, (name, acoustics) in enumerate(_rooms(arguments.recordings).items(), arguments.seed):
        remarks = _remarks(voice, arguments.recordings, arguments.remarks, seed)
        caught = bench.caught(acoustics, remarks, seed)
        totals, count = totals + caught, count + len(remarks)
        ours, baseline, share = bench.alone(acoustics)
        _row(name, *(f"{each}/{len(remarks)}" for each in caught), ours, baseline, f"{share:.0%}")
    _row("all", *(f"{each / count:.0%}" for each in totals), "", "", "")
    for name, acoustics in _troubles().items():
        ours, baseline, share = bench.alone(acoustics)
        _row(name, "", "", "", ours, baseline, f"{share:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recordings", type=Path, metavar="FOLDER")
    parser.add_argument("--remarks", type=int, default=20, help="in each room")
    parser.add_argument("--voice", help="the quizmaster's")
    parser.add_argument("--seed", type=int, default=100)
    arguments = parser.parse_args()
    if not (model := VOSK.find()):
        sys.exit("There is no speech model. Run 'quizmaster models get'.")
    with contextlib.closing(Voice(arguments.voice, print)) as voice:
        _report(Bench(voice, model), voice, arguments)


if __name__ == "__main__":
    main()
