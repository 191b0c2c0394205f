"""What a recogniser makes of an utterance, as guesses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from quizmaster.audio.hearing._own_words import Transcript, punctuated, text_of
from quizmaster.audio.hearing.activity import FRAME_S
from quizmaster.audio.hearing.grammar import Grammar
from quizmaster.audio.hearing.pronouncing import UNKNOWN
from quizmaster.audio.hearing.utterance import Utterance
from quizmaster.hearing_types import Guess


@dataclass(frozen=True)
class Recognition:
    guesses: tuple[Guess, ...]
    words_end: int
    """The frame of the utterance at which the best guess's last word ends."""
    punctuated: tuple[str, ...]
    """The guesses' texts, with a comma at each pause."""

    @property
    def text(self) -> str:
        return self.guesses[0].text if self.guesses else ""


def recognition(
    transcripts: Sequence[Transcript], utterance: Utterance, grammar: Grammar, thorough: int = 0
) -> Recognition:
    """The first `thorough` guesses may be put right to any phrase, the rest to a favoured one."""
    # If only its end was decoded again, the words before that still count as talk.
    before = f"{UNKNOWN} " if utterance.decoded_from > utterance.onset else ""
    trimmer, words_end = utterance._trimmer(), 0
    guesses: dict[str, Guess] = {}
    with_pauses = []
    for words, score in transcripts:
        own = trimmer.own(words, grammar._makes_sense)
        if own and not guesses:
            words_end = utterance.decoded_from + own[-1].end
        if (text := (before + text_of(own)).strip()) not in guesses:
            with_pauses.append(before + punctuated(own))
            behind = utterance._best_score - score
            guess = grammar.guess(text, behind, thorough=len(guesses) < thorough)
            guesses[text] = replace(
                guess,
                _left_out=len(words) - len(own),
                _words_s=(own[-1].end - own[0].start) * FRAME_S if own else 0.0,
                _unexplained_s=trimmer.unexplained_frames(own) * FRAME_S,
            )
    return Recognition(tuple(guesses.values()), words_end, tuple(with_pauses))
