"""Where a game of Consensus stands. Pawns and winners are derived from the rounds."""

from dataclasses import dataclass
from typing import Literal

from quizmaster.games.consensus.moves import Vote
from quizmaster.games.consensus.scoring import Tally
from quizmaster.games.consensus.setup import Setup
from quizmaster.packs.schema import Film


@dataclass(frozen=True)
class Round:
    question: str
    board: tuple[Film, ...]
    votes: tuple[Vote, ...]
    """In the order of their reveal: the spoken ones, then the secret ones."""
    tally: Tally


@dataclass(frozen=True)
class State:
    setup: Setup
    players: tuple[str, ...]
    board: tuple[Film, ...]
    drawn: int
    """How far into the endless, reshuffled deck the board has reached."""
    rounds: tuple[Round, ...] = ()
    calling: bool = False
    votes: tuple[Vote, ...] = ()
    question: str = ""
    before_vote: "tuple[State, str] | None" = None
    """The state before the latest spoken vote and who cast it, while it can be corrected."""

    @property
    def pawns(self) -> dict[str, int]:
        return {p: sum(p in done.tally.movers for done in self.rounds) for p in self.players}

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(p for p, moved in self.pawns.items() if moved >= self.setup.rules.track)

    @property
    def stage(self) -> Literal["think", "call", "over"]:
        if self.winners:
            return "over"
        return "call" if self.calling else "think"

    @property
    def roll(self) -> tuple[str, ...]:
        first = len(self.rounds) % len(self.players)
        return self.players[first:] + self.players[:first]

    def vote_of(self, player: str) -> Vote | None:
        return next((vote for vote in self.votes if vote.player == player), None)

    @property
    def called(self) -> str | None:
        """Whose vote is awaited."""
        waiting = (player for player in self.roll if not self.vote_of(player))
        return next(waiting, None) if self.calling else None
