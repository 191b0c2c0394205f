"""Makes lines of keys. The terminal's own editing can't hide a vote or buzz without Enter."""

from collections.abc import Callable

from quizmaster.dialogue.expectation import Expectation
from quizmaster.host.inputs import InputEnded, Typed
from quizmaster.packs.schema import COLOURS

BUZZER_KEYS = {str(number): colour for number, colour in enumerate(COLOURS, start=1)}
_ERASE, _ERASE_LINE, _END_OF_INPUT = "\x7f\b", "\x15", "\x04\x1a"


class LineEditor:
    def __init__(self, echo: Callable[[str], None]) -> None:
        self._echo = echo
        self._line = ""
        self._hidden = False

    def press(self, key: str, expectation: Expectation) -> Typed | InputEnded | None:
        if not self._line:
            if key in _END_OF_INPUT:
                return InputEnded(on_purpose=True)
            if expectation.kind == "buzz" and key in BUZZER_KEYS:
                return Typed(key)
            self._hidden = expectation.kind == "vote"
        if key in "\r\n":
            line, self._line = self._line, ""
            self._show("\n" if line else "")
            return Typed(line, secret=self._hidden)
        if key in _ERASE or key == _ERASE_LINE:
            kept = self._line[:-1] if key in _ERASE else ""
            self._show("\b \b" * (len(self._line) - len(kept)))
            self._line = kept
        elif key.isprintable():
            self._line += key
            self._show(key)
        return None

    def _show(self, text: str) -> None:
        if text and not self._hidden:
            self._echo(text)
