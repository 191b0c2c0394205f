"""What is said as Consensus goes from one state to the next."""

from collections.abc import Iterable
from dataclasses import dataclass

from quizmaster.dialogue import ending
from quizmaster.dialogue.effects import Effects, Event, Remember, Say
from quizmaster.dialogue.talk import Company
from quizmaster.dialogue.wording import consensus as lines
from quizmaster.games.consensus.state import State
from quizmaster.sound_types import Cue


def score_event(state: State) -> Event:
    return Event("score", {"scores": state.pawns})


def board_event(state: State) -> Event:
    return Event("board", {"films": [film.title for film in state.board]})


def read_board(state: State, numbers: Iterable[int] = range(1, 11)) -> list[Say]:
    board = state.board
    return [Say(lines.numbered(n, board[n - 1], board), keep=True) for n in sorted(numbers)]


def changed(before: State, after: State) -> set[int]:
    pairs = enumerate(zip(before.board, after.board, strict=True), start=1)
    return {number for number, (old, new) in pairs if old != new}


@dataclass(frozen=True)
class Narrator:
    company: Company

    def ask(self, state: State) -> Say:
        """The one line that the players are to answer."""
        if state.stage == "over":
            return ending.PROMPT
        brief = self.company.experienced or bool(state.rounds)
        if state.called:
            return Say(lines.call(state.called, brief=brief), asks=True)
        if len(state.votes) == len(state.players):
            return Say(lines.ALL_IN, asks=True)
        return Say(lines.ask_ready(brief=brief), asks=True)

    def prompt(self, state: State) -> list[Say]:
        question = [] if state.stage == "over" else [Say(state.question, keep=True)]
        return [*question, self.ask(state)]

    def new_round(self, state: State, lead: str, numbers: Iterable[int]) -> Effects:
        films = read_board(state, numbers)
        board = [Say(lead), *films] if films else []
        return [board_event(state), Remember(state.question), *board, *self.prompt(state)]

    def round_closed(self, after: State, new_films: set[int]) -> Effects:
        done = after.rounds[-1]
        secret = [vote for vote in done.votes if vote.secret]
        effects: Effects = [
            Say(lines.read_back(vote, done.board), keep=True, turns_over=vote.player)
            for vote in secret
        ]
        cue = Cue.RIGHT if done.tally.movers else None
        effects += [Say(lines.result(done, len(after.rounds)), cue, keep=True), score_event(after)]
        effects += [Say(lines.score(after))] if done.tally.movers else []
        return effects + self.onward(after, new_films)

    def onward(self, state: State, new_films: set[int]) -> Effects:
        if state.stage == "over":
            return ending.announce(lines.winners(state), state.pawns, state.winners)
        return self.new_round(state, lines.replaced(len(new_films)), new_films)
