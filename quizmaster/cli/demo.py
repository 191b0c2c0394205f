"""`quizmaster demo`: synthetic players, heard by the real recogniser, play a whole game."""

import argparse
import random
import sys
import wave
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr

from quizmaster.audio import device_child
from quizmaster.audio.blocks import RATE, Samples, resampled, silence
from quizmaster.audio.cues import cue_samples
from quizmaster.audio.messages import Line, LineEnded
from quizmaster.audio.voice import DEFAULT_WPM, PIPER, VOICE_RATE, Voice
from quizmaster.cli.games import GAMES
from quizmaster.cli.hosting import add_brief_option, add_output_options
from quizmaster.cli.pipeline import installed_classifier
from quizmaster.cli.speech_models import listener_now
from quizmaster.dialogue.talk import Company, Event, GameTalk, Say
from quizmaster.errors import BadInputError
from quizmaster.files import drafting
from quizmaster.games.game import Demo
from quizmaster.hearing.listener import Listener
from quizmaster.host.console import Console
from quizmaster.host.evening import Evening
from quizmaster.host.inputs import InputEnded, Typed
from quizmaster.host.keeper import Keeper
from quizmaster.host.loop import Devices, Host
from quizmaster.language import language
from quizmaster.store.records import Sources
from quizmaster.store.settings import Settings, load_settings

_VOICES = {"Ana": "en-us+f3", "Ben": "en-us", "Cy": "en-us+m3", "Di": "en-us+f2"}
_TRIES_BEFORE_TYPING = 4

# Playing a voice a little faster or slower makes it another person's.
_PITCHES = (1.0, 1.12, 0.9, 1.22, 0.82)

Output = Callable[[Samples], None]

_BLOCK_S, _BREATH_S, _THINKING_S, _PATIENCE_S = 0.02, 0.25, 0.7, 2.5
_PLAYERS_WPM = 150


@dataclass(frozen=True)
class Turn:
    player: str
    words: str
    voice: str
    typed: bool


class Cast:
    def __init__(self, host: Host, demo: Demo, seed: int) -> None:
        self._host, self._demo, self._dice = host, demo, random.Random(seed)
        self._place: object = None
        self._player = self._words = self._gist = self._last_line = ""
        self._tries = 0
        host.on_shown.append(self._listen)

    def _listen(self, item: Say | Event) -> None:
        if isinstance(item, Say):
            self._last_line = item.text

    def next_turn(self) -> Turn | None:
        """None once the game is over."""
        talk = self._host.session.talk
        assert isinstance(talk, GameTalk)
        state, expectation = talk.state, self._host.session.expectation()
        if state.stage == "over":
            return None
        if (place := (talk.place(), expectation.wait.name, expectation.who)) != self._place:
            self._place, self._tries = place, 0
            self._player, self._words, self._gist = self._demo.turn(state, self._dice)
        self._tries += 1
        words = "ready" if self._host.session.paused else self._words
        if expectation.confirming:
            words = "yes" if self._gist.casefold() in self._last_line.casefold() else "no"
        # Someone who is not being understood hands over to another voice, and at last types.
        voices = list(_VOICES.values())
        voice = voices[(list(_VOICES).index(self._player) + (self._tries - 1) // 2) % len(voices)]
        return Turn(self._player, words, voice, typed=self._tries > _TRIES_BEFORE_TYPING)


class Troupe:
    """The parts are named as eSpeak's voices. Other systems share out what voices they have."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._parts: list[str] = []

    def render(self, words: str, part: str, rate_wpm: int) -> Samples:
        if sys.platform == "linux":
            return self._voice.render(words, rate_wpm=rate_wpm, voice=part)
        if part not in self._parts:
            self._parts.append(part)
        names = self._voice.english_voices() or [PIPER]
        lap, place = divmod(1 + self._parts.index(part), len(names))  # the first is the host's
        pitch = _PITCHES[lap % len(_PITCHES)]
        said = self._voice.render(words, rate_wpm=round(rate_wpm / pitch), voice=names[place])
        return resampled(said, round(VOICE_RATE * pitch), VOICE_RATE)


class Studio:
    """Is the host's `Speaker`, and lets the listener hear the players. Its time is virtual."""

    def __init__(self, voice: Voice, listener: Listener, outputs: Sequence[Output]) -> None:
        self.now = 0.0
        self._voice, self._listener, self._outputs = voice, listener, outputs
        self._troupe = Troupe(voice)
        self._lines: deque[Line] = deque()
        self._rate_wpm = DEFAULT_WPM

    def play(self, line: Line) -> None:
        self._lines.append(line)

    def stop(self) -> None:
        self._lines.clear()

    def prepare(self, texts: Sequence[str]) -> None:
        """Nobody waits here, so nothing is rendered ahead."""

    def adjust(self, *, rate_wpm: int, volume: float, voice: str | None) -> None:
        self._rate_wpm = rate_wpm

    def let_finish(self, host: Host) -> None:
        while self._lines:
            line = self._lines.popleft()
            if line.cue:
                self._sound(cue_samples(line.cue, VOICE_RATE))
            if line.text:
                self._sound(self._voice.render(line.text, rate_wpm=self._rate_wpm))
                self._sound(silence(round(_BREATH_S * VOICE_RATE)))
            host.handle(LineEnded(line.id, self.now))
            host.tick()

    def speak(self, host: Host, words: str, voice: str) -> None:
        """A player speaks, then waits a while for the reply."""
        said = self._troupe.render(words, voice, _PLAYERS_WPM)
        before, after = (silence(round(s * VOICE_RATE)) for s in (_THINKING_S, _PATIENCE_S))
        sound = np.concatenate([before, said, after])
        heard = np.asarray(soxr.resample(sound, VOICE_RATE, RATE), np.float32)
        block, heard_block = round(_BLOCK_S * VOICE_RATE), round(_BLOCK_S * RATE)
        for index in range(len(sound) // block):
            start = index * heard_block
            events = self._listener.feed(heard[start : start + heard_block], self.now)
            self._sound(sound[index * block : (index + 1) * block])
            for event in events:
                host.handle(event)
            host.tick()
            if self._lines:
                break
        for event in self._listener.flush():
            host.handle(event)

    def _sound(self, samples: Samples) -> None:
        self.now += len(samples) / VOICE_RATE
        for output in self._outputs:
            output(samples)


def open_outputs(
    stack: ExitStack, path: Path | None, *, aloud: bool, device: str | None
) -> list[Output]:
    if path:
        return [_to_file(stack, path)]
    return _to_loudspeaker(stack, device) if aloud else []


def _to_file(stack: ExitStack, path: Path) -> Output:
    """An earlier file is replaced only once the game is over."""
    if path.is_dir():
        raise BadInputError(f"{path} is a folder. Give --out a file's name, such as game.wav.")
    try:
        file = stack.enter_context(drafting(path))
    except OSError as error:
        raise BadInputError(
            f"can't write {path}: {error.strerror}. Choose another place."
        ) from None
    sound = stack.enter_context(wave.Wave_write(file))
    sound.setparams((1, 2, VOICE_RATE, 0, "NONE", ""))
    return lambda samples: sound.writeframes(
        (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
    )


def _to_loudspeaker(stack: ExitStack, device: str | None) -> list[Output]:
    """None where there is no sound card: the game is then only printed."""
    try:
        import sounddevice
    except OSError:
        return []
    try:
        chosen = device_child.named(sounddevice, "output", device or "")
        best, *_ = chosen or device_child.usual(sounddevice, "output")
        stream = sounddevice.OutputStream(
            VOICE_RATE,
            channels=1,
            device=best["index"],
            latency="high",
            extra_settings=device_child.settings_for(sounddevice, best),
        )
        stack.enter_context(stream)
    except (sounddevice.PortAudioError, ValueError):
        return []

    def write(samples: Samples) -> None:
        with suppress(sounddevice.PortAudioError):
            stream.write(np.ascontiguousarray(samples, np.float32))

    return [write]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shown = [name for name, game in GAMES.items() if game.demo]
    parser.add_argument("game", nargs="?", choices=shown, default=shown[0])
    parser.add_argument("--out", type=Path, metavar="FILE.wav", help="save the sound, not play it")
    parser.add_argument("--seed", type=int, default=1, help="another number, another game")
    add_output_options(parser)
    add_brief_option(parser)


def run(args: argparse.Namespace) -> int:
    demo = GAMES[args.game].demo
    assert demo
    console, chosen = Console(as_json=args.json), load_settings(GAMES)[0]
    settings = Settings(rate=chosen.rate, volume=chosen.volume, voice=chosen.voice)
    company = Company(language(), brief=args.brief)
    evening = Evening(Keeper(GAMES, settings, stores=False), company, Sources(), args.seed)
    with ExitStack() as stack:
        outputs = open_outputs(stack, args.out, aloud=not args.mute, device=chosen.output_device)
        listener = listener_now(console.notice, company.tuning)
        voice = stack.enter_context(closing(Voice(settings.voice, lambda _: None)))
        studio = Studio(voice, listener, outputs)
        devices = Devices(
            speaker=studio,
            hearing=listener,
            classify=installed_classifier(),
            clock=lambda: studio.now,
        )
        host = Host(evening, evening.begin(demo.plan), console, devices)
        _play(host, studio, Cast(host, demo, args.seed))
    if args.out:
        console.notice(f"Saved the game's sound as {args.out}.")
    return 0


def _play(host: Host, studio: Studio, cast: Cast) -> None:
    host.start()
    studio.let_finish(host)
    while turn := cast.next_turn():
        fields = {"who": turn.player, "text": turn.words, "typed": turn.typed}
        host.console.event("player", fields)
        if turn.typed:
            host.handle(Typed(turn.words))
        else:
            studio.speak(host, host.evening.pronounce(turn.words), turn.voice)
        studio.let_finish(host)
    host.handle(InputEnded())
    studio.let_finish(host)
