"""What a test needs from the machine. Without it a test is skipped, except in CI."""

import os
import shutil
from pathlib import Path

import pytest

from quizmaster.hearing.messages import SpeechModels
from quizmaster.models import WORDING
from quizmaster.tuned import WHISPER


def require(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def need_programs(*names):
    for name in names:
        require(shutil.which(name), name)


def need_room():
    need_programs("pulseaudio", "pacat", "flite", "espeak-ng")


def vosk_model():
    named = os.environ.get("QUIZMASTER_VOSK_MODEL")
    require(named and Path(named).is_dir(), "a Vosk model in QUIZMASTER_VOSK_MODEL")
    return Path(named)


def find_model(name):
    folders = os.environ.get("QUIZMASTER_TEST_MODELS", "nowhere").split(os.pathsep)
    return next(filter(Path.exists, (Path(folder) / name for folder in folders)), None)


def wording_model():
    paths = tuple(find_model(path) for path in WORDING.paths_in(Path()))
    require(all(paths), "the wording model in QUIZMASTER_MODELS")
    return paths


def whisper_model():
    folder = find_model(WHISPER.name)
    require(folder, "the tuned Whisper in QUIZMASTER_MODELS")
    return folder


def speech_models():
    return SpeechModels(vosk_model(), whisper_model())


def without_speech_models(monkeypatch):
    for variable in ("QUIZMASTER_VOSK_MODEL", "QUIZMASTER_MODELS"):
        monkeypatch.delenv(variable, raising=False)
