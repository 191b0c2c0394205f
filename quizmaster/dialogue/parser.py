"""Reads text against what may be said now. Only a whole utterance counts, so talk does nothing."""

from dataclasses import replace

from quizmaster.dialogue.commands import COMMANDS, CORRECTIONS, OVERRIDES, VOTE_OPENERS, VOTED
from quizmaster.dialogue.expectation import Expectation, Option
from quizmaster.dialogue.meaning import Kind, Meaning, command
from quizmaster.dialogue.slots import (
    after,
    phrase_words,
    picked,
    same,
    slot_filler,
    without_politeness,
)
from quizmaster.plain import plain
from quizmaster.titles.answers import cores, read_answer
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.numbers import read_number
from quizmaster.titles.words import Words, telling_words, words_of

_LONGEST_TEXT = 400  # characters
_LONGEST_CLUE = 10  # words
NAME_OPENERS = ("my name is ", "i'm ", "i am ", "it's ", "this is ", "call me ")
_NOT_TELLING = frozenset({"of", "in", "on", "at", "with", "by", "from", "it's", "is", "clue"})


def parse(text: str, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    """None when the text means nothing now."""
    text = plain(text[-_LONGEST_TEXT:])
    words = without_politeness(words_of(text))
    if not words:
        return None
    # A film in play may be called Help.
    shadowed = expectation.kind in ("answer", "vote") and any(
        same(words, film.title) for film in expectation.films
    )
    if not shadowed and (order := _command(words, expectation)):
        return order
    if expectation.correctable and (correction := _correction(words, expectation, catalogue)):
        return correction
    match expectation.kind:
        case "answer":
            return _answer(text, expectation, catalogue)
        case "vote":
            return _vote(words, expectation, catalogue) or _named_vote(
                words, expectation, catalogue
            )
        case "buzz":
            return _buzz(words, expectation, catalogue)
        case "point":
            clue = _clue(words, expectation.clues)
            return Meaning("clue", clue) if clue else None
        case "choice":
            choice = picked(words, expectation.options)
            return Meaning("choice", choice[0].value) if choice else None
        case "name":
            return _name(text, words, expectation)
        case "ready":
            return None


def _command(words: Words, expectation: Expectation) -> Meaning | None:
    host_word = expectation.host_word
    by_host = next(after(words, [host_word]), None) if host_word else None
    for name in expectation.commands:
        said = by_host or words
        if name in OVERRIDES and host_word and not by_host:
            continue
        for phrase in COMMANDS[name].phrases:
            if found := _fit(said, name, phrase, expectation):
                return found
    if expectation.confirming and len(words) > 1 and _only(words, "yes", "final", "answer"):
        return command("yes")
    return None


def _only(words: Words, *allowed: str) -> bool:
    return set(words) <= set(allowed)


def _fit(words: Words, name: str, phrase: str, expectation: Expectation) -> Meaning | None:
    if "{number}" in phrase:
        number = read_number(slot_filler(words, phrase, "{number}") or ())
        return None if number is None else command(name, number)
    if "{name}" in phrase:
        newcomer = slot_filler(words, phrase, "{name}") or ()
        return command(name, who=" ".join(newcomer).title()) if 0 < len(newcomer) < 3 else None
    if "{player}" in phrase:
        filler = slot_filler(words, phrase, "{player}") or ()
        who = next((player for player in expectation.players if same(filler, player)), None)
        return command(name, who=who) if who else None
    repeated = len(words) <= 3 and _only(words, phrase)  # "accept, accept!"
    return command(name) if repeated or same(words, phrase) else None


def _title(text: str, catalogue: Catalogue) -> Meaning | None:
    attempt = read_answer(text, catalogue)
    if attempt is None:
        return None
    named = attempt.named
    if named is None:
        return Meaning("unknown", " ".join(attempt.words), final=attempt.final)
    kind: Kind = "title" if named.films else "saga"
    return Meaning(kind, named.name, sure=named.sure, named=named, final=attempt.final)


def _answer(text: str, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    """A title; or "unknown" after "final answer", with no words if none followed."""
    found = _title(text, catalogue)
    if expectation.clues and not (found and found.named and found.sure):
        found = _title_and_clue(words_of(text), expectation, catalogue) or found
    if found and found.kind == "unknown" and not found.final:
        return None
    return found


def _title_and_clue(words: Words, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    for cut in range(len(words) - 1, max(0, len(words) - _LONGEST_CLUE - 1), -1):
        clue = _clue(words[cut:], expectation.clues)
        title = _title(" ".join(words[:cut]), catalogue) if clue else None
        if title and title.named and title.sure:
            return replace(title, clue=clue)
    return None


def _clue(words: Words, clues: tuple[Option, ...]) -> str | None:
    """The one reference that has all of these words in its keyword or its clue."""
    said = {word.removesuffix("s") for word in telling_words(words) if word not in _NOT_TELLING}
    if not said:
        return None
    for position in (0, -1):  # a keyword outranks a word that another clue happens to use
        fitting = [
            clue.value
            for clue in clues
            if said
            <= {w.removesuffix("s") for w in telling_words(phrase_words(clue.phrases[position]))}
        ]
        if len(fitting) == 1:
            return fitting[0]
    return None


def _buzz(words: Words, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    for option in expectation.options:
        for phrase in option.phrases:
            for rest in after(words, [phrase]):
                who = phrase if phrase in expectation.players else None
                buzz = Meaning("buzz", option.value, who=who)
                if _only(rest, *phrase_words(phrase), "team"):
                    return buzz
                answer = _title(" ".join(rest), catalogue)
                # Red Dragon is a film, not Red buzzing with Dragon.
                if answer and answer.named and answer.sure and not catalogue.lookup(words):
                    return replace(buzz, then=answer)
    if expectation.who:  # only one team may answer, so it need not buzz first
        answer = _title(" ".join(words), catalogue)
        if answer and answer.named and answer.sure and answer.final:
            return Meaning("buzz", expectation.who, then=answer)
    return None


def _vote(words: Words, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    if words[0] == "no" and not catalogue.lookup(words):
        return None  # with no vote to correct, "no, five" must not become the next player's
    bodies = [words, *after(words, VOTE_OPENERS)]
    bodies += [rest for body in bodies for core in cores(body) for rest in _numbered(core)]
    for body in bodies:
        if (number := read_number(body)) and number <= 10:
            return Meaning("number", str(number), number=number)
    for body in bodies:
        if vote := _vote_by_title(body, expectation, catalogue):
            return vote
    return None


def _numbered(words: Words) -> list[Words]:
    return [words, *after(words, ["number"])]


def _vote_by_title(words: Words, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    title = _title(" ".join(words), catalogue)
    if title is None or title.named is None:
        return None
    keys = {film.key for film in title.named.films}
    board = list(enumerate(expectation.films, start=1))
    numbers = [number for number, film in board if film.key in keys]
    exact = bool(numbers)
    if not exact and title.named.saga:
        numbers = [number for number, film in board if film.saga == title.named.saga]
    if len(numbers) != 1:
        return None
    sure = title.sure and (exact or not keys)
    return Meaning("number", str(numbers[0]), sure=sure, number=numbers[0], named=title.named)


def _correction(words: Words, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    if catalogue.lookup(words):  # No Time to Die
        return None
    for rest in after(words, CORRECTIONS):
        if same(rest, "pass"):
            return replace(command("pass"), correcting=True)
        if rest and (vote := _vote(rest, expectation, catalogue)):
            return replace(vote, correcting=True)
    return None


def _named_vote(words: Words, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    for player in expectation.players:
        for rest in after(words, [f"{player} {verb}" for verb in VOTED]):
            if rest and (vote := _vote(rest, expectation, catalogue)):
                return replace(vote, who=player)
    return None


def _name(text: str, words: Words, expectation: Expectation) -> Meaning | None:
    if choice := picked(words, expectation.options):
        return Meaning("choice", choice[0].value)
    name = text.strip(" .!?")
    for opener in NAME_OPENERS:
        if name.lower().startswith(opener):
            name = name[len(opener) :]
    if not words_of(name):
        return None
    return Meaning("name", name.title() if name.islower() else name)
