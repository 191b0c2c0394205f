"""Reads a name that is being spelt."""

from quizmaster._language import language
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.slots import phrase_words
from quizmaster.titles.words import Words

_LETTERS = {
    phrase_words(way): letter
    for letter, ways in language().lists("names", "letters").items()
    for way in ways
}


def read_letters(words: Words) -> Meaning | None:
    """ "X, I, U", "x-ray India uniform", "B for Bob", "double L"."""
    letters, times = "", 1
    while words:
        size = next((n for n in (2, 1) if words[:n] in _LETTERS), 0)
        if words[0] == "double":
            words, times = words[1:], 2
            continue
        if not size:
            return None
        letter, words = _LETTERS[words[:size]], words[size:]
        for link in (("for",), ("as", "in")):
            if words[: len(link)] == link and words[len(link) :]:  # the word is the easier to hear
                letter, words = words[len(link)][0], words[len(link) + 1 :]
        letters, times = letters + letter * times, 1
    return Meaning("letters", letters) if letters else None
