"""Finds and downloads the models that come as weights and a vocabulary."""

from dataclasses import dataclass
from pathlib import Path

from quizmaster.audio.models.download import Report
from quizmaster.audio.models.finding import _whole_files
from quizmaster.audio.models.getting import _get_files
from quizmaster.audio.models.known import KnownFile, _Key, known


@dataclass(frozen=True)
class Network:
    weights: _Key
    vocabulary: _Key

    def paths_in(self, folder: Path) -> tuple[Path, Path]:
        weights, vocabulary = self._files()
        return folder / weights.name, folder / vocabulary.name

    def find(self) -> tuple[Path, Path] | None:
        folder = _whole_files(self._files())
        return self.paths_in(folder) if folder else None

    def get(self, report: Report, folder: Path | None = None) -> tuple[Path, Path]:
        """With no `folder`, one that is already here is checked where it lies."""
        found = None if folder else _whole_files(self._files())
        return self.paths_in(_get_files(self._files(), report, folder, found))

    def _files(self) -> tuple[KnownFile, KnownFile]:
        return known(self.weights), known(self.vocabulary)


WORDING = Network("wording", "wording-vocabulary")
WHISPER = Network("second-opinion", "second-opinion-vocabulary")
