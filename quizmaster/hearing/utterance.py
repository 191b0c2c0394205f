"""One stretch of speech on its way through a recogniser, from its start to its end."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

import numpy as np

from quizmaster.audio.blocks import Samples
from quizmaster.hearing.activity import (
    FRAME,
    FRAME_S,
    Bands,
    OtherSounds,
    Room,
    frames_in,
    levels_db,
    peak_level_db,
)
from quizmaster.hearing.grammar import Ending, Grammar
from quizmaster.hearing.messages import Cover, Guess
from quizmaster.hearing.pronouncing import UNKNOWN
from quizmaster.tuning import EndPointing, Tuning

_LEVEL_FRAMES = 20
_CHUNK_FRAMES = 5
_LONG_FRAMES, _LONG_CHUNK_FRAMES = 130, 20
_COMMA_FRAMES = frames_in(0.08)
_PEAK_RMS = 0.17
_MOST_GAIN = 60.0
_BASS_CUT = 0.8  # a room booms and hums most in the bass
# The recognisers were not trained on digital silence, so a faint hiss goes under everything.
_HISS = np.random.default_rng(0).normal(0, 3, 200 * FRAME).astype(np.float32)

_LOOKS = {"dead pause": 2, "drop": 1}  # at most: each costs a decoding
_PROMISING = (Ending.ANNOUNCED, Ending.UNFINISHED)


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    """In frames of the sound that the recogniser was given."""


Transcript = tuple[Sequence[Word], float]
"""With its log likelihood."""


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def punctuated(words: Sequence[Word]) -> str:
    """With a comma at each pause."""
    commas = ["," * (b.start - a.end >= _COMMA_FRAMES) for a, b in pairwise(words)]
    return " ".join(word.text + comma for word, comma in zip(words, [*commas, ""], strict=False))


@dataclass(frozen=True)
class Trimmer:
    """Leaves out the faint words at either end, which were somebody else's."""

    levels_db: Bands
    doubtful_db: float
    """A fainter word is left out if the rest then makes sense."""
    foreign_db: float
    """A fainter word is left out unless it makes sense with the rest."""

    def unexplained_frames(self, words: Sequence[Word]) -> int:
        loud = self.levels_db >= self.doubtful_db
        for word in words:
            loud[word.start : word.end] = False
        return int(loud.sum())

    def own(self, words: Sequence[Word], makes_sense: Callable[[str], bool]) -> Sequence[Word]:
        levels = [self.levels_db[word.start : word.end].max(initial=-200) for word in words]
        loud = [place for place, level in enumerate(levels) if level >= self.doubtful_db]
        if not loud:
            return words
        spans = (
            words[a:b] for a in range(loud[0] + 1) for b in range(loud[-1] + 1, len(words) + 1)
        )
        for span in sorted(spans, key=len, reverse=True):
            if makes_sense(text_of(span)):
                return span
        kept = [place for place, level in enumerate(levels) if level >= self.foreign_db]
        return words[kept[0] : kept[-1] + 1]


class Decoder(Protocol):
    """A recogniser that hears each utterance as it comes in."""

    def use(self, grammar: Grammar) -> None:
        """Only between utterances."""

    def accept(self, pcm: bytes) -> None:
        """More of the utterance, as 16-bit samples at 16 kHz."""

    def finish(self) -> list[Transcript]:
        """Ends the utterance. Ways to hear it, in the grammar's own words, best first."""


class Utterance:
    """Times are counts of frames from the start of its audio, which includes some lead."""

    def __init__(
        self, frames: list[Samples], powers: list[Bands], start_s: float, onset: int
    ) -> None:
        self.frames, self.powers, self.start_s = frames, powers, start_s
        self.onset = onset
        self.speech_end = len(frames)
        self.decoded_from = 0
        self._decoded_to = 0
        self._gain: float | None = None
        self.faint_db = -np.inf, -np.inf  # as a `Trimmer` takes them

    def __len__(self) -> int:
        return len(self.frames)

    def add(self, frame: Samples, power: Bands) -> None:
        self.frames.append(frame)
        self.powers.append(power)

    def stream(self, decoder: Decoder) -> None:
        """Decode what has come in, once there is enough to judge how loud the speaker is."""
        spoken, waiting = len(self) - self.onset, len(self) - self._decoded_to
        # Longer chunks cost less, and nobody waits on the end of a long speech.
        chunk = _CHUNK_FRAMES if spoken < _LONG_FRAMES else _LONG_CHUNK_FRAMES
        if spoken >= _LEVEL_FRAMES and waiting >= chunk:
            self._catch_up(decoder)

    def finish(self, decoder: Decoder) -> list[Transcript]:
        self._catch_up(decoder)
        return decoder.finish()

    def trimmer(self) -> Trimmer:
        levels = levels_db(np.array(self.powers[self.decoded_from :]))
        return Trimmer(levels, *self.faint_db)

    @property
    def is_begun(self) -> bool:
        """Whether some of it has been decoded."""
        return self._decoded_to > self.decoded_from

    def abandon(self, decoder: Decoder) -> None:
        if self.is_begun:
            decoder.finish()

    def drop(self, count: int) -> None:
        """Forget the first frames, and decode the rest anew."""
        del self.frames[:count], self.powers[:count]
        self.start_s += count * FRAME_S
        self.speech_end -= count
        self.decode_again(0)

    def decode_again(self, first: int) -> None:
        """After `finish`, start over from this frame."""
        self.decoded_from = self._decoded_to = first
        self._gain = None

    def _catch_up(self, decoder: Decoder) -> None:
        if self._decoded_to == len(self):
            return
        last = self.frames[self._decoded_to - 1][-1:] if self._decoded_to else self.frames[0][:1]
        sound = np.concatenate([last, *self.frames[self._decoded_to :]])
        fresh = (sound[1:] - _BASS_CUT * sound[:-1]).reshape(-1, FRAME)
        fresh -= fresh.mean()  # a microphone's steady offset must not be amplified
        wanted = min(_MOST_GAIN, _PEAK_RMS / (float(fresh.std(axis=1).max()) + 1e-9))
        if self._gain is None:
            self._gain = wanted
        self._gain = min(self._gain, 1.5 * wanted)
        places = np.arange(self._decoded_to * FRAME, len(self) * FRAME)
        pcm = fresh.ravel() * (self._gain * 32767) + _HISS.take(places, mode="wrap")
        decoder.accept(pcm.clip(-32767, 32767).astype("<i2").tobytes())
        self._decoded_to = len(self)


@dataclass(frozen=True)
class Recognition:
    guesses: tuple[Guess, ...]
    words_end: int
    """The frame of the utterance at which the best guess's last word ends."""
    punctuated: tuple[str, ...]
    """The guesses' texts, with a comma at each pause."""

    @property
    def text(self) -> str:
        return self.guesses[0].text if self.guesses else ""


def recognition(
    transcripts: Sequence[Transcript], utterance: Utterance, grammar: Grammar, thorough: int
) -> Recognition:
    """The first `thorough` guesses may be put right to any phrase, the rest to a favoured one."""
    # If only its end was decoded again, the words before that still count as talk.
    before = f"{UNKNOWN} " if utterance.decoded_from > utterance.onset else ""
    trimmer, words_end = utterance.trimmer(), 0
    guesses: dict[str, Guess] = {}
    with_pauses = []
    for words, score in transcripts:
        own = trimmer.own(words, grammar.makes_sense)
        if own and not guesses:
            words_end = utterance.decoded_from + own[-1].end
        if (text := (before + text_of(own)).strip()) not in guesses:
            with_pauses.append(before + punctuated(own))
            match = grammar.match(text, thorough=len(guesses) < thorough)
            cover = Cover(
                left_out=len(words) - len(own),
                words_s=(own[-1].end - own[0].start) * FRAME_S if own else 0.0,
                unexplained_s=trimmer.unexplained_frames(own) * FRAME_S,
            )
            guesses[text] = Guess(text, transcripts[0][1] - score, match, cover)
    return Recognition(tuple(guesses.values()), words_end, tuple(with_pauses))


class Spans:
    """The tuning's times, in frames."""

    def __init__(self, tuning: EndPointing) -> None:
        self.lead = frames_in(tuning.lead_s)
        self.onset = frames_in(tuning.onset_s)
        self.pause = frames_in(tuning.pause_s)
        self.dead_pause = frames_in(tuning.dead_pause_s)
        self.first_look_within = frames_in(tuning.first_look_within_s)
        self.drop = frames_in(tuning.drop_s)
        self.look_again = frames_in(tuning.look_again_s)
        self.pause_in_noise = frames_in(tuning.pause_in_noise_s)
        self.decoded_again = frames_in(tuning.decoded_again_s)
        self.decoded_again_in_chat = frames_in(tuning.decoded_again_in_chat_s)
        self.longest = frames_in(tuning.longest_s)
        self.overlap = frames_in(tuning.overlap_s)
        self.overlap_for_answer = frames_in(tuning.overlap_for_answer_s)
        self.after_talk_in_noise = frames_in(tuning.after_talk_in_noise_s)
        self.after_syllable_in_noise = frames_in(tuning.after_syllable_in_noise_s)
        self.wait = {
            Ending.COMPLETE: frames_in(tuning.after_complete_s),
            Ending.NEARLY_COMPLETE: frames_in(tuning.after_nearly_complete_s),
            Ending.TALK: frames_in(tuning.after_talk_s),
            Ending.EXTENSIBLE: frames_in(tuning.after_extensible_s),
            Ending.UNFINISHED: frames_in(tuning.after_unfinished_s),
            Ending.ANNOUNCED: frames_in(tuning.after_announced_s),
        }


class Follower:
    """Follows an utterance frame by frame, and decides when it has ended."""

    def __init__(
        self,
        utterance: Utterance,
        decoder: Decoder,
        grammar: Grammar,
        surroundings: tuple[Room, OtherSounds],
        tuning: Tuning,
    ) -> None:
        self.utterance, self._decoder, self.grammar = utterance, decoder, grammar
        self._room, self._others = surroundings
        self._tuning, self._spans = tuning, Spans(tuning.end_pointing)
        self._paused: Recognition | None = None  # known while the speaker pauses
        self._ending = Ending.TALK
        self.amid_talk = False
        """As loud as the talk just before it. Less work is then spent on it."""
        self._paused_at = self._words_end = self._looked_after = 0
        self._looks = dict(_LOOKS)
        self._announcer_db: float | None = None  # their peak, once a louder voice has cut in
        self._measure()

    def listen_for(self, grammar: Grammar) -> None:
        self._start_over(self.utterance.decoded_from)
        self.grammar = grammar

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
        found = utterance.finish(self._decoder)
        self._paused = recognition(found, utterance, self.grammar, thorough)
        self._paused_at, self._ending = len(utterance), self.grammar.ending(self._paused.text)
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
        self.others_db = self._others.level_db(self._levels, self.peak_db, self._room.noise_db)
        utterance.faint_db = self._others.faint_db(self.others_db, self.peak_db)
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
        if utterance.is_begun and self.grammar.announces(self.recognised().text):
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
    def sound_end(self) -> int:
        """In a quiet room, a last consonant can be heard that is too faint to count as speech."""
        end, tuning = self.utterance.speech_end, self._tuning.end_pointing
        if not self.is_clear:
            return end
        floor_db = max(self.peak_db - tuning.dead_below_db, self._room.noise_db + tuning.faint_db)
        audible = np.flatnonzero(self._levels[end:][: self._spans.pause] > floor_db)
        return end + int(audible.max(initial=-1)) + 1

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
        return self._paused.guesses[0].match.phones <= self._tuning.end_pointing.syllable_phones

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
            complete = since >= self._spans.pause_in_noise and self.grammar.makes_sense(found.text)
            complete = complete and self._ending not in _PROMISING
        else:  # a short order, like "four" or "pass", starts too many sentences
            complete = self._ending is Ending.COMPLETE
            complete = complete and found.text not in self.grammar.phrasebook.urgent
        if not complete:
            self._start_over(self.utterance.decoded_from)
        elif by_drop:
            self.utterance.speech_end = found.words_end
        return complete
