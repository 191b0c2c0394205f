"""Makes outside text safe to print."""

import unicodedata

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def plain(text: str) -> str:
    """One line with no control characters, so that a terminal shows it and never obeys it."""
    kept = (
        " " if unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_OVERRIDES else c
        for c in text
    )
    return " ".join("".join(kept).split())
