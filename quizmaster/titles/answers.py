"""Finds the answer in what a team said: past the fillers, and never in "not X" or "X or Y"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from quizmaster.titles.catalogue import Catalogue, Named
from quizmaster.titles.words import Words, readings, telling_words


def _phrases(listed: str) -> tuple[Words, ...]:
    """Longest first, so that "final answer is" wins over "final answer"."""
    phrases = (tuple(phrase.split()) for phrase in listed.split(","))
    return tuple(sorted(phrases, key=len, reverse=True))


FINAL_OPENERS = _phrases(
    "final answer, final answer is, the answer is, the answer's, our answer is, my answer is,"
    "answer is, lock in, the answer would be"
)
FINAL_CLOSERS = _phrases(
    "final answer, final, is our final answer, is my final answer, is the final answer,"
    "is the answer, is our answer, is my answer, that's our final answer, that's my final answer"
)
LEAD_INS = _phrases(
    "um, umm, uh, er, erm, hmm, oh, ah, ooh, well, so, okay, right, alright, yes, yeah, no, wait,"
    "maybe, perhaps, probably, definitely, surely, obviously, actually, like, then, just,"
    "i think, we think, i guess, we guess, i believe, i reckon, i bet, i know, i mean, i said,"
    "i'm sure, i'm pretty sure, i'd say, we'd say, i'll say, we'll say, we say, i say, let's say,"
    "it's, its, it is, it was, is it, that's, that is, is that, that would be, it would be,"
    "it must be, must be, it has to be, it's got to be, it's gotta be, gotta be, it could be,"
    "could be, could it be, it might be, might be, how about, what about, let's go with,"
    "we'll go with, i'll go with, go with, going with, we're going with, i'm going with,"
    "the film, the movie, the film is, the movie is, called, of course"
)
TRAILERS = _phrases(
    "i think, we think, i guess, i believe, i reckon, maybe, perhaps, probably, definitely, please,"
    "right, yeah, yes, okay, then, um, uh, of course, for sure, obviously, surely, isn't it, it is"
)
_SECOND_THOUGHTS = _phrases(
    "no wait, wait no, i mean, no sorry, sorry, no actually, make that,not sure but, don't know but"
)
DENIALS = frozenset(
    [
        "not",
        "isn't",
        "isnt",
        "wasn't",
        "wasnt",
        "can't",
        "cant",
        "cannot",
        "don't",
        "dont",
        "doubt",
        "never",
        "nor",
        "neither",
        "or",
        "either",
        "except",
    ]
)
_DOUBTS = frozenset({"if", "maybe", "perhaps", "whether", "what", "what's", "wonder", "is"})
_BETWEEN = frozenset({"our", "my", "your", "the", "a", "say", "think", "sure", "that"})
_CHAT = frozenset(
    [
        "i",
        "i'm",
        "i'll",
        "i'd",
        "we",
        "we're",
        "we'll",
        "we'd",
        "me",
        "let",
        "let's",
        "it",
        "it's",
        "that",
        "that's",
        "this",
        "is",
        "was",
        "be",
        "would",
        "will",
        "should",
        "must",
        "has",
        "have",
        "got",
        "gonna",
        "wanna",
        "going",
        "want",
        "to",
        "go",
        "with",
        "for",
        "say",
        "think",
        "guess",
        "sure",
        "pretty",
        "fairly",
        "easy",
        "one's",
        "our",
        "my",
        "answer",
        "guessing",
        "thinking",
        "choose",
        "pick",
        "one",
        "of",
        "like",
    ]
)
_PRONOUNS = (("it",), ("us",), ("her",))
_SMALL_WORDS = (*_PRONOUNS, ("up",))
_MOST_WORDS = 40


@dataclass(frozen=True)
class Attempt:
    named: Named | None
    """None when the words name no known film."""
    words: Words
    """The words that stood for the title; none after a bare "final answer"."""
    final: bool


def _peel(words: Words, phrases: tuple[Words, ...], *, front: bool) -> Iterator[Words]:
    """`words`, then what is left as each filler comes off."""
    left = {words: None}
    queue = [words]
    for current in queue:
        for phrase in phrases:
            size = len(phrase)
            if (current[:size] if front else current[-size:]) == phrase:
                rest = current[size:] if front else current[:-size]
                if rest not in left:
                    left[rest] = None
                    queue.append(rest)
    yield from left


def cores(words: Words) -> list[Words]:
    """What may be the title, longest first: *It's a Wonderful Life* starts with a filler."""
    found = {
        core: None
        for rest in _peel(words, LEAD_INS, front=True)
        for core in _peel(rest, TRAILERS, front=False)
    }
    return sorted(found, key=len, reverse=True)


def _last(words: Words, phrases: tuple[Words, ...]) -> tuple[Words, Words] | None:
    """The words before and after the last of these phrases that has any words after it."""
    for start in range(len(words) - 1, -1, -1):
        for phrase in phrases:
            end = start + len(phrase)
            if words[start:end] == phrase and end < len(words):
                return words[:start], words[end:]
    return None


def _split_final(words: Words) -> tuple[Words, bool] | None:
    """The words that hold the title, and whether they are final. None if that is denied."""
    if opened := _last(words, FINAL_OPENERS):
        before, after = opened
        lead = [word for word in before if word not in _BETWEEN][-1:]
        if DENIALS.intersection(lead):
            return None
        if cores(after)[-1]:
            return _without_closer(after)[0], not _DOUBTS.intersection(lead)
    for rest in _peel(words, LEAD_INS, front=True):
        if rest in FINAL_OPENERS or rest == ("answer",):
            return (), True
        if rest[:1] == ("answer",):
            return _without_closer(rest[1:])[0], True
    return _without_closer(words)


def _without_closer(words: Words) -> tuple[Words, bool]:
    for rest in _peel(words, TRAILERS, front=False):
        for closer in FINAL_CLOSERS:
            if rest[-len(closer) :] == closer:
                return rest[: -len(closer)], True
    return words, False


def _after_chat(core: Words) -> Iterator[Words]:
    """What is left as words of small talk come off the front, and a title said twice."""
    for start, word in enumerate(core, start=1):
        if word not in _CHAT:
            break
        yield core[start:]
    half = len(core) // 2
    if core[:half] == core[half:]:
        yield core[:half]


def _look_up(words: Words, catalogue: Catalogue, *, final: bool) -> Attempt | None:
    peeled = cores(words)
    chatty = (rest for core in peeled for rest in _after_chat(core) if rest not in _SMALL_WORDS)
    for core in sorted({*peeled, *chatty}, key=lambda core: (-len(core), core)):
        if named := catalogue.lookup(core):
            # "That's it" is more often talk than the film It.
            idle = core != words and core in _PRONOUNS and not final and "think" not in words
            return Attempt(replace(named, sure=named.sure and not idle), core, final)
    return None


def _read(words: Words, catalogue: Catalogue, *, guess: bool) -> Attempt | None:
    split = _split_final(words)
    plain = split == (words, False) or catalogue.lookup(words)
    if plain and (whole := _look_up(words, catalogue, final=False)):
        return whole
    if split is None:
        return None
    body, final = split
    if corrected := _last(body, _SECOND_THOUGHTS):
        body = body if _look_up(body, catalogue, final=final) else corrected[1]
    found = _look_up(body, catalogue, final=final)
    if found or not guess:
        return found
    options = cores(body)
    if DENIALS.intersection(options[-1]):
        return None
    if not telling_words(options[-1]):
        return Attempt(None, (), final) if final else None
    guesses = [(named, core) for core in reversed(options) if (named := catalogue.guess(core))]
    best, core = max(guesses, key=lambda pair: pair[0].sure, default=(None, options[-1]))
    return Attempt(best, core, final)


def read_answer(text: str, catalogue: Catalogue) -> Attempt | None:
    """None when the text is not an answer at all."""
    ways = [words[-_MOST_WORDS:] for words in readings(text)]
    for words in ways:
        if attempt := _read(words, catalogue, guess=False):
            return attempt
    return _read(ways[0], catalogue, guess=True)
