"""`quizmaster doctor`: checks everything that a game needs, aloud and in print."""

import argparse
import contextlib
import itertools
import math
import platform
import queue
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quizmaster import models
from quizmaster.audio.blocks import Samples, blocks_in
from quizmaster.audio.canceller import speech_power
from quizmaster.audio.device import Device, list_devices
from quizmaster.audio.echo import EchoRemover
from quizmaster.audio.messages import Cue, Fault, Line, LineEnded, Switched
from quizmaster.audio.sound import Sound
from quizmaster.audio.voice import PIPER, Voice
from quizmaster.cli.games import GAMES
from quizmaster.errors import QuizmasterError
from quizmaster.hearing.ears import Ears
from quizmaster.hearing.messages import SpeechModels
from quizmaster.log import log_path, recent_lines
from quizmaster.models import WORDING
from quizmaster.plain import plain
from quizmaster.store.settings import Settings, load_settings
from quizmaster.tuned import WHISPER
from quizmaster.tuning import USUAL

_PACKAGES = (
    *("vosk", "ctranslate2", "sounddevice", "pyttsx3", "piper-tts"),
    *("numpy", "soundfile", "soxr", "pydantic"),
)

_SPEECH_BLOCKS = blocks_in(0.2)
_NOTHING_DB = -75.0
_TOO_QUIET_DB = -48.0
_LEAST_RISE_DB, _CLEAR_RISE_DB = 8.0, 15.0
_LATE_SECONDS = 0.7
_CLIPPED, _MOST_CLIPPED_SHARE = 0.9, 0.1

_OPENING = "This is the Quizmaster check-up. Please stay quiet while I listen to my own echo."
_SPEAK_NOW = "Now, from where you will sit, say: one, two, three."
_LISTEN_SECONDS = 4.0
_DEVICE_SECONDS = 12.0
_NO_WORDING_MODEL = "To understand more ways of putting things, run: quizmaster models get"
_GET_MODELS = "Run: quizmaster models get"
_CHOOSE_ANOTHER = "Check its plug, or choose another with quizmaster settings."
_MODEL_SECONDS = 60.0
_LINE_SECONDS = 90.0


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


class Finding(NamedTuple):
    text: str
    is_fault: bool = False


def level_finding(blocks: Sequence[Samples], *, heard_echo: bool) -> Finding:
    """`blocks` are from a few seconds in which the user was asked to speak."""
    levels = sorted(10 * math.log10(speech_power(block) + 1e-12) for block in blocks)
    speech = levels[-_SPEECH_BLOCKS] if len(levels) >= _SPEECH_BLOCKS else -math.inf
    rise = speech - levels[len(levels) // 10] if levels else 0.0
    if sum(np.abs(block).max() > _CLIPPED for block in blocks) > _MOST_CLIPPED_SHARE * len(blocks):
        return Finding("The microphone is overloaded. Turn its level down, or move it away.", True)
    if speech < _NOTHING_DB or rise < _LEAST_RISE_DB:
        if heard_echo:
            return Finding("I heard nobody speak, but the microphone works: it heard me.")
        return Finding(
            "I heard nobody speak. If you did, check that the microphone is not muted, that "
            "this program is allowed to use it, and that it is the right one.",
            True,
        )
    if speech < _TOO_QUIET_DB:
        return Finding("You sound very quiet. Turn the microphone up, or bring it closer.", True)
    if rise < _CLEAR_RISE_DB:
        return Finding(
            f"Your voice is only {rise:.0f} decibels above the room's noise. "
            "Bring the microphone closer, or turn off what makes the noise.",
            True,
        )
    return Finding("The microphone's level is good.")


def echo_finding(echo: EchoRemover) -> Finding:
    if echo.delay_seconds is None:
        return Finding(
            "The microphone does not pick up my voice, which is fine with headphones. "
            "If you could not hear me either, turn the volume up or choose another loudspeaker."
        )
    delay = f"My echo comes back after {echo.delay_seconds * 1000:.0f} milliseconds."
    if echo.delay_seconds > _LATE_SECONDS:
        delay += " Every line will be that late, so a wired loudspeaker makes a livelier game."
    if echo.interruptible:
        return Finding(f"{delay} I can cancel it, so you can talk over me.")
    return Finding(
        f"{delay} I can't cancel it well here, so we will take turns; a key always interrupts. "
        "To talk over me, turn the volume down, move the microphone away from the loudspeaker, "
        "or use one device for both."
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The exit status is 1 if something needs mending."


def run(args: argparse.Namespace) -> int:
    settings, warning = load_settings(GAMES)
    with contextlib.ExitStack() as stack:
        doctor = Doctor(settings, stack)
        doctor.say(_OPENING)
        doctor.tell(Finding(warning, True) if warning else Finding("The settings are in order."))
        doctor.check_devices()
        for finding in _model_findings():
            doctor.tell(finding)
        if not WORDING.find():
            doctor.tell(Finding(_NO_WORDING_MODEL))
        if piper := _piper_finding(settings):
            doctor.tell(piper)
        doctor.check_hearing()
        status = doctor.conclude()
    print(*bug_report(settings, doctor.findings), sep="\n")
    return status


def _model_findings() -> Iterator[Finding]:
    folders: list[Path | None] = []
    for name, model in (("Vosk", models.VOSK), ("Whisper", WHISPER)):
        try:
            folders.append(model.find())
        except QuizmasterError as error:
            folders.append(None)
            yield Finding(str(error), True)
        else:
            if not folders[-1]:
                yield Finding(f"The {name} speech model is not here. {_GET_MODELS}", True)
    yield _loading_finding(SpeechModels(*folders))


def _loading_finding(found: SpeechModels) -> Finding:
    if not any(found):
        return Finding("With neither speech model, I can't hear you.")
    events: list[object] = []
    with contextlib.closing(Ears(found, events.append, USUAL)) as ears:
        deadline = time.monotonic() + _MODEL_SECONDS
        while not ((loaded := ears.wait_ready(0.1)) or events or time.monotonic() > deadline):
            pass
    if fault := next((event for event in events if isinstance(event, Fault)), None):
        return Finding(fault.message, True)
    if not loaded:
        return Finding(f"The speech models won't load. Delete them. {_GET_MODELS}", True)
    if not all(found):
        return Finding("The other speech model loads. Alone, it hears less well.")
    return Finding("The speech models load.")


def _piper_finding(settings: Settings) -> Finding | None:
    chosen = settings.voice == PIPER
    if not models.piper_installed():
        advice = "Piper is chosen but not installed. Install Quizmaster with its piper extra."
        return Finding(advice, True) if chosen else None
    if not models.PIPER_VOICE.find():
        return Finding("For Piper's better voice, run: quizmaster models get --voice", chosen)
    return None


class Doctor:
    def __init__(self, settings: Settings, stack: contextlib.ExitStack) -> None:
        self._events: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._line_ids = itertools.count()
        self._ended = -1
        self._faults: list[Fault] = []
        self._told = self._problems = 0
        self.findings: list[str] = []
        self._blocks: list[Samples] | None = None
        voice = Voice(settings.voice, self._events.put) if settings.speech else None
        if voice:
            stack.callback(voice.close)
        self._speaks = voice is not None
        self._sound = Sound(
            self._events.put,
            voice=voice,
            loudspeaker=True,
            on_audio=self._note_audio,
            input_device=settings.input_device,
            output_device=settings.output_device,
        )
        stack.callback(self._sound.close)
        self._sound.adjust(rate_wpm=settings.rate, volume=settings.volume, voice=settings.voice)
        self._sound.start()
        self._sound.open_microphone()

    def say(self, text: str, cue: Cue | None = None) -> None:
        if text:
            print(plain(text), flush=True)
        line = Line(next(self._line_ids), text, cue)
        self._sound.play(line)
        self._wait_until(lambda: self._ended == line.id, _LINE_SECONDS)

    def tell(self, finding: Finding) -> None:
        self._problems += finding.is_fault
        self.findings.append(finding.text)
        self.say(f"Problem: {finding.text}" if finding.is_fault else finding.text)

    def check_devices(self) -> None:
        try:
            microphones, loudspeakers = list_devices()
        except QuizmasterError as error:
            self.tell(Finding(str(error), True))
            self._wait_until(lambda: len(self._faults) >= 2, _DEVICE_SECONDS)
            self._told = len(self._faults)  # they only repeat it
            return
        self._check_device("loudspeaker", loudspeakers, self._sound.loudspeaker)
        self._check_device("microphone", microphones, self._sound.microphone)
        self._tell_faults()

    def check_hearing(self) -> None:
        echo, microphone = self._sound.echo, self._sound.microphone
        if not (echo and microphone and microphone.working):
            return
        spoke = self._speaks and not any(fault.part == "voice" for fault in self._faults)
        if spoke and self._sound.loudspeaker and self._sound.loudspeaker.working:
            self.tell(echo_finding(echo))
        self.say(_SPEAK_NOW)
        self.say("", Cue.LISTENING)
        blocks: list[Samples] = []
        self._blocks = blocks
        self._wait_until(lambda: False, _LISTEN_SECONDS)
        self._blocks = None
        self.tell(level_finding(blocks, heard_echo=echo.delay_seconds is not None))

    def conclude(self) -> int:
        self._tell_faults()
        if not self._problems:
            self.say("All is well. Enjoy the game.", Cue.RIGHT)
            return 0
        count = "One problem" if self._problems == 1 else f"{self._problems} problems"
        self.say(f"{count} to mend. Typed play works meanwhile: add --typed.", Cue.WRONG)
        self.say("Last, I will print where my log is, and some lines for a bug report.")
        return 1

    def _check_device(self, part: str, names: list[str], device: Device | None) -> None:
        assert device
        self._wait_until(
            lambda: device.working or any(fault.part == part for fault in self._faults),
            _DEVICE_SECONDS,
        )
        listed = f"{part.capitalize()}s: {'; '.join(names) or 'none'}."
        choice = device.opened
        using = f" I am using {choice.name}." if choice and names[1:] else ""
        self.tell(Finding(listed + using))

    def _tell_faults(self) -> None:
        while self._told < len(self._faults):
            self._told += 1
            fault = self._faults[self._told - 1]
            if fault not in self._faults[: self._told - 1]:
                self.tell(Finding(fault.message, True))

    def _note_audio(self, samples: Samples, _at: float) -> None:
        if (blocks := self._blocks) is not None:
            blocks.append(samples)

    def _wait_until(self, done: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not done() and time.monotonic() < deadline:
            with contextlib.suppress(queue.Empty):
                event = self._events.get(timeout=0.05)
                if isinstance(event, LineEnded):
                    self._ended = event.id
                elif isinstance(event, Fault):
                    self._faults.append(event)
                elif isinstance(event, Switched):
                    self._faults.append(Fault(event.part, f"{event.message} {_CHOOSE_ANOTHER}"))
