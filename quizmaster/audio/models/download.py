"""Fetches one known file, from the first address that serves exactly the right bytes."""

import hashlib
import http.client
import os
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from typing import IO
from urllib.parse import urlsplit

from quizmaster.audio.models.known import KnownFile
from quizmaster.errors import QuizmasterError

Report = Callable[[str], None]

TIMEOUT_SECONDS = 6.0
_CHUNK_BYTES = 1 << 16
_STEPS = 10
_SMALL_BYTES = 100_000


class _AddressError(Exception):
    """This address is no good; the next may be."""


def offline() -> bool:
    return os.environ.get("QUIZMASTER_OFFLINE", "") not in ("", "0")


def download(file: KnownFile, into: IO[bytes], report: Report) -> None:
    if offline():
        raise QuizmasterError(
            f"{file.name} is not downloaded while QUIZMASTER_OFFLINE is set. "
            "Unset it and run the command again."
        )
    failures = []
    for address in file.addresses:
        host = urlsplit(address).hostname
        loud = file.size > _SMALL_BYTES
        if loud:
            report(f"Downloading {file.name}, {file.megabytes} MB, from {host}.")
        try:
            _copy(file, address, into, report if loud else lambda _: None)
        except _AddressError as error:
            failures.append(f"{host}: {error}")
        else:
            return
    raise QuizmasterError(
        f"Could not download {file.name} ({'; '.join(failures)}). "
        "Check the connection and run 'quizmaster models get' again."
    )


def _chunks(address: str) -> Iterator[bytes]:
    request = urllib.request.Request(address, headers={"User-Agent": "quizmaster"})
    try:
        with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            while chunk := response.read(_CHUNK_BYTES):
                yield chunk
    except urllib.error.HTTPError as error:
        raise _AddressError(f"it answered with error {error.code}") from None
    except (OSError, http.client.HTTPException) as error:
        raise _AddressError(getattr(error, "reason", error)) from None


def _copy(file: KnownFile, address: str, into: IO[bytes], report: Report) -> None:
    into.seek(0)
    into.truncate()
    digest, shown = hashlib.sha256(), 0
    for chunk in _chunks(address):
        into.write(chunk)
        digest.update(chunk)
        if into.tell() > file.size:
            raise _AddressError("the file is larger than it should be")
        if (step := into.tell() * _STEPS // file.size) > shown:
            shown = step
            report(f"{step * 100 // _STEPS}% [{'#' * step:{_STEPS}}]")
    if into.tell() < file.size:
        raise _AddressError("the download was cut short")
    if digest.hexdigest() != file.sha256:
        raise _AddressError("the checksum is wrong")
    into.seek(0)
