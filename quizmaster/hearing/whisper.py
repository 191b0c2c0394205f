"""The tuned Whisper on CTranslate2: what it hears in a sound, and how well given words fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from quizmaster.audio.blocks import RATE, Samples
from quizmaster.hearing.activity import FRAME
from quizmaster.hearing.grammar import Grammar
from quizmaster.hearing.spectrogram import spectrogram
from quizmaster.hearing.utterance import Transcript, Word
from quizmaster.models import ModelError
from quizmaster.tuned import is_whole

_SPACE = "Ġ"
_SHORTEST = RATE // 2
_MOST_TOKENS_A_SECOND, _SPARE_TOKENS = 6, 3
_LEAST_CHANCE = 1e-12


@dataclass(frozen=True)
class Listened:
    encoded: NDArray[np.float32]
    transcripts: dict[str, float]
    """The likeliest first, each with the logarithm of its chance. The empty one is "nobody"."""


class Whisper:
    def __init__(self, folder: Path) -> None:
        if not is_whole(folder):
            raise ModelError(folder, "is damaged")
        try:
            self._network = ctranslate2.models.Whisper(str(folder), intra_threads=1)
        except (RuntimeError, ValueError) as error:
            raise ModelError(folder, f"will not load ({error})") from error
        words = (folder / "tokenizer.json").read_text("utf-8")
        self._tokenizer = Tokenizer.from_str(words).compile()
        # After the words come a twin of the end, the end, and the four tokens of the prompt.
        self._full_stop = self._tokenizer.encode(".").ids[0]
        self._prompt = [self._full_stop + place for place in (2, 3, 4, 5)]

    def tokens(self, text: str) -> list[int]:
        """What is not a lower-case letter is left out."""
        return list(self._tokenizer.encode(f" {text}").ids)

    def listen(self, sound: Samples, ways: int) -> Listened:
        padded = np.pad(sound, (0, max(0, _SHORTEST - len(sound))))
        columns = spectrogram(padded)
        # CTranslate2 would take an encoding with as many places as bands for sound, and encode it.
        if (columns.shape[1] + 1) // 2 == len(columns):
            columns = columns[:, 2:]
        features = np.ascontiguousarray(columns[np.newaxis])
        encoded = self._network.encode(ctranslate2.StorageView.from_array(features))
        most_tokens = _MOST_TOKENS_A_SECOND * len(padded) // RATE + _SPARE_TOKENS
        [result] = self._network.generate(
            encoded,
            [self._prompt],
            beam_size=ways,
            num_hypotheses=ways,
            length_penalty=0,
            max_length=2 * (most_tokens + 1),  # it keeps half for the prompt
            return_scores=True,
            suppress_blank=False,
            suppress_tokens=[self._full_stop, *self._prompt],
        )
        transcripts: dict[str, float] = {}
        for tokens, score in zip(result.sequences, result.scores, strict=True):
            transcripts.setdefault(" ".join("".join(tokens).replace(_SPACE, " ").split()), score)
        return Listened(np.array(encoded), transcripts)

    def scores(self, listened: Listened, texts: Sequence[str]) -> list[float]:
        """For each, the logarithm of the chance that the sound is those words and no more."""
        if not texts:
            return []
        copies = np.repeat(listened.encoded, len(texts), axis=0)
        results = self._network.align(
            ctranslate2.StorageView.from_array(copies),
            self._prompt[:-1],  # it adds the last itself
            [[*self.tokens(text), self._full_stop] for text in texts],
            2 * copies.shape[1],
            median_filter_width=1,
        )
        chances = (np.maximum(each.text_token_probs, _LEAST_CHANCE) for each in results)
        return [float(np.log(each).sum()) for each in chances]


class WhisperDecoder:
    """Takes Vosk's place where there is none, so that the end of speech is still found."""

    def __init__(self, whisper: Whisper) -> None:
        self._whisper, self._pcm = whisper, b""

    def use(self, grammar: Grammar) -> None:
        """It needs no list."""

    def accept(self, pcm: bytes) -> None:
        self._pcm += pcm

    def finish(self) -> list[Transcript]:
        """It has no times, so its words are one long word."""
        sound, self._pcm = np.frombuffer(self._pcm, "<i2").astype(np.float32), b""
        found = self._whisper.listen(sound, ways=1).transcripts.items()
        return [([Word(text, 0, len(sound) // FRAME)] * bool(text), s) for text, s in found]
