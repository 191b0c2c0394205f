"""A game is the replay of its moves. Undoing is a move too, which names an earlier one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, fields
from itertools import takewhile
from typing import Any, Generic, Literal, TypeVar, cast

from pydantic import model_validator

from quizmaster.packs.schema import Record


class IllegalMoveError(Exception):
    """The move can't be made in this state."""


class Move(Record):
    clock: float | None = None
    """Seconds left on the minute when it was made, for undo and resume."""

    @property
    def by_player(self) -> bool:
        """False for what "undo" passes over, such as what the clock did."""
        return True

    @property
    def stands_alone(self) -> bool:
        """True if it is no part of a turn: it is undone by itself, and outlasts another's undo."""
        return False


class Undo(Move):
    move: Literal["undo"] = "undo"
    target: int
    """The earlier move's position among all moves. To undo an undo is to redo."""
    keeps_later: bool = False
    """The moves made since do not rest on it, and stay."""


StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT", bound=Move)


class History(Generic[StateT, MoveT]):
    def __init__(
        self,
        start: StateT,
        apply: Callable[[StateT, MoveT], StateT],
        moves: Iterable[MoveT | Undo] = (),
    ) -> None:
        self.state = self._start = start
        self.moves: list[MoveT | Undo] = []
        self._apply = apply
        # Each with the state that it was made in, so that undoing replays nothing earlier.
        self._standing: dict[int, tuple[MoveT, StateT]] = {}
        # For each undo since the last other move, all that stood before it.
        self._undone: dict[int, tuple[dict[int, tuple[MoveT, StateT]], StateT]] = {}
        for move in moves:
            self.make(move)

    def make(self, move: MoveT | Undo) -> None:
        if not isinstance(move, Undo):
            self._stand(len(self.moves), move)
            self._undone = {}
        elif move.target == self.latest_undo():
            self._standing, self.state = self._undone.pop(move.target)
        else:
            before = dict(self._standing), self.state
            self._undo(move)
            self._undone[len(self.moves)] = before
        self.moves.append(move)

    def latest_undo(self) -> int | None:
        """The position of the one that "redo" would reverse."""
        return next(reversed(self._undone), None)

    def subject(self, move: MoveT | Undo) -> MoveT:
        """That move, or the one that it undoes or redoes."""
        return self.subject(self.moves[move.target]) if isinstance(move, Undo) else move

    def made_before(self, undo: int) -> StateT:
        """The state in which the subject of that undo was made."""
        move = self.moves[undo]
        assert isinstance(move, Undo)
        return self._undone[undo][0][move.target][1]

    def latest(self) -> tuple[int, MoveT, StateT] | None:
        """The players' latest move, with its position and the state that it was made in."""
        return next((made for made in self.latest_first() if made[1].by_player), None)

    def without(self, index: int) -> StateT:
        """The state that undoing that move would leave."""
        trial = copy(self)
        trial._standing = dict(self._standing)
        trial._undo(Undo(target=index))
        return trial.state

    def since(self, index: int) -> list[MoveT]:
        """The moves that stand after that position."""
        later = takewhile(lambda made: made[0] > index, self.latest_first())
        return [move for _, move, _ in later][::-1]

    def latest_first(self) -> Iterator[tuple[int, MoveT, StateT]]:
        """The moves that stand, each with its position and the state that it was made in."""
        return ((index, *made) for index, made in reversed(self._standing.items()))

    def replayed(self) -> Iterator[tuple[StateT, MoveT | Undo, StateT]]:
        """Every move ever made, between the states before and after it."""
        again = self._afresh()
        for move in self.moves:
            before = again.state
            again.make(move)
            yield before, move, again.state

    def _afresh(self) -> "History[StateT, MoveT]":
        return History(self._start, self._apply)

    def allows(self, move: MoveT) -> bool:
        try:
            self._apply(self.state, move)
        except IllegalMoveError:
            return False
        return True

    def _stand(self, index: int, move: MoveT) -> None:
        before, self.state = self.state, self._apply(self.state, move)
        self._standing[index] = move, before

    def _undo(self, undo: Undo) -> None:
        if undo.target not in self._standing:
            raise IllegalMoveError(f"move {undo.target} can't be undone")
        later = []
        while next(reversed(self._standing)) != undo.target:
            later.append(self._standing.popitem())
        _, (undone, self.state) = self._standing.popitem()
        for index, (move, _) in reversed(later):
            if undo.keeps_later or undone.stands_alone or move.stands_alone:
                with suppress(IllegalMoveError):  # it may have rested on the undone move
                    self._stand(index, move)


@dataclass(frozen=True)
class FormerRules:
    """How a game was played in saves of formats 1 and 2."""

    state: type
    apply: Callable[[Any, Any], Any]
    of_today: Callable[[Any], Any]
    """Turns one of its states into today's."""


def recast(kind: type[StateT], state: Any) -> StateT:
    """As another dataclass, with the fields that the two share."""
    shared = (field.name for field in fields(cast(Any, kind)) if hasattr(state, field.name))
    return kind(**{name: getattr(state, name) for name in shared})


class MigratingHistory(History[Any, Any]):
    """Its first `old_moves` moves are made under the former rules.

    So each is still legal, and each score is the one that was announced.
    """

    def __init__(
        self,
        start: Any,
        apply: Callable[[Any, Any], Any],
        former: FormerRules | None,
        old_moves: int,
    ) -> None:
        self._today = start, apply
        self._former = former if old_moves else None
        self.old_moves = old_moves
        if self._former:
            start, apply = recast(self._former.state, start), self._former.apply
        super().__init__(start, apply)

    def make(self, move: Any) -> None:
        super().make(move)
        if len(self.moves) == self.old_moves:
            self.catch_up()

    def catch_up(self) -> None:
        """There are no more old moves. The states that "undo" goes back to become today's too."""
        self.old_moves = min(self.old_moves, len(self.moves))
        if self._former and isinstance(self.state, self._former.state):
            of_today, self._apply = self._former.of_today, self._today[1]
            self.state, self._undone = of_today(self.state), {}
            for index, (move, before) in self._standing.items():
                self._standing[index] = move, of_today(before)

    def _afresh(self) -> "MigratingHistory":
        return MigratingHistory(*self._today, self._former, self.old_moves)


class Tool(Move):
    """It is no part of a turn, so undoing it leaves the turn and its clock as they are."""

    @property
    def stands_alone(self) -> bool:
        return True


class LastRound(Tool):
    move: Literal["last-round"] = "last-round"


class Rename(Tool):
    """A player mends their own name, which is not the host's to undo."""

    move: Literal["rename"] = "rename"
    player: str
    name: str

    @property
    def by_player(self) -> bool:
        return False

    def of(self, player: str) -> str:
        return self.name if player == self.player else player


class Award(Tool):
    """Stars or spaces that the host gives, or below zero takes, by team or player."""

    changes: dict[str, int]

    @model_validator(mode="before")
    @classmethod
    def _from_format_2(cls, saved: Any) -> Any:
        """There it was one change, to one side."""
        if isinstance(saved, dict) and "change" in saved:
            saved = dict(saved)
            side = saved.pop("team", None) or saved.pop("player", None)
            saved["changes"] = {side: saved.pop("change")}
        return saved
