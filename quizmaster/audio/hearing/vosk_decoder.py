"""Streaming Vosk, held to a phrase list."""

import copy
import json
from itertools import islice, product
from pathlib import Path
from typing import Any

from quizmaster.audio.hearing._own_words import Transcript, Word, text_of
from quizmaster.audio.hearing.activity import RATE, _frames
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
        self._use(grammar)

    def _use(
        self,
        grammar: Grammar,
        *,
        alternatives: int = _ALTERNATIVES,
        unknown_weight: int = _UNKNOWN_WEIGHT,
    ) -> None:
        sentences = list(grammar.sentences())
        words = dict.fromkeys(word for sentence, _ in sentences for word in sentence.split())
        spellings = {word: self.sound_alikes.spellings(word) for word in words}
        lacking = {word for word in words if spellings[word] != (word,)}
        lines = [UNKNOWN] * unknown_weight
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
        self._start(alternatives, json.dumps(lines, ensure_ascii=False))

    def _start(self, alternatives: int, phrases: str) -> None:
        import vosk

        # Changing a recogniser's phrases can abort the process, so each list gets its own.
        self._recogniser = None
        self._recogniser = vosk.KaldiRecognizer(self._model, RATE, phrases)
        self._recogniser.SetMaxAlternatives(alternatives)
        self._recogniser.SetWords(True)
        self._accepted_s = self._began_s = 0.0

    def accept(self, pcm: bytes) -> None:
        self._accepted_s += len(pcm) / (2 * RATE)
        self._recogniser.AcceptWaveform(pcm)

    def finish(self) -> list[tuple[str, float]]:
        return [(text_of(words), score) for words, score in self._finish_timed()]

    def _finish_timed(self) -> list[Transcript]:
        result = json.loads(self._recogniser.FinalResult())
        found: list[Transcript] = [
            (self._own_words(guess.get("result", [])), guess["confidence"])
            for guess in result.get("alternatives", [])
        ]
        self._began_s = self._accepted_s  # its clock runs on from one utterance to the next
        return found

    def _own_words(self, timed: list[dict[str, Any]]) -> list[Word]:
        own, words = [], [each["word"] for each in timed]
        while words:
            sizes = range(min(len(words), 2 * _LONGEST_SOUND_ALIKE), 0, -1)
            size = next((n for n in sizes if " ".join(words[:n]) in self._meant), 1)
            said, times = " ".join(words[:size]), (timed[0]["start"], timed[size - 1]["end"])
            start, end = (max(0, _frames(round(time - self._began_s, 2))) for time in times)
            own.append(Word(self._meant.get(said, said), start, end))
            words, timed = words[size:], timed[size:]
        return own
