"""Loads a Vosk model with the search settings that short phrases need."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from quizmaster.audio._narrow_paths import ascii_name
from quizmaster.errors import QuizmasterError

# Vosk reads these only from the model's folder. The stock search is too narrow to keep the
# runners-up that show doubt, and stock dither is random, so no two hearings would agree.
# It adapts to a voice on all but the silence phones. Naming none that exists makes that the same
# under any phrase list, so that two lists' scores can be compared.
_SETTINGS = {
    "model.conf": "--beam=13\n--lattice-beam=7\n--max-active=1200\n"
    "--endpoint.silence-phones=9999\n",
    "mfcc.conf": "--dither=0\n",
}
_NEEDED = ("am/final.mdl", "conf/model.conf", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")


class ModelError(QuizmasterError):
    def __init__(self, folder: Path, cause: str) -> None:
        super().__init__(
            f"The speech model in {folder} {cause}. Run 'quizmaster models get' for a fresh one."
        )


def _mirror(folder: Path, mirror: Path) -> None:
    """The model with our settings, leaving the user's folder as it is."""
    (mirror / "conf").mkdir()
    for name, settings in _SETTINGS.items():
        stock = (folder / "conf" / name).read_bytes()
        (mirror / "conf" / name).write_bytes(stock + b"\n" + settings.encode())
    for part in ("am", "graph", "ivector"):
        if (folder / part).is_dir():
            try:
                (mirror / part).symlink_to((folder / part).resolve(), target_is_directory=True)
            except OSError:  # Windows keeps links for administrators
                shutil.copytree(folder / part, mirror / part)


def load_model(folder: Path) -> Any:
    import vosk

    if missing := [name for name in _NEEDED if not (folder / name).is_file()]:
        raise ModelError(folder, f"has no {missing[0]}, so it is damaged or not a small model")
    vosk.SetLogLevel(-3)
    try:
        try:
            with tempfile.TemporaryDirectory(
                prefix="quizmaster-model-", ignore_cleanup_errors=True
            ) as mirror:
                _mirror(folder, Path(mirror))
                return _opened(Path(mirror))
        except OSError:  # a full disk: hear with the stock settings rather than not at all
            return _opened(folder)
    except Exception as error:  # Vosk raises nothing narrower
        raise ModelError(folder, "is damaged and will not load") from error


def _opened(folder: Path) -> Any:
    import vosk

    with ascii_name(folder) as name:
        return vosk.Model(str(name))
