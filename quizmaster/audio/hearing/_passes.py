"""Later passes: each may hear an utterance's sound again, and add to what was heard."""

from collections.abc import Callable
from dataclasses import replace

from quizmaster._tuning import Tuning
from quizmaster.audio.hearing.decoder import Decoder
from quizmaster.audio.hearing.grammar import Grammar
from quizmaster.audio.hearing.utterance import Utterance
from quizmaster.hearing_types import Guess, Heard, Phrasebook, Weighted

Pass = Callable[[Heard, Utterance, Phrasebook], Heard]


class EverydayPass:
    """Hears what was no set phrase against examples of how people put things."""

    def __init__(self, decoder: Decoder, tuning: Tuning) -> None:
        self._decoder, self._tuning = decoder, tuning
        self._in_use: Weighted = ()

    def __call__(self, heard: Heard, utterance: Utterance, phrasebook: Phrasebook) -> Heard:
        if not (phrasebook.everyday and self._is_worth_it(heard)):
            return heard
        if phrasebook.everyday != self._in_use:
            self._in_use = phrasebook.everyday
            self._decoder.use(Grammar(Phrasebook((), fillers=phrasebook.everyday)))
        utterance.decode_again(0)
        results = utterance.finish(self._decoder)
        behind: dict[str, float] = {}
        for text, score in results:
            behind.setdefault(text.strip(), results[0][1] - score)
        return replace(heard, everyday=tuple(Guess(*each) for each in behind.items()))

    def _is_worth_it(self, heard: Heard) -> bool:
        tuning = self._tuning.everyday
        is_phrase = bool(heard.guesses) and heard.guesses[0].phrase == heard.text
        return (
            not is_phrase
            and tuning.shortest_s <= heard.ended - heard.began <= tuning.longest_s
            and heard.above_noise_db >= tuning.least_above_noise_db
            and heard.quiet_before_s >= self._tuning.sureness.same_breath_s
        )
