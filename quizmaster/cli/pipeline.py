"""From sound to a meaning: the stages, put together once for every command and benchmark.

    source -> Listener (decoder, passes) -> Heard -> Interpreter (classifier) -> Meaning

`open_listener` chooses the recognisers, and `installed_classifier` finds the wording model. In a
game the host drives the interpreter, and in a live one the listener has a process of its own. A
`Pipeline` runs the same stages over recordings.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from quizmaster.hearing.messages import Classify, Heard
from quizmaster.titles.catalogue import Catalogue
from quizmaster.tuning import Tuning
from quizmaster.understanding.classifier import Classifier
from quizmaster.understanding.expectation import Expectation
from quizmaster.understanding.interpreter import Interpreter
from quizmaster.understanding.meaning import Meaning

if TYPE_CHECKING:  # a typed game starts without numpy
    from quizmaster.hearing.listener import Listener, Source


def _wording_model() -> tuple[Path, Path] | None:
    from quizmaster.models import WORDING  # slow to import

    return WORDING.find()


def installed_classifier() -> Classifier:
    """Nothing is looked for or loaded until it is needed."""
    return Classifier(_wording_model)


@dataclass(frozen=True)
class Pipeline:
    """Each recording is heard as if it were the first, in a room of its own."""

    listener: Listener
    catalogue: Catalogue
    classify: Classify | None
    tuning: Tuning

    def interpreter(self) -> Interpreter:
        """One that has heard nothing yet."""
        return Interpreter(lambda: self.catalogue, self.listener, self.classify, self.tuning)

    def utterances(self, recording: Source, wanted: Expectation) -> Iterator[Heard]:
        self.listener.forget_room()
        self.interpreter().listen_for(wanted)
        return (event for event in self.listener.listen(recording) if isinstance(event, Heard))

    def meanings(self, utterances: Iterable[Heard], wanted: Expectation) -> Iterator[Meaning]:
        """Of one recording's utterances. Table talk has none."""
        interpreter = self.interpreter()
        return filter(None, (interpreter.heard(heard, wanted) for heard in utterances))
