"""Gathers what an utterance may have meant, and measures the case for each meaning."""

import math
from dataclasses import dataclass, replace

from quizmaster.hearing.messages import Classify, Guess, Heard, Match, Scored, SecondHearing
from quizmaster.language import Language
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.forms import stories_of
from quizmaster.titles.words import ARTICLES
from quizmaster.tuning import Tuning, Weighing
from quizmaster.understanding.everyday import Likeliest, likeliest
from quizmaster.understanding.expectation import Expectation, ForVote
from quizmaster.understanding.meaning import (
    Buzz,
    Letters,
    Meaning,
    Names,
    Request,
    Title,
    UnknownTitle,
    Vote,
    is_buried,
)
from quizmaster.understanding.parser import parse

_NO_GUESS = Guess("")


@dataclass(frozen=True)
class Evidence:
    meaning: Meaning
    over_rival: float
    """Its lead over the best guess that means something else."""
    over_talk: float
    """Its lead over the best guess that is only talk or noise."""
    unlike: float
    """The share of its sounds that had to be put right."""
    phones: int
    spare_s: float
    """How much longer the speech lasted than these words would take, said slowly."""
    guess: Guess = _NO_GUESS


@dataclass(frozen=True)
class _Reading:
    guess: Guess
    meaning: Meaning

    def cost(self, tuning: Weighing) -> float:
        bare = isinstance(self.meaning, UnknownTitle)
        return (
            self.guess.behind
            + tuning.repair_nats * self.guess.match.unlike
            + tuning.no_title_nats * bare
        )

    @property
    def gist(self) -> tuple[object, ...]:
        return self.meaning.gist


def _denies(text: str, phrase: str, language: Language) -> bool:
    """Whether `text` has "not" or "don't" before words of `phrase`, or "or" just after them."""
    said, meant = text.split(), set(phrase.split())
    shared = [place for place, word in enumerate(said) if word in meant - ARTICLES]
    return bool(shared) and not language.words("answers", "denials").isdisjoint(
        set(said[: shared[-1] + 2]) - meant
    )


def _as_typed(
    guess: Guess, expectation: Expectation, catalogue: Catalogue, unlisted: float
) -> Guess:
    """The parser knows more wordings than any list can hold, like "it must be Jaws, surely"."""
    if guess.match.unlike <= unlisted or len(_without_articles(guess.text)) < 2:
        return guess
    meaning = parse(guess.text, expectation, catalogue)
    if meaning is None or not meaning.sure or isinstance(meaning, Names | Letters | UnknownTitle):
        return guess
    described = isinstance(meaning, Title) and meaning.attempt.described
    if is_buried(meaning) or (described and not meaning.final):
        return guess  # the other words may be another's, or misheard
    letters = len(guess.text.replace(" ", ""))
    return replace(guess, match=Match(guess.text, unlisted, letters))


def _readings(
    guesses: list[Guess], expectation: Expectation, catalogue: Catalogue
) -> list[_Reading]:
    phrases = {guess.match.phrase for guess in guesses}
    meanings = {phrase: parse(phrase, expectation, catalogue) for phrase in phrases}
    return [
        _Reading(guess, meaning)
        for guess in guesses
        if (meaning := meanings[guess.match.phrase])
        and not (meaning.reply and isinstance(meaning, Request))
        and not (isinstance(meaning, UnknownTitle) and meaning.value)
        and not _denies(guess.text, guess.match.phrase, expectation.language)
    ]


def out_of_play(meaning: Meaning, expectation: Expectation) -> bool:
    if expectation.waits(ForVote) and not expectation.confirming:
        return not isinstance(meaning, Vote)
    films = (*expectation.in_play.films, *expectation.in_play.last_board)
    in_play = {name for film in films for name in (film.title, film.saga)}
    in_play |= {story.name for film in films for story in stories_of(film.title)}
    return isinstance(meaning, Title) and meaning.named.name not in in_play


def _without_articles(text: str) -> list[str]:
    return [word for word in text.split() if word not in ARTICLES]


def _weighed(
    heard: Heard, expectation: Expectation, catalogue: Catalogue, tuning: Weighing
) -> list[Evidence]:
    """For each thing that may have been meant, the likeliest first."""
    language = expectation.language
    if not heard.guesses:
        return []
    first = _as_typed(heard.guesses[0], expectation, catalogue, tuning.unlisted_share)
    guesses = [first, *heard.guesses[1:]]
    readings = sorted(
        _readings(guesses, expectation, catalogue),
        key=lambda r: (
            r.cost(tuning) + tuning.out_of_play_nats * out_of_play(r.meaning, expectation)
        ),
    )
    if readings and _denies(heard.text, readings[0].guess.match.phrase, language):
        return []
    best: dict[tuple[object, ...], _Reading] = {}
    for reading in readings:
        if not _denies(heard.text, reading.guess.match.phrase, language):
            best.setdefault(reading.gist, reading)
    return [_evidence(reading, readings, guesses, heard, tuning) for reading in best.values()]


def _evidence(
    best: _Reading, readings: list[_Reading], guesses: list[Guess], heard: Heard, tuning: Weighing
) -> Evidence:
    rivals = [reading.cost(tuning) for reading in readings if reading.gist != best.gist]
    near = tuning.near_enough_share
    ours = [r.guess for r in readings if r.gist == best.gist and r.guess.match.unlike <= near]
    not_talk = [*ours, *(reading.guess for reading in readings if not reading.guess.match.unlike)]
    # Any faint sound before a word may pass for "the".
    telling = _without_articles(best.guess.match.phrase)
    talk = [
        guess.behind
        for guess in guesses
        if guess not in not_talk and _without_articles(guess.text) != telling
    ]
    spoken_s = heard.timing.spoken_s
    cost, unopposed = best.cost(tuning), tuning.unopposed_nats
    return Evidence(
        best.meaning,
        over_rival=min(rivals, default=cost + unopposed) - cost,
        over_talk=min(talk, default=unopposed) - min(g.behind for g in (best.guess, *ours)),
        unlike=best.guess.match.unlike,
        phones=best.guess.match.phones,
        spare_s=spoken_s - tuning.drawl_s - tuning.slowest_phone_s * best.guess.match.phones,
        guess=best.guess,
    )


@dataclass(frozen=True)
class SecondCase:
    """The case for a meaning in Whisper's hearing."""

    meaning: Meaning
    guess: Scored
    """The words for it that fit best."""
    share: float
    """Of the chance of all that Whisper heard with no list."""
    over_rival: float
    """Its lead over the best words that mean something else."""


def _as_written(guess: Scored, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    """Only if nothing need be put right: the words with that done have been weighed as well."""
    if guess.match.unlike == 0:
        readings = _readings([guess], expectation, catalogue)
        return readings[0].meaning if readings else None
    meaning = parse(guess.text, expectation, catalogue)
    if meaning is None or not meaning.sure or isinstance(meaning, Names | Letters | UnknownTitle):
        return None
    title = meaning.answer if isinstance(meaning, Buzz) else meaning
    if isinstance(title, Title) and not catalogue.lookup(title.attempt.words):
        return None
    return None if meaning.reply and isinstance(meaning, Request) else meaning


def _second_cases(
    second: SecondHearing, expectation: Expectation, catalogue: Catalogue, tuning: Weighing
) -> list[SecondCase]:
    """The likeliest first."""
    read: dict[tuple[object, ...], list[tuple[Scored, Meaning]]] = {}
    for guess in sorted((*second.free, *second.near, *second.suggested), key=lambda g: g.behind):
        meaning = _as_written(guess, expectation, catalogue)
        if meaning and not _denies(second.text, guess.text, expectation.language):
            read.setdefault(meaning.gist, []).append((guess, meaning))
    whole = sum(math.exp(-guess.behind) for guess in second.free)
    cases = []
    for gist, ours in read.items():
        (guess, meaning), free = ours[0], (g for g, _ in ours if g in second.free)
        rivals = (theirs[0][0].behind for other, theirs in read.items() if other != gist)
        lead = min(rivals, default=guess.behind + 2 * tuning.unopposed_nats) - guess.behind
        cases.append(
            SecondCase(meaning, guess, sum(math.exp(-g.behind) / whole for g in free), lead)
        )
    return cases


@dataclass(frozen=True)
class Candidate:
    """One meaning, with the case for it in each hearing that came to it."""

    meaning: Meaning
    words: str
    listed: Evidence | None = None
    second: SecondCase | None = None
    worded: Likeliest | None = None

    @property
    def is_only_worded(self) -> bool:
        """No set phrase came near it."""
        return self.worded is not None and self.meaning.worded


def candidates(
    heard: Heard,
    expectation: Expectation,
    catalogue: Catalogue,
    classify: Classify | None,
    tuning: Tuning,
) -> list[Candidate]:
    weighing, second = tuning.weighing, heard.second
    found = {
        each.meaning.gist: Candidate(each.meaning, each.guess.match.phrase, each)
        for each in _weighed(heard, expectation, catalogue, weighing)[: weighing.candidates]
    }
    if not (second and second.free):
        return list(found.values())
    cases = _second_cases(second, expectation, catalogue, weighing)
    for place, case in enumerate(cases):
        known = found.get(case.meaning.gist)
        if known or place < weighing.candidates:
            listed = known.listed if known else None
            found[case.meaning.gist] = Candidate(case.meaning, case.guess.text, listed, case)
    is_plain = cases and cases[0].guess is second.free[0] and not is_buried(cases[0].meaning)
    if classify and not is_plain:
        guesses = second.free[: tuning.everyday.guesses]
        whole = sum(math.exp(-guess.behind) for guess in guesses)
        ways = [(guess.text, math.exp(-guess.behind) / whole) for guess in guesses]
        worded = likeliest(ways, expectation, catalogue, classify, tuning.everyday)
        if worded and worded.chance >= tuning.everyday.least_chance:
            new = Candidate(replace(worded.meaning, worded=True), second.text)
            same = found.get(worded.meaning.gist, new)
            if not (same.second and same.second.guess.unlike_best <= weighing.near_enough_share):
                same = replace(same, meaning=new.meaning, words=new.words)
            found[worded.meaning.gist] = replace(same, worded=worded)
        if worded and worded.chance >= tuning.everyday.to_ask_chance:
            # "That should count, we meant Jaws" is no answer.
            return [c for c in found.values() if c.meaning.final or not is_buried(c.meaning)]
    return list(found.values())
