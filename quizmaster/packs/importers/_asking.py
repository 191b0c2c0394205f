"""Tells from a question's wording what kind of thing it asks for."""

import re

_THING = (
    r"(?:year|decade|act(?:or|ress)(?:e(?=s))?|star|singer|director|producer|composer|writer|author"
    r"|character|villain|hero|m[ae]n|wom[ae]n|person|name|nickname|number|city|town|island|state"
    r"|country|place|location|colou?r|song|band|book|novel|play|game|show|studio|company|group|planet"
    r"|animal|car|weapon|kind|type|genre|award|line|rating|role|critic|festival|series|franchise)s?\b"
)
_JOINING = r"in|of|from|for|on|to|by|at|the|an?|do|does|did|is|was|are|were|has|had|who|that"
# Case counts: "Which Star Wars film" asks for no star.
_ADJECTIVES = rf"(?:(?!(?-i:{_JOINING}) |(?-i:{_THING}) )[^\s?]+ ){{0,6}}?"
_FILM = (
    r"(?:film|movie|flick|sequel|prequel|remake|instal?lment|comedy|drama|thriller|western|musical"
    r"|documentary|biopic|epic|cartoon|romance|rom-?com|tear.?jerker|classic|blockbuster"
    r"|adventure|mystery|story|adaptation|picture)s?\b"
    rf"(?! (?-i:{_THING})(?<!stars)(?<!shows)(?<!plays)(?<!names))"
)
_NOT_ITS = r"(?!['’]s)"
_FOR_FILM = re.compile(
    rf"\b(?:which|what|which of the|name (?:the|this|that)) {_ADJECTIVES}{_FILM}"
    rf"|\b(?:what|which)(?: is| was|['’]s) (?:the (?:title|name) of )?(?:the |this )?"
    rf"{_ADJECTIVES}{_FILM}{_NOT_ITS}(?!,? (?-i:[\"“A-Z]))"
    rf"|\bwhose {_ADJECTIVES}(?:hero|heroine|heroes|narrator|villain|plot|tagline)\b",
    re.IGNORECASE,
)
_THIS_FILM = re.compile(rf"\bthis {_ADJECTIVES}{_FILM}", re.IGNORECASE)
_FOR_OTHER = re.compile(
    r"(?:^|[.?] |, (?=\w+ (?:is|was|are|were|do|does|did|play\w*)\b.*\?$))"
    r"(?:who|whom|where|why|how|when (?:is|was|were|do|does|did))\b"
    r"|\bhow (?:many|much|old|long)\b|\b(?:what|whom?)\W*$"
    rf"|\b(?:which|what|this) {_ADJECTIVES}(?-i:{_THING})"
    rf"|\b(?:what|which)(?: is| was| are| were|['’]s) (?:the )?{_ADJECTIVES}(?-i:{_THING})",
    re.IGNORECASE,
)
_ASKS = re.compile(r"\b(?:which|what)\b.*\?$", re.IGNORECASE)
_NAMES_A_FILM = re.compile(r"\b[Tt]he (?:[\w-]+ ){0,3}(?:film|movie),? [\"“'A-Z]|^In [\"“]")
_QUOTATION = re.compile(r"[\"“][^\"“”]+[\"”]")


def asks_for_film(question: str) -> bool | None:
    """None if the wording does not say."""
    text = _QUOTATION.sub('"It"', question)  # what a character asks is not what is asked
    if _FOR_FILM.search(text):
        return True
    if _FOR_OTHER.search(text):
        return False
    if _THIS_FILM.search(text):
        return None if _ASKS.search(text) else True
    return False if _NAMES_A_FILM.search(text) else None
