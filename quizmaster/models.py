"""Finds and downloads the models and the optional voice. Each one has `find` and `get`."""

import json
import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlsplit
from zipfile import BadZipFile

import tomli

from quizmaster.errors import QuizmasterError
from quizmaster.files import drafting, home, put_in_place, shipped
from quizmaster.log import log

Report = Callable[[str], None]

MODEL_VARIABLE = "QUIZMASTER_VOSK_MODEL"
TIMEOUT_SECONDS = 6.0

_FOLDERS_FILE, _SIZES_FILE = "folders.json", "quizmaster-sizes.json"
_VOSK_NEEDS = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")
_HUB = "https://huggingface.co/"
_UNANNOUNCED_BYTES = 100_000
# Windows renames nothing that is open, and a virus scanner takes seconds over a new model.
_WAITS_FOR_SCANNER_S = (0.1, 0.4, 0.5, 1, 1, 2, 5, 5, 5)


class ModelError(QuizmasterError):
    def __init__(self, place: Path, cause: str) -> None:
        super().__init__(
            f"The speech model in {place} {cause}. Run 'quizmaster models get' for a fresh one."
        )


@dataclass(frozen=True)
class KnownFile:
    name: str
    addresses: list[str]
    size: int
    sha256: str
    licence: str

    @property
    def megabytes(self) -> int:
        return max(1, round(self.size / 1e6))


def known(key: str) -> KnownFile:
    return KnownFile(**tomli.loads((shipped("models") / "known.toml").read_text("utf-8"))[key])


@dataclass(frozen=True)
class Network:
    """Two files side by side, by their keys in `known.toml`."""

    key: str
    companion: str
    """Its vocabulary, or its settings."""

    def paths_in(self, folder: Path) -> tuple[Path, Path]:
        return folder / known(self.key).name, folder / known(self.companion).name

    def find(self) -> tuple[Path, Path] | None:
        """In the first folder that has both at their right sizes."""
        files = known(self.key), known(self.companion)
        for folder in search_folders():
            if all(_size(folder / file.name) == file.size for file in files):
                return self.paths_in(folder)
        return None

    def get(self, report: Report, folder: Path | None = None) -> tuple[Path, Path]:
        """With no `folder`, one that is already here is checked where it lies."""
        found = self.find()
        place = folder or (found[0].parent if found else models_home())
        with saving_in(folder):
            for key in (self.key, self.companion):
                _FileDownload(known(key), place, report).ensure()
        return self.paths_in(place)


@dataclass(frozen=True)
class SpeechModel:
    """A folder for Vosk, which comes zipped. Any small model will do in its place."""

    key: str

    def find(self) -> Path | None:
        """None if there is no model. A damaged one, with no sound one beside it, is an error."""
        if named := os.environ.get(MODEL_VARIABLE):
            model = Path(named).expanduser()
            if flaw := _vosk_flaw(model):
                raise QuizmasterError(
                    f"{MODEL_VARIABLE} names {model}, but {flaw}. Point it at an unpacked small "
                    "Vosk model, or unset it and run 'quizmaster models get'."
                )
            return model
        candidates = list(self._candidates())
        whole = next((model for model in candidates if not _vosk_flaw(model)), None)
        if candidates and not whole:
            raise ModelError(candidates[0], f"can't be used: {_vosk_flaw(candidates[0])}")
        return whole

    def get(self, report: Report, folder: Path | None = None) -> Path:
        """Downloads it unless a whole one is here already. Replaces a damaged one."""
        download = _ZipDownload(known(self.key), folder or models_home(), report)
        if not folder or os.environ.get(MODEL_VARIABLE):  # that one is used whatever the folder
            with suppress(QuizmasterError):
                if (found := self.find()) and found != download.target:
                    return found
        with saving_in(folder):
            download.ensure()
        return download.target

    def _candidates(self) -> Iterator[Path]:
        usual = Path(known(self.key).name).stem
        for folder in search_folders():
            inside = [each for each in folder.glob("[!.]*") if each.is_dir()]
            models = [each for each in inside if each.name == usual or (each / "am").is_dir()]
            yield from sorted(models, key=lambda each: (each.name != usual, each.name))


VOSK = SpeechModel("vosk")
WORDING = Network("wording", "wording-vocabulary")
WHISPER_BASE = Network("whisper", "whisper-tokenizer")
PIPER_VOICE = Network("piper", "piper-config")


def models_home() -> Path:
    return home() / "models"


def offline() -> bool:
    return os.environ.get("QUIZMASTER_OFFLINE", "") not in ("", "0")


def piper_installed() -> bool:
    return find_spec("piper") is not None


def search_folders() -> list[Path]:
    named = [Path(name).expanduser()] if (name := os.environ.get("QUIZMASTER_MODELS")) else []
    return [*named, *_chosen_folders(), models_home(), shipped("models")]


def _chosen_folders() -> list[Path]:
    names = read_entry(models_home() / _FOLDERS_FILE, "folders")
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


@contextmanager
def saving_in(folder: Path | None) -> Iterator[None]:
    """If the block ends well, `folder` is searched from now on, ahead of those chosen before."""
    try:
        yield
        if folder:
            names = dict.fromkeys(str(each) for each in [folder.resolve(), *_chosen_folders()])
            models_home().mkdir(parents=True, exist_ok=True)
            with drafting(models_home() / _FOLDERS_FILE) as file:
                file.write(json.dumps({"version": 1, "folders": list(names)}).encode())
    except OSError as error:
        held = isinstance(error, PermissionError)
        remedy = "If a virus scanner holds it, try again in a minute" if held else "Make room"
        raise QuizmasterError(
            f"Could not save to {error.filename or folder or models_home()}: "
            f"{error.strerror or error}. {remedy}, or choose another place with "
            "'quizmaster models get --to FOLDER' or QUIZMASTER_HOME."
        ) from None


def patiently(install: Callable[[], object]) -> object:
    for wait_s in _WAITS_FOR_SCANNER_S:
        with suppress(PermissionError):
            return install()
        time.sleep(wait_s)
    return install()


def read_entry(path: Path, key: str) -> object:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return json.loads(path.read_bytes())[key]
    return None


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _vosk_flaw(model: Path) -> str | None:
    if not model.is_dir():
        return "it is not a folder" if model.exists() else "it does not exist"
    if (model / "graph/HCLG.fst").exists() and not (model / "graph/Gr.fst").exists():
        return "it is a large model, which ignores phrase lists"
    for name in _VOSK_NEEDS:
        if not _size(model / name):
            return f"{name} is missing or empty"
    sizes = read_entry(model / _SIZES_FILE, "sizes")
    for name, size in sizes.items() if isinstance(sizes, dict) else ():
        if _size(model / name) != size:
            return f"{name} is damaged"
    return None


class _FileDownload:
    """pooch fills a hidden folder, and one rename installs. What can't be renamed waits there."""

    def __init__(self, file: KnownFile, folder: Path, report: Report) -> None:
        self.target = folder / file.name
        self._file, self._stage = file, folder / f".{file.name}.download"
        self._report = report if file.size > _UNANNOUNCED_BYTES else lambda _: None

    def ensure(self) -> None:
        try:
            if not self._is_whole():
                self._stage.mkdir(parents=True, exist_ok=True)
                patiently(self._install)
        except (OSError, QuizmasterError):
            if not self._is_whole():  # else another download finished first and cleared the stage
                raise
        finally:
            with suppress(OSError):
                self._stage.rmdir()
        shutil.rmtree(self._stage, ignore_errors=True)
        with suppress(OSError):
            self._stage.with_suffix(".part").unlink()  # a broken download, from older versions

    def _is_whole(self) -> bool:
        import pooch  # slow to import, and seldom needed

        return self.target.is_file() and pooch.file_hash(self.target) == self._file.sha256

    def _install(self) -> None:
        put_in_place(self._retrieve(), self.target)

    def _retrieve(self, processor: object = None) -> Path:
        import pooch

        file, failures = self._file, []
        if offline():
            raise QuizmasterError(
                f"{file.name} is not downloaded while QUIZMASTER_OFFLINE is set. "
                "Unset it and run the command again."
            )
        pooch.get_logger().setLevel("WARNING")
        for address in _mirrored(file.addresses):
            stream = _Stream(file, self._report)
            try:
                pooch.retrieve(address, file.sha256, file.name, self._stage, processor, stream)
            except (_AddressError, ValueError) as error:
                cause = error if isinstance(error, _AddressError) else "the checksum is wrong"
                log.warning("download: %s", cause)
                failures.append(f"{urlsplit(address).hostname}: {cause}")
            else:
                return self._stage / file.name
        raise QuizmasterError(
            f"Could not download {file.name} ({'; '.join(failures)}). "
            "Check the connection and run 'quizmaster models get' again."
        )


class _ZipDownload(_FileDownload):
    def __init__(self, file: KnownFile, folder: Path, report: Report) -> None:
        super().__init__(file, folder, report)
        self.target = self.target.with_suffix("")
        self._unzipped = self._stage / secrets.token_hex(4)  # so two at once never meet

    def _is_whole(self) -> bool:
        return not _vosk_flaw(self.target)

    def _install(self) -> None:
        import pooch

        new = self._unzipped / self.target.name
        try:
            self._retrieve(pooch.Unzip(extract_dir=self._unzipped.name))
            flaw = _vosk_flaw(new)
        except BadZipFile:
            flaw = "it is not a zip file"
        if flaw:
            shutil.rmtree(self._stage, ignore_errors=True)
            raise QuizmasterError(
                f"The downloaded model can't be used: {flaw}. Nothing was installed; "
                "models/README.md tells how to install one by hand."
            )
        files = (path for path in new.rglob("*") if path.is_file() and path.name != _SIZES_FILE)
        sizes = {path.relative_to(new).as_posix(): _size(path) for path in files}
        (new / _SIZES_FILE).write_text(json.dumps({"version": 1, "sizes": sizes}), "utf-8")
        if self.target.exists() and not self._is_whole():
            self.target.rename(self._unzipped / "damaged")
        new.rename(self.target)


def _mirrored(addresses: list[str]) -> list[str]:
    """Whoever names a mirror of Hugging Face wants it tried first."""
    if not (mirror := os.environ.get("HF_ENDPOINT", "").rstrip("/")):
        return addresses
    mirrored = [f"{mirror}/{a.removeprefix(_HUB)}" for a in addresses if a.startswith(_HUB)]
    return mirrored + [address for address in addresses if not address.startswith(_HUB)]


class _AddressError(Exception):
    """This address is no good; the next may be."""


class _Stream:
    """A downloader for pooch. Its progress is whole lines, which a screen reader can follow."""

    _draft: IO[bytes]

    def __init__(self, file: KnownFile, report: Report) -> None:
        self._file, self._report, self._tenths = file, report, 0

    def __call__(self, address: str, output: str, _pooch: object) -> None:
        file, path = self._file, Path(output)
        host = urlsplit(address).hostname
        self._report(f"Downloading {file.name}, {file.megabytes} MB, from {host}.")
        path.unlink()  # it would outlast a kill, as a file with no name does not
        with tempfile.TemporaryFile(dir=path.parent) as self._draft:
            while (before := self._draft.tell()) < file.size:
                cause = self._fetch_rest(address)
                if self._draft.tell() <= before:  # a broken line is tried while it gets further
                    raise _AddressError(cause)
            self._draft.seek(0)
            with path.open("wb") as copy:
                shutil.copyfileobj(self._draft, copy)

    def _fetch_rest(self, address: str) -> str:
        """Returns why it stopped, in case that was too soon."""
        import pooch
        import requests

        def start_over_unless_partial(response: Any, **_: object) -> None:
            if response.status_code == HTTPStatus.OK:
                self._draft.truncate(self._draft.seek(0))

        headers = {"User-Agent": "quizmaster", "Accept-Encoding": "identity"}
        if start := self._draft.tell():
            headers["Range"] = f"bytes={start}-"
        try:
            pooch.HTTPDownloader(
                progressbar=self,
                chunk_size=1 << 16,
                timeout=TIMEOUT_SECONDS,
                headers=headers,
                hooks={"response": start_over_unless_partial},
                # Else certifi's certificates, as python.org's Python for macOS comes with none.
                verify=os.environ.get("SSL_CERT_FILE") or True,
            )(address, self._draft, None)
        except requests.HTTPError as error:
            return f"it answered with error {getattr(error.response, 'status_code', '')}"
        except requests.exceptions.SSLError:
            return "its certificate is not trusted; SSL_CERT_FILE can name your network's own"
        except requests.exceptions.ChunkedEncodingError:
            pass
        except ValueError:
            return "that is no web address"
        except requests.RequestException as error:
            return "it timed out" if "timed out" in str(error) else "it can't be reached"
        return "the download was cut short"

    def update(self, _count: int) -> None:
        if self._draft.tell() > self._file.size:
            raise _AddressError("the file is larger than it should be")
        if (tenths := self._draft.tell() * 10 // self._file.size) > self._tenths:
            self._tenths = tenths
            self._report(f"{tenths * 10}% [{'#' * tenths:-<10}]")

    def reset(self) -> None:
        """pooch calls this on its progress bar at the end, and `close`."""

    close = reset
