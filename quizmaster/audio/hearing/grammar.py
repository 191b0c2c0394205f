"""A phrasebook made ready for listening: what to train on, and whether some words are finished."""

from collections.abc import Iterator
from enum import Enum, auto

from quizmaster.hearing_types import Phrasebook


class Ending(Enum):
    """How some words end, which decides how long to wait for more."""

    COMPLETE = auto()
    EXTENSIBLE = auto()  # "toy story"
    UNFINISHED = auto()  # "toy", "i think it's"
    ANNOUNCED = auto()  # "final answer"
    TALK = auto()


class Grammar:
    def __init__(self, phrasebook: Phrasebook) -> None:
        self.phrasebook = phrasebook
        self._phrases = {*phrasebook.phrases, *(phrase for phrase, _ in phrasebook.favoured)}
        self._openers = [opener for opener, _ in phrasebook.openers]
        self._lead_ins = [lead_in for lead_in, _ in phrasebook.lead_ins]
        self._beginnings = {phrase[:cut] for phrase in self._phrases for cut in _spaces(phrase)}

    def sentences(self) -> Iterator[tuple[str, int]]:
        book = self.phrasebook
        yield from ((phrase, 1) for phrase in book.phrases)
        yield from (*book.favoured, *book.openers, *book.lead_ins, *book.fillers)

    def is_listed(self, text: str) -> bool:
        bodies = self._bodies(self._announced(text) or text)
        return not self._phrases.isdisjoint([text, *bodies]) or self._closed(text)

    def announces(self, text: str) -> bool:
        return any(f" {opener} " in f" {text} " for opener in self._openers)

    def ending(self, text: str) -> Ending:
        if self._closed(text):
            return Ending.COMPLETE
        if _ends_with(text, self._openers):
            return Ending.ANNOUNCED
        announced = self._announced(text)
        bodies = self._bodies(announced or text)
        goes_on = not self._beginnings.isdisjoint(bodies)
        if not self._phrases.isdisjoint(bodies):
            book = self.phrasebook
            unhurried = book.conferring and not announced and text not in book.urgent
            return Ending.EXTENSIBLE if goes_on or unhurried else Ending.COMPLETE
        if announced and _ends_with(text, self._lead_ins):
            return Ending.ANNOUNCED
        return Ending.UNFINISHED if goes_on or _ends_with(text, self._lead_ins) else Ending.TALK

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
            text.endswith(f" {opener}") and text[: -len(opener) - 1] in self._phrases
            for opener in self._openers
        )


def _spaces(phrase: str) -> Iterator[int]:
    at = phrase.find(" ")
    while at >= 0:
        yield at
        at = phrase.find(" ", at + 1)


def _ends_with(text: str, phrases: list[str]) -> bool:
    return any(f" {text}".endswith(f" {phrase}") for phrase in phrases)
