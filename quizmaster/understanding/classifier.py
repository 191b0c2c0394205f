"""Loads the wording model when it is first needed, and does without it if need be.

A game starts without numpy or the wording model, which are slow to import.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from quizmaster.files import shipped
from quizmaster.log import log
from quizmaster.memory import give_back_memory

if TYPE_CHECKING:
    from quizmaster.understanding.wording_model import WordingModel


def change_path() -> Path:
    return shipped("models") / "wording-games.safetensors"


class Classifier:
    def __init__(self, find_model: Callable[[], tuple[Path, Path] | None]) -> None:
        """`find_model` gives the weights and vocabulary. With none, it has no opinions."""
        self._find_model = find_model
        self._loaded: list[WordingModel | None] = []
        self._loading = threading.Lock()

    def load(self) -> WordingModel | None:
        with self._loading:
            if not self._loaded:
                self._loaded.append(self._model())
                give_back_memory()
        return self._loaded[0]

    def __call__(self, sentences: Sequence[Sequence[str]]) -> list[dict[str, float]]:
        model = self.load()
        return model.chances(sentences) if model else []

    def _model(self) -> WordingModel | None:
        try:
            if files := self._find_model():
                from quizmaster.understanding.wording_model import WordingModel

                return WordingModel(*files, change_path())
        except (ImportError, OSError, RuntimeError, ValueError) as error:
            mend = "'quizmaster models get' mends a damaged one"
            log.warning("the wording model will not load; %s: %s", mend, error)
        return None
