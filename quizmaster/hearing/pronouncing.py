"""How words are said, and which words and phrases sound alike."""

import gzip
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from quizmaster.files import shipped

_C = "[b-df-hj-np-tv-xz]"
_V = "[aeiouy]"
_SILENT_E = f"(?={_C}e[sd]?$)"

# The first pattern that matches at the current letter wins.
_CONSONANTS = (
    ("tion", "SH AH N"), ("sion", "ZH AH N"), ("ture$", "CH ER"), ("tch", "CH"), ("sch", "SH"),
    ("ch(?=[rl])", "K"), ("ch", "CH"), ("sh", "SH"), ("zh", "ZH"), ("ph", "F"), ("th", "TH"),
    ("wh", "W"), ("^wr", "R"), ("^[kg]n", "N"), ("^ps", "S"), ("^mc", "M AH K"), ("mb$", "M"),
    ("igh", "AY"), (f"(?<={_V})gh", ""), ("ck", "K"), ("que$", "K"), ("qu", "K W"),
    ("gue$", "G"), ("gu(?=[ei])", "G"), ("dg", "JH"), (f"ng(?!{_V})", "NG"), ("n(?=[kg])", "NG"),
    ("s?c(?=[eiy])", "S"), ("cc?", "K"), ("g(?=[ey])", "JH"), ("gg?", "G"), ("^x", "Z"),
    ("x", "K S"), ("j", "JH"), ("q", "K"), (f"(?<={_C})le(?=s?$)", "AH L"),
    ("(?<=[bdglmnrvwey])s$", "Z"), (f"(?<=[^^])h(?!{_V})", ""), ("(?<=[bdgjkr])h", ""),
    ("h", "HH"), (f"(?<!{_C})y(?={_V})", "Y"), ("tz", "T S"),
    *((f"{letter}+", letter.upper()) for letter in "bdfklmnprstvwz"),
)  # fmt: skip

_SHARED_VOWELS = (
    ("eau", "OW"), ("ee", "IY"), ("oo", "UW"), ("oa", "OW"), ("o[iy]", "OY"), ("ay", "EY"),
    ("ey$", "IY"), ("ey", "EY"), ("ie(?=s?$)", "IY"), ("oe", "OW"), ("oh", "OW"), ("uh", "AH"),
    (f"ah(?!{_V})", "AA"), (f"aw(?!{_V})", "AO"), ("ew", "UW"), ("ow(?=s?$)", "OW"),
    ("ue$", "UW"), (f"[eiu]r(?!{_V}|r)", "ER"), (f"or(?!{_V})", "AO R"),
    (f"ar(?!{_V}|r)", "AA R"), ("a(?=s?$)", "AH"), ("o(?=s?$)", "OW"), ("[iy]$", "IY"),
    ("u$", "UW"), ("i(?=[aou])", "IY"),
)  # fmt: skip

_ENGLISH_VOWELS = (
    ("ai", "EY"), ("au", "AO"), ("ea", "IY"), ("ei", "AY"), ("ie", "IY"), ("ous$", "AH S"),
    ("o[uw]", "AW"), (f"a{_SILENT_E}", "EY"), (f"e{_SILENT_E}", "IY"), (f"[iy]{_SILENT_E}", "AY"),
    (f"o{_SILENT_E}", "OW"), (f"u{_SILENT_E}", "UW"), (f"(?<=.{_V}{_C})e(?=[sd]?$)", ""),
    (f"(?<=..{_C})e$", ""), ("(?<=...)[aeou](?=[lmns]$)", "AH"), (f"o(?={_C}{_V})", "OW"),
    (f"u(?={_C}{_V})", "UW"), ("a", "AE"), ("e", "EH"), ("[iy]", "IH"), ("o", "AA"), ("u", "AH"),
)  # fmt: skip

_FOREIGN_VOWELS = (
    ("a[ie]", "AY"), ("a[uo]", "AW"), ("ei", "EY"), ("ou", "UW"), ("ow", "OW"), ("aa?", "AA"),
    ("e$", "EY"), ("e", "EH"), ("[iy]", "IY"), ("o", "OW"), ("u", "UW"),
)  # fmt: skip

_ACCENTS = [
    [(re.compile(letters), sounds.split()) for letters, sounds in rules]
    for rules in (
        _CONSONANTS + _SHARED_VOWELS + _ENGLISH_VOWELS,
        _CONSONANTS + _SHARED_VOWELS + _FOREIGN_VOWELS,
    )
]

Phones = tuple[str, ...]

UNKNOWN = "[unk]"
"""Stands for a stretch of speech that is like none of the words listened for."""

_SHORTEST_PART = 3
_HISSES = frozenset(["S", "Z", "SH", "ZH", "CH", "JH"])
_VOICELESS = frozenset(["P", "T", "K", "F", "TH"])


# Phones of one family are the ones that a noisy room confuses.
_FAMILIES = (
    "IY IH EY Y", "EH AE", "AA AH AO AW AY", "OW UH UW OY W L", "ER R", "M N NG",
    "P T K B D G", "F TH V DH HH", "S Z", "SH ZH CH JH",
)  # fmt: skip
_FAMILY_OF = {phone: n for n, family in enumerate(_FAMILIES) for phone in family.split()}
# Two letters a phone, its family's and its own, so that a near miss costs half as much.
_LETTERS = {phone: f"{_FAMILY_OF[phone]}{chr(65 + n)}" for n, phone in enumerate(_FAMILY_OF)}
_MOST_UNLIKE = 0.5


_LONGEST_PIECE = 6
_LONGEST_WORD = 30
# Costs, against 1 for each word used: long pieces keep the sounds in their natural context.
_SWAP_COST = 1.2
_SKIP_COST = 3.5
_LEFT_OUT = "?"
_NEAR = {
    "AA": "AO AH", "AE": "AA EH", "AH": "IH AA", "AO": "AA OW", "EH": "IH EY", "ER": "AH",
    "EY": "EH", "IH": "AH IY", "IY": "IH", "OW": "AO", "UH": "UW", "UW": "UH", "Z": "S", "S": "Z",
    "ZH": "SH JH", "NG": "N", "DH": "TH", "TH": "DH",
}  # fmt: skip


def _read(word: str, rules: list[tuple[re.Pattern[str], list[str]]]) -> tuple[str, ...]:
    phones: list[str] = []
    position = 0
    while position < len(word):
        for letters, sounds in rules:
            if match := letters.match(word, position):
                phones += sounds
                position = match.end()
                break
        else:
            position += 1
    return tuple(phones)


def guess_sounds(word: str) -> list[tuple[str, ...]]:
    """One or two ways to say `word`; none if it has no Latin letters."""
    letters = re.sub("[^a-z]", "", word)
    return [phones for phones in dict.fromkeys(_read(letters, r) for r in _ACCENTS) if phones]


@cache
def _dictionary() -> dict[str, str]:
    """The dictionary's lines, in blocks by their first letters: a tenth of the size of a dict."""
    packed = shipped("content") / "pronunciations" / "cmudict-en-us.dict.gz"
    blocks: dict[str, str] = {}
    with gzip.open(packed, "rt", encoding="utf-8") as lines:
        for line in lines:
            key = line[:3].partition(" ")[0].partition("(")[0]
            blocks[key] = blocks.get(key, "\n") + line
    return blocks


def entries() -> Iterator[tuple[str, str]]:
    """Every word of the dictionary with its usual phones, spaced."""
    for block in _dictionary().values():
        for line in block[1:].splitlines():
            word, _, phones = line.partition(" ")
            if word.isalpha():
                yield word, phones


def looked_up(word: str) -> list[Phones]:
    block = _dictionary().get(word[:3], "")
    found = []
    for variant in ("", "(2)", "(3)"):
        start = block.find(f"\n{word}{variant} ")
        if start < 0:
            break
        found.append(tuple(block[start : block.find("\n", start + 1)].split()[1:]))
    return found


def _with_s(phones: Phones) -> Phones:
    if phones[-1] in _HISSES:
        return (*phones, "IH", "Z")
    return (*phones, "S" if phones[-1] in _VOICELESS else "Z")


def _compound(word: str) -> list[Phones]:
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART)
    for cut in sorted(cuts, key=lambda at: abs(2 * at - len(word))):
        if (head := looked_up(word[:cut])) and (tail := looked_up(word[cut:])):
            return [head[0] + tail[0]]
    return []


@lru_cache(maxsize=8192)
def pronunciations(word: str) -> tuple[Phones, ...]:
    """Likeliest first; none for a word in another script."""
    if known := looked_up(word):
        return tuple(known)
    if word.isascii() and word.isalpha() and not set(word) & set("aeiouy"):
        return (tuple(phone for letter in word for phone in looked_up(letter)[0]),)
    if word.endswith("s") and (stem := looked_up(word[:-1].rstrip("'"))):
        return (_with_s(stem[0]),)
    return tuple(dict.fromkeys(_compound(word) + guess_sounds(word)))[:2]


@lru_cache(maxsize=50_000)
def _word_key(word: str) -> str:
    if word == UNKNOWN:
        return "????"
    return "".join(_LETTERS[phone] for way in pronunciations(word)[:1] for phone in way)


def _key(text: str) -> str:
    return "".join(map(_word_key, text.split()))


def phone_count(text: str) -> int:
    return len(_key(text)) // 2


def unlikeness(one: str, other: str) -> float:
    """The share of their sounds that differ."""
    return Levenshtein.normalized_distance(_key(one), _key(other))


class SoundIndex:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = list(phrases)
        self._keys = [_key(phrase) for phrase in self._phrases]

    def nearest(self, text: str) -> tuple[str, float]:
        """The phrase, and the share of sounds that differ; no phrase if none is at all like it."""
        key = _key(text)
        found = process.extractOne(
            key, self._keys, scorer=Levenshtein.normalized_distance, score_cutoff=_MOST_UNLIKE
        )
        return (self._phrases[found[2]], found[1]) if key and found else ("", 1.0)


def _near(phones: Phones) -> Iterator[tuple[Phones, float]]:
    yield phones, 0.0
    for index, phone in enumerate(phones):
        for other in _NEAR.get(phone, "").split():
            yield (*phones[:index], other, *phones[index + 1 :]), _SWAP_COST


class SoundAlikes:
    def __init__(self, knows: Callable[[str], bool]) -> None:
        self._knows = knows
        self._pieces: dict[str, str] = {}  # a short word of the model's for each run of phones
        for word, phones in entries():
            if phones.count(" ") < _LONGEST_PIECE and phones not in self._pieces and knows(word):
                self._pieces[phones] = word
        self.spellings = lru_cache(maxsize=50_000)(self._spellings)

    def _spellings(self, word: str) -> tuple[str, ...]:
        """Ways for the model to hear `word`, likeliest first; none if there is no way."""
        if self._knows(word):
            return (word,)
        spelt = [self._spell(phones) for phones in pronunciations(word)[:2]]
        # With a sound left out it may be some other word, so that is a last resort.
        whole = [words for words in spelt if words and _LEFT_OUT not in words]
        partial = [" ".join(words.replace(_LEFT_OUT, "").split()) for words in spelt[:1]]
        return tuple(dict.fromkeys(filter(None, whole or partial)))

    def _spell(self, phones: Phones) -> str:
        """The cheapest run of known words that covers the phones."""
        if len(phones) > _LONGEST_WORD:
            return ""
        best: list[tuple[float, str]] = [(0.0, "")]
        for end in range(1, len(phones) + 1):
            ways = [(best[-1][0] + _SKIP_COST, best[-1][1] + _LEFT_OUT)]
            for start in range(max(0, end - _LONGEST_PIECE), end):
                cost, words = best[start]
                for piece, extra in _near(phones[start:end]):
                    if word := self._pieces.get(" ".join(piece)):
                        ways.append((cost + 1 + extra, f"{words} {word}"))
            best.append(min(ways))
        return best[-1][1].strip()
