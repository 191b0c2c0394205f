"""Finds and downloads the model that helps with everyday wordings."""

from pathlib import Path

from quizmaster.audio.models.download import Report
from quizmaster.audio.models.finding import _whole_files
from quizmaster.audio.models.getting import _get_files
from quizmaster.audio.models.known import KnownFile, known


def files() -> tuple[KnownFile, KnownFile]:
    return known("wording"), known("wording-vocabulary")


def _paths(folder: Path) -> tuple[Path, Path]:
    weights, vocabulary = files()
    return folder / weights.name, folder / vocabulary.name


def find_wording_model() -> tuple[Path, Path] | None:
    folder = _whole_files(files())
    return _paths(folder) if folder else None


def get_wording_model(report: Report, folder: Path | None = None) -> tuple[Path, Path]:
    """With no `folder`, one that is already here is checked where it lies."""
    found = None if folder else _whole_files(files())
    return _paths(_get_files(files(), report, folder, found))
