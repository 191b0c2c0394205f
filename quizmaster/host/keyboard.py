"""Reads standard input in the background: key by key from a terminal, else line by line."""

import codecs
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from quizmaster.host.inputs import InputEnded, Key, Post, Stop, Typed

_LONGEST_LINE = 4096
_ESCAPE_SEQUENCE = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]")


def has_terminal() -> bool:
    return sys.stdin is not None and os.isatty(0)


def _chunks() -> Iterator[str]:
    # Not sys.stdin: a thread blocked in it would hold a lock that Python needs in order to exit.
    decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
    with suppress(OSError):
        while sys.stdin is not None and (data := os.read(0, 4096)):
            yield decoder.decode(data)


def _read_lines(post: Post) -> None:
    pending = ""
    for chunk in _chunks():
        *lines, pending = (pending + chunk).split("\n")
        for line in lines:
            post(Typed(line.strip()))
        pending = pending[-_LONGEST_LINE:]
    if pending.strip():
        post(Typed(pending.strip()))
    post(InputEnded())


def _read_keys(post: Post) -> None:
    if sys.platform == "win32":
        import msvcrt

        while (character := msvcrt.getwch()) != "\x03":
            if character in "\x00\xe0":  # an arrow or a function key comes in two parts
                msvcrt.getwch()
                character = "\x1b"
            post(Key(character))
    else:
        for chunk in _chunks():
            for character in _ESCAPE_SEQUENCE.sub("\x1b", chunk):
                post(Key(character))
    post(Stop())


@contextmanager
def _keys_at_once() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(0)
    tty.setcbreak(0, termios.TCSANOW)
    try:
        yield
    finally:
        with suppress(termios.error):  # the terminal may have gone
            termios.tcsetattr(0, termios.TCSADRAIN, before)


@contextmanager
def reading_input(post: Post) -> Iterator[None]:
    reader = _read_keys if has_terminal() else _read_lines
    thread = threading.Thread(target=reader, args=(post,), name="keyboard", daemon=True)
    if has_terminal():
        with _keys_at_once():
            thread.start()
            yield
    else:
        thread.start()
        yield
