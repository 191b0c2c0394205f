"""Checks that Quizmaster installs with no compiler on every system and Python that it names.

It needs uv, from the `lint` extra, which can resolve for another system than this one.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts import bootstrap

_SYSTEMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Apple silicon": "aarch64-apple-darwin",
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, ARM64": "aarch64-manylinux_2_28",
}
_SHOWN = ("vosk", "ctranslate2", "tokenizers")
_WHEELS_ONLY = ("--only-binary=:all:", *(f"--no-binary={name}" for name in bootstrap.PLAIN_PYTHON))


def _resolved(python: str, platform: str, *options: str) -> dict[str, str]:
    """Each package's version. Raises CalledProcessError if there is no way."""
    command = [sys.executable, "-m", "uv", "-q", "pip", "compile", "pyproject.toml", *options]
    command += ["--python", sys.executable, "--no-header", "--no-annotate"]
    command += ["--python-version", python, "--python-platform", platform]
    done = subprocess.run(command, cwd=bootstrap.ROOT, capture_output=True, text=True, check=True)
    return dict(line.partition("==")[::2] for line in done.stdout.splitlines())


def _row(case: tuple[str, str]) -> tuple[bool, str]:
    system, python = case
    name = f"{system}, Python {python}"
    try:
        wheels = _resolved(python, _SYSTEMS[system], *_WHEELS_ONLY)
        newest = _resolved(python, _SYSTEMS[system])  # what a plain `pip install` would take
    except subprocess.CalledProcessError as error:
        return False, f"{name}: FAILS\n{error.stderr}"
    if compiled := sorted(newest.items() - wheels.items()):
        return False, f"{name}: FAILS, as pip would compile {compiled}"
    shown = ", ".join(f"{package} {wheels.get(package, 'left out')}" for package in _SHOWN)
    return True, f"{name}: {len(wheels)} packages; {shown}"


def main() -> int:
    with ThreadPoolExecutor(4) as pool:
        rows = list(pool.map(_row, product(_SYSTEMS, bootstrap.PYTHONS)))
    print(*(text for _, text in rows), sep="\n")
    return 0 if all(resolves for resolves, _ in rows) else 1


if __name__ == "__main__":
    raise SystemExit(main())
