"""Tunes Whisper for short windows in noisy rooms, by a change of low rank. It needs torch."""

import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from quizmaster.audio.blocks import RATE, Samples
from quizmaster.conversion import (
    EMBEDDINGS,
    LAYERS,
    SPECIAL_TOKENS,
    WHISPER_HEADS,
    Tensors,
    in_lower_case,
)
from quizmaster.hearing.spectrogram import spectrogram
from scripts.bench.rigs.rooms import Room
from scripts.learn.changes import Changed, optimiser_for, pace
from scripts.learn.clips import Clip
from scripts.learn.scenes import Dice, Scenes, paced, with_a_pause

_RANKS = {"encoder": 32, "decoder": 8}
_RATE, _RATE_OF_THE_REST = 7e-4, 3e-4
_BATCH_S = 30  # of sound in each step
_WINDOW_STEP = RATE // 4  # few shapes, as each costs torch time and memory
_POOL = 400  # clips, which are sorted into batches of like length
_ROOMS = {"quiet": 150, "room": 380, "talker": 330, "music": 140}
_NOBODY_SHARE, _HESITATING_SHARE = 0.07, 0.12
_CHECKPOINT_STEPS = 100
_IGNORED = -100


class Network(Changed):
    def __init__(self, tensors: Tensors) -> None:
        changed = (name for name in tensors if name != EMBEDDINGS and "embed_positions" not in name)
        super().__init__(tensors, {name: _RANKS[name.partition(".")[0]] for name in changed})
        prompt = torch.zeros(len(SPECIAL_TOKENS), tensors[EMBEDDINGS].shape[1], requires_grad=True)
        self.change[f"{EMBEDDINGS}.plus"] = prompt

    def __call__(self, spectrograms: Tensor, tokens: Tensor) -> Tensor:
        """Scores of the words' tokens and the end: a row after the prompt and each later token."""
        sound = spectrograms.to(self.precision).transpose(1, 2)
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            windows = functional.pad(sound, (0, 0, 1, 1)).unfold(1, 3, stride).flatten(2)
            sound = functional.gelu(self.dense(windows, name))
        sound = self._layers(sound, "encoder")
        words, special = self.fixed[EMBEDDINGS].tensor_split([-len(SPECIAL_TOKENS)])
        special = special + self.change[f"{EMBEDDINGS}.plus"].to(self.precision)
        prompt = special[1:].expand(len(tokens), -1, -1)
        states = self._layers(torch.cat([prompt, words[tokens]], 1), "decoder", sound)
        rows = states[:, len(special) - 2 :].flatten(0, 1)
        return torch.cat([rows @ words.T, rows @ special[:1].T], -1).float()

    def _layers(self, states: Tensor, side: str, sound: Tensor | None = None) -> Tensor:
        states = states + self.fixed[f"{side}.embed_positions.weight"][: states.shape[1]]
        for layer in range(LAYERS):
            at = f"{side}.layers.{layer}"
            states = states + self._attended(states, f"{at}.self_attn", causal=sound is not None)
            if sound is not None:
                states = states + self._attended(states, f"{at}.encoder_attn", sound)
            inner = self.dense(self.normed(states, f"{at}.final_layer_norm"), f"{at}.fc1")
            states = states + self.dense(functional.gelu(inner), f"{at}.fc2")
        return self.normed(states, f"{side}.layer_norm")

    def _attended(
        self, states: Tensor, name: str, to: Tensor | None = None, *, causal: bool = False
    ) -> Tensor:
        own = self.normed(states, f"{name}_layer_norm")
        source = own if to is None else to
        query, key, value = (
            self.dense(each, f"{name}.{part}_proj").unflatten(2, (WHISPER_HEADS, -1)).swapaxes(1, 2)
            for part, each in (("q", own), ("k", source), ("v", source))
        )
        # torch's own attention takes longer to learn through than all of the rest.
        scores = (query * query.shape[-1] ** -0.5) @ key.swapaxes(2, 3)
        if causal:
            scores += torch.full(scores.shape[2:], -torch.inf).triu(1)
        attended = scores.softmax(-1) @ value
        return self.dense(attended.swapaxes(1, 2).flatten(2), f"{name}.out_proj")


Batch = list[tuple[Samples, str]]


def _varied(clip: Clip, dice: Dice) -> Clip:
    speech = paced(clip.speech, dice.triangular(0.8, 1, 1.25))
    hesitates = " " in clip.words and dice.random() < _HESITATING_SHARE
    return Clip(with_a_pause(speech, dice) if hesitates else speech, clip.words)


def _batches(
    kinds: Sequence[tuple[Sequence[Clip], float]], rooms: Sequence[Room], dice: Dice
) -> Iterator[Batch]:
    """`kinds` are clips, and their share. Each is padded with its room's sound, as a game does."""
    shares = np.array([share for _, share in kinds])
    while True:
        drawn = (kinds[kind][0] for kind in dice.choice(len(kinds), _POOL, p=shares / shares.sum()))
        clips = (some[dice.integers(len(some))] for some in drawn)
        pool = [_varied(clip, dice) for clip in clips]
        pool.sort(key=lambda clip: len(clip.speech))
        groups = []
        while pool:
            window = len(pool[-1].speech) + round(dice.triangular(0.15, 0.5, 1.5) * RATE)
            window += -window % _WINDOW_STEP
            count = _BATCH_S * RATE // window
            groups.append((window, pool[-count:]))
            del pool[-count:]
        for place in dice.permutation(len(groups) - 1):  # the last is seldom full
            window, group = groups[place]
            yield [_in_a_room(clip, window, rooms, dice) for clip in group]


def _in_a_room(clip: Clip, window: int, rooms: Sequence[Room], dice: Dice) -> tuple[Samples, str]:
    room, spare = rooms[int(dice.integers(len(rooms)))], window - len(clip.speech)
    lead = round(spare * dice.triangular(0, 0.6, 0.95))
    speech, seed = np.pad(clip.speech, (lead, spare - lead)), int(dice.integers(1 << 30))
    # A lone talker is never "nobody": taught so, it drops clear players too.
    if dice.random() < 2 * _NOBODY_SHARE and not room.others and room.noise_below_db < 100:
        return room.background(window, seed), ""
    return room.mixed(speech, seed), clip.words


def tune(
    hub_files: tuple[Path, Path],
    kinds: Sequence[tuple[Sequence[Clip], float]],
    scenes: Scenes,
    steps: int,
    checkpoint: Path,
) -> dict[str, Tensor]:
    """It goes on from `checkpoint`, if there is one."""
    torch.manual_seed(0)
    tensors, lower_case = in_lower_case(*hub_files)
    tokenizer, end = Tokenizer.from_str(json.dumps(lower_case)), len(lower_case["model"]["vocab"])
    network, done = Network(tensors), 0
    optimiser = optimiser_for(network, _RATE, _RATE_OF_THE_REST)
    if checkpoint.exists():
        done, change, state = torch.load(checkpoint)
        optimiser.load_state_dict(state)
        for name, part in change.items():
            network.change[name].data.copy_(part)
    rooms = [scenes.room(kind) for kind, count in _ROOMS.items() for _ in range(count)]
    batches, losses = _batches(kinds, rooms, np.random.default_rng(done)), []
    encoder, began = tokenizer.compile(), time.monotonic()
    for step, batch in zip(range(done + 1, steps + 1), batches, strict=False):
        pace(optimiser, step, step / (steps + 1))
        said = [encoder.encode(f" {words}").ids if words else [] for _, words in batch]
        loss = _loss(network, [sound for sound, _ in batch], said, end)
        losses.append(network.learn(loss, optimiser))
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            torch.save((step, network.change, optimiser.state_dict()), draft := f"{checkpoint}.new")
            Path(draft).replace(checkpoint)
            minutes = (time.monotonic() - began) / 60
            print(f"Step {step} of {steps}, {minutes:.1f} min: loss {np.mean(losses):.3f}")
            losses.clear()
    return network.change


def _loss(network: Network, sounds: list[Samples], said: list[list[int]], end: int) -> Tensor:
    longest = max(map(len, said)) // 4 * 4 + 4
    wanted = torch.tensor([[*ids, end, *[_IGNORED] * (longest - len(ids))] for ids in said])
    spectrograms = torch.from_numpy(np.array([spectrogram(sound) for sound in sounds]))
    scores = network(spectrograms, wanted[:, :-1].clamp(0, end - 1))
    return functional.cross_entropy(scores, wanted.flatten(), ignore_index=_IGNORED)
