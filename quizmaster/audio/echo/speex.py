"""SpeexDSP's linear echo canceller (BSD licence), when the system has the library.

The game has a filter of its own. This stays for the programs that were written against it.
"""

import contextlib
import ctypes
import weakref
from functools import cache

import numpy as np

from quizmaster.audio.blocks import BLOCK, RATE, Samples, power
from quizmaster.audio.echo.signals import brightened

_FILTER_SECONDS = 0.4
_NAMES = (
    "libspeexdsp.so.1",
    "libspeexdsp.dylib",
    "/opt/homebrew/lib/libspeexdsp.dylib",
    "libspeexdsp-1.dll",
)
_SET_SAMPLING_RATE = 24
_SCALE = 16_000  # half of full scale: Speex stops learning near clipping
# After 50 blocks of making things worse Speex resets itself, and says so on the terminal.
_MOST_WORSENED, _NEGLIGIBLE = 30, 1e-7


@cache
def library() -> ctypes.CDLL | None:
    for name in _NAMES:
        with contextlib.suppress(OSError):
            speex = ctypes.CDLL(name)
            speex.speex_echo_state_init.restype = ctypes.c_void_p
            speex.speex_echo_ctl.argtypes = [ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p]
            speex.speex_echo_cancellation.argtypes = [ctypes.c_void_p] * 4
            speex.speex_echo_state_destroy.argtypes = [ctypes.c_void_p]
            speex.speex_echo_state_reset.argtypes = [ctypes.c_void_p]
            return speex
    return None


class Speex:
    """Subtracts its estimate of the echo and touches nothing else, so a player's words survive."""

    def __init__(self, speex: ctypes.CDLL) -> None:
        self._speex = speex
        self._state = speex.speex_echo_state_init(BLOCK, round(_FILTER_SECONDS * RATE))
        self._worsened = 0
        speex.speex_echo_ctl(self._state, _SET_SAMPLING_RATE, ctypes.byref(ctypes.c_int(RATE)))
        weakref.finalize(self, speex.speex_echo_state_destroy, self._state).atexit = False

    def process(self, heard: Samples, played: Samples) -> Samples:
        near, far = (np.rint(each * _SCALE).astype(np.int16) for each in (heard, played))
        left = np.empty(BLOCK, np.int16)
        self._speex.speex_echo_cancellation(
            self._state, near.ctypes.data, far.ctypes.data, left.ctypes.data
        )
        result = left.astype(np.float32) / np.float32(_SCALE)
        worse = power(brightened(result)) > power(brightened(heard)) + _NEGLIGIBLE
        self._worsened = self._worsened + 1 if worse else 0
        if self._worsened == _MOST_WORSENED:
            self._worsened = 0
            self._speex.speex_echo_state_reset(self._state)
        return result
