"""The microphone, as 16 kHz blocks with their times."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from quizmaster.audio.alarm import Post
from quizmaster.audio.blocks import BLOCK_SECONDS, Samples, blocks_in
from quizmaster.audio.devices.device import Device, DeviceError, Opened
from quizmaster.audio.devices.mixer import Mixer
from quizmaster.audio.devices.resampling import BlockResampler

_MUTED = "The microphone is muted. Unmute it, on its own switch or in the sound settings."
_GONE = "I can't find a microphone. Plug one in; I will keep looking."
_REFUSED = (
    "I hear nothing at all, so I may not be allowed to use the microphone. In System Settings, "
    "open Privacy and Security, then Microphone, and allow your terminal. Then start me again."
)
_REFUSED_BLOCKS = blocks_in(3)


class HissWatch:
    """Notices a mute switch: a hiss that had never paused is replaced by exact zeros.

    Zeros alone prove nothing, since a noise gate gives them whenever the room is quiet.
    """

    _WAKING = blocks_in(0.5)
    _PAUSE = blocks_in(0.1)
    _PROVEN_HISS = blocks_in(30)
    _MUTED = blocks_in(5)

    def __init__(self) -> None:
        self._seen = self._zeros = 0
        self._gated = False

    def hear(self, block: Samples) -> None:
        self._seen += 1
        self._zeros = 0 if block.any() else self._zeros + 1
        if self._zeros >= self._PAUSE and self._WAKING < self._seen < self._PROVEN_HISS:
            self._gated = True

    @property
    def silent(self) -> bool:
        return self._zeros >= self._PAUSE

    @property
    def muted(self) -> bool:
        return self._zeros >= self._MUTED and not self._gated


class Microphone(Device):
    def __init__(
        self, name: str | None, post: Post, mixer: Mixer, deliver: Callable[[Samples, float], None]
    ) -> None:
        super().__init__("microphone", name, post)
        self._mixer = mixer
        self._deliver = deliver
        self._resampler: BlockResampler | None = None
        self._has_heard = False
        self._more_follows = False
        """While a block is delivered: whether the next has already come."""

    def _begin(self, opened: Opened) -> None:
        self._format = opened
        self._resampler = BlockResampler(opened.rate)
        self._mix = np.full(opened.channels, 1 / (32768 * opened.channels), np.float32)
        self._hiss = HissWatch()

    def _block(self, at: float, *details: Any) -> None:
        if self._format.follows_system and self._mixer.microphone_gone:
            raise DeviceError(_GONE)
        self._more_follows = any(details[1:])
        frames = np.frombuffer(details[0], np.int16).reshape(-1, self._format.channels)
        mono = frames.astype(np.float32) @ self._mix
        self._hiss.hear(mono)
        self._has_heard = self._has_heard or bool(mono.any())
        assert self._resampler
        self._deliver(self._resampler.convert(mono), at - BLOCK_SECONDS)

    def _lost(self) -> None:
        self._resampler = None  # soxr complains on the terminal of one that outlives Python

    def _complaint(self) -> str | None:
        # macOS opens a microphone that the user has refused, and fills it with zeros.
        if sys.platform == "darwin" and not self._has_heard and self._blocks >= _REFUSED_BLOCKS:
            return _REFUSED
        flagged = self._format.follows_system and self._mixer.state.source_muted
        return _MUTED if (flagged and self._hiss.silent) or self._hiss.muted else None
