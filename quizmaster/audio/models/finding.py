"""Where models are looked for, and whether what is there is whole."""

import json
import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from quizmaster._atomic import drafting
from quizmaster.audio.models.known import KnownFile, known
from quizmaster.errors import QuizmasterError
from quizmaster.paths import home, shipped

MODEL_VARIABLE = "QUIZMASTER_VOSK_MODEL"
SIZES_FILE = "quizmaster-sizes.json"

_FOLDER_VARIABLE = "QUIZMASTER_MODELS"
_FOLDERS_FILE = "folders.json"
_NEEDED = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")


def models_home() -> Path:
    return home() / "models"


def _read_entry(path: Path, key: str) -> object:
    try:
        return json.loads(path.read_bytes())[key]
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _chosen_folders() -> list[Path]:
    names = _read_entry(models_home() / _FOLDERS_FILE, "folders")
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


def remember_folder(folder: Path) -> None:
    """Models in this folder are found from now on, ahead of the others."""
    names = dict.fromkeys(str(each) for each in [folder.resolve(), *_chosen_folders()])
    models_home().mkdir(parents=True, exist_ok=True)
    with drafting(models_home() / _FOLDERS_FILE) as file:
        file.write(json.dumps({"version": 1, "folders": list(names)}).encode())


def _search_folders() -> list[Path]:
    named = [Path(name).expanduser()] if (name := os.environ.get(_FOLDER_VARIABLE)) else []
    return [*named, *_chosen_folders(), models_home(), shipped("models")]


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def vosk_flaw(model: Path) -> str | None:
    """Why this folder can't be used, or None."""
    if not model.is_dir():
        return "it is not a folder" if model.exists() else "it does not exist"
    if (model / "graph/HCLG.fst").exists() and not (model / "graph/Gr.fst").exists():
        return "it is a large model, which ignores phrase lists"
    for name in _NEEDED:
        if not _size(model / name):
            return f"{name} is missing or empty"
    sizes = _read_entry(model / SIZES_FILE, "sizes")
    for name, size in sizes.items() if isinstance(sizes, dict) else ():
        if _size(model / name) != size:
            return f"{name} is damaged"
    return None


def _vosk_candidates() -> list[Path]:
    usual = Path(known("vosk").name).stem
    found: list[Path] = []
    for folder in _search_folders():
        inside = [each for each in folder.glob("[!.]*") if each.is_dir()]
        models = [each for each in inside if each.name == usual or (each / "am").is_dir()]
        found += sorted(models, key=lambda each: (each.name != usual, each.name))
    return found


def find_vosk_model() -> Path | None:
    """None if there is no model. A damaged one, with no sound one beside it, is an error."""
    if named := os.environ.get(MODEL_VARIABLE):
        model = Path(named).expanduser()
        if flaw := vosk_flaw(model):
            raise QuizmasterError(
                f"{MODEL_VARIABLE} names {model}, but {flaw}. Point it at an unpacked small "
                "Vosk model, or unset it and run 'quizmaster models get'."
            )
        return model
    candidates = _vosk_candidates()
    if whole := next((model for model in candidates if not vosk_flaw(model)), None):
        return whole
    if candidates:
        raise QuizmasterError(
            f"The speech model in {candidates[0]} can't be used: {vosk_flaw(candidates[0])}. "
            "Run 'quizmaster models get' for a fresh one."
        )
    return None


def piper_installed() -> bool:
    return find_spec("piper") is not None


def find_piper_voice() -> Path | None:
    """The voice's model, if both of its files are there and whole."""
    files = known("piper"), known("piper-config")
    folder = _whole_files(files)
    return folder / files[0].name if folder else None


def _whole_files(files: Sequence[KnownFile]) -> Path | None:
    """The first folder that has them all, at their right sizes."""
    for folder in _search_folders():
        if all(_size(folder / file.name) == file.size for file in files):
            return folder
    return None
