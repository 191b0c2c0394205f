"""Guesses how a word that no dictionary has is said, in ARPAbet phones.

Such words are mostly names, so there are two guesses: with English vowels and with the vowels
of most other languages.
"""

import re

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
