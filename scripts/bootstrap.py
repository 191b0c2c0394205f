"""Sets a machine up for `play.py` and `test.py`. Runs before anything is installed."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PLAY_PACKAGES = ("libportaudio2", "espeak-ng", "libspeexdsp1")


def tell(message: str) -> None:
    """On standard error, which leaves standard output to `--json`."""
    print(message, file=sys.stderr, flush=True)


def program(name: str) -> Path:
    return ENVIRONMENT / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}")


def succeeds(command: list[str | Path]) -> bool:
    try:
        return subprocess.run(command, stdout=sys.stderr, stdin=subprocess.DEVNULL).returncode == 0
    except OSError:
        return False


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "-W", "-f", "${Status}", package]
    return "ok installed" in subprocess.run(query, capture_output=True, text=True).stdout


def install_system_packages(packages: tuple[str, ...], elsewhere: str) -> None:
    """On Debian or Ubuntu. `elsewhere` is what other kinds of Linux are told, the first time."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        if sys.platform == "linux" and not ENVIRONMENT.exists():
            tell(elsewhere)
        return
    missing = [package for package in packages if not _is_installed(package)]
    if not missing:
        return
    tell(f"Installing with apt-get, which may ask for your password: {', '.join(missing)}.")
    apt: list[str | Path] = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]
    apt = apt if os.geteuid() == 0 else ["sudo", *apt]
    succeeds([*apt, "update"])  # one dead source must not stop the install
    if not succeeds([*apt, "install", "--no-install-recommends", *missing]):
        tell(f"That failed. To mend it, run: sudo apt-get install {' '.join(missing)}")


def _new_enough_python() -> str:
    if sys.version_info >= (3, 11):  # noqa: UP036
        return sys.executable
    for minor in range(11, 20):
        if found := shutil.which(f"python3.{minor}"):
            return found
    raise SystemExit("Quizmaster needs Python 3.11 or newer. Install it, and run this again.")


def _make_environment() -> None:
    tell(f"Making a Python environment in {ENVIRONMENT}.")
    python = _new_enough_python()
    create: list[str | Path] = [python, "-m", "venv", "--clear", ENVIRONMENT]
    if subprocess.run([python, "-c", "import ensurepip"], capture_output=True).returncode:
        version = Path(python).resolve().name
        install_system_packages((f"{version}-venv",), "Install Python's venv module.")
    if not succeeds(create):
        raise SystemExit("Could not make it. Install Python's venv module, and run this again.")


def install(extra: str = "") -> bool:
    """Installs the project, with one extra. Does nothing, so needs no network, when up to date."""
    if not (program("python").exists() and program("pip").exists()):
        _make_environment()
    stamp = ENVIRONMENT / f"installed-{extra or 'play'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return True
    tell(
        f"Installing Quizmaster{f' with its {extra} extra' if extra else ''}. This takes a minute."
    )
    pip: list[str | Path] = [program("python"), "-m", "pip", "--disable-pip-version-check", "-q"]
    if not succeeds([*pip, "install", "-e", f"{ROOT}[{extra}]" if extra else ROOT]):
        tell("That failed; the reason is above. Check the network, and run this again.")
        return False
    for done in (stamp, ENVIRONMENT / "installed-play"):
        done.write_text(wanted)
    return True
