"""Gathers what an utterance may have meant, and measures the case for each meaning."""

import math
from dataclasses import dataclass, replace

from quizmaster.hearing.messages import Classify, Guess, Heard, Match, Scored, SecondHearing
from quizmaster.language import Language
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.forms import stories_of
from quizmaster.titles.words import ARTICLES
from quizmaster.tuning import Tuning, Weighing
from quizmaster.understanding.commitment import Reading
from quizmaster.understanding.expectation import Expectation, ForVote
from quizmaster.understanding.meaning import (
    Letters,
    Meaning,
    Names,
    Request,
    Title,
    UnknownTitle,
    Vote,
    is_buried,
)
from quizmaster.understanding.mentions import answer_in
from quizmaster.understanding.parser import is_set_phrase, parse, read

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
class _Listed:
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
) -> list[_Listed]:
    phrases = {guess.match.phrase for guess in guesses}
    meanings = {phrase: parse(phrase, expectation, catalogue) for phrase in phrases}
    return [
        _Listed(guess, meaning)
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
    best: dict[tuple[object, ...], _Listed] = {}
    for reading in readings:
        if not _denies(heard.text, reading.guess.match.phrase, language):
            best.setdefault(reading.gist, reading)
    return [_evidence(reading, readings, guesses, heard, tuning) for reading in best.values()]


def _evidence(
    best: _Listed, readings: list[_Listed], guesses: list[Guess], heard: Heard, tuning: Weighing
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
    worded: Reading | None
    """If those words are no set phrase, how far they commit to it."""


def _as_written(guess: Scored, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    """Only if nothing need be put right: the words with that done have been weighed as well."""
    if guess.match.unlike == 0:
        readings = _readings([guess], expectation, catalogue)
        return readings[0].meaning if readings else None
    meaning = parse(guess.text, expectation, catalogue)
    if meaning is None or not meaning.sure or isinstance(meaning, Names | Letters | UnknownTitle):
        return None
    is_a_reply = meaning.reply and isinstance(meaning, Request)
    return meaning if _is_spelt_right(meaning, catalogue) and not is_a_reply else None


def _is_spelt_right(meaning: Meaning, catalogue: Catalogue) -> bool:
    answer = answer_in(meaning)
    return not answer or (
        isinstance(answer, Title) and bool(catalogue.called(answer.attempt.words))
    )


def _judged(
    second: SecondHearing,
    expectation: Expectation,
    catalogue: Catalogue,
    classify: Classify | None,
    tuning: Tuning,
) -> dict[str, Reading | None]:
    """Those of its likeliest words that are no set phrase. None for talk."""
    bars = tuning.everyday
    if classify is None or is_set_phrase(second.text, expectation, catalogue):
        return {}
    mended = [
        guess for guess in second.near if guess.unlike_best <= tuning.weighing.near_enough_share
    ]
    texts = [guess.text for guess in (*second.free[: bars.guesses], *mended[: bars.guesses])]

    def is_heeded(reading: Reading) -> bool:
        meaning = reading.meaning
        unspoken = (
            isinstance(meaning, Request) and expectation.language.requests[meaning.name].typed_only
        )
        return (
            reading.chance >= bars.least_chance
            and not unspoken
            and _is_spelt_right(meaning, catalogue)
        )

    return {
        text: reading if reading and is_heeded(reading) else None
        for text, reading in zip(
            texts, read(texts, expectation, catalogue, classify, tuning), strict=True
        )
        if reading is None or reading.meaning.worded
    }


def _second_cases(
    second: SecondHearing,
    judged: dict[str, Reading | None],
    expectation: Expectation,
    catalogue: Catalogue,
    tuning: Weighing,
) -> list[SecondCase]:
    """The likeliest first."""
    ways: dict[tuple[object, ...], list[tuple[Scored, Meaning]]] = {}
    for guess in sorted((*second.free, *second.near, *second.suggested), key=lambda g: g.behind):
        if guess.text in judged:
            meaning = (reading := judged[guess.text]) and reading.meaning
        elif _denies(second.text, guess.text, expectation.language):
            continue
        else:
            meaning = _as_written(guess, expectation, catalogue)
        if meaning:
            ways.setdefault(meaning.gist, []).append((guess, meaning))

    def weight(guess: Scored) -> float:
        reading = judged.get(guess.text)
        return math.exp(-guess.behind) * (reading.chance if reading else 1)

    whole, cases = sum(math.exp(-guess.behind) for guess in second.free), []
    for gist, ours in ways.items():
        guess, meaning = max(ours, key=lambda way: weight(way[0]))
        share = sum(weight(each) for each, _ in ours if each in second.free) / whole
        rivals = (theirs[0][0].behind for other, theirs in ways.items() if other != gist)
        lead = min(rivals, default=guess.behind + 2 * tuning.unopposed_nats) - guess.behind
        cases.append(SecondCase(meaning, guess, share, lead, judged.get(guess.text)))
    return cases


@dataclass(frozen=True)
class Candidate:
    """One meaning, with the case for it in each hearing that came to it."""

    meaning: Meaning
    words: str
    listed: Evidence | None = None
    second: SecondCase | None = None

    @property
    def worded(self) -> Reading | None:
        return self.second.worded if self.second else None

    @property
    def is_a_worded_request(self) -> bool:
        return self.worded is not None and isinstance(self.meaning, Request)

    def is_withheld_in(self, second: SecondHearing) -> bool:
        """Whisper's likeliest words hold it, and yet do not mean it: "no way is it Jaws"."""
        meaning = self.meaning
        own = " ".join(meaning.attempt.words) if isinstance(meaning, Title) else self.words
        is_best = self.second and self.second.guess.behind <= 0
        return not is_best and own != second.text and f" {own} " in f" {second.text} "


def _misses_a_part(case: SecondCase, listed: Candidate) -> bool:
    """Only Vosk knows the card's clues, so "jaws the film" is no rival to "Jaws, the fin"."""
    (what, *parts), whole = case.meaning.gist, listed.meaning.gist
    is_less = (what,) == whole[:1] and not any(parts) and any(whole[1:])
    return is_less and len(case.guess.text.split()) >= len(listed.words.split())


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
    judged = _judged(second, expectation, catalogue, classify, tuning)
    cases = _second_cases(second, judged, expectation, catalogue, weighing)
    first = next(iter(found.values()), None)
    for place, case in enumerate(it for it in cases if not (first and _misses_a_part(it, first))):
        known = found.get(case.meaning.gist)
        if known or place < weighing.candidates:
            listed = known.listed if known else None
            found[case.meaning.gist] = Candidate(case.meaning, case.guess.text, listed, case)
    return list(found.values())
