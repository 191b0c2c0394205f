"""What PulseAudio or PipeWire says of its default devices. Elsewhere it knows nothing."""

import os
import subprocess
import threading
from typing import NamedTuple

_POLL_SECONDS = 3.0
_REAL_OUTPUTS = ("alsa_output", "bluez", "auto_null")


class MixerState(NamedTuple):
    source: str = ""
    sink: str = ""
    source_muted: bool = False
    sink_muted: bool = False

    @property
    def looped(self) -> bool:
        """The server's answer to losing its last device of a kind: it records what it plays."""
        return self.source == f"{self.sink}.monitor"


def _pactl(*arguments: str) -> str:
    try:
        return subprocess.run(
            ["pactl", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"LC_ALL": "C"},
            timeout=2,
            check=False,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


def read_mixer() -> MixerState:
    facts = dict(line.partition(": ")[::2] for line in _pactl("info").splitlines())
    if not facts:
        return MixerState()
    return MixerState(
        facts.get("Default Source", ""),
        facts.get("Default Sink", ""),
        "yes" in _pactl("get-source-mute", "@DEFAULT_SOURCE@"),
        "yes" in _pactl("get-sink-mute", "@DEFAULT_SINK@"),
    )


class Mixer:
    """Reads the mixer in the background, so that an audio thread can consult it for nothing."""

    def __init__(self) -> None:
        self.state = self._sound_state = MixerState()
        self._closed = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._watch, name="mixer", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def update(self, state: MixerState) -> None:
        self.state = state
        if not state.looped:
            self._sound_state = state

    @property
    def microphone_gone(self) -> bool:
        now, before = self.state, self._sound_state
        return now.looped and (now.sink == before.sink or now.sink.startswith(_REAL_OUTPUTS))

    @property
    def loudspeaker_gone(self) -> bool:
        now, before = self.state, self._sound_state
        return now.sink == "auto_null" or (now.looped and now.source == before.source)

    def _watch(self) -> None:
        while True:
            self.update(read_mixer())
            # With no sound server, look only now and then.
            if self._closed.wait(_POLL_SECONDS * (1 if self.state.sink else 4)):
                return
