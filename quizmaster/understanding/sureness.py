"""From a chance to acting, asking or letting pass."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from quizmaster.hearing.messages import Heard
from quizmaster.language import Language
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.words import ARTICLES, words_of
from quizmaster.tuning import Sureness, Tuning
from quizmaster.understanding.answering import read_team_answers
from quizmaster.understanding.commitment import is_harmless, is_weighty, is_worth_asking
from quizmaster.understanding.evidence import Candidate, out_of_play
from quizmaster.understanding.expectation import Expectation, ForAnswer
from quizmaster.understanding.meaning import Buzz, Meaning, Names, Title, film_named, is_buried
from quizmaster.understanding.mentions import answer_in


def _is_bare(meaning: Title, text: str, language: Language) -> bool:
    """Whether `text` is the title and no more, "final answer" apart."""
    title = meaning.attempt.words
    return (ARTICLES | set(language.phrases("answers", "listened_openers")[0].split())).issuperset(
        set(words_of(text)).difference(title)
    )


def with_answer_among_words(
    doubtful: Meaning | None,
    heard: Heard,
    expectation: Expectation,
    catalogue: Catalogue,
    bars: Sureness,
    *,
    judged: bool,
) -> Meaning | None:
    """`doubtful`, or a better thing to ask about. Never sure: a "not" is easily misheard."""
    if not expectation.waits(ForAnswer) or heard.levels.above_noise_db < bars.clear_db:
        return doubtful
    if doubtful and expectation.likely and doubtful.is_request("misheard", *expectation.likely):
        return doubtful  # "that should count, we meant Jaws" is about the last question
    second = heard.second if heard.timing.began <= heard.breath.began else None  # of all of it
    if doubtful and film_named(doubtful) and second:
        return doubtful
    ways = heard.breath.ways
    readings = [next(iter(read_team_answers(it, expectation, catalogue)), None) for it in ways]
    for way, found in zip(ways, readings, strict=True):
        # Bare titles have been weighed.
        if not isinstance(found, Title) or _is_bare(found, way, expectation.language):
            continue
        if doubtful and film_named(doubtful) and (doubtful.value == found.value or not found.sure):
            continue
        title = " ".join(found.attempt.words)
        if judged and second and f" {title} " in f" {second.text} ":
            continue  # the wording model has seen Whisper's words
        in_both = not second or fuzz.partial_ratio(title, second.text) >= 100 * bars.in_both_share
        if found.final or (in_both and _is_offered(found, readings, heard, expectation, bars)):
            return replace(found, sure=False)
    return doubtful


def _is_offered(
    found: Title,
    readings: list[Meaning | None],
    heard: Heard,
    expectation: Expectation,
    bars: Sureness,
) -> bool:
    """As against mentioned in talk, or made of talk by the recogniser."""
    faint = heard.levels.below_players_db > bars.players_range_db
    if faint or heard.breath.quiet_before_s < bars.amid_talk_s:
        return False
    in_play = not out_of_play(found, expectation)
    unsure = 1 if _stands_out(found, heard.breath.ways[0], bars) else bars.unsure_reading_share
    unsure *= in_play and expectation.solo
    agreeing = sum(1 if it.sure else unsure for it in readings if it and it.value == found.value)
    return agreeing >= bars.agreeing_share * len(readings)


def _stands_out(found: Title, text: str, bars: Sureness) -> bool:
    """Talk seldom makes a long title, and an answer seldom goes on past a short one."""
    title = found.attempt.words
    return len("".join(title)) >= bars.long_letters or words_of(text)[-1:] == title[-1:]


def decided(
    found: Sequence[Candidate],
    chances: Sequence[float],
    heard: Heard,
    expectation: Expectation,
    tuning: Tuning,
) -> Meaning | None:
    """The last of `chances` is that of some other move."""
    ranked = sorted(zip(chances[:-1], found, strict=True), key=lambda pair: -pair[0])
    (chance, best), bars = ranked[0], tuning.sureness
    # The judge hears each utterance by itself. "Final answer" is meant, however much went before.
    remarks = 0 if best.meaning.final else heard.levels.chat_before
    moves, talk = sum(chances), (1 - sum(chances)) * (1 + remarks * bars.talk_odds_a_remark)
    chance, talk = chance / (moves + talk), talk / (moves + talk)
    if _is_ruled_out(best, heard, bars):
        return None
    is_likely = chance >= _to_act(best, heard, expectation, bars)
    if is_likely and _may_be_sure(best, heard, expectation, tuning):
        return replace(best.meaning, sure=True)
    # It is weighed against talk alone: if it was another move, that must be said again anyway.
    if chance < max(bars.least_chance, talk * _odds_to_ask(best, heard, bars)):
        return None
    if not is_worth_asking(best.meaning, expectation):
        return None
    if isinstance(best.meaning, Buzz) and not (best.meaning.value or expectation.who):
        return None  # neither the title nor the team is known, so there is nothing to ask
    others = (
        c.meaning
        for each, c in ranked[1:2]
        if each >= bars.runner_up_share * (1 - chance) and is_worth_asking(c.meaning, expectation)
    )
    return replace(best.meaning, sure=False, runner_up=next(others, None))


def _is_final(best: Candidate) -> bool:
    return best.meaning.final and bool(film_named(best.meaning))


def _is_ruled_out(best: Candidate, heard: Heard, bars: Sureness) -> bool:
    if best.meaning.final:
        return False
    if best.is_a_worded_request:
        return best.meaning.reply and heard.timing.quiet_before_s < bars.amid_talk_s
    ends_a_sentence = (
        bool(film_named(best.meaning)) and heard.timing.quiet_before_s < bars.same_breath_s
    )
    mumbled = best.listed and not heard.second and best.listed.spare_s > bars.mumble_s
    return ends_a_sentence or bool(mumbled)


def _to_act(best: Candidate, heard: Heard, expectation: Expectation, bars: Sureness) -> float:
    is_plain = _is_plain(best, heard, bars)
    if is_plain and not heard.second:
        return 0.0 if _is_final(best) else bars.to_act_if_plain_chance
    if is_plain and _is_beyond_whisper(best, heard, bars):
        return bars.to_act_if_beyond_whisper_chance
    if is_weighty(best.meaning, expectation):
        return bars.to_act_if_weighty_chance
    if is_harmless(best.meaning, expectation):  # a question back would take as long
        return bars.to_act_if_harmless_chance
    if answer_in(best.meaning) is None:
        return bars.to_act_chance
    is_quiet = heard.levels.above_noise_db >= bars.quiet_db
    return bars.to_answer_in_quiet_chance if is_quiet else bars.to_answer_chance


def _is_plain(best: Candidate, heard: Heard, bars: Sureness) -> bool:
    """A set phrase that Vosk heard clearly. The lessons have too few kinds to go by."""
    case = best.listed
    if case is None or case.guess.behind:
        return False
    if min(heard.levels.above_noise_db, heard.levels.over_others_db) < bars.plain_db:
        return False
    is_long = case.phones >= bars.long_phones
    is_alone = _is_final(best) or heard.timing.quiet_before_s >= bars.amid_talk_s
    least = bars.plain_if_long_nats if is_long and is_alone else bars.plain_nats
    return (is_long or is_alone) and min(case.over_rival, case.over_talk) >= least


def _is_beyond_whisper(best: Candidate, heard: Heard, bars: Sureness) -> bool:
    """A title that it can't spell, or a sound that it is at a loss with, in a quiet room."""
    if not (heard.second and best.second and best.listed and isinstance(best.meaning, Title)):
        return False
    if best.listed.unlike or heard.levels.above_noise_db < bars.quiet_db:
        return False
    is_rare = best.second.guess.tokens_a_phone >= bars.rare_tokens_a_phone
    return is_rare or heard.second.best_nats < -bars.at_a_loss_nats


def _odds_to_ask(best: Candidate, heard: Heard, bars: Sureness) -> float:
    """What is fainter than the players have been is more likely to be somebody else."""
    odds = bars.to_ask_if_worded_odds if best.is_a_worded_request else bars.to_ask_odds
    if isinstance(best.meaning, Names):  # they were asked for, and a question costs no time
        odds = bars.to_ask_if_a_name_odds
    elif heard.guesses and not heard.guesses[0].text:  # Whisper makes a word of any far voice
        odds = bars.to_ask_if_unheard_odds
    fainter_db = max(0.0, heard.levels.below_players_db - bars.players_range_db)
    return odds * math.exp(min(fainter_db, bars.most_fainter_db) / bars.db_a_nat)


def _may_be_sure(best: Candidate, heard: Heard, expectation: Expectation, tuning: Tuning) -> bool:
    """The rules that hold whatever was learnt."""
    meaning, quiet_s, bars = best.meaning, heard.timing.quiet_before_s, tuning.sureness
    if not meaning.sure or (quiet_s < bars.same_breath_s and not _is_final(best)):
        return False
    if best.worded:  # loose words must be as firm as if they were typed
        typed = best.worded.decided(expectation, tuning.everyday)
        if not (typed and typed.sure) or (quiet_s < bars.amid_talk_s and not _is_final(best)):
            return False
    elif isinstance(meaning, Title) and _is_taken_back(meaning, heard, expectation.language):
        return False
    if heard.second:
        return _may_be_sure_by_whisper(best, heard, expectation, bars)
    return _may_be_sure_by_list(best, heard, expectation.language, bars)


def _may_be_sure_by_whisper(
    best: Candidate, heard: Heard, expectation: Expectation, bars: Sureness
) -> bool:
    meaning = best.meaning
    if not (best.second and heard.second) or best.is_withheld_in(heard.second):
        return False
    in_passing = is_buried(meaning) and out_of_play(meaning, expectation)
    unseconded = heard.guesses and not best.listed
    amid_talk = heard.timing.quiet_before_s < bars.amid_talk_s
    return meaning.final or not (in_passing or (unseconded and amid_talk))


def _is_taken_back(title: Title, heard: Heard, language: Language) -> bool:
    last = (heard.second.text if heard.second else heard.text).split()[-1:]
    taking_back = language.words("answers", "taking_back")
    return bool(taking_back.intersection(last).difference(title.value.lower().split()))


def _may_be_sure_by_list(best: Candidate, heard: Heard, language: Language, bars: Sureness) -> bool:
    """Held to a list, Vosk makes a phrase of anything."""
    case, meaning = best.listed, best.meaning
    if heard.levels.above_noise_db < bars.to_act_above_noise_db:
        return False
    if _may_be_in_a_sentence(heard, bars) and not _is_final(best):
        return False
    if case is None or case.unlike > bars.most_unlike_share:
        return False
    # Words around a title can carry a poor likeness of it: "Hitchcock's Rope" is not Psycho.
    return (
        not isinstance(meaning, Title)
        or case.guess.behind <= 0
        or _is_bare(meaning, case.guess.match.phrase, language)
    )


def _may_be_in_a_sentence(heard: Heard, bars: Sureness) -> bool:
    """Others' sound hides the soft words of one, and leaves the stressed."""
    hidden = heard.levels.over_others_db < bars.plain_db
    gap_s = bars.amid_talk_s if hidden else bars.same_breath_s
    return heard.timing.quiet_before_s < gap_s or heard.levels.over_others_db < bars.stress_db
