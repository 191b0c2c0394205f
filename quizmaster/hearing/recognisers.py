"""Chooses the recognisers: the one place where a listener is put together."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from quizmaster.errors import QuizmasterError
from quizmaster.hearing.listener import Listener
from quizmaster.hearing.messages import ONE_MODEL, SpeechModels
from quizmaster.hearing.second_pass import SecondPass
from quizmaster.hearing.vosk_decoder import VoskDecoder
from quizmaster.hearing.whisper import Whisper, WhisperDecoder
from quizmaster.log import log
from quizmaster.models import ModelError
from quizmaster.tuning import Tuning

_Recogniser = TypeVar("_Recogniser")

_NO_MODEL = "There is no speech model. Go online and run 'quizmaster models get'."


def open_listener(
    models: SpeechModels, tuning: Tuning, warn: Callable[[str], None] = log.warning
) -> Listener:
    """Either model listens alone if it must. Raises `QuizmasterError` if neither can."""
    problems = []

    def opened(kind: Callable[[Path], _Recogniser], folder: Path | None) -> _Recogniser | None:
        try:
            return kind(folder) if folder else None
        except ModelError as error:
            problems.append(str(error))
            return None

    vosk, whisper = opened(VoskDecoder, models.vosk), opened(Whisper, models.whisper)
    decoder = vosk or (whisper and WhisperDecoder(whisper))
    if not decoder:
        raise QuizmasterError(" ".join(problems) or _NO_MODEL)
    if problems:
        warn(f"{problems[0]} {ONE_MODEL}")
    passes = [SecondPass(whisper, tuning, alone=not vosk)] if whisper else []
    return Listener(decoder, passes, tuning)
