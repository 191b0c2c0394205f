"""Decides what to do about a hearing: act, ask first, or let it pass as table talk."""

import math
from dataclasses import replace

from quizmaster._language import language
from quizmaster._tuning import USUAL, Bar, Sureness, Tuning
from quizmaster.dialogue._reading import everyday, naming
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing._credibility import credibility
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
    if expectation.names and not (listed and listed.sure):
        listed = _names(heard, expectation, sureness) or listed
    if listed and listed.sure and listed.kind not in ("command", "number"):
        return listed
    worded = classify and _worded(heard, expectation, catalogue, classify, tuning)
    if listed and listed.sure:  # there was a second hearing only if it had to be put right
        disputed = worded and worded.sure and worded.value != listed.value
        return replace(worded, sure=False) if worded and disputed else listed
    if worded and (worded.sure or not listed or not _is_awaited(listed, expectation)):
        return worded
    return listed or _unknown_film(heard, expectation, catalogue, sureness)


def _is_awaited(meaning: Meaning, expectation: Expectation) -> bool:
    on_card = any(film.title == meaning.value for film in expectation.films)
    own_vote = meaning.kind == "number" and not (meaning.who or meaning.correcting)
    return on_card or own_vote or meaning.final or meaning.kind in ("buzz", "name", "letters")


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
    if not sure and evidence.meaning.kind == "buzz" and not evidence.meaning.value:
        return None  # neither the title nor the team is known, so there is nothing to ask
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
    ways = [
        (guess.text, each / sum(odds) * credibility(guess.text, heard, expectation, bars))
        for guess, each in zip(guesses, odds, strict=True)
    ]
    if sum(chance for _, chance in ways) < bars.to_ask_if_spoken_chance:
        return None
    best = everyday.likeliest(ways, expectation, catalogue, classify, bars)
    if best is None:
        return None
    if heard.quiet_before_s < tuning.sureness.amid_talk_s:
        best = replace(best, plain=False)
        return None if best.meaning.reply else best.decided(expectation, bars.to_act_chance, bars)
    return best.decided(expectation, bars.to_ask_if_spoken_chance, bars)


def _names(heard: Heard, expectation: Expectation, sureness: Sureness) -> Meaning | None:
    """Names or letters in a row, which no list can hold."""
    if heard.above_noise_db < sureness.to_act.above_noise_db:
        return None
    if expectation.spelling:  # they are read back
        return naming.read_letters(tuple(heard.text.split()))
    names = naming.names_by_ear(heard.text, expectation)
    several = names and "," in names.value
    sole = expectation.kind == "name" and heard.guesses[0].phrase != heard.text
    return names if (several or sole) and heard.quiet_before_s > sureness.same_breath_s else None


def _unknown_film(
    heard: Heard, expectation: Expectation, catalogue: Catalogue, sureness: Sureness
) -> Meaning | None:
    """ "Final answer" and then no known title. Never sure: a phrase list has no words for it."""
    announced = any(opener in heard.text for opener in _ANNOUNCEMENTS)
    if heard.above_noise_db < sureness.to_act.above_noise_db or not announced:
        return None
    meaning = parse(heard.text, expectation, catalogue)
    if meaning and meaning.final and (meaning.value or meaning.stalled):
        return replace(meaning, sure=meaning.stalled)
    return None
