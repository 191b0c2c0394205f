"""Measures hearing and speed beside a baseline, and prints one table. See docs/hearing.md."""

import argparse
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import numpy as np

from quizmaster.audio.models import find_vosk_model
from quizmaster.errors import QuizmasterError
from quizmaster.packs.content import load_content
from scripts import bench_hearing
from scripts.bench.hearing.table import Row, report
from scripts.bench.hearing.voices import read_sound
from scripts.bench.live.own_voice import own_voice_row
from scripts.bench.live.speed import gap_rows, launch_row, listening_row
from scripts.bench.live_game import speech

_LIVE_PARTS = ("gap", "launch", "listening", "own-voice")
_TALK = "I never saw that one, but my brother says that the ending makes no sense at all."


def _live_rows(args: argparse.Namespace) -> Iterator[Row]:
    content, model = load_content(), find_vosk_model()
    if model is None:
        raise QuizmasterError("there is no Vosk model. Run 'quizmaster models get'.")
    if "gap" in args.live:
        yield from gap_rows(content, args.replies, args.piper)
    if "launch" in args.live:
        yield launch_row()
    if "listening" in args.live:
        files = sorted(args.recordings.glob("chatter/*")) if args.recordings else []
        yield listening_row(np.concatenate([read_sound(file) for file in files] or [speech(_TALK)]))
    if "own-voice" in args.live:
        yield own_voice_row(model, content)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    bench_hearing.add_arguments(parser)
    parser.add_argument(
        "--live", nargs="*", choices=_LIVE_PARTS, default=_LIVE_PARTS, help="real-time rows to run"
    )
    parser.add_argument("--replies", type=int, default=24, help="timed for each reply-gap row")
    args = parser.parse_args()
    return report(chain(bench_hearing.measure(args), _live_rows(args)))


if __name__ == "__main__":
    raise SystemExit(main())
