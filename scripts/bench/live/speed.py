"""The reply gap, the time to launch, and what listening costs."""

import json
import math
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import psutil

from quizmaster.packs.content import Content
from quizmaster.titles.pronounce import Pronouncer
from scripts.bench.hearing.delay import enlarged
from scripts.bench.hearing.table import Row
from scripts.bench.live.stage import SOLO_GAME, first_sound, running, settle
from scripts.bench.live_game import RATE, LiveGame
from scripts.virtual_room import Samples

_VOICES = ("awb", "rms")
_LAUNCHES, _LISTENING_S = 5, 40
Remark = tuple[str, str]


def _to_next_question(game: LiveGame) -> str:
    """Types its way past scenes, bonuses and questions back. A key cuts each line short."""
    while True:
        game.type("")
        settle(game, 0.4)
        listening = next(event for event in reversed(game.events) if event["event"] == "listen")
        if listening["expect"] == "answer":
            return str(listening["question"])
        ways_on = {"ready": "ready", "buzz": "pass", "confirm": "yes", "choice": "rematch"}
        game.type(ways_on[listening["expect"]])


def _product_gaps(
    content: Content, count: int, options: Sequence[str] = (), piper: Path | None = None
) -> tuple[list[float | None], list[Remark]]:
    answers = {q.text: q.answer for card in content.cards for q in card.questions}
    pronounce = Pronouncer(content.films)
    gaps, remarks = [], []
    with running([*SOLO_GAME, "--seed", "11", *options], piper=piper) as game:
        game.wait_for("listen")
        for trial in range(count):
            title = pronounce(answers[_to_next_question(game)])
            time.sleep(1.5)
            remarks.append(
                (f"final answer, {title}" if trial % 2 else title, _VOICES[trial // 2 % 2])
            )
            gaps.append(game.reply_gap(*remarks[-1]))
    return gaps, remarks


def _baseline_gaps(remarks: Sequence[Remark]) -> list[float | None]:
    gaps = []
    with running(None) as game:
        game.wait_for("listen")
        for remark in remarks:
            settle(game)
            gaps.append(game.reply_gap(*remark))
    return gaps


def _spread(gaps: Sequence[float | None]) -> str:
    replies = [gap for gap in gaps if gap is not None] or [math.nan]
    missed = f" ({gaps.count(None)} of {len(gaps)} got no reply)" if None in gaps else ""
    return f"{np.median(replies):.2f} s; {np.percentile(replies, 95):.2f} s{missed}"


def gap_rows(content: Content, count: int, piper: Path | None) -> Iterator[Row]:
    gaps, remarks = _product_gaps(content, count)
    measure = "end of speech to first sound of the reply: median; 95th"
    target = "0.4 s and half the baseline; 0.7 s"
    yield Row(measure, target, _spread(gaps), _spread(_baseline_gaps(remarks)))
    if piper:
        yield Row(
            "the same, with Piper", target, _spread(_product_gaps(content, count, (), piper)[0]), ""
        )
    with tempfile.TemporaryDirectory() as folder:
        pack, films = Path(folder) / "films.json", enlarged(content, 10).films[len(content.films) :]
        titles = {film.title.casefold(): {"title": film.title, "year": 2030} for film in films}
        pack.write_text(json.dumps({"format": 1, "films": list(titles.values())}))
        larger = _product_gaps(content, count, ("--pack", str(pack), "--with-box"))[0]
    yield Row("the same, with ten times the films", "a quarter more at most", _spread(larger), "")


def launch_row() -> Row:
    medians = []
    for arguments in (SOLO_GAME, None):
        seconds = []
        for _ in range(_LAUNCHES):
            with running(arguments) as game:
                seconds.append(first_sound(game))
        medians.append(f"{np.median(seconds):.2f} s")
    return Row("launch to first spoken word, median", "2 s", *medians)


def _cost(game: LiveGame, talk: Samples) -> str:
    program = psutil.Process(game.process.pid)
    family = [program, *program.children(recursive=True)]
    began, before = time.monotonic(), sum(sum(each.cpu_times()[:4]) for each in family)
    game.room.speak(np.resize(talk, _LISTENING_S * RATE), RATE)
    used = sum(sum(each.cpu_times()[:4]) for each in family) - before
    memory = [each.memory_full_info() for each in family]
    shared_once, summed = (sum(getattr(m, kind) for m in memory) / 1e6 for kind in ("pss", "rss"))
    return f"{used / (time.monotonic() - began):.0%}; {shared_once:.0f} MB ({summed:.0f} MB RSS)"


def listening_row(talk: Samples) -> Row:
    with running(SOLO_GAME, echo=True) as game:
        game.wait_for("listen")
        _to_next_question(game)
        ours = _cost(game, talk)
    with running(None) as game:
        game.wait_for("listen")
        theirs = _cost(game, talk)
    return Row("all processes, listening to talk: one core; memory", "25%; 400 MB", ours, theirs)
