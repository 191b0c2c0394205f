"""Decides what to do about a hearing: act, ask first, or let it pass as table talk."""

import re
from dataclasses import dataclass, replace

from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing.evidence import Evidence, weigh
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.parser import parse
from quizmaster.hearing_types import Heard
from quizmaster.titles.catalogue import Catalogue


@dataclass(frozen=True)
class _Bar:
    """The least that the evidence must show."""

    over_talk: float
    over_rival: float
    most_unlike: float
    most_spare_s: float
    above_noise_db: float

    def is_cleared(self, evidence: Evidence, heard: Heard) -> bool:
        return (
            evidence.over_talk >= self.over_talk
            and evidence.over_rival >= self.over_rival
            and evidence.unlike <= self.most_unlike
            and evidence.spare_s <= self.most_spare_s
            and heard.above_noise_db >= self.above_noise_db
        )


# Words that come out of a silence are probably for the quizmaster; amid talk, probably not.
_TO_ASK = _Bar(over_talk=-4, over_rival=-9, most_unlike=0.3, most_spare_s=0.9, above_noise_db=13)
_TO_ACT = _Bar(over_talk=0.5, over_rival=3, most_unlike=0.13, most_spare_s=0.7, above_noise_db=18)
_TO_ASK_AMID_TALK = _Bar(2, 0, 0.13, 0.3, 19)
_TO_ACT_AMID_TALK = _Bar(3.5, 3.5, 0.1, 0.3, 21)
_TO_ASK_WHEN_FINAL = _Bar(-4.5, -9, 0.45, 10, 15)
_TO_ACT_WHEN_FINAL = _Bar(1.5, 3, 0.13, 10, 18)
# One lost consonant makes a short word into another.
_SHORT_WORD_PHONES, _SHORT_WORD_LEAD = 3, 4.2
_AMID_TALK_S = 2.5
_SAME_BREATH_S = 0.6
_SHORTEST_WORD_S = 0.1
_ANNOUNCED = re.compile("final answer|the answer is")


def understand(heard: Heard, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    """None for table talk. A meaning that is not `sure` is one to ask about."""
    if not heard.guesses:
        return parse(heard.text, expectation, catalogue)
    faint = not heard.text and heard.above_noise_db < _TO_ACT.above_noise_db
    if faint or heard.ended - heard.began < _SHORTEST_WORD_S:
        return None
    evidence = weigh(heard, expectation, catalogue)
    if evidence:
        to_ask, to_act = _bars(evidence.meaning, heard)
        if to_ask and to_ask.is_cleared(evidence, heard):
            sure = to_act is not None and to_act.is_cleared(evidence, heard)
            if evidence.phones <= _SHORT_WORD_PHONES and evidence.over_rival < _SHORT_WORD_LEAD:
                sure = False
            return replace(evidence.meaning, sure=sure and evidence.meaning.sure)
    return _unknown_film(heard, expectation, catalogue)


def _bars(meaning: Meaning, heard: Heard) -> tuple[_Bar | None, _Bar | None]:
    """To ask, and to act. None is out of reach."""
    if meaning.final and meaning.named:
        return _TO_ASK_WHEN_FINAL, _TO_ACT_WHEN_FINAL
    if heard.quiet_before_s < _SAME_BREATH_S:  # most likely the end of a sentence
        return None if meaning.named else _TO_ACT_AMID_TALK, None
    if heard.quiet_before_s < _AMID_TALK_S:
        return _TO_ASK_AMID_TALK, _TO_ACT_AMID_TALK
    return _TO_ASK, _TO_ACT


def _unknown_film(heard: Heard, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    """ "Final answer" and then no known title. Never sure: a phrase list has no words for it."""
    if heard.above_noise_db < _TO_ACT.above_noise_db or not _ANNOUNCED.search(heard.text):
        return None
    meaning = parse(heard.text, expectation, catalogue)
    return replace(meaning, sure=False) if meaning and meaning.final and meaning.value else None
