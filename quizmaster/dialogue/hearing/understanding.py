"""Weighs a recogniser's guesses: act, ask first, or let it pass as table talk."""

from dataclasses import replace

from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing.evidence import Evidence, weigh
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.parser import parse
from quizmaster.hearing_types import Heard
from quizmaster.titles.catalogue import Catalogue


def understand(heard: Heard, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    """None for table talk. A meaning that is not `sure` is one to ask about."""
    if not heard.guesses:
        return parse(heard.text, expectation, catalogue)
    evidence = weigh(heard, expectation, catalogue)
    if evidence is None or not _worth_asking(evidence):
        return None
    return replace(evidence.meaning, sure=evidence.meaning.sure and _certain(evidence))


def _worth_asking(e: Evidence) -> bool:
    return e.over_talk > -4 and e.unlike < 0.4 and e.loudness_db > 17 and e.spare_s < 0.6


def _certain(e: Evidence) -> bool:
    return e.over_talk > 1 and e.over_rival > 2.5 and e.unlike < 0.15 and e.quiet_before_s > 0.4
