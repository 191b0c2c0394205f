"""Reads players' names: several at once, kept as typed, or letter by letter."""

import re
from functools import cache, lru_cache
from string import capwords

from rapidfuzz import fuzz, process

from quizmaster._first_names import known
from quizmaster._language import language
from quizmaster.dialogue._reading.mentions import as_typed, sayings
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.slots import phrase_words
from quizmaster.titles.words import Words, exact_key, words_of

SELVES = language().words("names", "selves")
_INTRODUCTIONS = language().phrases("names", "openers")
_OPENERS = (
    *_INTRODUCTIONS,
    *language().phrases("names", "other_openers"),
    *language().phrases("manners", "openers"),
)
_CLOSERS = language().phrases("names", "closers")
_JOINERS, _TITLES = language().words("names", "joiners"), language().words("names", "titles")
_COMMONEST, _COMMON = language().words("talk", "commonest"), language().common_words
_NEVER_ALONE = _COMMONEST | language().words("answers", "stalling")
_LETTERS = {
    phrase_words(way): letter
    for letter, ways in language().lists("names", "letters").items()
    for way in ways
}
_TOKEN = re.compile(r"[,;&+/]|[^\s,;&+/]+")
_NEAR = 70  # of a hundred, by spelling
_SYLLABLE = 3  # letters
_SEPARATORS = frozenset(",;&+/")
_LONGEST_NAME, _LONGEST_SAYING = 3, 5  # words


@lru_cache(maxsize=4)
def _index(names: tuple[str, ...]) -> dict[str, str]:
    """Each name by its spelling and by its sounds. The earlier name wins."""
    by_sound = {saying: name for name in reversed(names) for saying in sayings(name)}
    return by_sound | {as_typed(name): name for name in reversed(names)}


def _tidy(token: str) -> str:
    """Without the sentence's own punctuation. "J.R." keeps its stops."""
    return token if token.count(".") > 1 else token.strip('.!?"“”')


def _peeled(tokens: list[str]) -> tuple[list[str], bool]:
    """Without "my name is" and "is playing too", and whether it was an introduction."""
    introduced = False
    lower = [as_typed(token).replace("’", "'") for token in tokens]
    for opener in sorted((each.split() for each in _OPENERS), key=len, reverse=True):
        if len(lower) > len(opener) and lower[: len(opener)] == opener:
            rest, introduced = _peeled(tokens[len(opener) :])
            return rest, introduced or (len(opener) > 1 and " ".join(opener) in _INTRODUCTIONS)
    for closer in sorted((each.split() for each in _CLOSERS), key=len, reverse=True):
        if len(lower) > len(closer) and lower[-len(closer) :] == closer:
            *rest, last = tokens[: -len(closer)]
            return _peeled([*rest, re.sub("['’]s$", "", last)])
    return tokens, introduced


def _known_names(tokens: list[str], index: dict[str, str]) -> list[str] | None:
    """The names, if the words are nothing but known names, as in speech they must be."""
    if not tokens:
        return []
    if tokens[0] in SELVES:
        rest = _known_names(tokens[1:], index)
        return None if rest is None else [tokens[0], *rest]
    if tokens[0] in _TITLES and (rest := _known_names(tokens[1:], index)):
        return [f"{tokens[0].title()} {rest[0]}", *rest[1:]]
    for size in range(min(len(tokens), _LONGEST_SAYING), 0, -1):
        name = index.get(as_typed(" ".join(tokens[:size])))
        if name and (rest := _known_names(tokens[size:], index)) is not None:
            return [name, *rest]
    return None


def _piece(tokens: list[str], index: dict[str, str]) -> tuple[list[str], bool] | None:
    """The names between two commas, and whether they surely are names."""
    tokens, introduced = _peeled(tokens)
    name, words = " ".join(tokens), words_of(" ".join(tokens))
    if not words or (" ".join(words) in _OPENERS + _CLOSERS and as_typed(name) not in index):
        return [], True
    if as_typed(name) in SELVES:
        return [name.lower()], True
    if name.islower() and (names := _known_names(tokens, index)):
        return names, True
    if len(words) > 2 and all(len(word) == 1 for word in words) and "." not in name:
        return ["".join(words).title()], True
    name = capwords(name) if name.islower() else name
    if len(tokens) > _LONGEST_NAME + introduced:
        return None
    if introduced:
        return [name], True
    strange = {word for word in words if word not in index}
    if strange & _NEVER_ALONE and len(tokens) == 1:
        return None
    if not any(token.islower() for token in tokens):  # typed as names are
        return [name], len(tokens) > 1 or not strange & _COMMON
    if strange & _COMMONEST or (strange <= _everyday_words() and len(strange) > 1):
        return None
    return [name], not strange & _everyday_words() or strange != set(words)


@cache
def _everyday_words() -> frozenset[str]:
    examples = (example for some in language().examples.values() for example in some)
    return frozenset(" ".join(examples).replace(",", "").split())


def read_names(text: str, expectation: Expectation) -> Meaning | None:
    """Its `value` lists them with commas. "Me" stands for itself."""
    index, pieces = _index(expectation.names), [list[str]()]
    for token in filter(None, map(_tidy, _TOKEN.findall(text))):
        if token in _SEPARATORS or token.lower() in _JOINERS:
            pieces.append([])
        else:
            pieces[-1].append(token)
    found = [_piece(tokens, index) for tokens in pieces]
    names = [name for piece in found if piece for name in piece[0]]
    if not names or None in found:
        return None
    return Meaning("name", ", ".join(names), sure=all(piece and piece[1] for piece in found))


def all_known(meaning: Meaning, expectation: Expectation) -> bool:
    index = _index(expectation.names)
    last_words = (as_typed(name.split()[-1]) for name in meaning.value.split(", "))
    return all(word in index or word in SELVES for word in last_words)


def names_by_ear(text: str, expectation: Expectation) -> Meaning | None:
    """The known names in a recogniser's words. Other words are a name misheard, or noise."""
    index, words = _index(expectation.names), _peeled(text.split())[0]
    runs: list[str | list[str]] = []
    while words:
        sizes = range(min(len(words), _LONGEST_SAYING), 0, -1)
        size = next((n for n in sizes if " ".join(words[:n]) in index), 0)
        if not size and len(words[0]) <= _SYLLABLE and (whole := _split_name(words[:2], index)):
            runs.append(whole)
            size = 2
        elif size or words[0] in SELVES | _TITLES:
            runs.append(" ".join(words[: size or 1]))
        elif words[0] in _JOINERS:
            runs.append([])
        elif runs and isinstance(runs[-1], list):
            runs[-1].append(words[0])
        else:
            runs.append([words[0]])
        words = words[size or 1 :]
    clear = [run for run in runs if isinstance(run, str) and run not in _COMMON]
    if len(clear) < max(1, sum(len(run) for run in runs if isinstance(run, list)) - 1):
        return None
    found = (run if isinstance(run, str) else _nearest_name(run, index) for run in runs)
    names = _known_names(" ".join(filter(None, found)).split(), index)
    return Meaning("name", ", ".join(names), sure=False) if names else None


def _split_name(pair: list[str], index: dict[str, str]) -> str | None:
    """ "Pre yaa" is Priya, though Yaa is a name too."""
    whole = None if _COMMONEST.intersection(pair) else _nearest_name(pair, index)
    return None if whole in pair else whole


def _nearest_name(words: list[str], index: dict[str, str]) -> str | None:
    if _COMMON.issuperset(words):
        return None
    nearest = process.extractOne("".join(words), list(index), scorer=fuzz.ratio, score_cutoff=_NEAR)
    return nearest[0] if nearest else None


def newcomer_in(text: str, words: Words) -> str | None:
    """The name that these words are, spelt as `text` has it."""
    tokens = [_tidy(token) for token in _TOKEN.findall(text)]
    spans = (tokens[at : at + size] for size in (1, 2) for at in range(len(tokens)))
    typed = next((s for s in spans if exact_key(words_of(" ".join(s))) == exact_key(words)), None)
    piece = _piece(typed, _index(tuple(known()))) if typed else None
    return piece[0][0] if piece and len(piece[0]) == 1 and piece[0][0] not in SELVES else None


def likely_newcomer(text: str, players: tuple[str, ...]) -> str | None:
    """The one first name in a sentence that is neither a player's nor an everyday word."""
    index, taken = _index(tuple(known())), set(map(as_typed, players))
    tokens = [re.sub("['’]s$", "", _tidy(token)) for token in _TOKEN.findall(text)]
    names = [
        index[key] if token.islower() else token
        for token in tokens
        if (key := as_typed(token)) in index and key not in taken | _COMMON
    ]
    return names[0] if len(names) == 1 else None


def read_letters(words: Words) -> Meaning | None:
    """ "X, I, U", "x-ray India uniform", "B for Bob", "double L"."""
    letters, times = "", 1
    while words:
        size = next((n for n in (2, 1) if words[:n] in _LETTERS), 0)
        if words[0] == "double":
            words, times = words[1:], 2
            continue
        if not size:
            return None
        letter, words = _LETTERS[words[:size]], words[size:]
        for link in (("for",), ("as", "in")):
            if words[: len(link)] == link and words[len(link) :]:  # the word is the easier to hear
                letter, words = words[len(link)][0], words[len(link) + 1 :]
        letters, times = letters + letter * times, 1
    return Meaning("letters", letters) if letters else None
