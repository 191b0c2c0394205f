"""Gathers what an utterance may have meant, from all the hearings of it."""

import math
import string
from dataclasses import dataclass, replace

from quizmaster._language import language
from quizmaster._tuning import Tuning
from quizmaster.dialogue._reading.everyday import Likeliest, likeliest
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing._credibility import credibility
from quizmaster.dialogue.hearing.evidence import Evidence, _gist, _weigh_all
from quizmaster.dialogue.meaning import Meaning
from quizmaster.hearing_types import Guess, Heard, _Classify
from quizmaster.titles.catalogue import Catalogue

_OPENER = language().phrases("answers", "listened_openers")[0]


@dataclass(frozen=True)
class Candidate:
    """One meaning, with the case for it in each hearing that came to it."""

    meaning: Meaning
    words: str
    listed: Evidence | None = None
    close_up: Evidence | None = None
    short_listed: Evidence | None = None
    worded: Likeliest | None = None

    @property
    def is_only_worded(self) -> bool:
        """No set phrase came near it."""
        return self.worded is not None and self.meaning.worded

    @property
    def spellings(self) -> list[str]:
        """How a typist might write it down."""
        words = self.words.replace(f"{_OPENER} ", f"{_OPENER}, ")
        ways = [words, words.capitalize(), string.capwords(words)]
        if " " not in words and self.meaning.kind == "number":
            ways.append(self.meaning.value)
        if self.meaning.kind == "title":
            ways.append(
                f"{_OPENER.capitalize()}, " * words.startswith(_OPENER) + self.meaning.value
            )
        return ways


def candidates(
    heard: Heard,
    expectation: Expectation,
    catalogue: Catalogue,
    classify: _Classify | None,
    tuning: Tuning,
) -> list[Candidate]:
    found: dict[tuple[object, ...], Candidate] = {}
    weighing = tuning.weighing

    def known(each: Evidence) -> Candidate:
        return found.get(_gist(each.meaning), Candidate(each.meaning, each._guess.phrase))

    def likeliest_in(guesses: tuple[Guess, ...]) -> list[Evidence]:
        hearing = replace(heard, guesses=guesses)
        return _weigh_all(hearing, expectation, catalogue, weighing)[: weighing.candidates]

    for each in likeliest_in(heard.guesses):
        found[_gist(each.meaning)] = replace(known(each), listed=each)
    for each in likeliest_in(heard._close_up):
        found[_gist(each.meaning)] = replace(known(each), close_up=each)
    for each in likeliest_in(heard._short_list):
        found[_gist(each.meaning)] = replace(known(each), short_listed=each)
    if classify and (worded := _worded(heard, expectation, catalogue, classify, tuning)):
        new = Candidate(replace(worded.meaning, worded=True), heard.everyday[0].text)
        same = found.get(_gist(worded.meaning), new)
        if not same.listed or same.listed.unlike > weighing.unlisted_share:
            same = replace(same, meaning=new.meaning, words=new.words)
        found[_gist(worded.meaning)] = replace(same, worded=worded)
    return list(found.values())


def _worded(
    heard: Heard,
    expectation: Expectation,
    catalogue: Catalogue,
    classify: _Classify,
    tuning: Tuning,
) -> Likeliest | None:
    """A request in the player's own words."""
    bars, guesses = tuning.everyday, heard.everyday[: tuning.everyday.guesses]
    odds = [math.exp((guesses[0].behind - g.behind) / bars.softening_nats) for g in guesses]
    ways = [
        (guess.text, each / sum(odds) * credibility(guess.text, heard, expectation, bars))
        for guess, each in zip(guesses, odds, strict=True)
    ]
    credible = sum(chance for _, chance in ways)
    if credible < bars.least_credible_chance:
        return None
    return likeliest(ways, expectation, catalogue, classify, bars)
