"""Picks the likeliest meaning among a recogniser's guesses, and measures the case for it."""

from dataclasses import dataclass

from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.parser import parse
from quizmaster.hearing_types import Guess, Heard
from quizmaster.titles.catalogue import Catalogue

_UNOPPOSED = 7.0  # the recogniser reports no guess that is further behind
_REPAIR_COST = 12.0
_NEAR_ENOUGH = 0.34  # a guess this like a phrase is a slip for it, not talk
_SLOWEST_PHONE_S, _DRAWL_S = 0.11, 0.4


@dataclass(frozen=True)
class Evidence:
    """Leads are differences of log likelihood."""

    meaning: Meaning
    over_rival: float
    """Its lead over the best guess that means something else."""
    over_talk: float
    """Its lead over the best guess that means nothing."""
    unlike: float
    phones: int
    spare_s: float
    """How much longer the speech lasted than these words would take, said slowly."""
    loudness_db: float
    quiet_before_s: float


def _cost(guess: Guess) -> float:
    return guess.behind + _REPAIR_COST * guess.unlike


def _gist(meaning: Meaning) -> tuple[object, ...]:
    return (
        meaning.kind,
        meaning.value,
        meaning.number,
        meaning.who if meaning.kind != "buzz" else "",
    )


def weigh(heard: Heard, expectation: Expectation, catalogue: Catalogue) -> Evidence | None:
    phrases = {guess.phrase for guess in heard.guesses}
    meanings = {phrase: parse(phrase, expectation, catalogue) for phrase in phrases}
    read = [(guess, meanings[guess.phrase]) for guess in sorted(heard.guesses, key=_cost)]
    meant = [(guess, m) for guess, m in read if m and m.kind != "unknown"]
    if not meant:
        return None
    best, meaning = meant[0]
    rivals = [_cost(guess) for guess, other in meant if _gist(other) != _gist(meaning)]
    ours = [g for g, m in meant if _gist(m) == _gist(meaning) and g.unlike <= _NEAR_ENOUGH]
    talk = [g.behind for g, m in read if g not in ours and (m is None or g.unlike) and g.text]
    return Evidence(
        meaning,
        over_rival=min(rivals, default=_cost(best) + _UNOPPOSED) - _cost(best),
        over_talk=min(talk, default=_UNOPPOSED) - min(g.behind for g in (best, *ours)),
        unlike=best.unlike,
        phones=best.phones,
        spare_s=heard.ended - heard.began - _DRAWL_S - _SLOWEST_PHONE_S * best.phones,
        loudness_db=heard.above_noise_db,
        quiet_before_s=heard.quiet_before_s,
    )
