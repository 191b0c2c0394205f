"""Reads an answer: a title, the clue that is pointed at with it, and the buzz before it."""

from collections.abc import Iterator
from dataclasses import replace
from string import capwords

from quizmaster.language import Language
from quizmaster.titles.answers import read_answers
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.words import Words, telling_words, words_of
from quizmaster.understanding.expectation import Expectation, ForAnswer, ForClue, Option
from quizmaster.understanding.meaning import (
    Answer,
    Buzz,
    Clue,
    Meaning,
    Request,
    Title,
    UnknownTitle,
    is_buried,
)
from quizmaster.understanding.mentions import Mentions, answer_in
from quizmaster.understanding.phrases import (
    after,
    as_typed,
    phrase_words,
    same,
    sayings,
    without_politeness,
)

_LONGEST_CLUE = 16  # words


def _titles_in(text: str, catalogue: Catalogue) -> list[Answer]:
    return [
        Title(it.named.name, it.named, it, sure=it.named.sure, final=it.final)
        if it.named
        else UnknownTitle(" ".join(it.words), it.stalled, it.buried, final=it.final)
        for it in read_answers(text, catalogue)
    ]


def _sure_title(words: Words, catalogue: Catalogue) -> Title | None:
    """Where no answer is awaited, one among other words will not do: talk is full of titles."""
    title = next(iter(_titles_in(" ".join(words), catalogue)), None)
    is_plain = isinstance(title, Title) and title.sure and (title.final or not is_buried(title))
    return title if isinstance(title, Title) and is_plain else None


def read_team_answers(text: str, expectation: Expectation, catalogue: Catalogue) -> list[Meaning]:
    """Each title that may be one; or "unknown" after "final answer", with no words if none came."""
    found, words = _titles_in(text, catalogue), words_of(text)
    if _protests(words, expectation) and not (found and found[0].final):
        return [Request("misheard", sure=False, worded=True)]
    if expectation.clues and not (found and _is_a_bare_title(found[0])):
        pointed = _title_and_clue(words, expectation, catalogue)
        found = [pointed] if pointed else found
    return [
        _as_awaited(each, words, expectation) if isinstance(each, Title) else each
        for each in found
        if each.final or (isinstance(each, Title) and not _is_another_word(each, expectation))
    ]


def _as_awaited(title: Title, words: Words, expectation: Expectation) -> Title:
    wait, attempt = expectation.wait, title.attempt
    if title.named.partial and isinstance(wait, ForAnswer) and wait.expert:
        title = replace(title, name=capwords(" ".join(attempt.wording or attempt.words)))
    agrees = any(after(words, expectation.language.requests["yes"].wordings))
    return replace(title, reply=agrees and expectation.confirming)


def _is_another_word(title: Title, expectation: Expectation) -> bool:
    """A colour or a command, as "red" and "ready" are, unless a film in play is called so."""
    words, language = title.attempt.words, expectation.language
    if any(same(words, film.title) for film in expectation.in_play.films):
        return False
    is_a_command = any(" ".join(words) in it.wordings for it in language.requests.values())
    return " ".join(words) in expectation.party.colours or (is_a_command and not title.sure)


def is_announced(words: Words, language: Language) -> bool:
    """Whether they begin with "final answer" or the like."""
    openers = (*language.phrases("answers", "final_openers"), "answer")
    return next(after(without_politeness(words, language), openers), None) is not None


def is_alone(found: Meaning, text: str, expectation: Expectation) -> bool:
    """Whether the text is that answer, with no more than "final answer", "no" or "what is"."""
    answer, language = answer_in(found), expectation.language
    words = without_politeness(words_of(text), language)
    if not isinstance(answer, Title):
        return not found.value and is_announced(words, language)
    if answer.clue or (isinstance(found, Buzz) and found.team):
        return not is_buried(answer)
    title = " ".join(answer.attempt.words)
    openers, closers = (language.phrases("answers", f"final_{it}") for it in ("openers", "closers"))
    openers += ("answer", "yes", "no", *language.phrases("beside_titles", "questions"))
    ways = (title, *(f"{it} {title}" for it in openers))
    return any(
        way in (*ways, *(f"{title} {it}" for it in closers))
        for way in (" ".join(words), " ".join(words_of(text)))
    )


def read_early_title(text: str, expectation: Expectation, catalogue: Catalogue) -> Meaning | None:
    """One that comes before "ready". It is no answer, but deserves a word."""
    if expectation.stage != "play" or expectation.confirming:
        return None
    title = _sure_title(words_of(text), catalogue)
    if title is None or (_is_another_word(title, expectation) and not title.final):
        return None
    return (
        title
        if title.final or not expectation.language.common_words.issuperset(words_of(text))
        else None
    )


def _is_a_bare_title(meaning: Meaning) -> bool:
    """Words that describe the film may point at its clue."""
    return isinstance(meaning, Title) and meaning.sure and not meaning.attempt.described


def _protests(words: Words, expectation: Expectation) -> bool:
    """ "I said Jaws", after a wrong ruling, must not spend the next question."""
    open_to_it = "accept" in expectation.likely and not expectation.party.host_word
    return (
        open_to_it
        and not expectation.confirming
        and any(after(words, expectation.language.phrases("answers", "protests")))
    )


def _title_and_clue(words: Words, expectation: Expectation, catalogue: Catalogue) -> Title | None:
    cuts = range(len(words) - 1, 0, -1)
    splits = [(words[:cut], words[cut:]) for cut in cuts]
    splits += [(title, clue) for clue, title in reversed(splits)]
    for title_words, clue_words in splits:
        clue = read_clue(clue_words, expectation, catalogue)
        if clue and (title := _sure_title(title_words, catalogue)) and _is_a_bare_title(title):
            # A doubtful clue is left out, so that it is asked for.
            return replace(title, clue=clue.value if clue.sure else None)
    return None


def _stems(words: Words, language: Language) -> set[str]:
    telling = (word for word in telling_words(words) if word not in language.words("clues", "idle"))
    return {word.removesuffix("'s").removesuffix("s") for word in telling}


def _best_fit(
    said: set[str], clues: tuple[Option, ...], language: Language
) -> tuple[Option, int, int] | None:
    """The one reference with most of these stems; how many it has, and how many in its keyword."""

    def shared(clue: Option) -> tuple[int, int]:
        """A keyword outranks a word that another clue happens to use."""
        keyword, whole = (_stems(phrase_words(clue.phrases[place]), language) for place in (0, -1))
        return len(said & (keyword | whole)), len(said & keyword)

    best, *others = sorted(clues, key=shared, reverse=True)
    (count, in_keyword), rivals = shared(best), [shared(other) for other in others[:1]]
    return (best, count, in_keyword) if count and [(count, in_keyword)] != rivals else None


def thing_in(words: Words, expectation: Expectation) -> int | None:
    """The place in the scene of the reference that these words are about."""
    language = expectation.language
    found = (
        _best_fit(_stems(words, language), expectation.in_play.things, language)
        if expectation.in_play.things
        else None
    )
    return int(found[0].value) if found else None


def read_clue(words: Words, expectation: Expectation, catalogue: Catalogue) -> Clue | None:
    """The one reference that has most of these words in its keyword or its clue."""
    language = expectation.language
    said, clues = _stems(words, language), expectation.clues
    if (
        not clues
        or len(words) > _LONGEST_CLUE
        or (set(words) - {"no"}) & language.words("manners", "negations")
    ):
        return None
    if (found := _best_fit(said, clues, language)) and "or" not in words:
        best, count, in_keyword = found
        sure = bool(in_keyword) or 2 * count >= len(said)
        return Clue(best.value, best.phrases[0], sure=sure)
    numbers = Mentions(" ".join(words), expectation, catalogue).numbers
    awaited = "clue" in words or expectation.waits(ForClue)
    if not awaited or len(numbers) != 1 or len(said - {"number"}) > 1:
        return None
    clue = dict(enumerate(clues, start=1)).get(numbers[0])
    return Clue(clue.value, clue.phrases[0], sure="clue" in words) if clue else None


def _callers(words: Words, expectation: Expectation) -> Iterator[tuple[Buzz, Words, Words]]:
    """Each colour or name among the words, with what comes before and after it."""
    for option in expectation.options:
        for phrase in option.phrases:
            who = phrase if phrase in expectation.party.players else None
            for call in filter(None, map(phrase_words, sayings(phrase))):
                for at in (at for at in range(len(words)) if words[at : at + len(call)] == call):
                    before, rest = words[:at], words[at + len(call) :]
                    while rest[: len(call)] == call:  # "red, red!"
                        rest = rest[len(call) :]
                    yield Buzz(option.value, who), before, rest


def _one_team(buzzes: list[Buzz], text: str) -> Buzz | None:
    """Names that sound alike are told apart by their spelling, or else asked about."""
    buzzes = sorted(buzzes, key=lambda buzz: -len(phrase_words(buzz.player or "")))
    alike = [
        b for b in buzzes if phrase_words(b.player or "") == phrase_words(buzzes[0].player or "")
    ]
    spelt = [buzz for buzz in alike if as_typed(buzz.player or "") in as_typed(text)] or alike
    if len({buzz.value for buzz in spelt}) > 1:
        return Buzz(answer=spelt[0].answer)
    return spelt[0] if spelt else None


def read_plain_buzz(text: str, words: Words, expectation: Expectation) -> Meaning | None:
    language = expectation.language
    callers = _callers(words, expectation)
    buzz = _one_team(
        [
            b
            for b, before, rest in callers
            if language.words("buzzing", "beside").issuperset(before + rest)
        ],
        text,
    )
    return (
        replace(buzz, worded=True)
        if buzz and language.words("buzzing", "claims").intersection(words)
        else buzz
    )


def read_answering_buzz(
    text: str, words: Words, expectation: Expectation, catalogue: Catalogue
) -> Meaning | None:
    buzzes = []
    # Red Dragon is a film, not Red buzzing with Dragon.
    for buzz, before, rest in () if catalogue.lookup(words) else _callers(words, expectation):
        for title, other in ((rest, before), (before, rest)):
            if expectation.language.words("buzzing", "beside").issuperset(other) and (
                answer := _title_beside(title, catalogue)
            ):
                buzzes.append(replace(buzz, answer=answer))
    if buzzes:
        return _one_team(buzzes, text)
    answer = _sure_title(words, catalogue)
    if answer and expectation.who:  # only one team may answer, so it need not buzz first
        return Buzz(answer=answer, sure=answer.final)
    return Buzz(answer=answer) if answer else None


def _title_beside(words: Words, catalogue: Catalogue) -> Title | None:
    language = catalogue.language
    while not language.words("buzzing", "beside").issuperset(words):
        if (title := _sure_title(words, catalogue)) or words[0] not in language.words(
            "buzzing", "beside"
        ):
            return title
        words = words[1:]
    return _sure_title(words, catalogue) if len(words) == 1 and catalogue.lookup(words) else None
