"""Measures hearing beside open-vocabulary Vosk on the same audio, and prints one table.

To add rows of your own: `report(chain(measure(args), rows))`, with `args` from `add_arguments`.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import numpy as np

from quizmaster.audio.models import find_vosk_model
from quizmaster.audio.models._wording_model import find_wording_model
from quizmaster.errors import BadInputError, QuizmasterError
from quizmaster.packs.content import load_content
from quizmaster.titles.catalogue import Catalogue
from scripts.bench.hearing.accuracy import Accuracy
from scripts.bench.hearing.corpus import Corpus
from scripts.bench.hearing.delay import delay_rows
from scripts.bench.hearing.hearers import Baseline, Product
from scripts.bench.hearing.load import load_rows
from scripts.bench.hearing.rooms import measured_room, quiet_room, simulated_room
from scripts.bench.hearing.table import Row, report
from scripts.bench.hearing.voices import Voices
from scripts.bench.hearing.wordings import Wordings

_PARTS = ("accuracy", "wordings", "delay", "load")
_DELAY_TRIALS = 60
_RECORDINGS = ("words.tsv", "rooms/living-room.flac", "noise", "chatter")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--recordings", type=Path, metavar="FOLDER", help="real words, talk, rooms and noise")
    add("--piper", type=Path, metavar="FOLDER", help="Piper voices, as further players")
    add("--cards", type=int, default=20, help="how many cards' films are said (default 20)")
    add("--minutes", type=int, default=120, help="length of the simulated evening (default 120)")
    add("--parts", nargs="*", choices=_PARTS, default=_PARTS, help="measure only these")
    add("--release", type=Path, metavar="FOLDER", help="an earlier checkout, to measure as well")
    add("--tuning", action="store_true", help="use the half of the data that tuning may look at")


def _model_for(args: argparse.Namespace) -> Path:
    if args.cards < 1 or args.minutes < 0:
        raise BadInputError("--cards must be 1 or more, and --minutes 0 or more.")
    for name in _RECORDINGS if args.recordings else ():
        if not (args.recordings / name).exists():
            raise BadInputError(f"{args.recordings} has no {name}. See docs/hearing.md.")
    if "wordings" in args.parts and not find_wording_model():
        raise QuizmasterError("there is no wording model. Run 'quizmaster models get'.")
    if model := find_vosk_model():
        return model
    raise QuizmasterError("there is no Vosk model. Run 'quizmaster models get'.")


def measure(args: argparse.Namespace) -> Iterator[Row]:
    model, content, voices = _model_for(args), load_content(), Voices(piper=args.piper)
    corpus = Corpus(content, voices, args.recordings, args.tuning, args.cards)
    noisy = measured_room(args.recordings) if args.recordings else simulated_room(voices)
    catalogue = Catalogue(content.films, content.sagas)
    if "accuracy" in args.parts:
        hearers = (Product(model, catalogue), Baseline(model, catalogue))
        yield from Accuracy(corpus, hearers, quiet_room(), noisy).rows()
    if "wordings" in args.parts:
        yield from Wordings(corpus, catalogue).rows(Product(model, catalogue), quiet_room(), noisy)
    if "delay" in args.parts:
        trials = list(islice(corpus.card_titles(), _DELAY_TRIALS))
        yield from delay_rows(model, content, trials, quiet_room())
    if "load" in args.parts:
        talk = np.concatenate(corpus.real_talk() or [noisy.hear(corpus.conferring(), 0)])
        yield from load_rows(model, corpus, talk, args.minutes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_arguments(parser)
    return report(measure(parser.parse_args()))


if __name__ == "__main__":
    raise SystemExit(main())
