"""Tunes Whisper, and then learns sureness from how it hears strangers. See docs/hearing.md."""

import argparse
import json
import multiprocessing
import os
import pickle
import tempfile
import zlib
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from quizmaster.cli.pipeline import installed_classifier
from quizmaster.hearing.messages import SpeechModels
from quizmaster.models import VOSK, WHISPER_BASE, WORDING
from quizmaster.packs.content import load_content
from quizmaster.tuned import change_path, make
from quizmaster.understanding.chances import VERSION, learnt_path, taught_path
from scripts.bench.rigs.corpus import Corpus, as_said
from scripts.bench.rigs.rooms import Voices
from scripts.learn import clips
from scripts.learn.fitting import fit
from scripts.learn.lessons import School
from scripts.learn.lines import Lines
from scripts.learn.marking import Marked, marked
from scripts.learn.scenes import Scenes

_STEPS, _CARDS = 4200, 7
_SHARES = {"synthetic": 0.70, "sentences": 0.08, "scraps": 0.12, "words": 0.10}
_HIDDEN, _DECAY = 12, 2e-3


def _corpus(args: argparse.Namespace) -> Corpus:
    return Corpus(load_content(), Voices(piper=args.piper), args.recordings, True, _CARDS)


def _lines(args: argparse.Namespace, corpus: Corpus) -> Lines:
    own = [as_said(film) for film in corpus.content.films]
    return Lines(own, args.films, [film.title for film in corpus.named_films], seed=0)


def _tune(args: argparse.Namespace, vosk: Path) -> None:
    from scripts.learn import changes, whisper  # only these need torch

    corpus = _corpus(args)
    sentences = clips.sentences(corpus)
    kinds = {
        "synthetic": clips.synthetic(corpus.voices, _lines(args, corpus)),
        "sentences": clips.short(sentences),
        "scraps": clips.scraps(sentences, vosk),
        "words": clips.words(corpus),
    }
    print("Clips:", ", ".join(f"{len(some)} {kind}" for kind, some in kinds.items()))
    others = [clip.speech for clip in (*kinds["sentences"][::3], *kinds["synthetic"][::60])]
    scenes = Scenes([*clips.talkers(args.recordings), *others], seed=0)
    mixture = [(some, _SHARES[kind]) for kind, some in kinds.items()]
    hub_files, checkpoint = WHISPER_BASE.get(print), args.work / "whisper.pt"
    changes.save(whisper.tune(hub_files, mixture, scenes, args.steps, checkpoint), change_path())
    taught_path().write_text("".join(f"{film.title}\n" for film in corpus.content.films), "utf-8")


def _share_of_lessons(
    args: argparse.Namespace, models: SpeechModels, parts: int, part: int
) -> list[Marked]:
    corpus = _corpus(args)
    classify = installed_classifier()
    school = School(corpus, _lines(args, corpus), classify)
    kept = args.work / f"lessons-{zlib.crc32(change_path().read_bytes()):08x}-{part}-of-{parts}"
    if not kept.exists():
        kept.write_bytes(pickle.dumps(school.lessons(models, part, parts)))
    lessons = pickle.loads(kept.read_bytes())
    return [each for lesson in lessons for each in marked(lesson, school.catalogue, classify)]


def save_judges(all_marked: Sequence[Marked]) -> None:
    judges = {
        name: asdict(fit([m.example for m in all_marked if m.judge == name], _HIDDEN, _DECAY))
        for name in ("both", "vosk", "whisper")
    }
    learnt = json.dumps({"version": VERSION, "judges": judges})
    learnt_path().write_text(learnt.replace("], ", "],\n") + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--recordings", type=Path, metavar="FOLDER", required=True)
    add("--piper", type=Path, metavar="FOLDER", required=True)
    add("--films", type=Path, metavar="FILE", required=True, help="real titles and casts")
    add("--work", type=Path, metavar="FOLDER", required=True, help="to go on from, if stopped")
    add("--steps", type=int, default=_STEPS, help="of tuning; 0 keeps the shipped change")
    args, parts = parser.parse_args(), os.cpu_count() or 1
    args.work.mkdir(parents=True, exist_ok=True)
    vosk, _ = VOSK.get(print), WORDING.get(print)
    if args.steps:
        _tune(args, vosk)
    print("Listening to the lessons.")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(parts, multiprocessing.get_context("spawn")) as pool,
    ):
        make(Path(folder), *WHISPER_BASE.get(print), change_path())
        share = partial(_share_of_lessons, args, SpeechModels(vosk, Path(folder)), parts)
        save_judges(list(chain(*pool.map(share, range(parts)))))


if __name__ == "__main__":
    main()
