"""Opens a quiet room with the product, or the baseline, in it."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from quizmaster.audio.models import find_vosk_model
from scripts.bench.live_game import LiveGame
from scripts.virtual_room import VirtualRoom

SOLO_GAME = ("play", "movie-mind", "--team", "red=Ana", "--team", "blue=Ben", "--no-clock")
_BASELINE = (sys.executable, "-m", "scripts.bench.live.baseline_host")
_ROOT = Path(__file__).resolve().parents[3]


@contextmanager
def running(
    arguments: Sequence[str] | None, *, echo: bool = False, piper: Path | None = None
) -> Iterator[LiveGame]:
    """With a home of its own, as on a first evening. No `arguments` means the baseline."""
    with tempfile.TemporaryDirectory() as home, VirtualRoom(echo=echo) as room:
        if piper:
            (Path(home) / "models").symlink_to(piper.resolve())
        else:
            (Path(home) / "settings.json").write_text(json.dumps({"format": 1, "voice": "en-us"}))
        env = {
            "QUIZMASTER_HOME": home,
            "QUIZMASTER_VOSK_MODEL": str(find_vosk_model()),
            "PYTHONPATH": str(_ROOT),
        }
        command = () if arguments else _BASELINE
        with LiveGame(room, arguments or (), env=env, command=command) as game:
            yield game


def first_sound(game: LiveGame) -> float:
    """Seconds from launch."""
    while not (times := game.room.loudspeaker.sound_times(game.launched_at)):
        game.next_event(0.05)
    return times[0] - game.launched_at


def settle(game: LiveGame, seconds: float = 0.7) -> None:
    """Waits until nothing has been printed or played for that long."""
    while True:
        since = time.monotonic()
        if not game.next_event(seconds) and not game.room.loudspeaker.sound_times(since):
            return
