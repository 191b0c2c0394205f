"""A game is the replay of its moves. Undoing is a move too, which names an earlier one."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Generic, Literal, TypeVar

from quizmaster.packs.schema import Record


class IllegalMoveError(Exception):
    """The move can't be made in this state."""


class Move(Record):
    clock: float | None = None
    """Seconds left on the minute when it was made, for undo and resume."""

    @property
    def by_player(self) -> bool:
        """False for what the clock did, which "undo" passes over."""
        return True

    @property
    def stands_alone(self) -> bool:
        """True if undoing it leaves the later moves in place."""
        return False


class Undo(Move):
    move: Literal["undo"] = "undo"
    target: int
    """The earlier move's position among all moves."""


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
        self._standing: dict[int, MoveT] = {}
        for move in moves:
            self.make(move)

    def make(self, move: MoveT | Undo) -> None:
        if isinstance(move, Undo):
            self._undo(move.target)
        else:
            self.state = self._apply(self.state, move)
            self._standing[len(self.moves)] = move
        self.moves.append(move)

    def latest(self) -> tuple[int, MoveT] | None:
        """The move that "undo" would take back, and its position."""
        standing = reversed(self._standing.items())
        return next(((index, move) for index, move in standing if move.by_player), None)

    def _undo(self, target: int) -> None:
        if target not in self._standing:
            raise IllegalMoveError(f"move {target} can't be undone")
        keep_later = self._standing.pop(target).stands_alone
        kept = {i: move for i, move in self._standing.items() if i < target or keep_later}
        self.state, self._standing = self._start, {}
        for index, move in kept.items():
            with suppress(IllegalMoveError):  # it may have rested on the undone move
                self.state = self._apply(self.state, move)
                self._standing[index] = move
