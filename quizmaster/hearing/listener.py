"""Cuts a stream of sound into utterances and has each recognised. Synchronous and repeatable."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from quizmaster.audio.blocks import RATE, Samples
from quizmaster.hearing.activity import (
    FRAME,
    FRAME_S,
    Bands,
    OtherSounds,
    Room,
    band_power,
    levels_db,
    peak_level_db,
    rough_length_s,
)
from quizmaster.hearing.grammar import Grammar
from quizmaster.hearing.messages import Breath, Heard, Levels, Phrasebook, SpeechBegan, Timing
from quizmaster.hearing.utterance import Decoder, Follower, Spans, Utterance
from quizmaster.tuning import EndPointing, Tuning

Event = SpeechBegan | Heard
Source = Iterable[tuple[Samples, float]]
"""Blocks of mono sound at `RATE`, each with the time of its first sample."""


class Breaths:
    """Joins up utterances that have no real silence between them."""

    def __init__(self, tuning: Tuning) -> None:
        self._tuning = tuning
        self._last, self._ended = Breath(), -math.inf

    def with_latest(self, timing: Timing, ways: Sequence[str]) -> Breath:
        """`ways` are the guesses at the latest utterance, with their pauses."""
        last, tuning = self._last, self._tuning
        own = tuple(way for way in ways[: tuning.repair.breath_guesses] if way)
        goes_on = timing.began - self._ended < tuning.sureness.same_breath_s
        if goes_on and timing.ended - last.began <= tuning.end_pointing.longest_s:
            self._last = replace(last, ways=tuple(f"{last.ways[0]}, {way}" for way in own))
        else:
            self._last = Breath(own, timing.began, timing.quiet_before_s)
        self._ended = timing.ended
        return self._last


class EarlierTalk:
    """Remembers the table talk, since a move seldom comes hard on its heels."""

    def __init__(self, tuning: EndPointing) -> None:
        self._tuning = tuning
        self._talk_ended = self._talk_level_db = self._phrase_ended = -math.inf
        self._lately: list[tuple[float, float]] = []  # the end and level of each piece of talk

    def note(self, heard: Heard, level_db: float, *, is_phrase: bool) -> None:
        if heard.levels.above_noise_db < self._tuning.faintest_talk_db:
            return
        if is_phrase:
            self._phrase_ended = heard.timing.ended
        elif heard.timing.length_s > self._tuning.syllable_s:
            self._talk_ended, self._talk_level_db = heard.timing.ended, level_db
            self._lately = [*self._remembered(heard.timing.began), (heard.timing.ended, level_db)]

    def _remembered(self, now: float) -> list[tuple[float, float]]:
        return [each for each in self._lately if now - each[0] < self._tuning.talk_memory_s]

    def loudest_db(self, now: float) -> float:
        return max((level_db for _, level_db in self._remembered(now)), default=-math.inf)

    def quiet_before(self, began: float, ended: float, level_db: float) -> float:
        brief = ended - began <= self._tuning.syllable_s
        if brief and began - self._phrase_ended < self._tuning.release_s:
            return began - self._phrase_ended  # the late "t" of a careful "eight"
        if self._talk_level_db > level_db - self._tuning.other_conversation_db:
            return began - self._talk_ended
        return math.inf


class Pass:
    """A further hearing of each utterance, which may add to what the decoder heard."""

    def keep_up(self, follower: Follower) -> None:
        """After each frame of an utterance that goes on, to get ahead with the work."""

    def hear(self, heard: Heard, follower: Follower) -> Heard:
        """Once the utterance has ended."""
        return heard


class Listener:
    def __init__(self, decoder: Decoder, passes: Sequence[Pass], tuning: Tuning) -> None:
        """Each of `passes` is given what those before it made of an utterance."""
        self._decoder, self._passes = decoder, passes
        self._tuning, self._spans = tuning, Spans(tuning.end_pointing)
        self._grammar: Grammar | None = None
        self._room = Room(self._tuning.activity)
        self._others = OtherSounds(tuning.others)
        self._leftover = np.zeros(0, np.float32)
        self._now = self._fed_until = -math.inf
        self._lead: deque[tuple[Samples, Bands]] = deque(maxlen=self._spans.lead)
        self._follower: Follower | None = None
        self._earlier, self._breaths = EarlierTalk(tuning.end_pointing), Breaths(tuning)

    def expect(self, phrasebook: Phrasebook) -> None:
        """Speech already under way is heard afresh against the new phrases."""
        if self._grammar and self._grammar.phrasebook == phrasebook:
            return
        self._grammar = Grammar(phrasebook, self._tuning.repair)
        if self._follower:
            self._follower.listen_for(self._grammar)
        self._decoder.use(self._grammar)

    def lag(self) -> float:
        """None: whoever feeds it learns at once that someone has begun to speak."""
        return 0.0

    def listen(self, source: Source) -> Iterator[Event]:
        for samples, at in source:
            yield from self.feed(samples, at)
        yield from self.flush()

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
        events: list[Event] = [self._close(self._follower)] if self._follower else []
        self._leftover = self._leftover[:0]
        self._lead.clear()
        return events

    def forget_room(self) -> None:
        """What comes next is another recording."""
        self.flush()
        self._room, self._others = Room(self._tuning.activity), OtherSounds(self._tuning.others)
        self._earlier, self._breaths = EarlierTalk(self._tuning.end_pointing), Breaths(self._tuning)

    def _step(self, frame: Samples) -> list[Event]:
        power = band_power(frame)
        self._room.learn(power, in_utterance=self._follower is not None)
        if follower := self._follower:
            follower.utterance.add(frame, power)
            follower.amid_talk = self._is_amid_talk(follower)
            if follower.has_ended():
                return [self._close(follower)]
            for each in self._passes:
                each.keep_up(follower)
            return self._cut_short(follower) if follower.is_endless else []
        if len(self._lead) == self._lead.maxlen:
            self._others.note(self._lead[0][1][np.newaxis])
        self._lead.append((frame, power))
        if self._grammar is None or len(self._lead) < self._spans.onset:
            return []
        frames, powers = [f for f, _ in self._lead], [p for _, p in self._lead]
        if not self._room.speech_begins(np.array(powers[-self._spans.onset :])):
            return []
        return [self._open(frames, powers, onset=len(frames))]

    def _is_amid_talk(self, follower: Follower) -> bool:
        quiet_s = self._earlier.quiet_before(
            follower.utterance.start_s, self._now, follower.peak_db
        )
        return quiet_s < self._tuning.sureness.amid_talk_s

    def _open(self, frames: list[Samples], powers: list[Bands], onset: int) -> SpeechBegan:
        assert self._grammar
        start_s = self._now - len(frames) * FRAME_S
        utterance, around = Utterance(frames, powers, start_s, onset), (self._room, self._others)
        self._follower = Follower(utterance, self._decoder, self._grammar, around, self._tuning)
        return SpeechBegan(start_s + (onset - self._spans.onset) * FRAME_S)

    def _close(self, follower: Follower) -> Heard:
        assert self._grammar
        found, utterance, level = follower.recognised(), follower.utterance, follower.peak_db
        began = utterance.start_s + (utterance.onset - self._spans.onset) * FRAME_S
        ended = max(began, utterance.start_s + utterance.speech_end * FRAME_S)
        powers = np.array(utterance.powers)
        quiet_s = self._earlier.quiet_before(began, ended, level)
        timing = Timing(began, ended, quiet_s, rough_length_s(powers), self._room.is_known)
        levels = Levels(
            peak_db=level,
            above_noise_db=follower.above_noise_db,
            over_others_db=level - follower.others_db,
            over_earlier_talk_db=level - self._earlier.loudest_db(began),
            rise_db=peak_level_db(powers) - float(levels_db(powers[:2])[0]),
        )
        breath = self._breaths.with_latest(timing, found.punctuated) if found.text else Breath()
        heard = Heard(found.text, timing, found.guesses, levels, breath=breath)
        for each in self._passes:
            heard = each.hear(heard, follower)
        answers = self._grammar.announces(found.text) and self._grammar.makes_sense(found.text)
        self._earlier.note(heard, level, is_phrase=answers or self._grammar.is_phrase(found.text))
        self._others.note(powers[: utterance.speech_end])
        self._lead.clear()
        tail = slice(utterance.speech_end + self._spans.onset, None)
        self._lead.extend(zip(utterance.frames[tail], utterance.powers[tail], strict=True))
        self._follower = None
        return heard

    def _cut_short(self, follower: Follower) -> list[Event]:
        """Endless talk is heard in pieces that overlap, so that no answer falls between two."""
        assert self._grammar
        heard, utterance = self._close(follower), follower.utterance
        answering = self._grammar.announces(
            " ".join(heard.text.split()[-self._tuning.end_pointing.answer_words :])
        )
        overlap = self._spans.overlap_for_answer if answering else self._spans.overlap
        if answering or not self._grammar.announces(heard.text):
            heard = Heard("", Timing(heard.timing.began, heard.timing.ended))
        return [
            heard,
            self._open(utterance.frames[-overlap:], utterance.powers[-overlap:], self._spans.onset),
        ]
