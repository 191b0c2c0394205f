"""The ways of hearing that are compared, behind one small interface."""

import hashlib
import json
import re
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import ctranslate2
import numpy as np
import vosk
from rapidfuzz import fuzz, process

from quizmaster.audio.blocks import BLOCK, RATE, Samples
from quizmaster.cli.pipeline import Pipeline, installed_classifier
from quizmaster.conversion import SPECIAL_TOKENS, save_whisper, whisper_tensors
from quizmaster.hearing.messages import Heard, SpeechModels
from quizmaster.hearing.recognisers import open_listener
from quizmaster.hearing.spectrogram import spectrogram
from quizmaster.titles.catalogue import Catalogue
from quizmaster.tuning import USUAL
from quizmaster.understanding.expectation import Expectation
from quizmaster.understanding.meaning import Meaning
from quizmaster.understanding.parser import parse
from quizmaster.understanding.phrasebook import phrasebook, spoken

_LEAST_LIKENESS = 70
_UNTUNED_WINDOW_S, _UNTUNED_MARGIN_S, _UNTUNED_TOKENS = 8, 0.35, 24


@dataclass(frozen=True)
class Decision:
    meaning: Meaning
    at: float
    """Seconds into the sound, with the time taken to decide, had it been live."""


class Hearer(Protocol):
    def hear(self, sound: Samples, expectation: Expectation) -> list[Decision]: ...


Hearers = dict[str, Hearer]
"""By their columns in the table."""


class _LiveClock:
    """Hands out blocks as a microphone would, and counts the work done on them as delay."""

    def __init__(self) -> None:
        self._free_at = self._work_began = 0.0

    def blocks(self, sound: Samples) -> Iterator[tuple[Samples, float]]:
        for start in range(0, len(sound), BLOCK):
            self._free_at = max(self._free_at, (start + BLOCK) / RATE)
            self._work_began = time.process_time()
            yield sound[start : start + BLOCK], start / RATE
            self._free_at = self.now()
        self._work_began = time.process_time()

    def now(self) -> float:
        return self._free_at + time.process_time() - self._work_began


class Product:
    def __init__(self, models: SpeechModels, catalogue: Catalogue) -> None:
        classifier = installed_classifier()
        self.pipeline = Pipeline(open_listener(models, USUAL), catalogue, classifier, USUAL)
        self.last_heard: list[Heard] = []
        classifier.load()
        catalogue.warm_up()

    def utterances(self, sound: Samples, expectation: Expectation) -> Iterator[Heard]:
        self._clock = _LiveClock()
        return self.pipeline.utterances(self._clock.blocks(sound), expectation)

    def hear(self, sound: Samples, expectation: Expectation) -> list[Decision]:
        interpreter, decisions, self.last_heard = self.pipeline.interpreter(), [], []
        for heard in self.utterances(sound, expectation):
            self.last_heard.append(heard)
            if meaning := interpreter.heard(heard, expectation):
                decisions.append(Decision(meaning, self._clock.now()))
        return decisions


class _Matcher:
    """rapidfuzz over the same phrases, and then the parser of typed lines."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._classify = catalogue, installed_classifier()
        catalogue.warm_up()

    def __call__(self, text: str, expectation: Expectation) -> Meaning | None:
        book = phrasebook(expectation, self._catalogue)
        marked = "final answer " if "final answer" in text else ""
        phrases = [*(phrase for phrase, _ in book.favoured), *book.phrases]
        said = text.rpartition("final answer")[2].strip()
        best = process.extractOne(said, phrases, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)
        nearest = parse(marked + best[0], expectation, self._catalogue) if best else None
        return nearest or parse(text, expectation, self._catalogue, classify=self._classify)


class Untuned:
    """Whisper base as it comes, on each stretch of speech that `product` has just found."""

    def __init__(self, hub_files: tuple[Path, Path], product: Product) -> None:
        self._product, self._match = product, _Matcher(product.pipeline.catalogue)
        tensors, tokenizer = whisper_tensors(hub_files[0]), json.loads(hub_files[1].read_bytes())
        rows = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
        rows |= tokenizer["model"]["vocab"]
        end, *self._prompt = SPECIAL_TOKENS.values()
        self._no_words = list(range(end + 1, len(rows)))
        with tempfile.TemporaryDirectory() as folder:
            save_whisper(folder, tensors, sorted(rows, key=rows.__getitem__))
            self._network = ctranslate2.models.Whisper(folder, intra_threads=1)

    def _transcript(self, sound: Samples) -> str:
        window = np.pad(sound, (0, _UNTUNED_WINDOW_S * RATE))[: _UNTUNED_WINDOW_S * RATE]
        features = np.ascontiguousarray(spectrogram(window)[np.newaxis])
        [result] = self._network.generate(
            ctranslate2.StorageView.from_array(features),
            [self._prompt],
            beam_size=1,
            max_length=2 * _UNTUNED_TOKENS,
            suppress_tokens=self._no_words,
        )
        text = "".join(result.sequences[0]).replace("Ġ", " ")
        return spoken(re.split("[.?!] ", text)[0])  # in a short window it tends to repeat itself

    def hear(self, sound: Samples, expectation: Expectation) -> list[Decision]:
        decisions = []
        for timing in (heard.timing for heard in self._product.last_heard):
            first, last = timing.began - _UNTUNED_MARGIN_S, timing.ended + _UNTUNED_MARGIN_S
            text = self._transcript(sound[max(0, round(first * RATE)) : round(last * RATE)])
            if text and (meaning := self._match(text, expectation)):
                decisions.append(Decision(meaning, last))
        return decisions


class Baseline:
    """Open-vocabulary Vosk with its own end-pointing."""

    def __init__(self, model: Path, catalogue: Catalogue) -> None:
        vosk.SetLogLevel(-3)
        self._model, self._match = vosk.Model(str(model)), _Matcher(catalogue)
        self._recogniser = vosk.KaldiRecognizer(self._model, RATE)
        self._transcripts: dict[bytes, list[tuple[str, float]]] = {}  # the same in any state

    def _transcribe(self, sound: Samples) -> Iterator[tuple[str, float]]:
        clock = _LiveClock()
        for block, _ in clock.blocks(sound):
            if self._recogniser.AcceptWaveform((block.clip(-1, 1) * 32767).astype("<i2").tobytes()):
                yield json.loads(self._recogniser.Result())["text"], clock.now()
        yield json.loads(self._recogniser.FinalResult())["text"], clock.now()

    def hear(self, sound: Samples, expectation: Expectation) -> list[Decision]:
        key = hashlib.sha256(sound.tobytes()).digest()
        if key not in self._transcripts:
            self._transcripts[key] = list(self._transcribe(sound))
        decisions = []
        for text, at in self._transcripts[key]:
            began = time.process_time()
            if text and (meaning := self._match(text, expectation)):
                decisions.append(Decision(meaning, at + time.process_time() - began))
        return decisions
