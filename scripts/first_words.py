"""Speaks with the system's own voice before anything is installed, for a host who can't see."""

from __future__ import annotations

import os
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor

_LONGEST_S = 60
_WINDOWS = (
    "Add-Type -AssemblyName System.Speech;"
    "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
    "$voice.GetInstalledVoices() |"
    " Where-Object { $_.Enabled -and $_.VoiceInfo.Culture.TwoLetterISOLanguageName -eq 'en' } |"
    " Select-Object -First 1 | ForEach-Object { $voice.SelectVoice($_.VoiceInfo.Name) };"
    "$voice.Speak($env:QUIZMASTER_WORDS)"
)
_one_at_a_time = ThreadPoolExecutor(1)


def _commands(words: str) -> list[list[str]]:
    """To be tried in turn. An English voice comes first, as the usual one may not be."""
    linux = [["espeak-ng", "-v", "en-us", words], ["spd-say", "--wait", "-l", "en", words]]
    return {
        "win32": [["powershell", "-NoProfile", "-NonInteractive", "-Command", _WINDOWS]],
        "darwin": [["say", "-v", "Samantha", words], ["say", words]],
    }.get(sys.platform, linux)


def _spoken(words: str) -> bool:
    for command in _commands(words):
        try:
            subprocess.run(
                command,
                env=os.environ | {"QUIZMASTER_WORDS": words},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_LONGEST_S,
                check=True,
            )
        except (OSError, subprocess.SubprocessError):
            continue
        return True
    return False


def say(words: str) -> Future[bool]:
    """In the background, after whatever is being said. Gives whether there was a voice."""
    return _one_at_a_time.submit(_spoken, words)
