"""The time to launch, and what listening costs."""

import time
from pathlib import Path

import numpy as np
import psutil

from scripts.bench.hearing.table import Row
from scripts.bench.live.stage import (
    SOLO_GAME,
    THIS_CHECKOUT,
    first_sound,
    running,
    to_next_question,
)
from scripts.bench.live_game import RATE, LiveGame
from scripts.virtual_room import Samples

_LAUNCHES, _LISTENING_S = 5, 40


def launch_row(release: Path | None = None) -> Row:
    programs = [(SOLO_GAME, THIS_CHECKOUT), (None, THIS_CHECKOUT)]
    programs += [(SOLO_GAME, release)] if release else []
    seconds: list[list[float]] = [[] for _ in programs]
    for _ in range(1 + _LAUNCHES):  # in turn, so that a busy spell slows them all
        for times, (arguments, checkout) in zip(seconds, programs, strict=True):
            with running(arguments, checkout=checkout) as game:
                times.append(first_sound(game))
    medians = (f"{np.median(times[1:]):.2f} s" for times in seconds)  # the first one compiles
    return Row("launch to first spoken word, median", "1.2 s", *medians)


def _cost(game: LiveGame, talk: Samples) -> str:
    program = psutil.Process(game.process.pid)
    family = [each for each in (program, *program.children()) if "pactl" not in each.cmdline()[:1]]
    began, before = time.monotonic(), [sum(each.cpu_times()[:4]) for each in family]
    game.room.speak(np.resize(talk, _LISTENING_S * RATE), RATE)
    shares = {
        each: (sum(each.cpu_times()[:4]) - earlier) / (time.monotonic() - began)
        for each, earlier in zip(family, before, strict=True)
    }
    hearing = [share for each, share in shares.items() if "hearing.child" in str(each.cmdline())]
    of_which = f" (the recogniser {hearing[0]:.1%})" if hearing else ""
    memory = [each.memory_full_info() for each in family]
    shared_once, summed = (sum(getattr(m, kind) for m in memory) / 1e6 for kind in ("pss", "rss"))
    return f"{sum(shares.values()):.1%}{of_which}; {shared_once:.0f} MB ({summed:.0f} MB RSS)"


def _cost_of_game(checkout: Path, talk: Samples) -> str:
    with running(SOLO_GAME, echo=True, checkout=checkout) as game:
        game.wait_for("listen")
        to_next_question(game)
        return _cost(game, talk)


def listening_row(talk: Samples, release: Path | None = None) -> Row:
    ours = _cost_of_game(THIS_CHECKOUT, talk)
    with running(None) as game:
        game.wait_for("listen")
        theirs = _cost(game, talk)
    released = _cost_of_game(release, talk) if release else ""
    measure = "all processes, listening to talk: one core; memory"
    return Row(measure, "20%; 400 MB", ours, theirs, released)
