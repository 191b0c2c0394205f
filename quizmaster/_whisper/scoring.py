"""How likely Whisper finds it that a sound is each of some texts."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from quizmaster._whisper.network import Network
from quizmaster._whisper.spectrogram import RATE, spectrogram
from quizmaster._whisper.tokens import END, PROMPT, Tokens
from quizmaster.hearing_types import _Opinion

_WINDOW_S = 4  # it was trained on 30, which would take seven times as long
_LEAST_CHANCE = 1e-30


class Scorer:
    def __init__(self, weights: Path, vocabulary: Path) -> None:
        self._network, self._tokens = Network(weights), Tokens(vocabulary)
        self._stops = [END, *(token for mark in ".!?" for token in self._tokens(mark))]

    def __call__(self, sound: bytes, texts: Sequence[Sequence[str]]) -> list[_Opinion]:
        samples = np.frombuffer(sound, "<i2")[: _WINDOW_S * RATE] / 32768
        padded = np.pad(samples, (0, _WINDOW_S * RATE - len(samples))).astype(np.float32)
        spelt = [{PROMPT + self._tokens(f" {way}") for way in ways} for ways in texts]
        beginnings = sorted(
            {way[: end + 1] for ways in spelt for way in ways for end in range(len(way))}
        )
        rows = self._network.next_tokens(self._network.encoded(spectrogram(padded)), beginnings)
        after = dict(zip(beginnings, rows, strict=True))

        def chances(way: tuple[int, ...]) -> tuple[float, float]:
            steps = (float(after[way[:at]][way[at]]) for at in range(len(PROMPT), len(way)))
            opens = math.prod(steps)
            return opens, opens * float(after[way][self._stops].sum())

        totals = (np.sum([chances(way) for way in ways], axis=0) for ways in spelt)
        return [_Opinion(*np.log(total + _LEAST_CHANCE).tolist()) for total in totals]
