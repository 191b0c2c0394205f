"""Picks names out of a recogniser's words, which are seldom all right."""

from rapidfuzz import fuzz, process

from quizmaster._language import language
from quizmaster.dialogue._reading.naming.lookup import (
    JOINERS,
    LONGEST_SAYING,
    SELVES,
    TITLES,
    known_names,
    name_index,
    peeled,
)
from quizmaster.dialogue._reading.naming.sides import read_sides
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.meaning import Meaning

_COMMONEST, _COMMON = language().words("talk", "commonest"), language().common_words
_NEAR = 70  # of a hundred, by spelling
_SYLLABLE = 3  # letters


def names_by_ear(text: str, expectation: Expectation) -> Meaning | None:
    """The known names in a recogniser's words. Other words are a name misheard, or noise."""
    teams = read_sides(text, lambda side: _names_in(side.replace(",", " "), expectation))
    return teams or _names_in(text, expectation)


def _names_in(text: str, expectation: Expectation) -> Meaning | None:
    index, words = name_index(expectation.names), peeled(text.split())[0]
    runs: list[str | list[str]] = []
    while words:
        sizes = range(min(len(words), LONGEST_SAYING), 0, -1)
        size = next((n for n in sizes if " ".join(words[:n]) in index), 0)
        if not size and len(words[0]) <= _SYLLABLE and (whole := _split_name(words[:2], index)):
            runs.append(whole)
            size = 2
        elif size or words[0] in SELVES | TITLES:
            runs.append(" ".join(words[: size or 1]))
        elif words[0] in JOINERS:
            runs.append([])
        elif runs and isinstance(runs[-1], list):
            runs[-1].append(words[0])
        else:
            runs.append([words[0]])
        words = words[size or 1 :]
    clear = [run for run in runs if isinstance(run, str) and run not in _COMMON]
    if len(clear) < max(1, sum(len(run) for run in runs if isinstance(run, list)) - 1):
        return None
    found = (run if isinstance(run, str) else _nearest_name(run, index) for run in runs)
    names = known_names(" ".join(filter(None, found)).split(), index)
    return Meaning("name", ", ".join(names), sure=False) if names else None


def _split_name(pair: list[str], index: dict[str, str]) -> str | None:
    """ "Pre yaa" is Priya, though Yaa is a name too."""
    whole = None if _COMMONEST.intersection(pair) else _nearest_name(pair, index)
    return None if whole in pair else whole


def _nearest_name(words: list[str], index: dict[str, str]) -> str | None:
    if _COMMON.issuperset(words):
        return None
    nearest = process.extractOne("".join(words), list(index), scorer=fuzz.ratio, score_cutoff=_NEAR)
    return nearest[0] if nearest else None
