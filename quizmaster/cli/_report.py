"""The block that `doctor` ends with, to paste into a bug report."""

import platform
import sys
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from quizmaster._log import log_path, recent_lines
from quizmaster.plain import plain
from quizmaster.store.settings import Settings

_PACKAGES = (
    *("vosk", "pocketsphinx", "sounddevice", "pyttsx3", "piper-tts"),
    *("numpy", "soundfile", "soxr", "pydantic"),
)


def _version(package: str) -> str:
    try:
        return f"{package} {metadata.version(package)}"
    except metadata.PackageNotFoundError:
        return f"{package} not installed"


def _facts(settings: Settings, findings: Sequence[str]) -> Iterator[str]:
    yield f"{_version('quizmaster')}, Python {platform.python_version()}"
    yield f"{platform.platform()}, {platform.machine()}, text in {sys.stdout.encoding}"
    yield ", ".join(map(_version, _PACKAGES))
    # Not the players' names, nor their aliases for films.
    chosen = ("rate", "volume", "voice", "speech", "input_device", "output_device")
    yield ", ".join(f"{name} {getattr(settings, name)}" for name in chosen)
    yield from (f"- {finding}" for finding in findings)
    yield "The log ends:"
    yield from recent_lines()


def bug_report(settings: Settings, findings: Sequence[str]) -> list[str]:
    """The user's own folder is written as ~, as it is often their name."""
    own = Path.home()
    lines = [plain(line) for line in _facts(settings, findings)]
    private = [line.replace(str(own), "~") for line in lines] if own.name else lines
    heading = f"The log is {log_path()}. To report a fault, paste in these lines:"
    return [plain(heading), "```", *private, "```"]
