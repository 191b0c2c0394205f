"""Reads a choice among options, with whatever is said around it."""

from quizmaster._language import language
from quizmaster.dialogue._reading.mentions import NEGATIONS
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.slots import phrase_words, picked
from quizmaster.titles.words import Words

_BESIDE = language().words("choices", "beside")
_MOST_OTHER_WORDS = 2  # with more, the option was only mentioned


def read_choice(words: Words, expectation: Expectation) -> Meaning | None:
    if choice := picked(words, expectation.options):
        return Meaning("choice", choice[0].value)
    others: dict[str, int] = {}
    for option in expectation.options:
        for phrase in map(phrase_words, option.phrases):
            for at in (at for at in range(len(words)) if words[at : at + len(phrase)] == phrase):
                rest = set(words[:at] + words[at + len(phrase) :]) - _BESIDE
                if not rest & NEGATIONS:
                    others[option.value] = min(len(rest), others.get(option.value, len(rest)))
    fitting = [value for value, count in others.items() if not count] or list(others)
    if len(fitting) != 1 or others[fitting[0]] > _MOST_OTHER_WORDS:
        return None
    return Meaning("choice", fitting[0], sure=not others[fitting[0]])
