"""Which saved game to go on with."""

import time
from contextlib import suppress
from pathlib import Path

from quizmaster.errors import BadInputError
from quizmaster.store._locks import in_play
from quizmaster.store.journal import game_files, is_finished, unfinished_games
from quizmaster.store.records import SavedGame, read_game

MAY_OBJECT = "open"
"""The value of an "over" note until the players have left it at that."""

_SAME_EVENING_S = 12 * 3600


def game_to_resume(problems: list[str], *, latest_only: bool = False) -> SavedGame | None:
    """The latest unfinished one, or one that was cut off tonight before anybody could object."""
    latest = next((path for path in game_files() if not in_play(path)), None)
    if latest and (game := _cut_off_when_won(latest)):
        return game
    return next(unfinished_games(problems, latest_only=latest_only), None)


def open_elsewhere(*, since: Path | None) -> bool:
    """Whether a game that is newer than this one, or any game, is being played now."""
    for path in game_files():
        if path == since:
            break
        if in_play(path):
            return True
    return False


def _cut_off_when_won(path: Path) -> SavedGame | None:
    with suppress(OSError, BadInputError):
        if is_finished(path) and time.time() - path.stat().st_mtime < _SAME_EVENING_S:
            game = read_game(path)
            return game if game.notes.get("over") == MAY_OBJECT else None
    return None
