"""Finds an answer among words that no list of phrases holds: "the one on the bus, Speed"."""

from dataclasses import replace

from quizmaster._language import language
from quizmaster._tuning import Sureness
from quizmaster.dialogue._reading.answering import read_team_answer
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing.evidence import _out_of_play
from quizmaster.dialogue.meaning import Meaning
from quizmaster.hearing_types import Heard
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.words import ARTICLES, words_of

_ANNOUNCING = set(language().phrases("answers", "listened_openers")[0].split())


def is_bare(meaning: Meaning, text: str) -> bool:
    """Whether `text` is the title and no more, "final answer" apart."""
    title = meaning._attempt.words if meaning._attempt else ()
    return (ARTICLES | _ANNOUNCING).issuperset(set(words_of(text)).difference(title))


def with_answer_among_words(
    doubtful: Meaning | None,
    heard: Heard,
    expectation: Expectation,
    catalogue: Catalogue,
    bars: Sureness,
) -> Meaning | None:
    """`doubtful`, or a better thing to ask about. Never sure: a "not" is easily misheard."""
    if expectation.kind != "answer" or heard.above_noise_db < bars.clear_db:
        return doubtful
    if doubtful and expectation.likely and doubtful.is_command("misheard", *expectation.likely):
        return doubtful  # "that should count, we meant Jaws" is about the last question
    ways = heard._breath.ways
    readings = [read_team_answer(way, expectation, catalogue) for way in ways]
    for way, found in zip(ways, readings, strict=True):
        if not (found and found.named) or is_bare(found, way):  # bare titles have been weighed
            continue
        if doubtful and doubtful.named and (doubtful.value == found.value or not found.sure):
            continue
        if found.final or _is_offered(found, readings, heard, expectation, bars):
            return replace(found, sure=False)
    return doubtful


def _is_offered(
    found: Meaning,
    readings: list[Meaning | None],
    heard: Heard,
    expectation: Expectation,
    bars: Sureness,
) -> bool:
    """As against mentioned in talk, or made of talk by the recogniser."""
    faint = heard._below_players_db > bars.players_range_db
    if faint or heard._breath.quiet_before_s < bars.amid_talk_s:
        return False
    in_play = not _out_of_play(found, expectation)
    if not in_play and heard.everyday and heard.everyday[0].behind < 0:
        return False
    unsure = 1 if _stands_out(found, heard._breath.ways[0], bars) else bars.unsure_reading_share
    unsure *= in_play and expectation.solo
    agreeing = sum(1 if it.sure else unsure for it in readings if it and it.value == found.value)
    return agreeing >= bars.agreeing_share * len(readings)


def _stands_out(found: Meaning, text: str, bars: Sureness) -> bool:
    """Talk seldom makes a long title, and an answer seldom goes on past a short one."""
    title = found._attempt.words if found._attempt else ()
    return len("".join(title)) >= bars.long_letters or words_of(text)[-1:] == title[-1:]
