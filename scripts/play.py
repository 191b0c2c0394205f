"""Sets up what is missing, then runs `quizmaster` with the arguments given.

With --piper it first installs Piper and its voice, which sounds far more natural.
"""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts import bootstrap

_ELSEWHERE = (
    "Quizmaster needs PortAudio and eSpeak NG, and hears better over its own voice with SpeexDSP. "
    "On Fedora, Arch or openSUSE, install the packages portaudio, espeak-ng and speexdsp."
)
_OFFER = "Piper gives a far more natural voice (a download of about 150 MB; GPL-3.0)."
_LATER = "To get it at any time, run: python3 scripts/play.py --piper"


def _wants_piper() -> bool:
    bootstrap.tell(f"{_OFFER} {_LATER}")
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    bootstrap.tell("Get it now? Type yes, or just press Enter.")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def main(arguments: list[str]) -> int:
    quizmaster = bootstrap.program("quizmaster")
    first_time = not quizmaster.exists()
    bootstrap.install_system_packages(bootstrap.PLAY_PACKAGES, _ELSEWHERE)
    if not bootstrap.install() and first_time:
        return 1
    if "--piper" in arguments or (first_time and _wants_piper()):
        arguments = [argument for argument in arguments if argument != "--piper"]
        fetch: list[str | Path] = [quizmaster, "models", "get", "--voice"]
        if not (bootstrap.install("piper") and bootstrap.succeeds(fetch)):
            bootstrap.tell("Playing with the system's voice for now.")
    if os.name != "nt":  # there, exec would hand the console back while the game runs
        os.execv(quizmaster, [str(quizmaster), *arguments])
    return subprocess.call([quizmaster, *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
