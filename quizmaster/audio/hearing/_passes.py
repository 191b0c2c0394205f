"""Later passes: each may hear an utterance's sound again, and add to what was heard."""

from collections.abc import Callable
from dataclasses import replace

from quizmaster._tuning import Tuning
from quizmaster.audio.hearing._recognition import recognition
from quizmaster.audio.hearing.grammar import Grammar
from quizmaster.audio.hearing.utterance import Utterance
from quizmaster.audio.hearing.vosk_decoder import VoskDecoder
from quizmaster.hearing_types import Heard, Phrasebook, Weighted

Pass = Callable[[Heard, Utterance, Phrasebook], Heard]

_ALTERNATIVES = 6
_NO_PHRASES = Grammar(Phrasebook(()))


class ShortListPass:
    """Has the recogniser choose among the likely phrases, which noise had hidden from it."""

    def __init__(self, decoder: VoskDecoder, tuning: Tuning) -> None:
        self._decoder, self._tuning = decoder, tuning
        self._grammar = _NO_PHRASES

    def __call__(self, heard: Heard, utterance: Utterance, phrasebook: Phrasebook) -> Heard:
        tuning = self._tuning.passes
        if utterance.decoded_from or not is_short_and_doubtful(heard, self._tuning):
            return heard
        clear = heard.above_noise_db >= tuning.clear_db
        if is_phrase(heard) and clear and heard._over_others_db >= tuning.clear_of_others_db:
            return heard
        least = max((weight for _, weight in phrasebook.favoured), default=0) * tuning.likely_share
        likeliest = tuple(each for each in phrasebook.favoured if each[1] >= least)
        if not likeliest:
            return heard
        short = Phrasebook((), likeliest, phrasebook.openers[:1], phrasebook.closers)
        if short != self._grammar.phrasebook:
            self._grammar = Grammar(short, self._tuning.repair)
            self._decoder._use(self._grammar, unknown_weight=0, alternatives=_ALTERNATIVES)
        found = recognition(utterance._heard_again(self._decoder), utterance, self._grammar)
        return replace(heard, _short_list=found.guesses)


class EverydayPass:
    """Hears what was no set phrase against examples of how people put things."""

    def __init__(self, decoder: VoskDecoder, tuning: Tuning) -> None:
        self._decoder, self._tuning = decoder, tuning
        self._in_use: Weighted = ()

    def __call__(self, heard: Heard, utterance: Utterance, phrasebook: Phrasebook) -> Heard:
        tuning = self._tuning.everyday
        longest_s = (
            tuning.amid_talk_longest_s if is_amid_talk(heard, self._tuning) else tuning.longest_s
        )
        too_long = heard.ended - heard.began > longest_s
        if too_long or is_phrase(heard) or not phrasebook.everyday:
            return heard
        if not may_be_a_move(heard, self._tuning) or _is_announced(heard, phrasebook):
            return heard
        if phrasebook.everyday != self._in_use:
            self._in_use = phrasebook.everyday
            examples = Grammar(Phrasebook((), fillers=phrasebook.everyday))
            self._decoder._use(examples, alternatives=_ALTERNATIVES)
        if utterance.decoded_from:  # the first hearing had only its end
            utterance.decode_again(0)
            found = utterance._finish_timed(self._decoder)
        else:
            found = utterance._heard_again(self._decoder)
        return replace(heard, everyday=recognition(found, utterance, _NO_PHRASES).guesses)


def is_short_and_doubtful(heard: Heard, tuning: Tuning) -> bool:
    return (
        heard.ended - heard.began <= tuning.passes.short_list_longest_s
        and may_be_a_move(heard, tuning)
        and not (is_amid_talk(heard, tuning) or is_telling(heard, tuning))
    )


def may_be_a_move(heard: Heard, tuning: Tuning) -> bool:
    return (
        heard.ended - heard.began >= tuning.everyday.shortest_s
        and heard.above_noise_db >= tuning.everyday.least_above_noise_db
        and heard.quiet_before_s >= tuning.sureness.same_breath_s
    )


def is_amid_talk(heard: Heard, tuning: Tuning) -> bool:
    """Little is then taken for a move, and hearing it all again would keep the processor busy."""
    return heard.quiet_before_s < tuning.sureness.amid_talk_s


def is_telling(heard: Heard, tuning: Tuning) -> bool:
    """Noise seldom makes a long phrase, so it need not wait to be heard again."""
    return is_phrase(heard) and heard.guesses[0].phones >= tuning.passes.telling_phones


def _is_announced(heard: Heard, phrasebook: Phrasebook) -> bool:
    return any(closer in heard.text for closer in phrasebook.closers)


def is_phrase(heard: Heard) -> bool:
    return bool(heard.text) and heard.guesses[0].phrase == heard.text
