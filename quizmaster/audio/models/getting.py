"""Installs a download in one rename, so that a failure leaves nothing half there."""

import contextlib
import hashlib
import json
import shutil
import tempfile
import time
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath

from filelock import FileLock, Timeout

from quizmaster._atomic import put_in_place
from quizmaster.audio.models.download import Report, download
from quizmaster.audio.models.finding import SIZES_FILE, models_home, remember_folder, vosk_flaw
from quizmaster.audio.models.known import KnownFile, known
from quizmaster.errors import QuizmasterError

_WORK_PREFIX = ".quizmaster-download-"
_ABANDONED_SECONDS = 24 * 3600
_MOST_UNPACKED_BYTES = 500_000_000


def get_vosk_model(report: Report, folder: Path | None = None) -> Path:
    """Downloads the model unless a whole one is already in the folder. Replaces a damaged one."""
    file = known("vosk")
    model = (folder or models_home()) / Path(file.name).stem
    with _saving_in(folder):
        if vosk_flaw(model):
            with _workshop(model.parent) as work:
                archive = _downloaded(file, work, report)
                _install(_unpacked(archive, work / "new", model.name), model, work)
    return model


def get_piper_voice(report: Report, folder: Path | None = None) -> Path:
    files = known("piper"), known("piper-config")
    return _get_files(files, report, folder) / files[0].name


def _get_files(
    files: Sequence[KnownFile], report: Report, folder: Path | None, found: Path | None = None
) -> Path:
    place = folder or found or models_home()
    with _saving_in(folder):
        for file in files:
            if not _matches(place / file.name, file):
                with _workshop(place) as work:
                    put_in_place(_downloaded(file, work, report), place / file.name)
    return place


@contextlib.contextmanager
def _saving_in(folder: Path | None) -> Iterator[None]:
    try:
        yield
        if folder:
            remember_folder(folder)
    except OSError as error:
        raise QuizmasterError(
            f"Could not save to {error.filename or folder or models_home()}: "
            f"{error.strerror or error}. Make room, or choose another place with "
            "'quizmaster models get --to FOLDER' or QUIZMASTER_HOME."
        ) from None


@contextlib.contextmanager
def _workshop(folder: Path) -> Iterator[Path]:
    """A private folder on the same disk, so two downloads at once never meet."""
    folder.mkdir(parents=True, exist_ok=True)
    for leftover in folder.glob(f"{_WORK_PREFIX}*"):
        with contextlib.suppress(OSError):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(leftover)
    with tempfile.TemporaryDirectory(prefix=_WORK_PREFIX, dir=folder) as work:
        yield Path(work)


def _downloaded(file: KnownFile, work: Path, report: Report) -> Path:
    """In the workshop. Until it is whole it lies outside, where a later try finds it."""
    whole, part = work / file.name, work.parent / f".{file.name}.part"
    lock = FileLock(part.with_suffix(".lock"), timeout=0)
    try:
        lock.acquire()
    except Timeout:  # another window is at it
        part = whole
    try:
        with part.open("a+b") as draft:
            download(file, draft, report)
        return part.replace(whole)
    finally:
        with contextlib.suppress(OSError):
            if not part.stat().st_size:
                part.unlink()
        if lock.is_locked:
            lock.release()
            with contextlib.suppress(OSError):
                Path(lock.lock_file).unlink()


def _matches(path: Path, file: KnownFile) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest() == file.sha256


def _escapes(name: str) -> bool:
    path = PureWindowsPath(name)  # understands both kinds of slash
    return bool(path.anchor) or ".." in path.parts


def _unpacked(archive: Path, into: Path, name: str) -> Path:
    advice = "Nothing was installed; models/README.md tells how to install one by hand."
    try:
        with zipfile.ZipFile(archive) as contents:
            too_big = sum(each.file_size for each in contents.infolist()) > _MOST_UNPACKED_BYTES
            if too_big or any(map(_escapes, contents.namelist())):
                raise QuizmasterError(f"The downloaded model is not safe to unpack. {advice}")
            contents.extractall(into)
    except zipfile.BadZipFile:
        raise QuizmasterError(f"The downloaded model is not a zip file. {advice}") from None
    model = into / name
    if flaw := vosk_flaw(model):
        raise QuizmasterError(f"The downloaded model can't be used: {flaw}. {advice}")
    files = (path for path in model.rglob("*") if path.is_file())
    sizes = {path.relative_to(model).as_posix(): path.stat().st_size for path in files}
    (model / SIZES_FILE).write_text(json.dumps({"version": 1, "sizes": sizes}), encoding="utf-8")
    return model


def _install(new: Path, model: Path, work: Path) -> None:
    try:
        if model.exists() and vosk_flaw(model):
            model.rename(work / "damaged")
        new.rename(model)
    except OSError:
        if vosk_flaw(model):  # else another download finished first, which is as good
            raise
