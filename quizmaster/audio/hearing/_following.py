"""Follows one utterance to its end, which it finds by silence, by level and by the words."""

import math

import numpy as np

from quizmaster._tuning import Tuning
from quizmaster.audio.hearing._others import OtherSounds, levels_db
from quizmaster.audio.hearing._recognition import Recognition, recognition
from quizmaster.audio.hearing._spans import Spans
from quizmaster.audio.hearing.activity import Bands, Room, peak_level_db
from quizmaster.audio.hearing.decoder import Decoder
from quizmaster.audio.hearing.grammar import Ending, Grammar
from quizmaster.audio.hearing.utterance import Utterance

_LOOKS = {"dead pause": 2, "drop": 1}  # at most: each costs a decoding
_PROMISING = (Ending.ANNOUNCED, Ending.UNFINISHED)


class Follower:
    def __init__(
        self,
        utterance: Utterance,
        decoder: Decoder,
        grammar: Grammar,
        surroundings: tuple[Room, OtherSounds],
        tuning: Tuning,
    ) -> None:
        self.utterance, self._decoder, self._grammar = utterance, decoder, grammar
        self._room, self._others = surroundings
        self._tuning, self._spans = tuning, Spans(tuning.end_pointing)
        self._paused: Recognition | None = None  # known while the speaker pauses
        self._ending = Ending.TALK
        self.amid_talk = False
        self._paused_at = self._words_end = self._looked_after = 0
        self._looks = dict(_LOOKS)
        self._announcer_db: float | None = None  # their peak, once a louder voice has cut in
        self._measure()

    def listen_for(self, grammar: Grammar) -> None:
        self._start_over(self.utterance.decoded_from)
        self._grammar = grammar

    def has_ended(self) -> bool:
        """Called after each new frame."""
        utterance, spans = self.utterance, self._spans
        self._measure()
        if self._paused and self._speech_end > self._paused_at - spans.onset:
            is_chat = self.amid_talk and self._ending is Ending.TALK
            again = spans.decoded_again_in_chat if is_chat else spans.decoded_again
            self._start_over(max(utterance.decoded_from, self._paused_at - again))
        if self._paused and self._may_be_hidden():
            self._start_over(utterance.decoded_from)
            self.recognised()
        if not self._paused and self._silence >= self._pause:
            self.recognised()
        if self._paused:
            return self._silence >= self._wait()
        if self._is_worth_a_look() and self._looks_complete():
            return True
        utterance.stream(self._decoder)
        return False

    @property
    def is_endless(self) -> bool:
        return not self._paused and len(self.utterance) >= self._spans.longest

    def recognised(self) -> Recognition:
        if self._paused:
            return self._paused
        utterance, thorough = self.utterance, self._tuning.repair.thorough_guesses
        found = utterance._finish_timed(self._decoder)
        self._paused = recognition(found, utterance, self._grammar, thorough)
        self._paused_at, self._ending = len(utterance), self._grammar.ending(self._paused.text)
        if self._has_company and self._ending is not Ending.TALK:
            self._words_end = min(self._paused.words_end, len(utterance))
            utterance.speech_end = max(self._speech_end, self._words_end)
        return self._paused

    def _measure(self) -> None:
        """Which frames are this speaker's, and not the noise or the others behind."""
        utterance, lead = self.utterance, self._spans.lead
        powers = np.array(utterance.powers)
        self._levels, self.peak_db = levels_db(powers), self._announcer_db or peak_level_db(powers)
        self.above_noise_db = self._room.loudness_db(powers)
        self.others_db = self._others.level_db(self._levels, self.peak_db, self._room._noise_db)
        utterance._faint_db = self._others.faint_db(self.others_db, self.peak_db)
        floor_db = self._others.own_floor_db(self.others_db, self.peak_db)
        speech = self._room.speech_frames(powers)
        speech = speech[self._levels[speech] > floor_db]
        self._speech_end = int(speech[-1]) + 1 if len(speech) else utterance.onset
        utterance.speech_end = max(self._speech_end, self._words_end)
        late = utterance.onset + (lead // 2 if self._has_company else lead)
        if len(speech) and speech[0] > late and self._announcer_db is None:
            self._turn_to_louder(int(speech[0]), powers)

    def _turn_to_louder(self, first: int, powers: Bands) -> None:
        """What seemed to be speech was only the background, unless it was "final answer"."""
        utterance, skipped = self.utterance, max(0, first - self._spans.lead)
        if utterance._chunks and self._grammar.announces(self.recognised().text):
            self._announcer_db, self._words_end = peak_level_db(powers[:first]), 0
            self._start_over(utterance.decoded_from)
            self._measure()
            return
        self._start_over(0)
        self._others.note(powers[:skipped])
        utterance.drop(skipped)
        utterance.onset, self._words_end = first - skipped, 0
        self._looks = dict(_LOOKS)
        self._speech_end, self._levels = self._speech_end - skipped, self._levels[skipped:]
        utterance.speech_end = self._speech_end

    def _start_over(self, first: int) -> None:
        if not self._paused:
            self.utterance.abandon(self._decoder)
        self.utterance.decode_again(first)
        self._paused = None

    @property
    def _silence(self) -> int:
        return len(self.utterance) - self.utterance.speech_end

    @property
    def _has_company(self) -> bool:
        return self.others_db > -math.inf

    @property
    def is_clear(self) -> bool:
        return self.above_noise_db >= self._tuning.end_pointing.clear_db and not self._has_company

    @property
    def _pause(self) -> int:
        return self._spans.pause if self.is_clear else self._spans.pause_in_noise

    @property
    def _is_a_syllable(self) -> bool:
        assert self._paused
        return self._paused.guesses[0].phones <= self._tuning.end_pointing.syllable_phones

    def _wait(self) -> int:
        spans = self._spans
        if self._ending is Ending.TALK and self._paused_at > spans.decoded_again:
            return spans.pause
        if self._ending is Ending.TALK and not self.is_clear:
            return spans.after_talk_in_noise
        if self._ending is Ending.COMPLETE and not self.is_clear and self._is_a_syllable:
            return spans.after_syllable_in_noise
        extra = self._pause - spans.pause if self._ending is Ending.EXTENSIBLE else 0
        return spans.wait[self._ending] + extra

    def _may_be_hidden(self) -> bool:
        """A voice falls towards the end of a phrase, and may then be no louder than the others."""
        due = len(self.utterance) - self._paused_at >= self._spans.look_again
        in_time = len(self.utterance) < self._spans.longest
        return due and in_time and self._has_company and self._ending in _PROMISING

    def _is_worth_a_look(self) -> bool:
        """Before any pause has been long enough to believe."""
        spans, levels, tuning = self._spans, self._levels, self._tuning
        if len(self.utterance) - self.utterance.onset > spans.first_look_within:
            return False
        dead = (
            levels[-spans.dead_pause + 1 :].max() < self.peak_db - tuning.end_pointing.dead_below_db
        )
        fallen = levels[-spans.drop :].max() < self.peak_db - tuning.others.drop_db
        is_new = self.utterance.speech_end != self._looked_after
        if dead and is_new and self._silence >= spans.dead_pause and self.is_clear:
            kind, self._looked_after = "dead pause", self.utterance.speech_end
        elif fallen and self._silence < spans.onset and not self.amid_talk:
            kind = "drop"
        else:
            return False
        self._looks[kind] -= 1
        return self._looks[kind] >= 0

    def _looks_complete(self) -> bool:
        by_drop = self._silence < self._spans.onset
        found = self.recognised()
        if by_drop:
            since = len(self.utterance) - found.words_end
            complete = since >= self._spans.pause_in_noise and self._grammar._makes_sense(
                found.text
            )
            complete = complete and self._ending not in _PROMISING
        else:  # a short order, like "four" or "pass", starts too many sentences
            complete = self._ending is Ending.COMPLETE
            complete = complete and found.text not in self._grammar.phrasebook.urgent
        if not complete:
            self._start_over(self.utterance.decoded_from)
        elif by_drop:
            self.utterance.speech_end = found.words_end
        return complete
