"""Decides what to do about a hearing: act, ask first, or let it pass as table talk."""

from dataclasses import replace

from quizmaster._language import language
from quizmaster._tuning import USUAL, Sureness, Tuning
from quizmaster.dialogue._reading import naming
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.hearing._among_words import with_answer_among_words
from quizmaster.dialogue.hearing._candidates import Candidate, candidates
from quizmaster.dialogue.hearing._deciding import decided
from quizmaster.dialogue.hearing._judge import judges
from quizmaster.dialogue.hearing._signs import signs_of, signs_when_advised
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.parser import parse
from quizmaster.hearing_types import Heard, _Advise, _Classify
from quizmaster.titles.catalogue import Catalogue

_ANNOUNCEMENTS = language().phrases("answers", "listened_openers")[:2]


def understand(
    heard: Heard,
    expectation: Expectation,
    catalogue: Catalogue,
    *,
    classify: _Classify | None = None,
    tuning: Tuning = USUAL,
    _advise: _Advise | None = None,
) -> Meaning | None:
    """None for table talk. A meaning that is not `sure` is one to ask about."""
    if not heard.guesses:
        return parse(heard.text, expectation, catalogue, classify=classify, tuning=tuning)
    sureness = tuning.sureness
    if _is_noise(heard, sureness):
        return None
    found = candidates(heard, expectation, catalogue, classify, tuning)
    meaning = _judged(found, heard, expectation, _advise, tuning) if found else None
    if meaning and meaning.is_command("join"):
        # There are too many names to listen for in mid-game, so a newcomer is asked for theirs.
        known = meaning.who in (*expectation.players, *expectation._away)
        meaning = meaning if known else replace(meaning, who=None)
    if expectation.names and not (meaning and (meaning.sure or _is_plainly_worded(found, tuning))):
        meaning = _names(heard, expectation, sureness) or meaning
    if not (meaning and meaning.sure):
        meaning = with_answer_among_words(meaning, heard, expectation, catalogue, sureness)
    return meaning or _unknown_film(heard, expectation, catalogue, sureness)


def _is_noise(heard: Heard, sureness: Sureness) -> bool:
    least_db = sureness.to_ask_above_noise_db if heard.text else sureness.clear_db
    return heard.above_noise_db < least_db or heard.ended - heard.began < sureness.shortest_word_s


def _is_plainly_worded(found: list[Candidate], tuning: Tuning) -> bool:
    return any(c.worded and c.worded.chance >= tuning.everyday.to_act_chance for c in found)


def _judged(
    found: list[Candidate],
    heard: Heard,
    expectation: Expectation,
    advise: _Advise | None,
    tuning: Tuning,
) -> Meaning | None:
    (alone, advised), signs = judges(), signs_of(found, heard, expectation)
    chances = alone.chances(signs)
    meaning = decided(found, chances, heard, expectation, tuning)
    if (meaning and meaning.sure) or not (
        advise and _needs_advice(chances, heard, tuning.sureness)
    ):
        return meaning
    opinions = advise(heard._sound, [each.spellings for each in found])
    if not opinions:
        return meaning
    chances = advised.chances(signs_when_advised(signs, chances, opinions))
    return decided(found, chances, heard, expectation, tuning)


def _needs_advice(chances: list[float], heard: Heard, sureness: Sureness) -> bool:
    return bool(heard._sound) and sum(chances[:-1]) >= sureness.to_seek_advice_chance


def _names(heard: Heard, expectation: Expectation, sureness: Sureness) -> Meaning | None:
    """Names or letters in a row, which no list can hold."""
    if heard.above_noise_db < sureness.clear_db:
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
    if heard.above_noise_db < sureness.clear_db or not announced:
        return None
    meaning = parse(heard.text, expectation, catalogue)
    if meaning and meaning.final and (meaning.value or meaning.stalled):
        return replace(meaning, sure=meaning.stalled)
    return None
