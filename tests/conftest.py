import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from quizmaster.tuned import WHISPER
from tests.support.needs import find_model

os.environ["QUIZMASTER_OFFLINE"] = "1"
if "QUIZMASTER_MODELS" in os.environ:  # only the tests that ask for the wording model get it
    os.environ["QUIZMASTER_TEST_MODELS"] = os.environ.pop("QUIZMASTER_MODELS")

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def _tuned_whisper(tmp_path_factory):
    if model := find_model(WHISPER.name):
        folder = tmp_path_factory.mktemp("models")
        shutil.copytree(model, folder / model.name)
        os.environ["QUIZMASTER_MODELS"] = str(folder)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own saved games or settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("QUIZMASTER_HOME", str(folder))
    return folder
