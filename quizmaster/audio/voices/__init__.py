"""Turns text into sound: the system's voice through pyttsx3, or Piper when it is there."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["DEFAULT_WPM", "PIPER", "VOICE_RATE", "Voice", "list_voices", "open_voice"]

if TYPE_CHECKING:
    from quizmaster.audio.voices.shaping import VOICE_RATE
    from quizmaster.audio.voices.voice import DEFAULT_WPM, PIPER, Voice, list_voices, open_voice
else:

    def __getattr__(name: str) -> object:
        """On demand: the greeting waits for the voice's process, which needs none of these."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.voice"), name)
