"""Finds and downloads the speech model and the optional voice."""

from quizmaster.audio.models.finding import find_piper_voice, find_vosk_model, piper_installed
from quizmaster.audio.models.getting import get_piper_voice, get_vosk_model

__all__ = [
    "find_piper_voice",
    "find_vosk_model",
    "get_piper_voice",
    "get_vosk_model",
    "piper_installed",
]
