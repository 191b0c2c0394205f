"""Streaming Vosk, held to a phrase list."""

import json
import shutil
import tempfile
from itertools import islice, product
from pathlib import Path
from typing import Any

from quizmaster.audio.blocks import RATE
from quizmaster.audio.children import ascii_name
from quizmaster.hearing.activity import frames_in
from quizmaster.hearing.grammar import Grammar
from quizmaster.hearing.pronouncing import UNKNOWN, SoundAlikes
from quizmaster.hearing.utterance import Transcript, Word
from quizmaster.models import ModelError

# Vosk reads these only from the model's folder. The stock search is too narrow to keep the
# runners-up that show doubt, and stock dither is random, so no two hearings would agree.
# It adapts to a voice on all but the silence phones. Naming none that exists makes that the same
# under any phrase list.
_SETTINGS = {
    "model.conf": "--beam=13\n--lattice-beam=7\n--max-active=1200\n"
    "--endpoint.silence-phones=9999\n",
    "mfcc.conf": "--dither=0\n",
}
_NEEDED = ("am/final.mdl", "conf/model.conf", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")

_ALTERNATIVES = 20
_SPELLINGS_A_PHRASE = 4
_UNKNOWN_WEIGHT = 20
_LONGEST_SOUND_ALIKE = 8  # words


def _mirror(folder: Path, mirror: Path) -> None:
    """The model with our settings, leaving the user's folder as it is."""
    (mirror / "conf").mkdir()
    for name, settings in _SETTINGS.items():
        stock = (folder / "conf" / name).read_bytes()
        (mirror / "conf" / name).write_bytes(stock + b"\n" + settings.encode())
    for part in ("am", "graph", "ivector"):
        if (folder / part).is_dir():
            try:
                (mirror / part).symlink_to((folder / part).resolve(), target_is_directory=True)
            except OSError:  # Windows keeps links for administrators
                shutil.copytree(folder / part, mirror / part)


def load_model(folder: Path) -> Any:
    import vosk

    if missing := [name for name in _NEEDED if not (folder / name).is_file()]:
        raise ModelError(folder, f"has no {missing[0]}, so it is damaged or not a small model")
    vosk.SetLogLevel(-3)
    try:
        try:
            with tempfile.TemporaryDirectory(
                prefix="quizmaster-model-", ignore_cleanup_errors=True
            ) as mirror:
                _mirror(folder, Path(mirror))
                return _opened(Path(mirror))
        except OSError:  # a full disk: hear with the stock settings rather than not at all
            return _opened(folder)
    except Exception as error:  # Vosk raises nothing narrower
        raise ModelError(folder, "is damaged and will not load") from error


def _opened(folder: Path) -> Any:
    import vosk

    with ascii_name(folder) as name:
        return vosk.Model(str(name))


class VoskDecoder:
    def __init__(self, folder: Path) -> None:
        self._model = load_model(folder)
        self.sound_alikes = SoundAlikes(lambda word: self._model.vosk_model_find_word(word) > 0)
        self._recogniser: Any = None
        self._meant: dict[str, str] = {}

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
        self._recogniser.SetWords(True)
        self._accepted_s = self._began_s = 0.0

    def accept(self, pcm: bytes) -> None:
        self._accepted_s += len(pcm) / (2 * RATE)
        self._recogniser.AcceptWaveform(pcm)

    def finish(self) -> list[Transcript]:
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
            start, end = (max(0, frames_in(round(time - self._began_s, 2))) for time in times)
            own.append(Word(self._meant.get(said, said), start, end))
            words, timed = words[size:], timed[size:]
        return own
