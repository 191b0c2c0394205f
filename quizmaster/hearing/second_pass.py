"""Has Whisper hear whatever may be a move, and weigh the phrases that it may have been."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from quizmaster.audio.blocks import Samples
from quizmaster.hearing.activity import FRAME_S, frames_in
from quizmaster.hearing.grammar import Grammar
from quizmaster.hearing.listener import Pass
from quizmaster.hearing.messages import Heard, Match, Scored, SecondHearing, Timing
from quizmaster.hearing.pronouncing import UNKNOWN, phone_count, unlikeness
from quizmaster.hearing.utterance import Follower
from quizmaster.hearing.whisper import Listened, Whisper
from quizmaster.tuning import Tuning


@dataclass(frozen=True)
class _Stretch:
    """An utterance, with any talk that it is the rest of."""

    frames: list[Samples]
    start_s: float
    timing: Timing


@dataclass(frozen=True)
class _HeadStart:
    follower: Follower
    start_s: float
    frames: int
    tries: int
    listened: Future[Listened]


class SecondPass(Pass):
    def __init__(self, whisper: Whisper, tuning: Tuning, *, alone: bool) -> None:
        """If `alone`, the first hearing was Whisper's too, and is no evidence."""
        self._whisper, self._alone = whisper, alone
        self._tuning, self._bars = tuning.second_pass, tuning.sureness
        self._worker = ThreadPoolExecutor(1)
        self._head_start: _HeadStart | None = None
        self._last: _Stretch | None = None

    def keep_up(self, follower: Follower) -> None:
        """It starts at each pause, in case that is the end."""
        utterance, early = follower.utterance, self._head_start
        tries = early.tries if early and early.follower is follower else 0
        if (
            len(utterance) >= follower.sound_end + self._tail(follower)
            and len(utterance) * FRAME_S <= self._tuning.longest_s
            and follower.above_noise_db >= self._tuning.wordless_above_noise_db
            and tries < self._tuning.head_starts
            and not (follower.amid_talk or self._begun(follower, utterance.start_s))
        ):
            listened = self._listen(utterance.frames, utterance.onset)
            self._head_start = _HeadStart(
                follower, utterance.start_s, len(utterance), tries + 1, listened
            )

    def hear(self, heard: Heard, follower: Follower) -> Heard:
        stretch = self._last = self._stretch(heard.timing, follower)
        if not self._may_be_a_move(heard, stretch.timing, follower.grammar):
            return replace(heard, text="", guesses=()) if self._alone else heard
        before = len(stretch.frames) - len(follower.utterance)
        end = before + follower.sound_end + self._tail(follower)
        frames = stretch.frames[:end][-frames_in(self._tuning.longest_s) :]
        lead = frames_in(stretch.timing.began - stretch.start_s)
        listened = (self._begun(follower, stretch.start_s) or self._listen(frames, lead)).result()
        heard = replace(heard, guesses=()) if self._alone else heard
        second = self._weighed(listened, heard, stretch.timing, follower.grammar)
        return replace(heard, text=second.text if self._alone else heard.text, second=second)

    def _tail(self, follower: Follower) -> int:
        return frames_in(self._tuning.tail_s if follower.is_clear else self._tuning.tail_in_noise_s)

    def _begun(self, follower: Follower, start_s: float) -> Future[Listened] | None:
        """The head start, unless the speech has gone on since."""
        early = self._head_start
        if not (early and early.follower is follower and early.start_s == start_s):
            return None
        needed = follower.sound_end + self._tail(follower) // 2
        return early.listened if early.frames >= needed else None

    def _listen(self, frames: list[Samples], lead: int) -> Future[Listened]:
        """`lead` frames come before the speech. With none, it loses the first sounds."""
        frames = [np.zeros_like(frames[0])] * (frames_in(self._tuning.least_lead_s) - lead) + frames
        if self._head_start:
            self._head_start.listened.cancel()
            self._head_start = replace(self._head_start, frames=0)
        return self._worker.submit(self._whisper.listen, np.concatenate(frames), self._tuning.ways)

    def _stretch(self, timing: Timing, follower: Follower) -> _Stretch:
        utterance, last = follower.utterance, self._last
        if (
            last
            and timing.quiet_before_s < self._bars.same_breath_s
            and 0 <= timing.began - last.timing.ended < self._bars.same_breath_s
            and timing.ended - last.start_s <= self._tuning.longest_s
        ):
            before = last.frames[: max(0, frames_in(utterance.start_s - last.start_s))]
            vowels_s = last.timing.vowels_s + timing.vowels_s
            whole = replace(last.timing, ended=timing.ended, vowels_s=vowels_s)
            start_s = utterance.start_s - len(before) * FRAME_S
            return _Stretch([*before, *utterance.frames], start_s, whole)
        return _Stretch(utterance.frames, utterance.start_s, timing)

    def _may_be_a_move(self, heard: Heard, timing: Timing, grammar: Grammar) -> bool:
        """To hear all of a chat again would keep the processor busy."""
        tuning, bars = self._tuning, self._bars
        has_words = heard.text and not self._alone
        least_db = bars.to_ask_above_noise_db if has_words else tuning.wordless_above_noise_db
        if heard.levels.above_noise_db < least_db or timing.length_s < bars.shortest_word_s:
            return False
        if grammar.announces(heard.text) or grammar.makes_sense(heard.text):
            return True
        amid_talk = timing.quiet_before_s < bars.amid_talk_s
        longest_s = tuning.amid_talk_longest_s if amid_talk else tuning.longest_s
        return timing.quiet_before_s >= bars.same_breath_s and timing.length_s <= longest_s

    def _weighed(
        self, listened: Listened, heard: Heard, timing: Timing, grammar: Grammar
    ) -> SecondHearing:
        tuning, scores = self._tuning, dict(listened.transcripts)
        nobody_chance = math.exp(scores.pop("", -math.inf))
        free, best = list(scores), next(iter(scores), "")
        matches = {
            text: grammar.match(text, thorough=place < tuning.repaired_ways)
            for place, text in enumerate(free)
        }
        own, suggested = list[str](), list[str]()
        if not (best == heard.text and math.exp(scores.get(best, -math.inf)) > tuning.sure_chance):
            own = [matches[text].phrase for text in free[: tuning.repaired_ways]]
            own += [
                grammar.with_title_mended(best),
                *grammar.likely_like(free, tuning.near_phrases),
            ]
            own = _new(own, free)
            firsts = [heard.text] * bool(heard.guesses) + [g.match.phrase for g in heard.guesses]
            suggested = _new(_new(firsts, [])[: tuning.suggestions], [*free, *own])
        if len(best.split()) >= tuning.sentence_words:  # scoring is slow, and most are talk
            own, suggested = (
                [text for text in texts if unlikeness(text, best) <= most]
                for texts, most in (
                    (own, tuning.unlike_a_sentence_share),
                    (suggested, tuning.unlike_if_suggested_share),
                )
            )
        given = [*own, *suggested]
        scores.update(zip(given, self._whisper.scores(listened, given), strict=True))

        def scored(text: str) -> Scored:
            match = matches.get(text) or grammar.match(text, thorough=False)
            return Scored(
                text,
                scores.get(best, 0.0) - scores[text],
                match if match.phrase else Match(unlike=1.0),
                unlike_best=unlikeness(text, best),
                unlike_any=min((unlikeness(text, way) for way in free), default=1.0),
                tokens_a_phone=len(self._whisper.tokens(text)) / max(1, phone_count(text)),
            )

        return SecondHearing(
            timing,
            free=tuple(map(scored, free)),
            near=tuple(map(scored, own)),
            suggested=tuple(map(scored, suggested)),
            best_nats=scores.get(best, -math.inf),
            nobody_chance=nobody_chance,
        )


def _new(texts: list[str], known: list[str]) -> list[str]:
    return [t for t in dict.fromkeys(texts) if t and t not in known and UNKNOWN not in t]
