"""Streaming Vosk, held to a phrase list."""

import copy
import json
from itertools import islice, product
from pathlib import Path
from typing import Any

from quizmaster.audio.hearing.activity import RATE
from quizmaster.audio.hearing.grammar import Grammar
from quizmaster.audio.hearing.pronouncing import UNKNOWN
from quizmaster.audio.hearing.sound_alikes import SoundAlikes
from quizmaster.audio.hearing.vosk_model import load_model

_ALTERNATIVES = 20
_SPELLINGS_A_PHRASE = 4
_UNKNOWN_WEIGHT = 20
_LONGEST_SOUND_ALIKE = 8  # words


class VoskDecoder:
    def __init__(self, folder: Path) -> None:
        self._model = load_model(folder)
        self.sound_alikes = SoundAlikes(lambda word: self._model.vosk_model_find_word(word) > 0)
        self._recogniser: Any = None
        self._meant: dict[str, str] = {}

    def _sibling(self) -> "VoskDecoder":
        """One that shares the model, to hold another list. Only before the first `use`."""
        return copy.copy(self)

    def use(self, grammar: Grammar) -> None:
        import vosk

        sentences = list(grammar.sentences())
        words = dict.fromkeys(word for sentence, _ in sentences for word in sentence.split())
        spellings = {word: self.sound_alikes.spellings(word) for word in words}
        lacking = {word for word in words if spellings[word] != (word,)}
        lines = [UNKNOWN] * _UNKNOWN_WEIGHT
        self._meant = {}
        for sentence, weight in sentences:
            if lacking.isdisjoint(sentence.split()):
                lines += [sentence] * weight
                continue
            ways = product(*(spellings[word] for word in sentence.split()))
            for way in map(" ".join, islice(ways, _SPELLINGS_A_PHRASE)):
                lines += [way] * weight
                self._meant.setdefault(way, sentence)
        for real in (*dict(sentences), *words):  # these are never another's sound-alike
            self._meant.pop(real, None)
        # Changing a recogniser's phrases can abort the process, so each list gets its own.
        self._recogniser = None
        self._recogniser = vosk.KaldiRecognizer(
            self._model, RATE, json.dumps(lines, ensure_ascii=False)
        )
        self._recogniser.SetMaxAlternatives(_ALTERNATIVES)

    def accept(self, pcm: bytes) -> None:
        self._recogniser.AcceptWaveform(pcm)

    def finish(self) -> list[tuple[str, float]]:
        result = json.loads(self._recogniser.FinalResult())
        return [
            (self._own_words(guess["text"].split()), guess["confidence"])
            for guess in result.get("alternatives", [])
        ]

    def _own_words(self, words: list[str]) -> str:
        own = []
        while words:
            sizes = range(min(len(words), 2 * _LONGEST_SOUND_ALIKE), 0, -1)
            size = next((n for n in sizes if " ".join(words[:n]) in self._meant), 1)
            said, words = " ".join(words[:size]), words[size:]
            own.append(self._meant.get(said, said))
        return " ".join(own)
