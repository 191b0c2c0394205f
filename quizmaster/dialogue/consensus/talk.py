"""Turns what the players mean into Consensus's moves."""

from collections.abc import Hashable
from dataclasses import replace

from quizmaster.dialogue import ending, timing
from quizmaster.dialogue.commands import IN_GAME
from quizmaster.dialogue.consensus import narration
from quizmaster.dialogue.effects import Effects, Save, Say
from quizmaster.dialogue.expectation import Expectation, Kind
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.set_up.names import NameTaker
from quizmaster.dialogue.talk import Company
from quizmaster.dialogue.wording import common, set_up
from quizmaster.dialogue.wording import consensus as lines
from quizmaster.games.consensus import moves, play
from quizmaster.games.consensus.setup import BOARD_SIZE, FEWEST_PLAYERS, MOST_PLAYERS
from quizmaster.games.consensus.state import State
from quizmaster.games.deal import Plan
from quizmaster.games.history import History, Undo

_STAGES: dict[str, tuple[Kind, tuple[str, ...]]] = {
    "think": ("ready", ("ready", "list", "describe", "join", "leave")),
    "call": ("vote", ("pass", "list", "describe")),
    "over": ("choice", ending.COMMANDS),
}


class ConsensusTalk:
    def __init__(
        self, history: History[State, moves.AnyMove], plan: Plan, company: Company
    ) -> None:
        self.history = history
        self._plan, self._company = plan, company
        self._waits = company.tuning.waits
        self._narrator = narration.Narrator(company)
        self._newcomer: NameTaker | None = None
        self._objector: str | None = None
        """The player who said "no" to their vote's read-back, and owes the right number."""
        self.timer = self._new_timer()

    @property
    def state(self) -> State:
        return self.history.state

    def opening(self) -> Effects:
        first_round = self._narrator.new_round(self.state, lines.THE_BOARD, range(1, 11))
        return [Say(lines.welcome(self.state)), *first_round]

    def standing(self) -> Effects:
        """Tells scripts and players where a resumed game stands."""
        state = self.state
        if state.stage == "over":
            return [narration.score_event(state), *self._narrator.onward(state, set())]
        board = [Say(lines.THE_BOARD), *narration.read_board(state)]
        return [narration.score_event(state), narration.board_event(state), *board]

    def expectation(self) -> Expectation:
        state = self.state
        if self._newcomer:
            return self._newcomer.expectation(state.players, ("no", *IN_GAME))
        kind, commands = _STAGES[state.stage]
        voting = state.before_vote[0] if state.before_vote and kind != "vote" else state
        may_object = ("no",) if state.before_vote and kind == "vote" else ()
        return Expectation(
            kind,
            (*commands, *may_object, *IN_GAME),
            who=self._objector or state.called,
            question=None if state.stage == "over" else state.question,
            films=voting.board,
            players=state.players,
            correctable=state.before_vote is not None,
            host_word=state.setup.rules.host_word or None,
        )

    def place(self) -> Hashable:
        state = self.state
        return state.stage, len(state.rounds), state.board, state.called, self._newcomer is None

    def prompt(self) -> list[Say]:
        if self._newcomer:
            return [self._newcomer.prompt(set_up.ask_name(None, 0, may_finish=False))]
        if self._objector:
            return [Say(lines.ask_again(self._objector), asks=True)]
        return self._narrator.prompt(self.state)

    def other_way(self) -> str:
        return self._newcomer.other_way(self.state.players) if self._newcomer else lines.OTHER_WAY

    def tell(self, topic: str, now: float) -> list[Say]:
        state = self.state
        told = {
            "score": [lines.score(state)],
            "turn": [lines.whose_turn(state)],
            "time": [common.NO_CLOCK],
            "where": [lines.progress(state), lines.score(state), lines.whose_turn(state)],
            "rules": list(lines.RULES),
        }
        return [Say(line) for line in told[topic]]

    def likely_lines(self) -> list[str]:
        state = self.state
        if state.called:
            votes = (moves.Vote(player=state.called, number=n + 1) for n in range(BOARD_SIZE))
            return [lines.read_back(vote, state.board) for vote in votes]
        if state.stage == "think":
            return [self._narrator.ask(replace(state, calling=True, votes=())).text]
        return []

    def time_up(self) -> Effects:
        if self._objector:  # the "no" was only talk
            self._objector = self.timer = None
            return [self._narrator.ask(self.state)]
        return ending.farewell()

    def respond(self, meaning: Meaning, now: float) -> Effects:
        if meaning.kind == "number" or meaning.is_command("pass"):
            return self._vote(meaning)
        if self._newcomer:
            return self._meet(self._newcomer, meaning)
        return self._command(meaning) if meaning.kind == "command" else []

    def _new_timer(self) -> timing.Countdown | None:
        wait = self._waits.to_object_s * self.state.setup.rules.patience
        return timing.silence(wait, self._waits) if self.state.stage == "over" else None

    def _make(self, move: moves.AnyMove | Undo) -> Save:
        self.history.make(move)
        self._objector, self.timer = None, self._new_timer()
        return Save(move)

    def _command(self, meaning: Meaning) -> Effects:
        state, number = self.state, meaning.number or 0
        match meaning.value:
            case "ready" if state.stage == "think":
                return [self._make(moves.Ready()), *self._onward(state)]
            case "list":
                return [*narration.read_board(state), *self.prompt()]
            case "describe" if 1 <= number <= BOARD_SIZE:
                return [Say(lines.described(number, state.board[number - 1]))]
            case "describe":
                return [Say(lines.no_such_film(number))]
            case "no" if state.before_vote and state.stage == "call":
                self._objector = state.before_vote[1]
                self.timer = timing.Countdown(self._waits.to_confirm_s, silent_only=True)
                return [*self.prompt()]
            case "join" if state.stage == "think":
                return self._invite(meaning.who)
            case "leave" if state.stage == "think" and meaning.who in state.players:
                return self._see_off(meaning.who or "")
            case "undo":
                return self._undo()
        if state.stage != "over":
            return []
        return ending.respond(meaning, self._plan.model_copy(update={"players": state.players}))

    def _onward(self, before: State, shown: State | None = None) -> Effects:
        """`shown` is the state that a correction replaced, whose board may have been read."""
        state = self.state
        if len(state.rounds) == len(before.rounds):
            return [self._narrator.ask(state)]
        new_films = narration.changed(before, state) | narration.changed(shown or before, state)
        return self._narrator.round_closed(state, new_films)

    def _vote(self, meaning: Meaning) -> Effects:
        before = self.state
        if before.before_vote and (meaning.correcting or (self._objector and not meaning.who)):
            return self._correct(*before.before_vote, meaning.number)
        player = meaning.who or before.called or ""
        vote = moves.Vote(player=player, number=meaning.number, secret=meaning.secret)
        if not play.may_vote(before, vote):
            return [Say(lines.TOO_LATE)] if before.vote_of(player) and not vote.secret else []
        saved = self._make(vote)
        if not vote.secret:
            line = Say(lines.read_back(vote, before.board), turns_over=player)
            return [saved, line, *self._onward(before)]
        if before.calling:
            return [saved, Say(lines.sealed(player)), *self._onward(before)]
        if before.vote_of(player):
            return [saved]  # a change of mind is the voter's own business
        all_in = len(self.state.votes) == len(before.players)
        last = [self._narrator.ask(self.state)] if all_in else []
        return [saved, Say(lines.sealed(player)), *last]

    def _correct(self, before: State, player: str, number: int | None) -> Effects:
        shown = self.state
        saved = self._make(moves.Correct(number=number))
        read_back = lines.read_back(moves.Vote(player=player, number=number), before.board)
        line = Say(f"{lines.CORRECTED} {read_back}", turns_over=player)
        return [saved, line, *self._onward(before, shown)]

    def _invite(self, name: str | None) -> Effects:
        if len(self.state.players) >= MOST_PLAYERS:
            return [Say(lines.TABLE_FULL)]
        self._newcomer = NameTaker(self._company, in_teams=False)
        return self._meet(self._newcomer, Meaning("name", name)) if name else [*self.prompt()]

    def _meet(self, newcomer: NameTaker, meaning: Meaning) -> Effects:
        if meaning.is_command("no", "undo"):
            self._newcomer = None
            return [Say(lines.NOBODY_JOINS), self._narrator.ask(self.state)]
        names, said = newcomer.take(meaning, self.state.players, room=1)
        if not names:
            return [*said]
        self._newcomer = None
        saved = self._make(moves.Join(player=names[0]))
        return [
            saved,
            narration.score_event(self.state),
            Say(lines.joined(names[0])),
            *self.prompt(),
        ]

    def _see_off(self, player: str) -> Effects:
        if len(self.state.players) <= FEWEST_PLAYERS:
            return [Say(lines.TOO_FEW)]
        saved = self._make(moves.Leave(player=player))
        asked = self._narrator.ask(self.state)
        return [saved, narration.score_event(self.state), Say(lines.left(player)), asked]

    def _undo(self) -> Effects:
        before, latest = self.state, self.history.latest()
        if latest is None:
            return [Say(common.NOTHING_TO_UNDO)]
        index, move = latest
        effects: Effects = [self._make(Undo(target=index))]
        state = self.state
        effects.append(Say(lines.undone(move.move, getattr(move, "player", None))))
        if state.pawns != before.pawns:
            effects += [narration.score_event(state), Say(lines.score(state))]
        if state.stage == "over":
            return effects + self._narrator.onward(state, set())
        if restored := narration.changed(before, state):
            effects += [narration.board_event(state), *narration.read_board(state, restored)]
        return [*effects, *self.prompt()]
