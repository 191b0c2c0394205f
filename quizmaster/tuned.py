"""Makes the tuned Whisper, once, from the hub's weights and the small change that is shipped."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from quizmaster.errors import QuizmasterError
from quizmaster.files import shipped
from quizmaster.models import (
    WHISPER_BASE,
    ModelError,
    Report,
    models_home,
    patiently,
    read_entry,
    saving_in,
    search_folders,
)

_CONVERTING_S = 180
_LIST = "quizmaster-checksums.json"
_PARTS = ("config.json", "model.bin", "tokenizer.json", "vocabulary.json")


def change_path() -> Path:
    return shipped("models") / "whisper-rooms.safetensors"


def convert(kind: str, folder: Path, *arguments: Path | str) -> None:
    """Runs `quizmaster.conversion`. Raises ValueError if that fails."""
    try:
        subprocess.run(
            [sys.executable, "-P", "-m", "quizmaster.conversion", kind, folder, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            timeout=_CONVERTING_S,
            check=True,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        said = (error.stderr or b"").decode(errors="replace").strip().rpartition("\n")[2]
        raise ValueError(f"it could not be converted: {said or error}") from None


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())


def _checksums(model: Path) -> dict[str, int]:
    return {name: _checksum(model / name) for name in _PARTS}


def is_whole(model: Path) -> bool:
    with suppress(OSError):
        return read_entry(model / _LIST, "checksums") == _checksums(model)
    return False


class TunedWhisper:
    """Its folder is named after the change, so that each release finds its own."""

    key = WHISPER_BASE.key

    @property
    def name(self) -> str:
        return f"{change_path().stem}-{_checksum(change_path()):08x}"

    def _copies(self) -> list[Path]:
        name = self.name
        return [folder / name for folder in search_folders() if (folder / name).is_dir()]

    def find(self) -> Path | None:
        """A lone copy is checked only when it is loaded, which no greeting waits for."""
        copies = self._copies()
        whole = filter(is_whole, copies) if copies[1:] else iter(())
        return next(whole, copies[0] if copies else None)

    def get(self, report: Report, folder: Path | None = None) -> Path:
        """Makes it unless a whole one is here already. Replaces a damaged one."""
        found = next(filter(is_whole, self._copies()), None)
        if found and not folder:
            return found
        target = (folder or models_home()) / self.name
        with saving_in(folder):
            try:
                if not is_whole(target):
                    self._make(target, found, report)
            except (OSError, QuizmasterError):
                if not is_whole(target):  # else another process finished first, and cleared up
                    raise
            for path in WHISPER_BASE.paths_in(target.parent):
                with suppress(OSError):
                    path.unlink()
            for draft in target.parent.glob(f".{change_path().stem}*"):
                shutil.rmtree(draft, ignore_errors=True)
        return target

    def _make(self, target: Path, copy: Path | None, report: Report) -> None:
        place = None if WHISPER_BASE.find() or target.parent == models_home() else target.parent
        sources = () if copy else WHISPER_BASE.get(report, place)
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(
            prefix=f".{target.name}", dir=target.parent, ignore_cleanup_errors=True
        ) as draft:
            new = Path(draft) / "new"
            if copy:
                shutil.copytree(copy, new)
            else:
                report("Tuning Whisper to noisy rooms. This takes a few seconds, and only once.")
                make(new, *sources, change_path())
            if target.exists() and not is_whole(target):
                patiently(lambda: target.rename(Path(draft) / "damaged"))
            patiently(lambda: new.rename(target))


def make(model: Path, *sources: Path) -> None:
    """From the weights, the tokenizer and a change."""
    model.mkdir(exist_ok=True)
    try:
        convert("whisper", model, *sources)
    except ValueError as error:
        raise ModelError(sources[0], f"can't be used: {error}") from None
    (model / _LIST).write_text(json.dumps({"version": 1, "checksums": _checksums(model)}), "utf-8")


WHISPER = TunedWhisper()
