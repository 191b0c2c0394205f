"""The rows on real people, and on answers given while somebody talks or music plays.

Each cell has the share right, the share right without asking, and the number sure and wrong.
"""

from collections.abc import Iterator, Sequence

from scripts.bench.hearing.accuracy import Outcome, outcomes, row
from scripts.bench.hearing.corpus import Corpus
from scripts.bench.hearing.hearers import Hearers
from scripts.bench.hearing.rooms import Room
from scripts.bench.hearing.table import Row


def party_rows(corpus: Corpus, hearers: Hearers, quiet: Room, noisy: Room) -> Iterator[Row]:
    rooms = {"quiet": quiet, "room": noisy}
    rooms |= {"talker": noisy.with_only(corpus.talkers()), "music": noisy.with_only(corpus.music())}
    for what, trials, targets in (
        (
            "names as titles (real people)",
            corpus.some(corpus.real_names()),
            {"quiet": "97%", "room": "93%", "talker": "85%", "music": "92%"},
        ),
        (
            "digits (real people)",
            corpus.some(corpus.real_digits()),
            {"quiet": "97%", "room": "88%", "talker": "88%", "music": "88%"},
        ),
        (
            "commands (real people)",
            corpus.some(corpus.real_commands()),
            {"quiet": "97%", "room": "88%"},
        ),
        ('"final answer, X" (synthetic)', corpus.some(corpus.final_answers()), {"talker": "90%"}),
    ):
        for place, target in targets.items():
            results = outcomes(hearers, trials, rooms[place])
            measure = f"{len(trials)} {what}, {place}"
            yield Row(measure, target, **{c: _cell(ours) for c, ours in results.items()})
    results = outcomes(hearers, corpus.some(corpus.near_misses()), quiet)
    measure = "near misses (synthetic), quiet: taken for the title without asking"
    yield row(measure, "", results, lambda outcome: outcome.taken_for_card_film)


def _cell(ours: Sequence[Outcome]) -> str:
    right = [outcome for outcome in ours if outcome.right]
    at_once = sum(not outcome.asked_again for outcome in right)
    wrong = sum(bool(outcome.taken_wrongly) for outcome in ours)
    return f"{len(right) / len(ours):.0%}; {at_once / len(ours):.0%}; {wrong}"
