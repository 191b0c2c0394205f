"""Decides what to do about a hearing: act, ask first, or let it pass as table talk."""

import math
from dataclasses import replace

from quizmaster._language import language
from quizmaster._tuning import USUAL, Bar, Sureness, Tuning
from quizmaster.dialogue._reading import everyday, naming
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing.evidence import Evidence, weigh
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.parser import parse
from quizmaster.hearing_types import Heard, _Classify
from quizmaster.titles.catalogue import Catalogue

_ANNOUNCEMENTS = language().phrases("answers", "listened_openers")[:2]


def understand(
    heard: Heard,
    expectation: Expectation,
    catalogue: Catalogue,
    *,
    classify: _Classify | None = None,
    tuning: Tuning = USUAL,
) -> Meaning | None:
    """None for table talk. A meaning that is not `sure` is one to ask about."""
    if not heard.guesses:
        return parse(heard.text, expectation, catalogue, classify=classify, tuning=tuning)
    sureness = tuning.sureness
    faint = not heard.text and heard.above_noise_db < sureness.to_act.above_noise_db
    if faint or heard.ended - heard.began < sureness.shortest_word_s:
        return None
    listed = _listed(heard, expectation, catalogue, tuning)
    if listed and listed.sure:
        return listed
    worded = classify and _worded(heard, expectation, catalogue, classify, tuning)
    if worded and (worded.sure or not listed):
        return worded
    return listed or _unlisted(heard, expectation, catalogue, sureness)


def _clears(bar: Bar | None, evidence: Evidence, heard: Heard) -> bool:
    return (
        bar is not None
        and evidence.over_talk >= bar.over_talk_nats
        and evidence.over_rival >= bar.over_rival_nats
        and evidence.unlike <= bar.most_unlike_share
        and evidence.spare_s <= bar.most_spare_s
        and heard.above_noise_db >= bar.above_noise_db
    )


def _bars(meaning: Meaning, heard: Heard, sureness: Sureness) -> tuple[Bar | None, Bar | None]:
    """To ask, and to act. None is out of reach."""
    if meaning.final and meaning.named:
        return sureness.to_ask_when_final, sureness.to_act_when_final
    if heard.quiet_before_s < sureness.same_breath_s:  # most likely the end of a sentence
        return None if meaning.named else sureness.to_act_amid_talk, None
    if heard.quiet_before_s < sureness.amid_talk_s:
        return sureness.to_ask_amid_talk, sureness.to_act_amid_talk
    return sureness.to_ask, sureness.to_act


def _listed(
    heard: Heard, expectation: Expectation, catalogue: Catalogue, tuning: Tuning
) -> Meaning | None:
    """One of the phrasebook's phrases."""
    evidence, sureness = weigh(heard, expectation, catalogue, tuning.weighing), tuning.sureness
    if evidence is None:
        return None
    to_ask, to_act = _bars(evidence.meaning, heard, sureness)
    if not _clears(to_ask, evidence, heard):
        return None
    short = evidence.phones <= sureness.short_word_phones
    close = short and evidence.over_rival < sureness.short_word_lead_nats
    sure = _clears(to_act, evidence, heard) and not close
    return replace(evidence.meaning, sure=sure and evidence.meaning.sure)


def _worded(
    heard: Heard,
    expectation: Expectation,
    catalogue: Catalogue,
    classify: _Classify,
    tuning: Tuning,
) -> Meaning | None:
    """A request in the player's own words, by the second hearing."""
    bars, guesses = tuning.everyday, heard.everyday[: tuning.everyday.guesses]
    if not guesses or heard.quiet_before_s < tuning.sureness.same_breath_s:
        return None
    odds = [math.exp((guesses[0].behind - g.behind) / bars.softening_nats) for g in guesses]
    ways = [(guess.text, each / sum(odds)) for guess, each in zip(guesses, odds, strict=True)]
    best = everyday.likeliest(ways, expectation, catalogue, classify, bars)
    if best is None:
        return None
    if heard.quiet_before_s < tuning.sureness.amid_talk_s:
        best = replace(best, plain=False)
        return None if best.meaning.reply else best.decided(expectation, bars.to_act_chance, bars)
    return best.decided(expectation, bars.to_ask_if_spoken_chance, bars)


def _unlisted(
    heard: Heard, expectation: Expectation, catalogue: Catalogue, sureness: Sureness
) -> Meaning | None:
    """What no list can hold: names in a row, or "final answer" and then no known title."""
    if heard.above_noise_db < sureness.to_act.above_noise_db:
        return None
    meaning = parse(heard.text, expectation, catalogue)
    if meaning and any(opener in heard.text for opener in _ANNOUNCEMENTS):
        said_something = meaning.value or meaning.stalled
        return replace(meaning, sure=meaning.stalled) if meaning.final and said_something else None
    if meaning and meaning.kind == "letters":
        return meaning  # they are read back
    if meaning and meaning.kind == "name" and naming.all_known(meaning, expectation):
        return (
            replace(meaning, sure=False) if heard.quiet_before_s > sureness.same_breath_s else None
        )
    return None
