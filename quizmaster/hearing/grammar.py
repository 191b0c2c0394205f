"""A phrasebook made ready for listening: what to train on, and whether some words are finished."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache

from quizmaster.hearing.messages import Match, Phrasebook
from quizmaster.hearing.pronouncing import SoundIndex, phone_count, unlikeness
from quizmaster.tuning import Repair


class Ending(Enum):
    """How some words end, which decides how long to wait for more."""

    COMPLETE = auto()
    NEARLY_COMPLETE = auto()  # "accept", which "question two" may follow
    EXTENSIBLE = auto()  # "toy story"
    UNFINISHED = auto()  # "toy", "i think it's"; "toy story" when its sequel is likelier
    ANNOUNCED = auto()  # "final answer"
    TALK = auto()


@lru_cache(maxsize=3)
def _prepared(phrases: tuple[str, ...]) -> tuple[frozenset[str], frozenset[str], SoundIndex]:
    """The phrases, their beginnings and their sounds. A catalogue's outlast many phrasebooks."""
    beginnings = frozenset(phrase[:cut] for phrase in phrases for cut in _spaces(phrase))
    return frozenset(phrases), beginnings, SoundIndex(phrases)


class Grammar:
    def __init__(self, phrasebook: Phrasebook, tuning: Repair) -> None:
        self._tuning = tuning
        self.phrasebook = phrasebook
        self._openers = [opener for opener, _ in phrasebook.openers]
        self._lead_ins = [lead_in for lead_in, _ in phrasebook.lead_ins]
        phrases, beginnings, self._all_sounds = _prepared(phrasebook.phrases)
        likely = tuple(phrase for phrase, _ in phrasebook.favoured)
        favoured, favoured_beginnings, self._favoured_sounds = _prepared(likely)
        self._phrases, self._beginnings = phrases | favoured, beginnings | favoured_beginnings
        self._weights = dict(phrasebook.favoured)
        least = max(self._weights.values(), default=0) * tuning.likely_share
        self._likely = [phrase for phrase, weight in phrasebook.favoured if weight >= least]
        self._likely_titles = SoundIndex(sorted(set(self._likely).difference(phrasebook.urgent)))
        self._longer: dict[str, int] = {}  # the weight of the likeliest phrase that goes on
        awaited = [pair for pair in phrasebook.favoured if pair[0] not in phrasebook.unawaited]
        self._of_any_phrase = beginnings
        for phrase, weight in sorted(awaited, key=lambda pair: pair[1]):
            self._longer.update((phrase[:cut], weight) for cut in _spaces(phrase))

    def sentences(self) -> Iterator[tuple[str, int]]:
        book = self.phrasebook
        yield from ((phrase, 1) for phrase in book.phrases)
        yield from (*book.favoured, *book.openers, *book.lead_ins, *book.fillers)
        # As one long sentence, these words neither begin nor end an utterance cheaply.
        yield " ".join(word for word, weight in book.vocabulary for _ in range(weight)), 1

    def match(self, text: str, *, thorough: bool) -> Match:
        """Unless `thorough`, a slip is put right only to a favoured phrase."""
        before, body, after = self._split(text)
        favour, talked_over = self._tuning.favour_share, self._tuning.talked_over_share
        if text in self.phrasebook.closers or not self._phrases.isdisjoint(
            [text, *self._bodies(body)]
        ):
            return Match(text, 0.0, phone_count(text))
        phrase, unlike = self._favoured_sounds.nearest(body)
        if thorough and unlike > favour:
            other, other_unlike = self._all_sounds.nearest(body)
            if other_unlike < unlike - favour:
                phrase, unlike = other, other_unlike
        if unlike > talked_over and (start := self._answer_amid_talk(before, body)):
            return Match(before + start, talked_over, phone_count(text))
        if not phrase or phone_count(body) > phone_count(phrase) + self._tuning.most_extra_phones:
            return Match(unlike=1.0)
        whole = before + phrase + after
        return Match(whole, unlike, phone_count(whole))

    def likely_like(self, texts: Sequence[str], count: int) -> list[str]:
        """The likely phrases that sound most like one of `texts`, "final answer" apart."""
        parts = [self._split(text) for text in texts]
        found = sorted(
            (unlikeness(body, phrase), before + phrase + after)
            for before, body, after in parts
            for phrase in self._likely
            if phone_count(body) <= phone_count(phrase) + self._tuning.most_extra_phones
        )
        return list(dict.fromkeys(text for _, text in found))[:count]

    def with_title_mended(self, text: str) -> str:
        """With a likely title in place of the words that sound most like one."""
        most, mended = 0.0, text
        for run in _runs(text):
            title, unlike = self._likely_titles.nearest(run)
            if (shared := phone_count(title) * (self._tuning.mended_share - unlike)) > most:
                most, mended = shared, f" {text} ".replace(f" {run} ", f" {title} ", 1).strip()
        return mended

    def _answer_amid_talk(self, before: str, body: str) -> str:
        """The phrase in "final answer, Jaws", when others talk before it or on after it."""
        if not _ends_with(before.strip(), list(self.phrasebook.closers)):
            return ""
        words = body.split()
        spans = [(a, b) for a in range(len(words)) for b in range(a + 1, len(words) + 1)]
        for first, end in sorted(spans, key=lambda span: span[0] - span[1]):
            phrase = " ".join(words[first:end])
            if phrase in self._weights and phrase not in self.phrasebook.urgent:
                return "" if not set(words[end:][:1]).isdisjoint(self._lead_ins) else phrase
        return ""

    def _split(self, text: str) -> tuple[str, str, str]:
        """What comes before the words that should be a phrase, those words, and what follows."""
        after = next((f" {op}" for op in self.phrasebook.closers if text.endswith(f" {op}")), "")
        rest = text.removesuffix(after)
        body = self._announced(rest) or rest
        return rest.removesuffix(body), body, after

    def is_phrase(self, text: str) -> bool:
        return text in self._phrases

    def makes_sense(self, text: str) -> bool:
        return self._closed(text) or not self._phrases.isdisjoint(
            [text, *self._bodies(self._announced(text) or text)]
        )

    def announces(self, text: str) -> bool:
        return any(has(text, opener) for opener in self._openers)

    def ending(self, text: str) -> Ending:
        if self._closed(text):
            return Ending.COMPLETE
        if _ends_with(text, self._openers):
            return Ending.ANNOUNCED
        announced = self._announced(text)
        bodies = self._bodies(announced or text)
        if phrase := next((body for body in bodies if body in self._phrases), None):
            if _ends_with(text, [each for each in self._lead_ins if each.endswith(f" {phrase}")]):
                return Ending.UNFINISHED  # "is it" is seldom the film It
            return self._ending_of(phrase, announced=bool(announced), led=phrase != bodies[0])
        goes_on = not self._beginnings.isdisjoint(bodies)
        goes_on |= bool(announced) and not self._holds_a_phrase(announced)
        if announced and _ends_with(text, self._lead_ins):
            return Ending.ANNOUNCED
        return Ending.UNFINISHED if goes_on or _ends_with(text, self._lead_ins) else Ending.TALK

    def _holds_a_phrase(self, text: str) -> bool:
        return any(run in self._weights for run in _runs(text))

    def _ending_of(self, phrase: str, *, announced: bool, led: bool) -> Ending:
        """Whoever leads up to a title may well go on: "is it Carrie, or Misery?"."""
        if phrase in self.phrasebook.urgent:
            return Ending.NEARLY_COMPLETE if phrase in self._longer else Ending.COMPLETE
        if self._longer.get(phrase, 0) > self._weights.get(phrase, 1):
            return Ending.UNFINISHED
        may_go_on = led or phrase in self._longer or phrase in self._of_any_phrase
        if may_go_on or (self.phrasebook.conferring and not announced):
            return Ending.EXTENSIBLE
        return Ending.COMPLETE

    def _announced(self, text: str) -> str:
        """The words after the last opener, if there is one."""
        padded = f" {text} "
        ends = (
            at + len(opener) + 2
            for opener in self._openers
            if (at := padded.rfind(f" {opener} ")) >= 0
        )
        return padded[max(ends, default=len(padded)) :].strip()

    def _bodies(self, text: str) -> list[str]:
        """`text`, and what is left as each lead-in comes off."""
        bodies = [text]
        for body in bodies:
            rests = (
                body[len(lead) + 1 :] for lead in self._lead_ins if body.startswith(f"{lead} ")
            )
            bodies += [rest for rest in dict.fromkeys(rests) if rest not in bodies]
        return bodies

    def _closed(self, text: str) -> bool:
        """ "Jaws, final answer": the opener comes last."""
        return any(
            text.endswith(f" {closer}") and text[: -len(closer) - 1] in self._phrases
            for closer in self.phrasebook.closers
        )


def _spaces(phrase: str) -> Iterator[int]:
    at = phrase.find(" ")
    while at >= 0:
        yield at
        at = phrase.find(" ", at + 1)


def _runs(text: str) -> Iterator[str]:
    words = text.split()
    return (" ".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, len(words) + 1))


def has(text: str, phrase: str) -> bool:
    return f" {phrase} " in f" {text} "


def _ends_with(text: str, phrases: list[str]) -> bool:
    return any(f" {text}".endswith(f" {phrase}") for phrase in phrases)
