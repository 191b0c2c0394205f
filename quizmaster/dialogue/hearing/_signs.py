"""The numbers that sureness goes by. Each is held to the range in which it tells anything.

After a change here, run scripts/learn_sureness.py.
"""

import math
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing._candidates import Candidate
from quizmaster.dialogue.hearing._credibility import fluency
from quizmaster.dialogue.hearing.evidence import Evidence, _out_of_play
from quizmaster.hearing_types import Heard, _Opinion

Signs = dict[str, float]
"""One that is left out counts as 0."""


def signs_of(found: Sequence[Candidate], heard: Heard, expectation: Expectation) -> list[Signs]:
    """For each candidate, and last for its being some other move."""
    shared = _of_utterance(heard, expectation)
    another = {f"another: {sign}": value for sign, value in shared.items()}
    return [*(shared | _of_candidate(each, heard, expectation) for each in found), another]


def signs_when_advised(
    first: Sequence[Signs], chances: Sequence[float], opinions: Sequence[_Opinion]
) -> list[Signs]:
    """`first` and `chances` are from before the second opinion."""
    talk, best = max(1 - sum(chances), 1e-4), max(opinion.whole for opinion in opinions)
    kept = ("always", "others near", "above noise", "sounds", "number", "final", "only worded")
    odds = [math.log(max(chance, 1e-4) / talk) / 3 for chance in chances]
    advised = [
        {sign: signs.get(sign, 0.0) for sign in kept}
        | {
            "first odds": first_odds,
            "opens so": _within(opinion.opens, -12, 0),
            "is so": _within(opinion.whole, -8, 0),
            "might be so": _within(opinion.whole, -30, -8),
            "goes on": _within(opinion.opens - opinion.whole, 0, 5),
            "behind another": _within(best - opinion.whole, 0, 8),
        }
        for signs, first_odds, opinion in zip(first, odds, opinions, strict=False)
    ]
    return [*advised, {"another": 1.0, "another: first odds": odds[-1]}]


def _within(value: float, least: float, most: float) -> float:
    """From 0 at `least` to 1 at `most`."""
    return min(1.0, max(0.0, (value - least) / (most - least)))


def _spoken_s(heard: Heard) -> float:
    return max(0.05, heard.spoken_s or heard.ended - heard.began)


def _of_utterance(heard: Heard, expectation: Expectation) -> Signs:
    words = heard.text.split()
    signs = {
        "always": 1.0,
        "near the noise": 1 - _within(heard.above_noise_db, 8, 18),
        "above noise": _within(heard.above_noise_db, 14, 26),
        "far above noise": _within(heard.above_noise_db, 26, 42),
        "others near": 1 - _within(heard._over_others_db, 4, 24),
        "others very near": 1 - _within(heard._over_others_db, 5, 11),
        "cut into": (1 - _within(heard._rise_db, 8, 22)) * (heard.spoken_s is not None),
        "talk as loud": 1 - _within(heard._over_earlier_talk_db, 0, 10),
        "same breath": 1 - _within(heard.quiet_before_s, 0.3, 1.0),
        "amid talk": 1 - _within(heard.quiet_before_s, 1.0, 3.5),
        "room unknown": float(heard.spoken_s is not None),
        "length": _within(math.log(_spoken_s(heard)), -2, 1.5),
        "close-up heard": float(bool(heard._close_up)),
        "no words": float(not words),
        "words": _within(len(words), 0, 8),
        "unknown word": float("[unk]" in words),
    }
    for name, guesses in (("short list", heard._short_list), ("everyday", heard.everyday)):
        if guesses:
            signs[f"{name} heard"] = 1.0
            signs[f"{name} fits better"] = _within(-guesses[0].behind, -12, 12) - 0.5
    return signs | (_of_everyday(heard, expectation) if heard.everyday else {})


def _of_everyday(heard: Heard, expectation: Expectation) -> Signs:
    best, *others = heard.everyday
    words = best.text.split()
    wavering = [Indel.distance(words, other.text.split()) for other in others]
    return {
        "everyday pairs": fluency(best.text, expectation),
        "everyday triples": fluency(best.text, expectation, 3),
        "everyday fours": fluency(best.text, expectation, 4),
        "everyday words": _within(len(words), 0, 8),
        "everyday is long": _within(len(words), 6, 12),
        "everyday lead": _within(heard.everyday[-1].behind - best.behind, 0, 7) if others else 1,
        "everyday wavers": _within(sum(wavering) / max(1, len(others)), 1, 4),
        "hearings agree": Indel.normalized_similarity(words, heard.text.split()),
    }


def _of_evidence(evidence: Evidence) -> Signs:
    return {
        "found": 1.0,
        "best": float(evidence.over_rival > 0),
        "over rival": _within(evidence.over_rival, 0, 7),
        "under rival": _within(-evidence.over_rival, 0, 7),
        "over talk": _within(evidence.over_talk, 0, 7),
        "under talk": _within(-evidence.over_talk, 0, 7),
        "behind": _within(evidence._guess.behind, 0, 14),
        "ahead": _within(-evidence._guess.behind, 0, 10),
        "put right": float(evidence.unlike > 0),
        "unlike": _within(evidence.unlike, 0, 0.5),
        "left out": _within(evidence._guess._left_out, 0, 3),
    }


def _of_candidate(candidate: Candidate, heard: Heard, expectation: Expectation) -> Signs:
    meaning, evidence = (
        candidate.meaning,
        candidate.listed or candidate.close_up or candidate.short_listed,
    )
    listed = evidence if evidence and not candidate.is_only_worded else None
    phones = max(1, listed.phones if listed else 0.7 * len(candidate.words))
    guess = listed._guess if listed else heard.everyday[0]
    signs = {
        "title": float(meaning.kind in ("title", "saga")),
        "no title": float(meaning.kind == "unknown"),
        "number": float(meaning.kind == "number"),
        "out of play": float(_out_of_play(meaning, expectation)),
        "asked for": float(_is_asked_for(candidate, expectation)),
        "final": float(meaning.final),
        "sounds": _within(math.log(phones), 0.7, 3),
        "time to spare": _within(_spoken_s(heard) - 0.11 * phones, 0.1, 1.6),
        "vowels to spare": _within(heard._vowels_s - 0.08 * phones, 0, 1),
        "sound unexplained": _within(guess._unexplained_s, 0, 0.4),
        "hurried": _within(phones / _spoken_s(heard), 12, 28),
        "words hurried": _within(phones / (guess._words_s or _spoken_s(heard)), 5, 16),
        "parser doubts": float(not meaning.sure),
    }
    for name, each in (
        ("listed", candidate.listed),
        ("close-up", candidate.close_up),
        ("short list", candidate.short_listed),
    ):
        signs |= {f"{name}: {sign}": v for sign, v in _of_evidence(each).items()} if each else {}
    if heard.everyday and not candidate.is_only_worded:
        unlike = min(Indel.normalized_distance(candidate.words, g.text) for g in heard.everyday)
        signs["everyday differs"] = _within(unlike, 0, 0.6)
    if worded := candidate.worded:
        odds = math.log(max(worded.chance, 1e-3) / max(1 - worded.chance, 1e-3))
        signs |= {
            "worded": 1.0,
            "worded chance": worded.chance,
            "worded odds": _within(odds, -4, 5),
            "worded pairs": fluency(heard.everyday[0].text, expectation) - 0.5,
            "worded triples": fluency(heard.everyday[0].text, expectation, 3) - 0.5,
            "worded, not plain": float(not worded.plain),
            "only worded": float(candidate.is_only_worded),
        }
    return signs


def _is_asked_for(candidate: Candidate, expectation: Expectation) -> bool:
    meaning = candidate.meaning
    if meaning.kind == "command":
        replies = ("yes", "no") if expectation.confirming else (expectation.kind,)
        return meaning.value in replies
    if meaning.kind == "number":
        return not (meaning.who or meaning.correcting)
    return meaning.kind not in ("unknown", "name") and not _out_of_play(meaning, expectation)
