"""Turns lessons into examples: the candidates of each utterance, marked right or wrong."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from quizmaster.hearing.messages import Classify, Heard
from quizmaster.titles.catalogue import Catalogue
from quizmaster.tuning import USUAL
from quizmaster.understanding.chances import hearings, signs_of
from quizmaster.understanding.evidence import Candidate, candidates
from quizmaster.understanding.interpreter import as_a_whole, is_noise
from scripts.bench.rigs.wordings import gist
from scripts.learn.fitting import Example
from scripts.learn.lessons import Lesson

# How common each is at a party, against how common it is among the lessons.
_WEIGHTS = {"sentences": 2.0, "talk": 3.0, "conferring": 2.0, "words": 0.3, "near misses": 0.5}
_NEAR_MISS_IN_NOISE_WEIGHT = 0.1
_AFTER_TALK_WEIGHT, _FINAL_AFTER_TALK_WEIGHT = 0.04, 0.4


@dataclass(frozen=True)
class Marked:
    lesson: Lesson
    heard: Heard
    candidates: list[Candidate]
    right: list[bool]
    """For each candidate, and last for some other move."""
    after_talk: bool = False
    """A variation, since players also speak just after talk."""

    @property
    def judge(self) -> str:
        return hearings(self.heard)

    @property
    def example(self) -> Example:
        lesson, weight = self.lesson, _WEIGHTS.get(self.lesson.kind, 1.0)
        if lesson.kind == "near misses" and lesson.room != "quiet":
            weight *= _NEAR_MISS_IN_NOISE_WEIGHT
        if self.after_talk and lesson.kind == "final answers":
            weight *= _FINAL_AFTER_TALK_WEIGHT
        elif self.after_talk:
            weight *= _AFTER_TALK_WEIGHT * self.heard.timing.quiet_before_s
        signs = signs_of(self.candidates, self.heard, lesson.expectation)
        return Example(signs, self.right, weight)


def marked(lesson: Lesson, catalogue: Catalogue, classify: Classify) -> Iterator[Marked]:
    began, ended = lesson.speech_s
    for heard in (each for original in lesson.heard for each in _by_each_judge(original)):
        if is_noise(heard, USUAL.sureness):
            continue
        overlaps = heard.timing.began < ended and heard.timing.ended > began
        is_players = bool(lesson.truths) and overlaps
        if found := candidates(heard, lesson.expectation, catalogue, classify, USUAL):
            right = [is_players and _is_right(each, lesson) for each in found]
            example = Marked(lesson, heard, found, [*right, is_players and not any(right)])
            yield example
            if is_players:
                yield replace(example, heard=_after_talk(heard, lesson), after_talk=True)


def _by_each_judge(heard: Heard) -> Iterator[Heard]:
    """As it was heard, and as either recogniser would have had it alone."""
    if heard.guesses:
        yield replace(heard, second=None)
    if heard.second:
        whole, alone = as_a_whole(heard), replace(heard.second, suggested=())
        yield from [whole] * bool(heard.guesses)
        yield replace(whole, text=alone.text, guesses=(), second=alone)


def _is_right(candidate: Candidate, lesson: Lesson) -> bool:
    meaning = candidate.meaning
    return (gist(meaning, lesson.state) if lesson.state else meaning.value) in lesson.truths


def _after_talk(heard: Heard, lesson: Lesson) -> Heard:
    chance = random.Random(heard.timing.ended + lesson.speech_s[1])
    quiet_s = chance.uniform(*((0, 3.5) if lesson.kind == "final answers" else (0.6, 6)))
    return replace(
        heard,
        timing=replace(heard.timing, quiet_before_s=min(quiet_s, heard.timing.quiet_before_s)),
        levels=replace(heard.levels, over_earlier_talk_db=chance.uniform(-4, 4)),
    )
