"""Fetches one known file, from the first address that serves exactly the right bytes."""

import hashlib
import os
from collections.abc import Callable
from http import HTTPStatus
from typing import IO, Any
from urllib.parse import urlsplit

from quizmaster._log import log
from quizmaster.audio.models.known import KnownFile
from quizmaster.errors import QuizmasterError

Report = Callable[[str], None]

TIMEOUT_SECONDS = 6.0
_HUB = "https://huggingface.co/"
_CHUNK_BYTES = 1 << 16
_STEPS = 10
_SMALL_BYTES = 100_000


class _AddressError(Exception):
    """This address is no good; the next may be."""


def offline() -> bool:
    return os.environ.get("QUIZMASTER_OFFLINE", "") not in ("", "0")


def download(file: KnownFile, into: IO[bytes], report: Report) -> None:
    """Goes on from what `into` holds. After a failure it holds what is worth going on from."""
    if offline():
        raise QuizmasterError(
            f"{file.name} is not downloaded while QUIZMASTER_OFFLINE is set. "
            "Unset it and run the command again."
        )
    report = report if file.size > _SMALL_BYTES else lambda _: None
    failures = []
    for address in _addresses(file):
        host = urlsplit(address).hostname
        report(f"Downloading {file.name}, {file.megabytes} MB, from {host}.")
        try:
            return _fetch_whole(file, address, into, report)
        except _AddressError as error:
            failures.append(f"{host}: {error}")
    kept = " It will go on from where it stopped." if _length(into) else ""
    raise QuizmasterError(
        f"Could not download {file.name} ({'; '.join(failures)}). "
        f"Check the connection and run 'quizmaster models get' again.{kept}"
    )


def _addresses(file: KnownFile) -> list[str]:
    """Whoever names a mirror of Hugging Face wants it tried first."""
    if not (mirror := os.environ.get("HF_ENDPOINT", "").rstrip("/")):
        return file.addresses
    mirrored = [f"{mirror}/{a.removeprefix(_HUB)}" for a in file.addresses if a.startswith(_HUB)]
    return mirrored + [address for address in file.addresses if not address.startswith(_HUB)]


def _length(into: IO[bytes]) -> int:
    return into.seek(0, os.SEEK_END)


def _empty(into: IO[bytes]) -> None:
    into.seek(0)
    into.truncate()


def _fetch_whole(file: KnownFile, address: str, into: IO[bytes], report: Report) -> None:
    resumed = _length(into) > 0
    while (before := _length(into)) < file.size:
        try:
            _fetch_rest(file, address, into, report)
        except _AddressError:
            if _length(into) <= before:  # a broken line is tried for as long as it gets further
                raise
        if _length(into) <= before:
            raise _AddressError("the download was cut short")
    into.seek(0)
    digest = hashlib.sha256()
    while chunk := into.read(_CHUNK_BYTES):
        digest.update(chunk)
    into.seek(0)
    if digest.hexdigest() != file.sha256:
        _empty(into)
        if not resumed:
            raise _AddressError("the checksum is wrong")
        _fetch_whole(file, address, into, report)  # the earlier part may have been the bad one


def _fetch_rest(file: KnownFile, address: str, into: IO[bytes], report: Report) -> None:
    import pooch  # slow to import, and needed once
    import requests

    def note_reply(response: Any, **_: object) -> None:
        if response.status_code == HTTPStatus.OK:  # the whole file, not the part asked for
            _empty(into)

    headers = {"User-Agent": "quizmaster", "Accept-Encoding": "identity"}
    if start := _length(into):
        headers["Range"] = f"bytes={start}-"
    # It trusts certifi's certificates, as python.org's Python for macOS comes with none.
    downloader = pooch.HTTPDownloader(
        progressbar=_Bar(file, into, report),
        chunk_size=_CHUNK_BYTES,
        timeout=TIMEOUT_SECONDS,
        headers=headers,
        hooks={"response": note_reply},
        verify=os.environ.get("SSL_CERT_FILE") or True,
    )
    try:
        downloader(address, into, None)
    except requests.RequestException as error:
        log.warning("download: %s", type(error).__name__)
        raise _AddressError(_cause(error)) from None


def _cause(error: Any) -> str:
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"it answered with error {error.response.status_code}"
    if isinstance(error, requests.exceptions.SSLError):
        return "its certificate is not trusted; SSL_CERT_FILE can name your network's own"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the download was cut short"
    if isinstance(error, ValueError):
        return "that is no web address"
    return "it timed out" if "timed out" in str(error) else "it can't be reached"


class _Bar:
    """pooch's progress bar, as appended lines: a screen reader can't follow one that is redrawn."""

    def __init__(self, file: KnownFile, into: IO[bytes], report: Report) -> None:
        self._size, self._into, self._report = file.size, into, report
        self._shown = 0

    def update(self, _count: int) -> None:
        if self._into.tell() > self._size:
            _empty(self._into)
            raise _AddressError("the file is larger than it should be")
        if (step := self._into.tell() * _STEPS // self._size) > self._shown:
            self._shown = step
            self._report(f"{step * 100 // _STEPS}% [{'#' * step:-<{_STEPS}}]")

    def reset(self) -> None:
        """pooch calls this, and `close`, at the end."""

    close = reset
