"""The session's states, and every transition between them."""

from enum import Enum, auto


class Mode(Enum):
    PLAYING = auto()
    NUDGED = auto()  # "Still with me?" has been asked
    PAUSED = auto()
    UNSAVED = auto()  # paused in place of leaving, which would have lost the game
    LEAVING = auto()

    @property
    def halted(self) -> bool:
        return self not in (Mode.PLAYING, Mode.NUDGED)


class Turn(Enum):
    ACTIVITY = auto()
    LONG_SILENCE = auto()
    PAUSE = auto()
    GO_ON = auto()
    CANNOT_SAVE = auto()  # on the way out
    SAVED = auto()
    LEAVE = auto()


_ANY_TIME = {Turn.CANNOT_SAVE: Mode.UNSAVED, Turn.LEAVE: Mode.LEAVING}
# Whatever is not listed leaves the mode as it is.
_TRANSITIONS: dict[Mode, dict[Turn, Mode]] = {
    Mode.PLAYING: {Turn.LONG_SILENCE: Mode.NUDGED, Turn.PAUSE: Mode.PAUSED, **_ANY_TIME},
    Mode.NUDGED: {
        Turn.ACTIVITY: Mode.PLAYING,
        Turn.LONG_SILENCE: Mode.PAUSED,
        Turn.PAUSE: Mode.PAUSED,
        **_ANY_TIME,
    },
    Mode.PAUSED: {Turn.GO_ON: Mode.PLAYING, **_ANY_TIME},
    Mode.UNSAVED: {Turn.GO_ON: Mode.PLAYING, Turn.SAVED: Mode.PAUSED, Turn.LEAVE: Mode.LEAVING},
    Mode.LEAVING: {},
}


def after(mode: Mode, turn: Turn) -> Mode:
    return _TRANSITIONS[mode].get(turn, mode)
