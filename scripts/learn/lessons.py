"""The tuning half of the corpus, mixed into many rooms and heard: what sureness is learnt from."""

import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle

import numpy as np

from quizmaster.audio.blocks import RATE, Samples
from quizmaster.hearing.messages import Classify, Heard, SpeechModels
from quizmaster.language import commonest, known, language
from quizmaster.packs.content import load_content
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.words import spell
from quizmaster.understanding.expectation import ALWAYS, Expectation, ForAnswer, ForNames, Party
from quizmaster.understanding.parser import parse
from quizmaster.understanding.phrasebook import spoken
from scripts.bench.rigs import accuracy
from scripts.bench.rigs.corpus import Corpus, Trial, as_said, states
from scripts.bench.rigs.hearers import Product
from scripts.bench.rigs.rooms import LEAD_S, Room, quiet_room, read_sound
from scripts.bench.rigs.wordings import Wordings
from scripts.learn import clips
from scripts.learn.lines import Lines
from scripts.learn.scenes import Scenes, paced

_CUT_CLOSE_SHARE = 0.2  # of recordings that begin only just before the speech
_TAIL_S = 1.2
_ROOMS = ("quiet", "room", "talker", "room", "quiet", "music", "room", "talker", "quiet", "room")
_ROOMS_OF_A_KIND, _STRANGE_TITLES, _CARD_SIZE = 60, 60, 10
_SHORT_REPLIES = {
    "buzz": {"red": "red", "blue": "blue", "Carla": "blue", "Ben": "red", "pass": "pass"},
    "ready": {"ready": "ready", "we're ready": "ready", "accept": "accept", "repeat": "repeat"},
    "vote": {"number six": "6", "abstain": "pass", "undo": "undo"}
    | {spell(number): str(number) for number in range(1, 11)},
}
_WORDED = {
    "wordings": ("wordings", False, 2),
    "table talk": ("wordings", True, 2),
    "remarks": ("remarks", True, 1),
    "votes": ("votes", False, 1),
}
_OTHER_WORDS = "other words"


@dataclass(frozen=True)
class Lesson:
    kind: str
    room: str
    speaker: str
    expectation: Expectation
    truths: frozenset[str]
    """What it may rightly be taken for. Empty for talk."""
    state: str
    """As the wordings name it, or empty."""
    speech_s: tuple[float, float]
    heard: Sequence[Heard]


@dataclass(frozen=True)
class _Task:
    kind: str
    trial: Trial
    state: str
    room: str
    seed: int


class School:
    def __init__(self, corpus: Corpus, lines: Lines, classify: Classify) -> None:
        self._corpus, self._lines, self._classify = corpus, lines, classify
        box = {film.title for film in corpus.content.films}
        others = (
            film for film in load_content(levels=("kids", "buff")).films if film.title not in box
        )
        self._strange = random.Random(0).sample(list(others), _STRANGE_TITLES)
        """Titles that Whisper was not taught, as a pack's are."""
        films = (*corpus.content.films, *corpus.named_films, *self._strange)
        self.catalogue = Catalogue(films, corpus.content.sagas, language())

    @cached_property
    def _rooms(self) -> dict[str, list[Room]]:
        corpus, recordings = self._corpus, self._corpus.recordings
        assert recordings
        scenes = Scenes([*clips.talkers(recordings)[::4], *corpus.real_sentences()], seed=1)
        rooms = {kind: [scenes.room(kind) for _ in range(_ROOMS_OF_A_KIND)] for kind in _ROOMS}
        seminar = read_sound(recordings / "rooms" / "seminar-room.flac")
        for kind, others in (("room", ()), ("talker", corpus.talkers()), ("music", corpus.music())):
            rooms[kind][::2] = [replace(room, others=others) for room in rooms[kind][::2]]
            rooms[kind][::5] = [replace(room, echo=seminar) for room in rooms[kind][::5]]
        dry = cycle((quiet_room(), replace(quiet_room(), noise_below_db=120)))
        rooms["quiet"][::2] = [next(dry) for _ in rooms["quiet"][::2]]
        return rooms

    def _courses(self) -> Iterator[tuple[str, Sequence[Trial], int]]:
        """Each kind of speech, and in how many rooms each of its trials is heard."""
        corpus, waits = self._corpus, states(self._corpus.cards[0])
        say, voices = corpus.voices.say, corpus.speakers
        answer_or_vote = cycle((replace(waits["answer"], wait=ForAnswer(solo=True)), waits["vote"]))

        def talk(sounds: Sequence[Samples]) -> list[Trial]:
            return [Trial(s, next(answer_or_vote), "", f"talk {n}") for n, s in enumerate(sounds)]

        def strangers(trials: Iterator[Trial]) -> list[Trial]:
            return [trial for trial in trials if not clips.teaches_whisper(trial.speaker)]

        replies = [
            Trial(say(voice, said), waits[state], truth, voice)
            for state, lines in _SHORT_REPLIES.items()
            for said, truth in lines.items()
            for voice in voices
        ]
        naming = Expectation(ForNames(tuple(known())), ALWAYS, Party(language()))
        first_names = [
            Trial(say(voice, name), naming, name, voice)
            for name, voice in zip(commonest()[::5], cycle(voices))
        ]
        yield "first names", first_names, 2
        yield "names", list(corpus.real_names()), 5
        yield "digits", strangers(corpus.real_digits()), 10
        yield "commands", strangers(corpus.real_commands()), 6
        yield "synthetic commands", (*corpus.commands(), *replies), 2
        yield "titles", (*corpus.card_titles(), *corpus.near_misses("title")), 2
        yield "strange titles", list(self._strange_titles()), 3
        yield "final answers", list(corpus.final_answers()), 2
        yield "other titles", list(corpus.other_titles()), 2
        yield "near misses", list(self._near_misses()), 1
        yield "fair answers", list(accuracy.trials(corpus, "star")), 1
        yield "wrong answers", list(accuracy.trials(corpus, "no-star")), 1
        yield "words", talk([read_sound(path) for path in corpus.other_words()]), 2
        yield "sentences", talk(corpus.real_sentences()), 4

    def _strange_titles(self) -> Iterator[Trial]:
        for first in range(0, len(self._strange), _CARD_SIZE):
            card = tuple(self._strange[first:][:_CARD_SIZE])
            wait = replace(states(card)["answer"], wait=ForAnswer(solo=True))
            for film, voice in zip(card, cycle(self._corpus.speakers)):
                yield Trial(self._corpus.voices.say(voice, as_said(film)), wait, film.title, voice)

    def _near_misses(self) -> Iterator[Trial]:
        corpus = self._corpus
        yield from (replace(each, truth=_OTHER_WORDS) for each in corpus.near_misses("said"))
        for trial, voice in zip(corpus.card_titles(), cycle(corpus.speakers[::-1])):
            if words := self._lines.near_miss(spoken(as_said(corpus.content.film(trial.truth)))):
                yield Trial(corpus.voices.say(voice, words), trial.expectation, _OTHER_WORDS, voice)

    def tasks(self) -> list[_Task]:
        """Those with the same phrasebook come together, as each change of it takes time."""
        courses = [(kind, [(t, "") for t in trials], n) for kind, trials, n in self._courses()]
        for kind, (source, is_talk, times) in _WORDED.items():
            wordings = Wordings(self._corpus, self.catalogue, source)
            courses.append((kind, list(wordings.trials(talk=is_talk)), times))
        tasks = []
        for kind, trials, times in courses:
            for number, (trial, state) in enumerate(trials):
                first = zlib.crc32(f"{kind} {number}".encode())
                for seed in range(first, first + times):
                    clear = kind == "near misses" and seed % 4  # noise hides the one sound
                    room = "quiet" if clear else _ROOMS[seed % len(_ROOMS)]
                    tasks.append(_Task(kind, trial, state, room, seed))
        places: dict[Expectation, int] = {}
        return sorted(tasks, key=lambda t: places.setdefault(t.trial.expectation, len(places)))

    def lessons(self, models: SpeechModels, part: int, parts: int) -> list[Lesson]:
        """One of `parts` shares of the work."""
        product = Product(models, self.catalogue)
        found = [self._lesson(product, task) for task in self.tasks()[part::parts]]
        return [*found, *self._long_talk(product, part, parts)]

    def _lesson(self, product: Product, task: _Task) -> Lesson:
        trial, dice = task.trial, np.random.default_rng(task.seed)
        room = self._rooms[task.room][dice.integers(_ROOMS_OF_A_KIND)]
        # Whisper knows the synthetic voices, so each is made a little strange.
        speech = paced(trial.speech, dice.uniform(0.88, 1.14) if ":" in trial.speaker else 1)
        length_s = len(speech) / RATE
        lead_s = dice.uniform(0, 0.5) if dice.random() < _CUT_CLOSE_SHARE else LEAD_S
        first, last = (round(s * RATE) for s in (LEAD_S - lead_s, LEAD_S + length_s + _TAIL_S))
        wait, speech_s = trial.expectation, (lead_s, lead_s + length_s)
        heard = list(product.utterances(room.hear(speech, task.seed)[first:last], wait))
        truths = self._truths(task)
        return Lesson(
            task.kind, task.room, trial.speaker, wait, truths, task.state, speech_s, heard
        )

    def _truths(self, task: _Task) -> frozenset[str]:
        """An answer in the player's own words is rightly taken for what it is when typed."""
        trial = task.trial
        typed = parse(trial.words, trial.expectation, self.catalogue, classify=self._classify)
        truths = {typed.value} if typed and typed.sure else set()
        return frozenset(
            truths | {_OTHER_WORDS if task.kind == "wrong answers" else trial.truth}
        ) - {""}

    def _long_talk(self, product: Product, part: int, parts: int) -> Iterator[Lesson]:
        corpus = self._corpus
        waits = list(states(corpus.cards[0]).values())
        for number, wait in list(enumerate(waits))[part::parts]:
            room = self._rooms[_ROOMS[number % 2]][number]
            sounds = [("talk", f"meeting {n}", sound) for n, sound in enumerate(corpus.real_talk())]
            sounds.append(("conferring", "team", room.hear(corpus.conferring(), number)))
            for kind, speaker, sound in sounds:
                heard, speech_s = list(product.utterances(sound, wait)), (0, len(sound) / RATE)
                yield Lesson(kind, "", speaker, wait, frozenset(), "", speech_s, heard)
