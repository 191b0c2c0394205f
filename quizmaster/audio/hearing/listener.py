"""Cuts a stream of sound into utterances and has each recognised. Synchronous and repeatable."""

import math
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from quizmaster._tuning import USUAL, Tuning
from quizmaster.audio.hearing._passes import EverydayPass, Pass
from quizmaster.audio.hearing._spans import Spans
from quizmaster.audio.hearing.activity import (
    FRAME,
    FRAME_S,
    RATE,
    Bands,
    Room,
    Samples,
    band_power,
    peak_level_db,
    rough_length_s,
)
from quizmaster.audio.hearing.decoder import Decoder
from quizmaster.audio.hearing.earlier_talk import EarlierTalk
from quizmaster.audio.hearing.grammar import Ending, Grammar
from quizmaster.audio.hearing.pronouncing import UNKNOWN
from quizmaster.audio.hearing.sphinx_decoder import SphinxDecoder
from quizmaster.audio.hearing.utterance import Utterance
from quizmaster.audio.hearing.vosk_decoder import VoskDecoder
from quizmaster.hearing_types import Guess, Heard, Phrasebook, SpeechBegan

Event = SpeechBegan | Heard


class Listener:
    def __init__(
        self, model: Path | None, *, tuning: Tuning = USUAL, passes: Sequence[Pass] = ()
    ) -> None:
        """With no model, PocketSphinx listens. Raises `ModelError` for one that will not load."""
        vosk = VoskDecoder(model) if model else None
        self._decoder: Decoder = vosk or SphinxDecoder()
        self._passes: list[Pass] = [
            *([EverydayPass(vosk._sibling(), tuning)] if vosk else []),
            *passes,
        ]
        self._tuning, self._spans = tuning, Spans(tuning.end_pointing)
        self._grammar: Grammar | None = None
        self._guesses: tuple[Guess, ...] | None = None  # known while the speaker pauses
        self._wait = self._paused_at = 0
        self._room = Room(self._tuning.activity)
        self._leftover = np.zeros(0, np.float32)
        self._now = self._fed_until = -math.inf
        self._lead: deque[tuple[Samples, Bands]] = deque(maxlen=self._spans.lead)
        self._utterance: Utterance | None = None
        self._earlier = EarlierTalk(self._tuning.end_pointing)

    def expect(self, phrasebook: Phrasebook) -> None:
        """Speech already under way is heard afresh against the new phrases."""
        if self._grammar and self._grammar.phrasebook == phrasebook:
            return
        if self._utterance:
            if self._guesses is None:
                self._utterance.abandon(self._decoder)
            self._utterance.decode_again(self._utterance.decoded_from)
            self._guesses = None
        self._grammar = Grammar(phrasebook, self._tuning.repair)
        self._decoder.use(self._grammar)

    def feed(self, samples: Samples, at: float) -> list[Event]:
        """`samples` are mono at 16 kHz, and `at` is the time of the first."""
        broken = at - self._fed_until > self._tuning.end_pointing.break_in_stream_s
        events = self.flush() if broken else []
        self._fed_until = at + len(samples) / RATE
        start = at - len(self._leftover) / RATE
        finite = np.nan_to_num(samples, posinf=0, neginf=0).clip(-4, 4)
        audio = np.concatenate([self._leftover, finite], dtype=np.float32)
        whole = len(audio) // FRAME
        self._leftover = audio[whole * FRAME :]
        for index, frame in enumerate(audio[: whole * FRAME].reshape(-1, FRAME), start=1):
            self._now = start + index * FRAME_S
            events += self._step(frame)
        return events

    def flush(self) -> list[Event]:
        """The sound has ended: hear out whatever was being said."""
        events: list[Event] = [self._close(self._utterance)] if self._utterance else []
        self._leftover = self._leftover[:0]
        self._lead.clear()
        return events

    def forget_room(self) -> None:
        """What comes next is another recording."""
        self.flush()
        self._room = Room(self._tuning.activity)
        self._earlier = EarlierTalk(self._tuning.end_pointing)

    def _step(self, frame: Samples) -> list[Event]:
        power = band_power(frame)
        self._room.learn(power, in_utterance=self._utterance is not None)
        if self._utterance:
            self._utterance.add(frame, power)
            return self._follow(self._utterance)
        self._lead.append((frame, power))
        if self._grammar is None or len(self._lead) < self._spans.onset:
            return []
        frames, powers = [f for f, _ in self._lead], [p for _, p in self._lead]
        if not self._room.speech_begins(np.array(powers[-self._spans.onset :])):
            return []
        return [self._open(frames, powers, onset=len(frames))]

    def _open(self, frames: list[Samples], powers: list[Bands], onset: int) -> SpeechBegan:
        start_s = self._now - len(frames) * FRAME_S
        self._utterance, self._guesses = Utterance(frames, powers, start_s, onset), None
        return SpeechBegan(start_s + (onset - self._spans.onset) * FRAME_S)

    def _follow(self, utterance: Utterance) -> list[Event]:
        powers = np.array(utterance.powers)
        speech = self._room.speech_frames(powers)
        utterance.speech_end = int(speech[-1]) + 1 if len(speech) else utterance.onset
        if len(speech) and speech[0] > utterance.onset + self._spans.lead:
            self._skip_noise(utterance, int(speech[0]))
        if self._guesses is not None and utterance.speech_end > self._paused_at - self._spans.onset:
            utterance.decode_again(
                max(utterance.decoded_from, self._paused_at - self._spans.decoded_again)
            )
            self._guesses = None
        silence = len(utterance) - utterance.speech_end
        if self._guesses is None and self._is_pause(silence, powers):
            self._decode(utterance)
        if self._guesses is not None:
            return [self._close(utterance)] if silence >= self._wait else []
        if len(utterance) >= self._spans.longest:
            return self._cut_short(utterance)
        utterance.stream(self._decoder)
        return []

    def _is_pause(self, silence: int, powers: Bands) -> bool:
        return silence >= self._spans.pause_in_noise or (
            silence >= self._spans.pause and self._is_clear(powers)
        )

    def _is_clear(self, powers: Bands) -> bool:
        return self._room.loudness_db(powers) >= self._tuning.end_pointing.clear_db

    def _skip_noise(self, utterance: Utterance, onset: int) -> None:
        """Someone louder has begun: what seemed to be speech was only the background."""
        if self._guesses is None:
            utterance.abandon(self._decoder)
        utterance.drop(onset - self._spans.lead)
        utterance.onset = self._spans.lead
        self._guesses = None

    def _decode(self, utterance: Utterance) -> tuple[Guess, ...]:
        assert self._grammar
        results = utterance.finish(self._decoder)
        # Only its end was decoded again, and the words before that still count as talk.
        before = f"{UNKNOWN} " if utterance.decoded_from > utterance.onset else ""
        scores: dict[str, float] = {}
        for text, score in results:
            scores.setdefault((before + text).strip(), results[0][1] - score)
        self._guesses = tuple(
            self._grammar.guess(text, behind, thorough=rank < self._tuning.repair.thorough_guesses)
            for rank, (text, behind) in enumerate(scores.items())
        )
        ending = self._grammar.ending(self._guesses[0].text if self._guesses else "")
        long_talk = ending is Ending.TALK and len(utterance) > self._spans.decoded_again
        self._wait = self._spans.pause if long_talk else self._spans.wait[ending]
        if not self._is_clear(np.array(utterance.powers)):
            if ending is Ending.EXTENSIBLE:
                self._wait += self._spans.pause_in_noise - self._spans.pause
            elif ending is Ending.TALK and not long_talk:
                self._wait = self._spans.after_talk_in_noise
        self._paused_at = len(utterance)
        return self._guesses

    def _close(self, utterance: Utterance) -> Heard:
        guesses = self._decode(utterance) if self._guesses is None else self._guesses
        text = guesses[0].text if guesses else ""
        began = utterance.start_s + (utterance.onset - self._spans.onset) * FRAME_S
        ended = max(began, utterance.start_s + utterance.speech_end * FRAME_S)
        powers = np.array(utterance.powers)
        loudness, level = self._room.loudness_db(powers), peak_level_db(powers)
        quiet_before = self._earlier.quiet_before(began, ended, level)
        length = None if self._room.is_known else min(ended - began, rough_length_s(powers))
        heard = Heard(text, began, ended, guesses, loudness, quiet_before, length)
        assert self._grammar
        for later_pass in self._passes:
            heard = later_pass(heard, utterance, self._grammar.phrasebook)
        self._earlier.note(heard, level, is_phrase=self._grammar.is_phrase(text))
        self._lead.clear()
        tail = slice(utterance.speech_end + self._spans.onset, None)
        self._lead.extend(zip(utterance.frames[tail], utterance.powers[tail], strict=True))
        self._utterance = None
        return heard

    def _cut_short(self, utterance: Utterance) -> list[Event]:
        """Endless talk is heard in pieces that overlap, so that no answer falls between two."""
        assert self._grammar
        heard = self._close(utterance)
        answering = self._grammar.announces(
            " ".join(heard.text.split()[-self._tuning.end_pointing.answer_words :])
        )
        overlap = self._spans.overlap_for_answer if answering else self._spans.overlap
        if answering or not self._grammar.announces(heard.text):
            heard = Heard("", heard.began, heard.ended)
        return [
            heard,
            self._open(utterance.frames[-overlap:], utterance.powers[-overlap:], self._spans.onset),
        ]
