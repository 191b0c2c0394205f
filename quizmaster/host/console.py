"""What is printed: plain appended lines, or one JSON event a line."""

import json
import sys
from collections.abc import Mapping
from typing import TextIO

from quizmaster.plain import plain


class Console:
    def __init__(self, *, as_json: bool, out: TextIO | None = None) -> None:
        self._as_json = as_json
        self._out = out or sys.stdout
        self._mid_line = False

    def event(self, name: str, fields: Mapping[str, object]) -> None:
        """Without `--json` only what is said is printed: the other events repeat it."""
        if self._as_json:
            self._write(self._out, json.dumps({"event": name, **fields}))
        elif name == "say":
            self._write(self._out, plain(str(fields["text"])))
        elif name == "player":  # one of the demonstration's
            verb = "types" if fields["typed"] else "says"
            self._write(self._out, plain(f"({fields['who']} {verb}: {fields['text']})"))

    def notice(self, text: str) -> None:
        """For people only, so with `--json` it goes to standard error."""
        self._write(sys.stderr if self._as_json else self._out, plain(text))

    def echo(self, keys: str) -> None:
        """Shows typing."""
        stream = sys.stderr if self._as_json else self._out
        stream.write(keys)
        stream.flush()
        self._mid_line = not keys.endswith("\n")

    def _write(self, stream: TextIO, line: str) -> None:
        if self._mid_line:
            self.echo("\n")
        stream.write(line + "\n")
        stream.flush()
