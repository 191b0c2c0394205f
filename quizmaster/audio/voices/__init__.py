"""Turns text into sound: the system's voice through pyttsx3, or Piper when it is there."""

from quizmaster.audio.voices.shaping import VOICE_RATE
from quizmaster.audio.voices.voice import DEFAULT_WPM, PIPER, Voice, list_voices, open_voice

__all__ = ["DEFAULT_WPM", "PIPER", "VOICE_RATE", "Voice", "list_voices", "open_voice"]
