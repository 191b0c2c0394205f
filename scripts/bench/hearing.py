"""Measures what is heard, beside other recognisers on the same sound. See docs/figures.md."""

import argparse
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from quizmaster.errors import BadInputError, QuizmasterError
from quizmaster.hearing.messages import SpeechModels
from quizmaster.language import language
from quizmaster.models import VOSK, WHISPER_BASE, WORDING
from quizmaster.packs.content import load_content
from quizmaster.titles.catalogue import Catalogue
from quizmaster.tuned import WHISPER
from scripts.bench.rigs.accuracy import (
    Accuracy,
    InGame,
    answer_rows,
    hour_rows,
    party_rows,
    talk_rows,
)
from scripts.bench.rigs.corpus import Corpus
from scripts.bench.rigs.cost import delay_rows, load_rows
from scripts.bench.rigs.hearers import Baseline, Hearers, Product, Untuned
from scripts.bench.rigs.results import Row, report
from scripts.bench.rigs.rooms import Voices, measured_room, quiet_room, simulated_room
from scripts.bench.rigs.wordings import KINDS, Wordings

_PARTS = ("party", *KINDS, "answers", "titles", "talk", "hour", "delay", "load")
_BESIDE = ("baseline", "untuned", "whisper", "vosk")
_DELAY_TRIALS = 60
_RECORDINGS = (
    "words.tsv",
    "names.tsv",
    "sentences.tsv",
    "rooms/living-room.flac",
    "noise",
    "chatter",
    "music",
)


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--recordings", type=Path, metavar="FOLDER", help="real words, talk, rooms and noise")
    add("--piper", type=Path, metavar="FOLDER", help="Piper voices, as further players")
    add("--cards", type=int, default=20, help="how many cards' films are said (default 20)")
    add("--clips", type=int, metavar="N", help="at most, in each row but the titles' own")
    add("--minutes", type=int, default=120, help="length of the simulated evening (default 120)")
    add("--parts", nargs="+", choices=_PARTS, default=_PARTS, help="measure only these")
    add("--beside", nargs="*", choices=_BESIDE, default=_BESIDE[:2], help="the other columns")
    add("--tuning", action="store_true", help="use the half of the data that tuning may look at")


def _models_for(args: argparse.Namespace) -> SpeechModels:
    if args.cards < 1 or (args.clips or 1) < 1 or args.minutes < 0:
        raise BadInputError("--cards and --clips must be 1 or more, and --minutes 0 or more.")
    for name in _RECORDINGS if args.recordings else ():
        if not (args.recordings / name).exists():
            raise BadInputError(f"{args.recordings} has no {name}. See docs/figures.md.")
    models = SpeechModels(VOSK.find(), WHISPER.find())
    if not (all(models) and WORDING.find()):
        raise QuizmasterError("a model is lacking. Run 'quizmaster models get'.")
    return models


def _hearers(beside: Sequence[str], models: SpeechModels, catalogue: Catalogue) -> Hearers:
    assert models.vosk
    product = Product(models, catalogue)
    hearers: Hearers = {"product": product}
    if "baseline" in beside:
        hearers["baseline"] = Baseline(models.vosk, catalogue)
    if "untuned" in beside:
        hearers["untuned"] = Untuned(WHISPER_BASE.get(print), product)
    if "whisper" in beside:
        hearers["whisper"] = Product(models._replace(vosk=None), catalogue)
    if "vosk" in beside:
        hearers["vosk"] = Product(models._replace(whisper=None), catalogue)
    return hearers


def measure(args: argparse.Namespace) -> Iterator[Row]:
    models, content, voices = _models_for(args), load_content(), Voices(piper=args.piper)
    corpus = Corpus(content, voices, args.recordings, args.tuning, args.cards, args.clips)
    noisy = measured_room(args.recordings) if args.recordings else simulated_room(voices)
    catalogue = Catalogue((*content.films, *corpus.named_films), content.sagas, language())
    hearers, rooms = _hearers(args.beside, models, catalogue), (quiet_room(), noisy)
    if "party" in args.parts and args.recordings:
        yield from party_rows(corpus, hearers, *rooms)
    for kind in (kind for kind in KINDS if kind in args.parts):
        yield from Wordings(corpus, catalogue, kind).rows(hearers, *rooms)
    if "answers" in args.parts:
        in_game = {c: InGame(it) if isinstance(it, Product) else it for c, it in hearers.items()}
        yield from answer_rows(corpus, in_game, *rooms)
    if "titles" in args.parts:
        yield from Accuracy(corpus, hearers, *rooms).rows()
    if "talk" in args.parts:
        yield from talk_rows(corpus, hearers, *rooms)
    if "hour" in args.parts and args.recordings:
        yield from hour_rows(corpus, hearers, *rooms)
    if "delay" in args.parts:
        trials = list(islice(corpus.card_titles(), _DELAY_TRIALS))
        yield from delay_rows(models, content, trials, quiet_room())
    if "load" in args.parts:
        talk = np.concatenate(corpus.real_talk() or [noisy.hear(corpus.conferring(), 0)])
        yield from load_rows(models, corpus, talk, args.minutes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    _add_arguments(parser)
    return report(measure(parser.parse_args()))


if __name__ == "__main__":
    raise SystemExit(main())
