"""The reply gap: from the end of an answer to the first sound of the reply."""

import json
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from quizmaster.packs.content import Content
from quizmaster.titles.pronounce import Pronouncer
from scripts.bench.hearing.delay import enlarged
from scripts.bench.hearing.rooms import LEAD_S, Room
from scripts.bench.hearing.table import Row
from scripts.bench.live.stage import SOLO_GAME, THIS_CHECKOUT, running, settle, to_next_question
from scripts.bench.live_game import RATE, LiveGame, speech

_VOICES = ("awb", "rms")
_THINKING_S = 1.5
_MEASURE = "end of speech to first sound of the reply"
Remark = tuple[str, str]


def _gap(game: LiveGame, remark: Remark, company: Room | None, trial: int) -> float | None:
    """None for no reply to the whole answer, or for none before the others stop talking."""
    if company is None:
        gap = game.reply_gap(*remark)
    else:
        answer, began = speech(*remark), time.monotonic()
        sound = company.hear(answer, trial)
        game.room.speak(sound, RATE)
        ended = game.room.players.time_of(sound, round(LEAD_S * RATE) + len(answer), began)
        reply = game.room.loudspeaker.sound_times(began)
        gap = reply[0] - ended if reply else None
    return gap if gap is not None and gap > 0 else None


def _spread(gaps: Sequence[float | None]) -> str:
    replies = [gap for gap in gaps if gap is not None]
    if not replies:
        return f"no reply to any of {len(gaps)}"
    missed = f" ({gaps.count(None)} of {len(gaps)} got no reply)" if None in gaps else ""
    return f"{np.median(replies):.2f} s; {np.percentile(replies, 95):.2f} s{missed}"


@dataclass
class Gaps:
    content: Content
    count: int
    release: Path | None
    _remarks: list[Remark] = field(default_factory=list)
    """Those of the latest game, for the baseline."""

    def in_quiet(self) -> Row:
        target = "0.25 s and a third of the baseline's; 0.55 s"
        return Row(f"{_MEASURE}, in quiet: median; 95th", target, *self._of_each(None))

    def under_a_talker(self, company: Room) -> Row:
        measure = f"{_MEASURE}, under a talker: median; 95th"
        return Row(measure, "0.6 s; 1.2 s", *self._of_each(company))

    def with_piper(self, piper: Path) -> Row:
        ours = self._of_game(THIS_CHECKOUT, piper=piper)
        released = self._of_game(self.release, piper=piper)
        return Row("the gap in quiet, with Piper", "0.25 s; 0.55 s", ours, "", released)

    def with_many_films(self) -> Row:
        films = enlarged(self.content, 10).films[len(self.content.films) :]
        titles = {film.title.casefold(): {"title": film.title, "year": 2030} for film in films}
        with tempfile.TemporaryDirectory() as folder:
            pack = Path(folder) / "films.json"
            pack.write_text(json.dumps({"format": 1, "films": list(titles.values())}))
            options = ("--pack", str(pack), "--with-box")
            ours, released = (self._of_game(c, options) for c in (THIS_CHECKOUT, self.release))
        measure = "the gap in quiet, with ten times the films"
        return Row(measure, "a quarter more at most", ours, "", released)

    def _of_each(self, company: Room | None) -> tuple[str, str, str]:
        ours = self._of_game(THIS_CHECKOUT, company=company)
        return ours, self._of_baseline(company), self._of_game(self.release, company=company)

    def _of_game(
        self,
        checkout: Path | None,
        options: Sequence[str] = (),
        company: Room | None = None,
        piper: Path | None = None,
    ) -> str:
        if checkout is None:
            return ""
        answers = {q.text: q.answer for card in self.content.cards for q in card.questions}
        pronounce = Pronouncer(self.content.films)
        gaps, self._remarks = [], []
        with running(
            [*SOLO_GAME, "--seed", "11", *options], piper=piper, checkout=checkout
        ) as game:
            game.wait_for("listen")
            for trial in range(self.count):
                # An earlier release may have a question that has been reworded since.
                title = pronounce(answers.get(to_next_question(game), "Casablanca"))
                time.sleep(0 if company else _THINKING_S)  # the others begin that much sooner
                # Each kind of talker meets both wordings, and both voices.
                text = f"final answer, {title}" if (trial + trial // 4) % 2 else title
                self._remarks.append((text, _VOICES[(trial // 2 + trial // 8) % 2]))
                gaps.append(_gap(game, self._remarks[-1], company, trial))
        return _spread(gaps)

    def _of_baseline(self, company: Room | None) -> str:
        gaps = []
        with running(None) as game:
            game.wait_for("listen")
            for trial, remark in enumerate(self._remarks):
                settle(game, 1.5 if company else 0.7)  # it answers the talker once that stops
                gaps.append(_gap(game, remark, company, trial))
        return _spread(gaps)
