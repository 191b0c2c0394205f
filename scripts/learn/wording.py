"""Tunes the wording model, by a change of low rank and a head of labels. It needs torch."""

import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file
from torch import Tensor
from torch.nn import functional

from quizmaster.conversion import LAYERS, WORDING_HEADS
from quizmaster.understanding.wording_model import HEAD, Pieces
from scripts.learn.changes import Changed, optimiser_for, pace
from scripts.learn.sentences import Lesson

_RANK, _RATE, _RATE_OF_THE_REST = 32, 1.6e-3, 1e-3
_BATCH, _DROPOUT, _SMOOTHING = 48, 0.1, 0.005
_HEAD_SCALE, _SEEDS_A_LABEL = 16, 24


class Network(Changed):
    def __init__(self, weights: Path) -> None:
        tensors = load_file(weights)
        ours = (name for name in tensors if name.startswith("encoder.") or "LayerNorm" in name)
        super().__init__(tensors, dict.fromkeys(ours, _RANK))

    def __call__(self, pieces: Tensor, dropout: float = 0) -> Tensor:
        """The sentences are all of one length."""
        table = "embeddings.{}_embeddings.weight".format
        states = self.fixed[table("word")][pieces] + self.fixed[table("token_type")][0]
        states = states + self.fixed[table("position")][: pieces.shape[1]]
        states = _dropped(self._normed(states, "embeddings.LayerNorm"), dropout)
        for at in (f"encoder.layer.{layer}" for layer in range(LAYERS)):
            query, key, value = (
                self.dense(states, f"{at}.attention.self.{part}")
                .unflatten(2, (WORDING_HEADS, -1))
                .swapaxes(1, 2)
                for part in ("query", "key", "value")
            )
            scores = (query * query.shape[-1] ** -0.5) @ key.swapaxes(2, 3)
            attended = (scores.softmax(-1) @ value).swapaxes(1, 2).flatten(2)
            states = states + self.dense(attended, f"{at}.attention.output.dense")
            states = self._normed(states, f"{at}.attention.output.LayerNorm")
            inner = functional.gelu(self.dense(states, f"{at}.intermediate.dense"))
            states = states + self.dense(inner, f"{at}.output.dense")
            states = self._normed(states, f"{at}.output.LayerNorm")
        return _dropped(functional.normalize(states.float().mean(1), dim=1), dropout)

    def _normed(self, states: Tensor, name: str) -> Tensor:
        return self.normed(states, name, epsilon=1e-12)


def _dropped(states: Tensor, share: float) -> Tensor:
    return functional.dropout(states, share)


def _batches(
    lessons: Sequence[tuple[list[int], int]], dice: random.Random
) -> list[list[tuple[list[int], int]]]:
    by_length: dict[int, list[tuple[list[int], int]]] = {}
    for lesson in dice.sample(lessons, len(lessons)):
        by_length.setdefault(len(lesson[0]), []).append(lesson)
    batches = [
        some[at : at + _BATCH] for some in by_length.values() for at in range(0, len(some), _BATCH)
    ]
    return dice.sample(batches, len(batches))


def _first_head(network: Network, lessons: Sequence[tuple[list[int], int]], labels: int) -> Tensor:
    """Each label starts at the mean of a few of its examples."""
    few = [
        each
        for label in range(labels)
        for each in [it for it in lessons if it[1] == label][:_SEEDS_A_LABEL]
    ]
    sums = torch.zeros(labels, network.fixed["embeddings.LayerNorm.bias"].shape[0])
    with torch.no_grad():
        for batch in _batches(few, random.Random(0)):
            pieces, wanted = map(torch.tensor, zip(*batch, strict=True))
            sums.index_add_(0, wanted, network(pieces))
    means = functional.normalize(sums, dim=1)
    return means - means.mean(0)


def tune(
    files: tuple[Path, Path], passes: Iterator[list[Lesson]], count: int, labels: Sequence[str]
) -> dict[str, Tensor]:
    """Each of `passes` fills the examples' slots afresh."""
    torch.manual_seed(0)
    network, pieces, dice, began = (
        Network(files[0]),
        Pieces(files[1]),
        random.Random(0),
        time.monotonic(),
    )
    step = 0
    for done in range(count):
        lessons = [(pieces(words), labels.index(label)) for words, label in next(passes)]
        if not done:
            head = network.change[HEAD] = _first_head(
                network, lessons, len(labels)
            ).requires_grad_()
            optimiser = optimiser_for(network, _RATE, _RATE_OF_THE_REST)
        batches, losses = _batches(lessons, dice), []
        for number, batch in enumerate(batches):
            step += 1
            pace(optimiser, step, (done + number / len(batches)) / count)
            said, wanted = map(torch.tensor, zip(*batch, strict=True))
            scores = network(said, _DROPOUT) @ head.T * _HEAD_SCALE
            loss = functional.cross_entropy(scores, wanted, label_smoothing=_SMOOTHING)
            losses.append(network.learn(loss * len(batch) / _BATCH, optimiser))
        minutes = (time.monotonic() - began) / 60
        print(f"Pass {done + 1} of {count}, {minutes:.1f} min: loss {np.mean(losses):.3f}")
    return network.change | {HEAD: head * _HEAD_SCALE}
