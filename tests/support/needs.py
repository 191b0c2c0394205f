"""What a test needs from the machine. Without it a test is skipped, except in CI."""

import os
import shutil
from pathlib import Path

import pytest

from quizmaster.audio.hearing._stand_by import has_stand_by
from quizmaster.audio.models import _wording_model


def require(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def need_programs(*names):
    for name in names:
        require(shutil.which(name), name)


def need_room():
    need_programs("pulseaudio", "pacat", "flite", "espeak-ng")


def need_stand_by():
    if not has_stand_by():
        pytest.skip("PocketSphinx has no wheel for this Python")


def vosk_model():
    named = os.environ.get("QUIZMASTER_VOSK_MODEL")
    require(named and Path(named).is_dir(), "a Vosk model in QUIZMASTER_VOSK_MODEL")
    return Path(named)


def wording_model():
    folder = Path(os.environ.get("QUIZMASTER_TEST_MODELS", "nowhere"))
    paths = tuple(folder / file.name for file in _wording_model.files())
    require(all(map(Path.exists, paths)), "the wording model in QUIZMASTER_MODELS")
    return paths
