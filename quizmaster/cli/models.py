"""`quizmaster models`: download the models or the Piper voice, or show what is there."""

import argparse
from pathlib import Path

from quizmaster.errors import BadInputError, QuizmasterError
from quizmaster.models import (
    PIPER_VOICE,
    VOSK,
    WORDING,
    Network,
    SpeechModel,
    known,
    piper_installed,
)
from quizmaster.plain import plain
from quizmaster.tuned import WHISPER, TunedWhisper

_NO_PIPER = "Piper itself is not installed: install Quizmaster with its 'piper' extra to use it."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    get = actions.add_parser("get", help="download the models that a game uses and lacks")
    get.add_argument("--voice", action="store_true", help="download the Piper voice instead")
    get.add_argument("--to", type=Path, metavar="FOLDER", help="keep it in this folder")
    actions.add_parser("list", help="show which models are installed, and where")


def run(args: argparse.Namespace) -> int:
    if args.action == "list":
        _list()
        return 0
    folder = args.to and args.to.expanduser()
    if folder and folder.exists() and not folder.is_dir():
        raise BadInputError(f"{folder} is a file. Give --to a folder.")
    problems = []
    usual = [_get_speech_model, _get_whisper, _get_wording_model]
    for get in [_get_voice] if args.voice else usual:
        try:
            get(folder)
        except QuizmasterError as error:  # one's failure costs the other nothing
            problems.append(str(error))
    if problems:
        raise QuizmasterError("\n".join(dict.fromkeys(problems)))
    return 0


def _tell(line: str) -> None:
    print(plain(line), flush=True)


def _get_speech_model(folder: Path | None) -> None:
    model = VOSK.get(_tell, folder)
    _tell(f"The speech model is ready in {model}.")
    if (in_use := VOSK.find()) and not in_use.samefile(model):
        _tell(f"Games will use the one in {in_use}, which comes first.")


def _get_wording_model(folder: Path | None) -> None:
    weights, _ = WORDING.get(_tell, folder)
    _tell(f"The wording model is ready in {weights.parent}.")


def _get_whisper(folder: Path | None) -> None:
    _tell(f"The tuned Whisper is ready in {WHISPER.get(_tell, folder)}.")


def _get_voice(folder: Path | None) -> None:
    voice, _ = PIPER_VOICE.get(_tell, folder)
    _tell(f"The Piper voice is ready in {voice}.")
    if not piper_installed():
        _tell(_NO_PIPER)


def _list() -> None:
    _show("Speech model", VOSK)
    _show("Second speech model, tuned once it is here", WHISPER)
    _show("Wording model", WORDING)
    _show("Piper voice, optional", PIPER_VOICE, " --voice", state="Here")
    if not piper_installed():
        _tell(_NO_PIPER)


def _show(
    title: str, model: SpeechModel | TunedWhisper | Network, flag: str = "", state: str = "In use"
) -> None:
    file = known(model.key)
    _tell(f"{title}: {file.name}, {file.megabytes} MB, {file.licence}.")
    try:
        found = model.find()
    except QuizmasterError as error:
        _tell(str(error))
    else:
        path = found[0] if isinstance(found, tuple) else found
        _tell(f"{state}: {path}." if path else f"Not here. Run 'quizmaster models get{flag}'.")
