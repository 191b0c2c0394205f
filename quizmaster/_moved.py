"""Released names that have moved or become data, and how each is found now."""

from collections.abc import Callable
from functools import reduce
from importlib import import_module
from typing import Any

_WAITS = "quizmaster._tuning:USUAL.waits"
_READING = "quizmaster.dialogue._reading"
_MOVED = {
    "quizmaster.dialogue.timing": {
        "WARNINGS": f"{_WAITS}.warnings_s",
        "BEFORE_WARNING": f"{_WAITS}.before_warning_s",
        "TO_BUZZ": f"{_WAITS}.to_buzz_s",
        "TO_ANSWER_AFTER_BUZZ": f"{_WAITS}.to_answer_after_buzz_s",
        "TO_OBJECT": f"{_WAITS}.to_object_s",
        "TALK_ALLOWANCE": f"{_WAITS}.talk_allowance_s",
        "SILENCE_AFTER_TITLE": f"{_WAITS}.silence_after_title_s",
        "TO_CONFIRM": f"{_WAITS}.to_confirm_s",
        "LONG_SILENCE": f"{_WAITS}.long_silence_s",
        "EARLY_START": f"{_WAITS}.early_start_s",
        "LEAST_TO_FINISH": f"{_WAITS}.least_to_finish_s",
        "SHORT_UTTERANCE": f"{_WAITS}.short_utterance_s",
        "BETWEEN_HINTS": f"{_WAITS}.between_hints_s",
    },
    "quizmaster.dialogue.commands": {
        "POLITE_OPENERS": "quizmaster.dialogue.slots:_OPENERS",
        "POLITE_CLOSERS": "quizmaster.dialogue.slots:_CLOSERS",
        "VOTE_OPENERS": f"{_READING}.voting:_OPENERS",
        "CORRECTIONS": f"{_READING}.voting:_CORRECTIONS",
        "VOTED": f"{_READING}.voting:_VOTED",
    },
    "quizmaster.dialogue.parser": {"NAME_OPENERS": f"{_READING}.naming.lookup:INTRODUCTIONS"},
    "quizmaster.dialogue.wording.common": {"GAME_TITLES": "quizmaster._registry:titles()"},
    "quizmaster.dialogue.wording.set_up": {
        "WHICH_GAME": "quizmaster.dialogue.wording.set_up:_which_game()",
    },
}


def _step(thing: Any, name: str) -> Any:
    return getattr(thing, name[:-2])() if name.endswith("()") else getattr(thing, name)


def _finder(module: str) -> Callable[[str], object]:
    def find(name: str) -> object:
        if name not in _MOVED[module]:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        home, _, path = _MOVED[module][name].partition(":")
        return reduce(_step, path.split("."), import_module(home))

    return find


def keep_moved_names(namespace: dict[str, object]) -> None:
    """For a module of the table to call with its `globals()`. Type checks never see the names."""
    namespace["__getattr__"] = _finder(str(namespace["__name__"]))
