"""Where the demonstration's sound goes: a file, the loudspeaker, or nowhere."""

import wave
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np

from quizmaster._atomic import drafting
from quizmaster.audio.blocks import Samples
from quizmaster.audio.devices import _choosing
from quizmaster.audio.voices import VOICE_RATE
from quizmaster.cli.demo.studio import Output
from quizmaster.errors import BadInputError


def open_outputs(
    stack: ExitStack, path: Path | None, *, aloud: bool, device: str | None
) -> list[Output]:
    if path:
        return [_to_file(stack, path)]
    return _to_loudspeaker(stack, device) if aloud else []


def _to_file(stack: ExitStack, path: Path) -> Output:
    """An earlier file is replaced only once the game is over."""
    if path.is_dir():
        raise BadInputError(f"{path} is a folder. Give --out a file's name, such as game.wav.")
    try:
        file = stack.enter_context(drafting(path))
    except OSError as error:
        raise BadInputError(
            f"can't write {path}: {error.strerror}. Choose another place."
        ) from None
    sound = stack.enter_context(wave.Wave_write(file))
    sound.setparams((1, 2, VOICE_RATE, 0, "NONE", ""))
    return lambda samples: sound.writeframes(
        (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
    )


def _to_loudspeaker(stack: ExitStack, device: str | None) -> list[Output]:
    """None where there is no sound card: the game is then only printed."""
    try:
        import sounddevice
    except OSError:
        return []
    try:
        chosen = _choosing.named(sounddevice, "output", device or "")
        best, *_ = chosen or _choosing.usual(sounddevice, "output")
        stream = sounddevice.OutputStream(
            VOICE_RATE,
            channels=1,
            device=best["index"],
            latency="high",
            extra_settings=_choosing.settings_for(sounddevice, best),
        )
        stack.enter_context(stream)
    except (sounddevice.PortAudioError, ValueError):
        return []

    def write(samples: Samples) -> None:
        with suppress(sounddevice.PortAudioError):
            stream.write(np.ascontiguousarray(samples, np.float32))

    return [write]
