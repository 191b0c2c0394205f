"""The rows on what hearing costs: the delay to a decision, processor time and memory."""

import multiprocessing
import random
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import psutil

from quizmaster.audio.blocks import BLOCK, RATE, Samples
from quizmaster.errors import QuizmasterError
from quizmaster.hearing.ears import Ears
from quizmaster.hearing.messages import SpeechModels
from quizmaster.language import language
from quizmaster.packs.content import Content
from quizmaster.packs.schema import Film
from quizmaster.titles.catalogue import Catalogue
from quizmaster.tuning import USUAL
from quizmaster.understanding.phrasebook import phrasebook
from scripts.bench.rigs.corpus import Corpus, Trial, states
from scripts.bench.rigs.hearers import Baseline, Hearer, Product
from scripts.bench.rigs.results import Row
from scripts.bench.rigs.rooms import LEAD_S, Room

_TALK_S_A_MINUTE = 15
_SETTLING_SHARE = 0.25


def enlarged(content: Content, times: int) -> Catalogue:
    """With made-up titles, shuffled together from the words of real titles and stars."""
    chance = random.Random(0)
    texts = [text for film in content.films for text in (film.title, *film.stars[:1])]
    words = [word for text in texts for word in text.split() if word.isalpha()]
    made_up = [
        Film(title=" ".join(chance.sample(words, chance.randint(2, 4))))
        for _ in range(len(content.films) * (times - 1))
    ]
    return Catalogue([*content.films, *made_up], content.sagas, language())


def _delays(hearer: Hearer, trials: Sequence[Trial], room: Room) -> tuple[float, float]:
    """The median and the 95th percentile, over the trials that got any reply."""
    delays = [
        decisions[-1].at - LEAD_S - len(trial.speech) / RATE
        for seed, trial in enumerate(trials)
        if (decisions := hearer.hear(room.hear(trial.speech, seed), trial.expectation))
    ]
    return float(np.median(delays)), float(np.percentile(delays, 95))


def delay_rows(
    models: SpeechModels, content: Content, trials: Sequence[Trial], room: Room
) -> Iterator[Row]:
    for times in (1, 10):
        catalogue = enlarged(content, times)
        assert models.vosk
        hearers: list[Hearer] = [Product(models, catalogue), Baseline(models.vosk, catalogue)]
        delays = (_delays(hearer, trials, room) for hearer in hearers)
        measure = f"end of title to decision, {len(catalogue.films):,} films: median; 95th"
        yield Row(measure, *(f"{half:.2f} s; {most:.2f} s" for half, most in delays))


class _Recogniser:
    """The product's own child process, fed faster than life."""

    def __init__(self, models: SpeechModels) -> None:
        others = psutil.Process().children()
        self.ears = Ears(models, lambda event: None, USUAL)
        if not self.ears.wait_ready(120):
            raise QuizmasterError("the recogniser did not start. Try 'quizmaster doctor'.")
        self._process = next(p for p in psutil.Process().children() if p not in others)
        self._at = 0.0

    def hear(self, sound: Samples, block: int) -> None:
        for start in range(0, len(sound), block):
            self.ears.feed(sound[start : start + block], self._at + start / RATE)
        self._at += len(sound) / RATE

    def work_done_s(self) -> float:
        """Processor time so far, once it has caught up."""
        before = -1.0
        while (now := float(sum(self._process.cpu_times()[:2]))) != before:
            before = now
            time.sleep(0.5)
        return now

    def megabytes(self) -> float:
        return float(self._process.memory_info().rss / 1e6)

    def close(self) -> None:
        self.ears.close()


def _product_load(models: SpeechModels, corpus: Corpus, talk: Samples) -> tuple[float, float]:
    catalogue = Catalogue(corpus.content.films, corpus.content.sagas, language())
    with closing(_Recogniser(models)) as child:
        child.ears.expect(phrasebook(states(corpus.cards[0])["answer"], catalogue))
        before = child.work_done_s()
        child.hear(talk, BLOCK)
        return child.work_done_s() - before, child.megabytes()


def _baseline_load(model: Path, talk: Samples) -> tuple[float, float]:
    baseline = Baseline(model, Catalogue((), (), language()))
    before = time.process_time()
    baseline.hear(talk, states(())["answer"])
    return time.process_time() - before, psutil.Process().memory_info().rss / 1e6


def _growth(models: SpeechModels, corpus: Corpus, talk: Samples, minutes: int) -> str:
    """An evening of changing cards and waits. Between bursts of talk, sound is withheld."""
    catalogue = Catalogue(corpus.content.films, corpus.content.sagas, language())
    waits = cycle(wait for films in corpus.cards for wait in states(films).values())
    burst = _TALK_S_A_MINUTE * RATE
    sizes = []
    with closing(_Recogniser(models)) as child:
        for minute, wait in enumerate(islice(waits, minutes)):
            child.ears.expect(phrasebook(wait, catalogue))
            child.hear(talk.take(np.arange(burst) + minute * burst, mode="wrap"), 5 * BLOCK)
            child.hear(np.zeros(60 * RATE - burst, np.float32), RATE)
            child.work_done_s()
            sizes.append(child.megabytes())
    span = max(1, round(minutes * _SETTLING_SHARE))
    return f"{max(sizes[:span]):.0f} MB; {max(sizes[-span:]):.0f} MB"


def load_rows(models: SpeechModels, corpus: Corpus, talk: Samples, minutes: int) -> Iterator[Row]:
    assert models.vosk
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        theirs = fresh.submit(_baseline_load, models.vosk, talk).result()
    loads = (_product_load(models, corpus, talk), theirs)
    cells = (f"{work * RATE / len(talk):.0%}; {megabytes:.0f} MB" for work, megabytes in loads)
    yield Row("recogniser in constant talk: share of a core; memory", *cells)
    if minutes:
        measure = f"its peak memory over {minutes} simulated minutes: first quarter; last"
        yield Row(measure, _growth(models, corpus, talk, minutes))
