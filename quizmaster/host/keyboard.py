"""Reads standard input in the background: key by key from a terminal, else line by line."""

import codecs
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from quizmaster._streams import taken_over
from quizmaster.host._terminal import is_terminal, keys_at_once
from quizmaster.host.inputs import InputEnded, Key, Post, Stop, Typed

_LONGEST_LINE = 4096
_ESCAPE_SEQUENCE = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]")


def has_terminal() -> bool:
    return sys.stdin is not None and is_terminal()


def _chunks(descriptor: int | None) -> Iterator[str]:
    if descriptor is None:
        return
    # Not sys.stdin: a thread blocked in it would hold a lock that Python needs in order to exit.
    decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
    # Unlike os.read, this gives UTF-8 from Windows' console too.
    with suppress(OSError), open(descriptor, "rb", buffering=0, closefd=False) as stream:
        while data := stream.read(4096):
            yield decoder.decode(data)


def _read_lines(descriptor: int | None, post: Post) -> None:
    pending = ""
    for chunk in _chunks(descriptor):
        *lines, pending = (pending + chunk).split("\n")
        for line in lines:
            post(Typed(line.strip()))
        pending = pending[-_LONGEST_LINE:]
    if pending.strip():
        post(Typed(pending.strip()))
    post(InputEnded())


def _read_keys(post: Post) -> None:
    while True:
        for chunk in _chunks(0):
            for character in _ESCAPE_SEQUENCE.sub("\x1b", chunk):
                post(Key(character))
        if not (sys.platform == "win32" and is_terminal()):  # there, Ctrl-Z ends a read
            return post(Stop())
        time.sleep(0.1)


def _in_background(read: Callable[[], None]) -> None:
    threading.Thread(target=read, name="keyboard", daemon=True).start()


@contextmanager
def reading_input(post: Post) -> Iterator[None]:
    if has_terminal():
        with keys_at_once():
            _in_background(lambda: _read_keys(post))
            yield
    else:
        descriptor = None if sys.stdin is None else taken_over(0) if sys.platform == "win32" else 0
        _in_background(lambda: _read_lines(descriptor, post))
        yield
