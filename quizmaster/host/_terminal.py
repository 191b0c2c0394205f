"""Makes a terminal hand over each key as it is pressed, without showing it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _LINE_INPUT, _ECHO_INPUT, _VIRTUAL_TERMINAL_INPUT = 0x2, 0x4, 0x200

    def _console() -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(0))

    def _mode() -> int | None:
        mode = wintypes.DWORD()
        known = ctypes.windll.kernel32.GetConsoleMode(_console(), ctypes.byref(mode))
        return mode.value if known else None

    def is_terminal() -> bool:
        return os.isatty(0) and _mode() is not None  # Windows takes its null device for one too

    @contextmanager
    def keys_at_once() -> Iterator[None]:
        """Arrows then arrive as escape sequences. `msvcrt.getwch` can't tell them from "à"."""
        before, set_mode = _mode() or 0, ctypes.windll.kernel32.SetConsoleMode
        unbuffered = before & ~(_LINE_INPUT | _ECHO_INPUT)
        if not set_mode(_console(), unbuffered | _VIRTUAL_TERMINAL_INPUT):
            set_mode(_console(), unbuffered)  # the legacy console, where arrows do nothing
        try:
            yield
        finally:
            set_mode(_console(), before)

else:
    import termios
    import tty

    def is_terminal() -> bool:
        return os.isatty(0)

    @contextmanager
    def keys_at_once() -> Iterator[None]:
        before = termios.tcgetattr(0)
        tty.setcbreak(0, termios.TCSANOW)
        try:
            yield
        finally:
            with suppress(termios.error):  # the terminal may have gone
                termios.tcsetattr(0, termios.TCSADRAIN, before)
