"""The one way in: what a typed line or a hearing means, under what may be said now."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from quizmaster.hearing.messages import Breath, Classify, Heard, Hearing
from quizmaster.titles.catalogue import Catalogue
from quizmaster.tuning import Sureness, Tuning
from quizmaster.understanding import naming
from quizmaster.understanding.chances import chances_of
from quizmaster.understanding.evidence import Candidate, candidates
from quizmaster.understanding.expectation import Expectation, ForAnswer, ForNames
from quizmaster.understanding.lately import Chat, PlayerLevels
from quizmaster.understanding.meaning import Meaning, Request, Title, UnknownTitle, film_named
from quizmaster.understanding.parser import parse
from quizmaster.understanding.phrasebook import phrasebook
from quizmaster.understanding.sureness import decided, with_answer_among_words


def _understand(
    heard: Heard,
    expectation: Expectation,
    catalogue: Catalogue,
    classify: Classify | None,
    tuning: Tuning,
) -> Meaning | None:
    """One utterance, taken by itself."""
    if not (heard.guesses or heard.second):
        return parse(heard.text, expectation, catalogue, classify=classify, tuning=tuning)
    heard, sureness = as_a_whole(heard), tuning.sureness
    if is_noise(heard, sureness):
        return None
    meaning = None
    if found := candidates(heard, expectation, catalogue, classify, tuning):
        meaning = decided(found, chances_of(found, heard, expectation), heard, expectation, tuning)
    if isinstance(meaning, Request) and meaning.name == "join":
        # There are too many names to listen for in mid-game, so a newcomer is asked for theirs.
        known = meaning.player in (*expectation.party.players, *expectation.party.away)
        meaning = meaning if known else replace(meaning, player=None)
    if expectation.first_names and not (
        meaning and (meaning.sure or _is_plainly_worded(found, tuning))
    ):
        meaning = _names(heard, expectation, sureness) or meaning
    if not (meaning and meaning.sure):
        meaning = with_answer_among_words(
            meaning, heard, expectation, catalogue, sureness, judged=classify is not None
        )
    return meaning or _unknown_film(heard, expectation, catalogue, sureness)


def as_a_whole(heard: Heard) -> Heard:
    """With the timing of all that Whisper heard, which may have begun before a pause."""
    return replace(heard, timing=heard.second.timing) if heard.second else heard


def is_noise(heard: Heard, sureness: Sureness) -> bool:
    least_db = sureness.to_ask_above_noise_db if heard.text or heard.second else sureness.clear_db
    return (
        heard.levels.above_noise_db < least_db or heard.timing.length_s < sureness.shortest_word_s
    )


def _is_plainly_worded(found: list[Candidate], tuning: Tuning) -> bool:
    return any(c.worded and c.worded.chance >= tuning.everyday.to_act_chance for c in found)


def _names(heard: Heard, expectation: Expectation, sureness: Sureness) -> Meaning | None:
    """Names or letters in a row, which no list can hold."""
    if heard.levels.above_noise_db < sureness.clear_db:
        return None
    if expectation.spelling:  # they are read back
        return naming.read_letters(tuple(heard.text.split()), expectation.language)
    names = naming.names_by_ear(heard.text, expectation)
    several = names and names.names[1:]
    guesses = heard.guesses or (heard.second.free if heard.second else ())
    sole = expectation.waits(ForNames) and any(g.match.phrase != heard.text for g in guesses[:1])
    is_alone = heard.timing.quiet_before_s > sureness.same_breath_s
    return names if (several or sole) and is_alone else None


def _unknown_film(
    heard: Heard, expectation: Expectation, catalogue: Catalogue, sureness: Sureness
) -> Meaning | None:
    """ "Final answer" and then no known title. Never sure: it may be a known one, misheard."""
    text = heard.second.text if heard.second else heard.text
    openers = expectation.language.phrases("answers", "listened_openers")[:2]
    if heard.levels.above_noise_db < sureness.clear_db or not any(it in text for it in openers):
        return None
    meaning = parse(text, expectation, catalogue)
    stalled = isinstance(meaning, UnknownTitle) and meaning.stalled
    if meaning and meaning.final and (meaning.value or stalled):
        return replace(meaning, sure=stalled)
    return None


@dataclass(frozen=True)
class _Start:
    """What the first part of a breath was taken for."""

    began: float
    meaning: Meaning
    expectation: Expectation

    @property
    def is_an_answer(self) -> bool:
        """One that is ruled on at once."""
        meaning, wanted = self.meaning, self.expectation
        committed = meaning.sure and (meaning.final or wanted.solo)
        return wanted.waits(ForAnswer) and isinstance(meaning, Title) and committed

    def covers(self, more: Meaning, wanted: Expectation) -> bool:
        """Whether `more` is only the rest of it: "that should count", "we meant Jaws"."""
        if self.meaning.is_request("accept", "reject", "misheard"):
            return film_named(more) is not None and not more.final
        return wanted.confirming and not more.sure and more.value == self.meaning.value


def _takes_back(
    heard: Heard, start: _Start, catalogue: Catalogue, classify: Classify | None
) -> bool:
    """A lone "no!" is a groan at the ruling. With a host word, only the host reopens one."""
    first, *more = heard.text.split()
    taking_back = first in catalogue.language.words("answers", "taking_back")
    if not (start.is_an_answer and taking_back and more) or start.expectation.party.host_word:
        return False
    whole = parse(heard.breath.ways[0], start.expectation, catalogue, classify=classify)
    return not (whole and whole.sure and whole.value == start.meaning.value)


class Interpreter:
    """Says what to listen for, and what each utterance means after those that went before."""

    def __init__(
        self,
        catalogue: Callable[[], Catalogue],
        hearing: Hearing | None,
        classify: Classify | None,
        tuning: Tuning,
    ) -> None:
        self._catalogue, self._hearing = catalogue, hearing
        self._classify, self._tuning = classify, tuning
        self._levels = PlayerLevels(tuning.sureness.levels_kept)
        self._chat = Chat(tuning)
        self._listening_for: Expectation | None = None
        self._start: _Start | None = None
        self._acted_until, self._last_words = -math.inf, ""

    def listen_for(self, wanted: Expectation) -> None:
        if self._hearing and wanted != self._listening_for:
            self._listening_for = wanted
            self._hearing.expect(phrasebook(wanted, self._catalogue(), self._tuning))

    def typed(self, text: str, wanted: Expectation) -> Meaning | None:
        return parse(text, wanted, self._catalogue(), classify=self._classify, tuning=self._tuning)

    def heard(self, heard: Heard, wanted: Expectation) -> Meaning | None:
        """None for table talk. A meaning that is not `sure` is one to ask about."""
        start = self._start if self._start and self._start.began == heard.breath.began else None
        if start and start.expectation.question != wanted.question:
            if _takes_back(heard, start, self._catalogue(), self._classify):
                self._start = None
                return Request("misheard")
            return self._understood(replace(heard, breath=Breath()), wanted)  # its start is spent
        meaning = self._understood(heard, wanted)
        if meaning is None or not heard.breath.ways:
            return meaning
        if start and start.covers(meaning, wanted):
            return None
        self._start = _Start(heard.breath.began, meaning, wanted)
        return meaning

    def _understood(self, heard: Heard, wanted: Expectation) -> Meaning | None:
        peak_db = heard.levels.peak_db
        levels = replace(
            heard.levels,
            below_players_db=self._levels.below_db(wanted.who, peak_db),
            chat_before=self._chat.before(heard, wanted),
        )
        heard = replace(heard, levels=levels)
        second, earlier = heard.second, self._last_words
        self._last_words = second.text if second else ""
        if second and second.timing.began < self._acted_until <= heard.timing.began:
            # Whisper's hearing goes back over words that have been acted on.
            heard = replace(heard, second=None, text=heard.text if heard.guesses else "")
        elif second and second.timing.began < heard.timing.began and second.text == earlier:
            return None  # a breath or an echo, after words that have been weighed
        meaning = _understand(heard, wanted, self._catalogue(), self._classify, self._tuning)
        self._chat.note(heard, meaning)
        if meaning and meaning.sure:
            self._acted_until = heard.timing.ended
            self._levels.note(wanted.who, peak_db)
        return meaning
