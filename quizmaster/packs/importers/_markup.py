"""Takes the HTML and Markdown out of text that came from a web page or a flashcard."""

import html
import re

_INLINE = "a|b|i|u|s|em|strong|span|font|sub|sup|small|big|mark|cite|code|q|wbr|o:p"
_BLOCK = "p|div|br|hr|li|ul|ol|h[1-6]|table|tbody|tr|td|th|pre|center|blockquote|img|audio|video"
_TAG = re.compile(rf"</?(?:{_INLINE}|({_BLOCK}))(?:\s[^<>]*+)?/?>", re.IGNORECASE)
_HIDDEN = re.compile(
    r"<!--[^<>]*-->|<style[^<>]*+>[^<]*+</style>|\[sound:[^\[\]]*+\]", re.IGNORECASE
)
# Only with its semicolon, or "Cops&registers" would lose letters.
_ENTITY = re.compile(r"&#?\w{1,30};")
_STRESSED = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})([^\W_][^*_]*+)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]++)\]\(https?://(?:[^()\s]|\([^()\s]*+\))++\)")
_MEDIA = re.compile(r"<(img|audio|video)\b|\[sound:", re.IGNORECASE)
_ANY = re.compile(r"[<&\[*_]")


def without_markup(text: str) -> str:
    if not _ANY.search(text):
        return text
    for _ in range(2):  # exports often escape what was escaped already
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _TAG.sub(lambda tag: "\n" if tag[1] else "", _HIDDEN.sub("", text))
    return _STRESSED.sub(r"\2", _LINK.sub(r"\1", text))


def has_media(text: str) -> bool:
    return bool(_MEDIA.search(text))
