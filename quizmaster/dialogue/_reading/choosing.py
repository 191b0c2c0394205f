"""Reads a choice among options, with whatever is said around it."""

from quizmaster._language import language
from quizmaster.dialogue._reading.mentions import NEGATIONS
from quizmaster.dialogue.expectation import Expectation, Option, _HouseRule
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.slots import phrase_words, picked
from quizmaster.titles.words import Words

_BESIDE = language().words("choices", "beside")
_MOST_OTHER_WORDS = 2  # with more, the option was only mentioned


def _several(words: Words, options: tuple[Option, ...]) -> Meaning | None:
    """House rules, and then one other choice at most. Each is the `then` of the one before."""
    by_phrase = {phrase_words(phrase): option for option in options for phrase in option.phrases}
    found, rest = dict[Option, None](), set[str]()
    while words:
        size = max((len(each) for each in by_phrase if words[: len(each)] == each), default=0)
        if size:
            found[by_phrase[words[:size]]] = None
        elif words[0] not in _BESIDE:
            rest.add(words[0])
        words = words[size or 1 :]
    rules = [option for option in found if isinstance(option, _HouseRule)]
    others = [option for option in found if option not in rules]
    if len(found) < 2 or others[1:] or rest & {"or", *NEGATIONS} or len(rest) > _MOST_OTHER_WORDS:
        return None
    choice = None
    for option in reversed(rules + others):
        choice = Meaning("choice", option.value, sure=not rest, then=choice)
    return choice


def read_choice(words: Words, expectation: Expectation) -> Meaning | None:
    if choice := picked(words, expectation.options):
        return Meaning("choice", choice[0].value)
    if several := _several(words, expectation.options):
        return several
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
