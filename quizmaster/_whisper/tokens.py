"""Cuts plain English into Whisper's tokens."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

PROMPT = (50258, 50259, 50359, 50363)  # a transcript, in English, not translated, with no times
END = 50257
_SPACE = "Ġ"
_RUN = re.compile(r"'(?:[stmd]|re|ve|ll)| ?[A-Za-z]+| ?[0-9]+| ?[!-/:-@]+")


class Tokens:
    def __init__(self, vocabulary: Path) -> None:
        self._ids: dict[str, int] = json.loads(vocabulary.read_bytes())

    def __call__(self, text: str) -> tuple[int, ...]:
        """What is not ASCII is left out."""
        return tuple(token for run in _RUN.findall(text) for token in self._merged(run))

    def _merged(self, run: str) -> Iterator[int]:
        """Byte-pair encoding. The ids are in the order that the pairs were learnt."""
        pieces = list(run.replace(" ", _SPACE))
        while pairs := [
            (self._ids[first + second], at)
            for at, (first, second) in enumerate(pairwise(pieces))
            if first + second in self._ids
        ]:
            _, at = min(pairs)
            pieces[at : at + 2] = ["".join(pieces[at : at + 2])]
        return (self._ids[piece] for piece in pieces)
