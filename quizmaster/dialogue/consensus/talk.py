"""Turns what the players mean into Consensus's moves."""

from collections.abc import Hashable
from dataclasses import replace

from quizmaster.dialogue import ending, timing
from quizmaster.dialogue.commands import IN_GAME
from quizmaster.dialogue.consensus import _telling, narration
from quizmaster.dialogue.effects import Effects, Remember, Save, Say, _Offer
from quizmaster.dialogue.expectation import Expectation, Kind
from quizmaster.dialogue.meaning import TITLE_KINDS, Meaning, command
from quizmaster.dialogue.set_up.names import NameTaker
from quizmaster.dialogue.talk import Company
from quizmaster.dialogue.wording import common, set_up
from quizmaster.dialogue.wording import consensus as lines
from quizmaster.games.consensus import moves, play
from quizmaster.games.consensus.setup import BOARD_SIZE, FEWEST_PLAYERS, MOST_PLAYERS
from quizmaster.games.consensus.state import State
from quizmaster.games.deal import Plan
from quizmaster.games.history import History, Undo

_ANY_TIME = ("list", "describe", "join", "leave", "unseen", "votes", "waiting", "wait")
# "Next question" is among the wordings of "pass" too, and the first to have it takes it.
ROLL_CALL = ("new-question", "pass", *_ANY_TIME, "same", "defer", "skip")
_STAGES: dict[str, tuple[Kind, tuple[str, ...]]] = {
    "think": ("ready", ("ready", *_ANY_TIME, "new-question")),
    "call": ("vote", ROLL_CALL),
    "over": ("choice", (*ending.COMMANDS, "votes")),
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
            return self._newcomer.expectation(state.players, ("no", "back", *IN_GAME))
        kind, commands = _STAGES[state.stage]
        voting = state.before_vote[0] if state.before_vote and kind != "vote" else state
        may_object = ("no", "misheard")[kind != "vote" :] if state.before_vote else ()
        return Expectation(
            kind,
            (*commands, *may_object, *IN_GAME),
            who=self._objector or state.called,
            question=None if state.stage == "over" else state.question,
            films=voting.board,
            players=state.players,
            correctable=state.before_vote is not None,
            host_word=state.setup.rules.host_word or None,
            stage="over" if state.stage == "over" else "play",
            likely=("ready",) if kind == "ready" else (),
        )

    def place(self) -> Hashable:
        state = self.state
        asked = len(state.rounds), state.questions_swapped, state.board
        return state.stage, asked, state.called, self._newcomer is None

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
            "score": [lines.score(state), *lines._still_to_go(state)],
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
        if self.state.stage == "think" and meaning.kind in TITLE_KINDS:
            return [Say(lines._NOT_VOTING_YET, asks=True)]
        if meaning.kind != "command":
            return []
        return [*map(Say, _telling.told(meaning, self.state))] or self._command(meaning)

    def _asking_about(self, meaning: Meaning) -> str | None:
        called, earlier = self.state.called, self.state.before_vote
        if earlier and meaning.correcting and meaning.worded:
            return lines._ask_to_change(earlier[1], meaning.value)
        abstains = called and meaning.is_command("pass") and not meaning.correcting
        return lines._ask_to_abstain(called) if called and abstains else None

    def _new_timer(self) -> timing.Countdown | None:
        wait = self._waits.to_object_s * self.state.setup.rules.patience
        return timing._lull(wait) if self.state.stage == "over" else None

    def _make(self, move: moves.AnyMove | Undo) -> Save:
        self.history.make(move)
        self._objector, self.timer = None, self._new_timer()
        return Save(move)

    def _command(self, meaning: Meaning) -> Effects:
        state = self.state
        match meaning.value:
            case "ready" if state.stage == "think":
                return [self._make(moves.Ready()), *self._onward(state)]
            case "list":
                return [*narration.read_board(state), *self.prompt()]
            case "no" | "misheard" if state.before_vote and state.stage == "call":
                self._objector = state.before_vote[1]
                self.timer = timing.Countdown(self._waits.to_confirm_s, silent_only=True)
                return [*self.prompt()]
            case "misheard":
                return [Say(lines.HOW_TO_CORRECT)]
            case "same" if state.called:
                return self._copy(meaning.who)
            case "defer" if state.called:
                return self._defer(state.called)
            case "skip" if state.called and meaning.who:
                return self._skip(meaning.who)
            case "new-question" if state.stage != "over":
                return self._new_question(confirmed=meaning.final)
            case "join" if state.stage != "over":
                return self._invite(meaning.who)
            case "leave" if state.stage != "over" and meaning.who in state.players:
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
        if before.stage == "think" and not meaning.who:
            return [Say(lines._NOT_VOTING_YET, asks=True)]
        player = meaning.who or before.called or ""
        vote = moves.Vote(player=player, number=meaning.number, secret=meaning.secret)
        if not play.may_vote(before, vote):
            return [Say(lines.TOO_LATE)] if before.vote_of(player) and not vote.secret else []
        out_of_turn = player != before.called and not (before.vote_of(player) or vote.secret)
        if out_of_turn and not meaning.final:  # nobody is given a vote that they did not cast
            return [_Offer(common.did_you_say(meaning), meaning)]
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

    def _copy(self, player: str | None) -> Effects:
        spoken = [vote for vote in self.state.votes if not vote.secret]
        copied = next((v for v in reversed(spoken) if player in (None, v.player)), None)
        if copied is None:
            line = lines._not_said(player) if player else lines.NO_VOTES_YET
            return [Say(line), self.prompt()[-1]]
        return self._vote(Meaning("number", str(copied.number), number=copied.number))

    def _defer(self, player: str) -> Effects:
        if len(self.state.votes) == len(self.state.players) - 1:
            return [Say(lines.LAST_TO_VOTE, asks=True)]
        saved = self._make(moves._Defer(player=player))
        return [saved, Say(lines.COMING_BACK), self._narrator.ask(self.state)]

    def _skip(self, player: str) -> Effects:
        if self.state.vote_of(player):
            return [Say(lines._has_voted(player)), self.prompt()[-1]]
        return self._vote(Meaning("command", "pass", who=player, final=True))

    def _new_question(self, *, confirmed: bool) -> Effects:
        if self.state.votes and not confirmed:
            return [_Offer(lines._ask_to_start_over(), command("new-question"))]
        saved = self._make(moves._NewQuestion())
        shown = narration.board_event(self.state), Remember(self.state.question)
        return [saved, *shown, Say(lines.ANOTHER_QUESTION), *self.prompt()]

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
        if meaning.is_command("back", "undo") or (meaning.is_command("no") and not newcomer.busy):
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
        before = self.state
        if len(before.players) <= FEWEST_PLAYERS:
            if before.called and not before.vote_of(player):
                return [_Offer(lines._skip_instead(player), command("skip", who=player))]
            return [Say(lines.TOO_FEW)]
        saved = self._make(moves.Leave(player=player))
        score = [narration.score_event(self.state)] if self.state.rounds == before.rounds else []
        return [saved, *score, Say(lines.left(player)), *self._onward(before)]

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
