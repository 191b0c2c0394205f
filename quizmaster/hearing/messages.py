"""What the host and the recogniser say to each other. Times are `time.monotonic` seconds."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

Weighted = tuple[tuple[str, int], ...]
"""Phrases, each with how many times it counts."""

Classify = Callable[[Sequence[Sequence[str]]], list[dict[str, float]]]
"""For each sentence, the chance of each request, each stance, and talk. Empty with no model."""

ONE_MODEL = "For now I'll listen with the other speech model alone, which hears less well."
NO_HEARING = "Until then I can't hear you, but you can play by typing."


class SpeechModels(NamedTuple):
    """Their folders. Either may be lacking."""

    vosk: Path | None
    whisper: Path | None


@dataclass(frozen=True)
class Phrasebook:
    """What may be said now, as lower-case words."""

    phrases: tuple[str, ...]
    """Each is complete as it stands, and counts once."""
    favoured: Weighted = ()
    """Complete phrases that are likelier than the rest."""
    openers: Weighted = ()
    """Announce a phrase wherever they fall in the talk, like "final answer"."""
    closers: tuple[str, ...] = ()
    """The openers that may follow their phrase instead."""
    lead_ins: Weighted = ()
    """May come before a phrase, or promise more to come, like "i think" and "or"."""
    fillers: Weighted = ()
    """Table talk, listed so that it has something better to be heard as than a phrase."""
    vocabulary: Weighted = ()
    """Single words that talk may be made of. They are far less likely than fillers."""
    urgent: tuple[str, ...] = ()
    """Favoured phrases that are not kept waiting in case a title starts with them, like "four"."""
    conferring: bool = False
    """More may follow any other phrase, unless an opener announced it."""
    unawaited: frozenset[str] = frozenset()
    """Favoured phrases so rare that a whole phrase which they begin with need not wait for them."""


@dataclass(frozen=True)
class SpeechBegan:
    """Someone started to speak. Exactly one `Heard` follows."""

    at: float


@dataclass(frozen=True)
class Match:
    """The phrase that some words sound most like."""

    phrase: str = ""
    """The words, put right; empty if they sound like no phrase."""
    unlike: float = 0.0
    """The share of the phrase's sounds that had to be put right."""
    phones: int = 0
    """How many sounds `phrase` has."""


@dataclass(frozen=True)
class Cover:
    """How well some words account for the sound."""

    left_out: int = 0
    """How many faint words before and after them were taken for somebody else's."""
    words_s: float = 0.0
    """From the first word's start to the last word's end."""
    unexplained_s: float = 0.0
    """Of loud sound that none of them covers."""


@dataclass(frozen=True)
class Guess:
    """One way to hear an utterance."""

    text: str
    behind: float = 0.0
    """How much less likely it is than the best guess, as a natural logarithm."""
    match: Match = Match()
    cover: Cover = Cover()


@dataclass(frozen=True)
class Breath:
    """Utterances with no real silence between them, up to and with the latest."""

    ways: tuple[str, ...] = ()
    """Its likeliest words, best first, with a comma at each pause."""
    began: float = -math.inf
    quiet_before_s: float = math.inf


@dataclass(frozen=True)
class Timing:
    began: float
    ended: float
    quiet_before_s: float = math.inf
    """How long ago the talk before it stopped."""
    vowels_s: float = 0.0
    """How long it stayed near its loudest."""
    room_is_known: bool = True
    """Until the room's noise has been learnt, `began` and `ended` may take some of it in."""

    @property
    def length_s(self) -> float:
        return self.ended - self.began

    @property
    def spoken_s(self) -> float:
        """How long the words themselves lasted."""
        return self.length_s if self.room_is_known else min(self.length_s, self.vowels_s)


@dataclass(frozen=True)
class Levels:
    """How loud an utterance was, and how much louder than what was around it."""

    peak_db: float | None = None
    above_noise_db: float = math.inf
    over_others_db: float = math.inf
    """The voices or music behind it."""
    over_earlier_talk_db: float = math.inf
    rise_db: float = math.inf
    """From the sound just before it. There is none if listening began in mid-sentence."""
    below_players_db: float = 0.0
    """How much fainter than the players have been. The interpreter knows, not the listener."""
    chat_before: int = 0
    """How many remarks as loud have lately been let pass. The interpreter knows this too."""


@dataclass(frozen=True, kw_only=True)
class Scored(Guess):
    """Words that Whisper has weighed against its own best."""

    unlike_best: float
    """The share of their sounds that differ from its best."""
    unlike_any: float
    """The same, for the nearest of all that it heard with no list."""
    tokens_a_phone: float
    """High for words that it hardly knows, and so underrates."""


@dataclass(frozen=True)
class SecondHearing:
    """What Whisper made of an utterance."""

    timing: Timing
    """It begins earlier than the utterance, if that was the rest of a sentence."""
    free: tuple[Scored, ...]
    """What it heard with no list, best first."""
    near: tuple[Scored, ...]
    """Phrases that sound like those."""
    suggested: tuple[Scored, ...]
    """Further ones, from the first hearing."""
    best_nats: float
    """The logarithm of its best words' chance."""
    nobody_chance: float

    @property
    def text(self) -> str:
        return self.free[0].text if math.exp(self.best_nats) > self.nobody_chance else ""


@dataclass(frozen=True)
class Heard:
    """One utterance. `text` is the best guess, which may be table talk; it is empty for noise."""

    text: str
    timing: Timing
    guesses: tuple[Guess, ...] = ()
    """Against the phrase list, best first. With neither hearing, `text` is taken as certain."""
    levels: Levels = Levels()
    second: SecondHearing | None = None
    breath: Breath = Breath()


class Hearing(Protocol):
    def expect(self, phrasebook: Phrasebook) -> None:
        """Listen for these phrases from now on. Never blocks."""

    def lag(self) -> float:
        """The seconds it may take, just now, to learn that someone has begun to speak."""
