"""What the listener needs of a recogniser."""

from typing import Protocol

from quizmaster.audio.hearing._own_words import Transcript
from quizmaster.audio.hearing.grammar import Grammar


class Decoder(Protocol):
    def use(self, grammar: Grammar) -> None:
        """Only between utterances."""

    def accept(self, pcm: bytes) -> None:
        """More of the utterance, as 16-bit samples at 16 kHz."""

    def finish(self) -> list[tuple[str, float]]:
        """Ends the utterance. Texts in the grammar's own words with log likelihoods, best first."""

    def _finish_timed(self) -> list[Transcript]:
        """The same, word by word."""
