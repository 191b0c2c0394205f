"""Where the user's files and the shipped files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent


def home() -> Path:
    """The folder for saved games, settings and downloaded models. It may not exist yet."""
    chosen = os.environ.get("QUIZMASTER_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("quizmaster", appauthor=False)


def shipped(name: str) -> Path:
    """`content` or `models`: inside the package in a wheel, beside it in a checkout."""
    in_wheel = _PACKAGE / "_shipped"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / name
