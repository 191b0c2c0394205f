"""Notices words that are only nearly a likely title, as "legally blind" is.

A recogniser that is held to a list has nothing better to hear them as. So a second one is given
those titles and everything that is one sound away from them.
"""

from collections.abc import Iterator
from dataclasses import replace

from quizmaster._tuning import Passes
from quizmaster.audio.hearing._own_words import text_of
from quizmaster.audio.hearing.grammar import Grammar
from quizmaster.audio.hearing.utterance import Utterance
from quizmaster.audio.hearing.vosk_decoder import VoskDecoder
from quizmaster.hearing_types import Heard, Phrasebook


class NearMisses:
    def __init__(self, decoder: VoskDecoder, tuning: Passes) -> None:
        self._decoder, self._tuning = decoder, tuning
        self._titles: tuple[str, ...] = ()
        self._in_use: Phrasebook | None = None
        self._chunks: list[bytes] | None = None
        self._accepted = 0

    def listen_for(self, phrasebook: Phrasebook) -> None:
        self.forget()
        weights = {p: weight for p, weight in phrasebook.favoured if p not in phrasebook.urgent}
        least = max(weights.values(), default=0) * self._tuning.likely_share
        titles = (phrase for phrase, weight in weights.items() if weight >= least)
        self._titles = tuple(sorted(titles, key=len, reverse=True)) if phrasebook.phrases else ()
        own = self._tuning.title_over_neighbour
        book = Phrasebook(
            (),
            tuple((title, own) for title in self._titles),
            phrasebook.openers[:1],
            lead_ins=tuple((lead_in, 1) for lead_in, _ in phrasebook.lead_ins),
        )
        if self._titles and book != self._in_use:
            self._in_use = book
            most = max((weight for _, weight in phrasebook.vocabulary), default=0)
            slurred = {word for word, weight in phrasebook.vocabulary if weight == most}
            near = tuple((n, 1) for title in self._titles for n in self._neighbours(title, slurred))
            self._decoder._use(Grammar(replace(book, fillers=near)), unknown_weight=0)

    def keep_up(self, utterance: Utterance) -> None:
        """While clear speech goes on, so that little is left to do at its end."""
        if not self._titles:
            return
        if utterance._chunks is not self._chunks:
            self.forget()
            self._chunks = utterance._chunks
        for chunk in self._chunks[self._accepted :]:
            self._decoder.accept(chunk)
        self._accepted = len(self._chunks)

    def forget(self) -> None:
        if self._accepted:
            self._decoder.finish()
        self._chunks, self._accepted = None, 0

    def checked(self, heard: Heard, utterance: Utterance) -> Heard:
        title = next((each for each in self._titles if _has(heard.text, each)), "")
        if not title:
            return heard
        self.keep_up(utterance)
        found = [(_has(text_of(words), title), at) for words, at in self._decoder._finish_timed()]
        self._chunks, self._accepted = None, 0
        worst = found[0][1] - self._tuning.unreported_nats if found else 0.0
        own, other = (
            max((score for is_own, score in found if is_own == wanted), default=worst)
            for wanted in (True, False)
        )
        return replace(heard, _near_miss_nats=other - own)

    def _neighbours(self, title: str, slurred: set[str]) -> Iterator[str]:
        """The commonest words are seldom said clearly enough to check."""
        words, sound_alikes = title.split(), self._decoder.sound_alikes
        if any(sound_alikes.spellings(word) != (word,) for word in words):
            return  # how it is said is only a guess
        for place, word in enumerate(words):
            if word not in slurred or len(words) == 1:
                for other in sound_alikes._neighbours(word):
                    yield " ".join((*words[:place], other, *words[place + 1 :]))


def _has(text: str, phrase: str) -> bool:
    return f" {phrase} " in f" {text} "
