"""Finds the models that hearing needs, and gets those that are lacking."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from quizmaster.dialogue import lines as common
from quizmaster.errors import QuizmasterError
from quizmaster.hearing.messages import NO_HEARING, ONE_MODEL, SpeechModels
from quizmaster.log import log
from quizmaster.models import VOSK, WHISPER_BASE, WORDING, Network, Report, SpeechModel, offline
from quizmaster.tuned import WHISPER, TunedWhisper
from quizmaster.tuning import Tuning

if TYPE_CHECKING:
    from quizmaster.hearing.listener import Listener


def speech_models(
    progress: Report, warn: Report, before_download: Callable[[], None] = lambda: None
) -> SpeechModels:
    """`warn` is called at most once, with what the players should be told."""
    announce, damage = cache(before_download), []

    def fetch(model: SpeechModel | TunedWhisper | Network) -> None:
        if not offline():
            announce()
        elif not (model is WHISPER and WHISPER_BASE.find()):  # put there by hand
            return
        try:
            model.get(progress)
        except QuizmasterError as error:
            log.warning("%s", error)
            progress(str(error))

    def had(model: SpeechModel | TunedWhisper) -> Path | None:
        try:
            if found := model.find():
                return found
            fetch(model)
            return model.find()
        except QuizmasterError as error:
            log.warning("%s", error)
            damage.append(str(error))
            return None

    models = SpeechModels(had(VOSK), had(WHISPER))
    if not WORDING.find():
        fetch(WORDING)
    if not all(models):
        lack, meanwhile = (common.NO_MODEL, NO_HEARING)
        if any(models):
            lack, meanwhile = common.LACKS_A_MODEL, ONE_MODEL
        warn(" ".join([*damage, meanwhile] if damage else [lack, meanwhile, common.GET_MODEL]))
    return models


def listener_now(tell: Report, tuning: Tuning) -> "Listener":
    """In this process, for a command that is no use without one."""
    from quizmaster.hearing.recognisers import open_listener  # a live game leaves it to a child

    lacks: list[str] = []
    models = speech_models(tell, lacks.append)
    if not any(models):
        raise QuizmasterError(lacks[0].replace(f" {NO_HEARING}", ""))
    for lack in lacks:
        tell(lack)
    return open_listener(models, tuning, tell)
