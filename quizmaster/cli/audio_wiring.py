"""Connects the voice, the devices and the recogniser to the host."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from queue import SimpleQueue
from typing import Self

import numpy as np

from quizmaster.audio.blocks import Samples
from quizmaster.audio.messages import Line, LineEnded
from quizmaster.audio.sound import Sound
from quizmaster.audio.voice import Voice
from quizmaster.cli.speech_models import speech_models
from quizmaster.dialogue import lines as common
from quizmaster.hearing.ears import Ears
from quizmaster.host.inputs import Post
from quizmaster.host.loop import Devices
from quizmaster.models import Report
from quizmaster.store.settings import Settings
from quizmaster.tuning import Tuning

_CONTIGUOUS_S = 0.1
_TURN_S = 0.001


class AudioWiring:
    """The voice and the devices start at once, to be ready by the time the cards are dealt."""

    def __init__(self, args: argparse.Namespace, settings: Settings, post: Post) -> None:
        self._args, self._post = args, post
        self._stack = ExitStack()
        self._ears: Ears | None = None
        self._microphone_has_worked = False
        self._gathered: list[tuple[Samples, float]] = []
        # A reply passes through several threads, and each waits a turn while the host thinks on.
        self._stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_TURN_S)
        speaks = settings.speech and not (args.mute or args.no_voice)
        voice = Voice(settings.voice, post) if speaks else None
        self._voice = self._stack.enter_context(closing(voice)) if voice else None
        self._sound = Sound(
            post,
            voice=self._voice,
            loudspeaker=not args.mute,
            on_audio=None if args.typed else self._hear,
            input_device=settings.input_device,
            output_device=settings.output_device,
        )
        self._stack.enter_context(closing(self._sound)).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def connect(self, progress: Report, warn: Report, tuning: Tuning) -> Devices:
        if not self._args.typed:
            models = speech_models(progress, warn, lambda: self._announce_download(progress))
            if any(models):
                self._ears = self._stack.enter_context(closing(Ears(models, self._post, tuning)))
        self._sound.open_microphone()  # the recogniser queues what it hears while it loads
        return Devices(
            speaker=None if self._args.mute else self._sound,
            hearing=self._ears,
            voices=self._voice.english_voices if self._voice else list,
            microphone_has_worked=lambda: self._microphone_has_worked,
        )

    def _announce_download(self, progress: Report) -> None:
        progress(common.DOWNLOADING)
        if not self._args.mute:
            self._sound.play(Line(0, common.DOWNLOADING))  # the host counts its lines from 1

    def _hear(self, samples: Samples, at: float) -> None:
        self._microphone_has_worked = True
        if self._gathered and at - self._gathered[-1][1] > _CONTIGUOUS_S:
            self._pass_on()
        self._gathered.append((samples, at))
        # Blocks that came together go together: waking the recogniser costs a block's work.
        if not (self._sound.microphone and self._sound.microphone.more_follows):
            self._pass_on()

    def _pass_on(self) -> None:
        gathered, self._gathered = self._gathered, []
        if self._ears:
            self._ears.feed(np.concatenate([block for block, _ in gathered]), gathered[0][1])


def say_aloud(lines: Sequence[str], settings: Settings) -> None:
    """Outside a game. Returns when they have been said, or can't be."""
    events: SimpleQueue[object] = SimpleQueue()
    with closing(Voice(settings.voice, events.put)) as voice:
        device = settings.output_device
        sound = Sound(
            events.put, voice=voice, loudspeaker=True, on_audio=None, output_device=device
        )
        with closing(sound):
            sound.start()
            sound.adjust(rate_wpm=settings.rate, volume=settings.volume, voice=settings.voice)
            for number, text in enumerate(lines, start=1):
                sound.play(Line(number, text))
            while not (isinstance(event := events.get(), LineEnded) and event.id == len(lines)):
                pass
