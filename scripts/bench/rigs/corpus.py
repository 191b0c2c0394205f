"""What is said to the recognisers. Voices, speakers and cards are split into two parts."""

import csv
import random
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, product
from pathlib import Path
from typing import TypeVar

import numpy as np

from quizmaster.audio.blocks import RATE, Samples
from quizmaster.cli.hear import card_films, waiting_for
from quizmaster.language import language
from quizmaster.packs.content import Content
from quizmaster.packs.schema import Film
from quizmaster.titles.pronounce import spoken_title
from quizmaster.titles.words import read_number
from quizmaster.understanding.expectation import (
    IN_GAME,
    Expectation,
    ForAnswer,
    ForBuzz,
    ForReady,
    InPlay,
    Option,
    Party,
)
from scripts.bench.rigs.rooms import (
    HELD_OUT_VOICES,
    TUNING_VOICES,
    Other,
    Voices,
    read_sound,
    silence,
    speech_rms,
    trimmed,
)

_Clip = TypeVar("_Clip")
WORDINGS = Path(__file__).resolve().parent.parent / "wordings"
_COMMANDS = (
    "accept", "accept", "reject", "undo", "pass", "repeat", "score", "clues", "pause", "resume",
    "help", "rules", "time", "turn", "where", "louder", "quieter", "faster", "slower", "quit",
)  # fmt: skip
_RECORDED_COMMANDS = {"yes": "yes", "no": "no", "stop": "pause", "repeat": "repeat", "help": "help"}
_CONFERRING = (
    "I don't think it's {0}", "It could be {0} or {1}", "Wasn't there a boat in {0}",
    "No, not {0}", "My brother made me watch {0} three times", "Don't accept that",
    "What was the one with the dog, after {0}", "Is the answer {0} or is it {1}",
    "I can never tell {0} from {1}", "Everyone has seen it except me", "Pass me the crisps",
    "We have two or three left", "I'm not ready to say {0}", "She had the red dress in {0}",
    "I don't know the answer", "That was number one for weeks",
)  # fmt: skip
_ADULT_AGE = 16
_TEAMS = (Option("red", ("red", "Ana", "Ben")), Option("blue", ("blue", "Carla", "Dev")))


@dataclass(frozen=True)
class Trial:
    speech: Samples
    expectation: Expectation
    truth: str
    """A film's title, a number or a command's name; empty for talk."""
    speaker: str
    words: str = ""
    """What was said, if that is not plain from `truth`."""


def as_said(film: Film) -> str:
    """As written, where a voice can read it: the pack's respelling would be a hint."""
    return spoken_title(
        film if re.search(r"[\d*/+]|-\w$", film.title) else film.model_copy(update={"say": None})
    )


def states(films: tuple[Film, ...]) -> dict[str, Expectation]:
    """The waits in which talk could do harm."""
    overrides = ("accept", "reject", *IN_GAME)
    return {
        "answer": replace(waiting_for("answer", films), wait=ForAnswer(solo=False)),
        "vote": waiting_for("vote", films),
        "buzz": Expectation(
            ForBuzz(_TEAMS), ("pass", *overrides), Party(language()), InPlay(films)
        ),
        "ready": Expectation(
            ForReady(), ("ready", "clues", *overrides), Party(language()), InPlay(films)
        ),
    }


@dataclass(frozen=True)
class Corpus:
    content: Content
    voices: Voices
    recordings: Path | None
    tuning: bool
    card_count: int
    most_clips: int | None = None
    """Of each kind of speech in the party and talk rows."""

    @cached_property
    def speakers(self) -> list[str]:
        return self.voices.among(TUNING_VOICES if self.tuning else HELD_OUT_VOICES)

    @cached_property
    def cards(self) -> list[tuple[Film, ...]]:
        ours = [card for card in self.content.cards if card.number % 2 == self.tuning]
        random.Random(0).shuffle(ours)
        return [card_films(card, self.content) for card in ours[: self.card_count]]

    def _is_ours(self, name: str) -> bool:
        return zlib.crc32(name.encode()) % 2 == self.tuning

    def _answers(self, films: tuple[Film, ...], said: list[Film], turn: int) -> Iterator[Trial]:
        for index, film in enumerate(said, start=turn):
            voice = self.speakers[index % len(self.speakers)]
            text = f"Final answer, {as_said(film)}" if index % 5 == 0 else as_said(film)
            speech = self.voices.say(voice, text)
            yield Trial(speech, waiting_for("answer", films), film.title, voice)

    def card_titles(self) -> Iterator[Trial]:
        """Every film of each card; one in five after "final answer"."""
        for turn, films in enumerate(self.cards):
            yield from self._answers(films, list(films), turn)

    def other_titles(self) -> Iterator[Trial]:
        """Wrong answers: films that are not on the card, nor of a saga that is."""
        for turn, films in enumerate(self.cards):
            taken = {film.title for film in films} | {film.saga for film in films if film.saga}
            others = [
                film
                for film in self.content.films
                if self._is_ours(film.title) and taken.isdisjoint((film.title, film.saga))
            ]
            yield from self._answers(films, random.Random(turn).sample(others, 10), turn)

    def commands(self) -> Iterator[Trial]:
        expectation = waiting_for("answer", self.cards[0])
        for voice in self.speakers:
            for name in _COMMANDS:
                speech = self.voices.say(voice, language().requests[name].wordings[0])
                yield Trial(speech, expectation, name, voice)

    def listed(self, kind: str) -> list[dict[str, str]]:
        """Both halves."""
        if not self.recordings:
            return []
        with (self.recordings / f"{kind}.tsv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    def recorded(self, kind: str) -> Iterator[tuple[Path, str, str]]:
        """Where a list names no speakers, each file counts as one."""
        for row in self.listed(kind):
            if self.recordings and self._is_ours(speaker := row.get("speaker", row["file"])):
                yield self.recordings / row["file"], row["said"], speaker

    @cached_property
    def named_films(self) -> tuple[Film, ...]:
        """The recorded names, as a pack's titles."""
        return tuple(Film(title=name) for name in sorted({n for _, n, _ in self.recorded("names")}))

    def some(self, clips: Iterable[_Clip]) -> list[_Clip]:
        """Evenly spread."""
        every = list(clips)
        count = min(len(every), self.most_clips or len(every))
        return [every[n * len(every) // count] for n in range(count)]

    def real_names(self) -> Iterator[Trial]:
        films = (*self.named_films, *self.cards[0])[: len(self.cards[0])]
        for path, said, speaker in self.recorded("names"):
            yield Trial(read_sound(path), waiting_for("answer", films), said, speaker)

    def final_answers(self) -> Iterator[Trial]:
        for films in self.cards:
            for film, voice in zip(films, cycle(self.speakers)):
                speech = self.voices.say(voice, f"Final answer, {as_said(film)}")
                yield Trial(speech, states(films)["answer"], film.title, voice)

    def near_misses(self, column: str) -> Iterator[Trial]:
        """Titles on the card ("title"), or other words that sound nearly like them ("said")."""
        with (WORDINGS / "near-misses.tsv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))[self.tuning :: 2]
        for first in range(0, len(rows), len(self.cards[0])):
            card = rows[first:][: len(self.cards[0])]
            wait = waiting_for("answer", tuple(self.content.film(row["title"]) for row in card))
            for row, voice in product(card, self.speakers):
                truth = row["title"] if column == "title" else ""
                yield Trial(self.voices.say(voice, row[column]), wait, truth, voice)

    def other_words(self) -> Iterator[Path]:
        """Real people's single words that mean nothing in a game."""
        for path, said, _ in self.recorded("words"):
            if not (read_number([said]) or said in (*_RECORDED_COMMANDS, "up", "go")):
                yield path

    def real_sentences(self, *, children: bool | None = None) -> list[Samples]:
        """Everyone's, unless `children` says whose."""
        ages = {row["speaker"]: int(row["age"]) for row in self.listed("sentences")}
        return [
            read_sound(path)
            for path, _, speaker in self.recorded("sentences")
            if children in (None, ages[speaker] < _ADULT_AGE)
        ]

    def chats(self, minutes: int) -> list[Samples]:
        """The meetings, and then a minute at a time of our speakers' sentences, with pauses."""
        assert self.recordings
        ours, chance = {who for _, _, who in self.recorded("sentences")}, random.Random(0)
        rows = [row for row in self.listed("training/sentences") if row["speaker"] in ours]
        files = cycle(chance.sample([row["file"] for row in rows], len(rows)))
        chats = self.real_talk()
        while sum(map(len, chats)) < minutes * 60 * RATE:
            pieces: list[Samples] = []
            while sum(map(len, pieces)) < 60 * RATE:
                line = trimmed(read_sound(self.recordings / "training" / next(files)))
                level = chance.uniform(0.5, 1) / speech_rms(line)
                pieces += [line * level, silence(chance.uniform(0.2, 4))]
            chats.append(np.concatenate(pieces))
        return chats

    def talkers(self) -> list[Other]:
        """Even ones, who read sentences, and uneven ones, from meetings; far and near."""
        lines = [trimmed(line) for line in self.real_sentences()]
        even = np.concatenate([line / speech_rms(line) for line in lines])
        uneven = np.concatenate([talk / speech_rms(talk) for talk in self.real_talk()])
        return [Other(sound, near) for near in (False, True) for sound in (even, uneven)]

    def music(self) -> list[Other]:
        paths = sorted(self.recordings.glob("music/*.flac")) if self.recordings else []
        return [Other(np.array_split(read_sound(path), 2)[self.tuning]) for path in paths]

    def real_digits(self) -> Iterator[Trial]:
        expectation = waiting_for("vote", self.cards[0])
        for path, said, speaker in self.recorded("words"):
            if number := read_number([said]):
                yield Trial(read_sound(path), expectation, str(number), speaker)

    def real_commands(self) -> Iterator[Trial]:
        answer = waiting_for("answer", self.cards[0])
        expectation = replace(answer, confirming=True, requests=("yes", "no", *answer.requests))
        for path, said, speaker in self.recorded("words"):
            if said in _RECORDED_COMMANDS:
                yield Trial(read_sound(path), expectation, _RECORDED_COMMANDS[said], speaker)

    def real_talk(self) -> list[Samples]:
        paths = sorted(self.recordings.glob("chatter/*.flac")) if self.recordings else []
        return [read_sound(path) for path in paths[self.tuning :: 2]]

    def conferring(self) -> Samples:
        """A team thinking aloud about the first card."""
        chance = random.Random(self.tuning)
        pieces = []
        for line, voice in zip(_CONFERRING * 3, cycle([*self.speakers, self.speakers[0]])):
            titles = map(as_said, chance.sample(self.cards[0], 2))
            speech = self.voices.say(voice, line.format(*titles))
            pieces += [speech / speech.std(), silence(chance.uniform(0.2, 1.5))]
        return np.concatenate(pieces)
