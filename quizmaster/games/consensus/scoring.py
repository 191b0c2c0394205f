"""Who moves after a round."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from quizmaster.games.rules import HouseRules

Reason = Literal["majority", "no-votes", "all-differ", "tied", "unanimous", "under-half"]


@dataclass(frozen=True)
class Tally:
    reason: Reason
    number: int | None = None
    """The film with most votes, if there is just one."""
    movers: tuple[str, ...] = ()


def tally(votes: Mapping[str, int | None], rules: HouseRules) -> Tally:
    """One abstention is enough to spoil unanimity. "Half" is of the votes cast."""
    counts = Counter(number for number in votes.values() if number is not None)
    if not counts:
        return Tally("no-votes")
    (number, most), *others = counts.most_common()
    if most < 2:
        return Tally("all-differ")
    if others and others[0][1] == most:
        return Tally("tied")
    if most == len(votes) and not rules.unanimous_moves:
        return Tally("unanimous", number)
    if rules.need_half and most * 2 <= counts.total():
        return Tally("under-half", number)
    return Tally("majority", number, tuple(p for p, vote in votes.items() if vote == number))
