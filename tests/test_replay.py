from contextlib import suppress
from typing import Literal

from hypothesis import given
from hypothesis import strategies as st

from quizmaster.games.consensus.state import Round
from quizmaster.replay import History, IllegalMoveError, Move, Undo
from tests.support.party import consensus


class Add(Move):
    move: Literal["add"] = "add"
    number: int

    @property
    def stands_alone(self):
        return self.number % 2 == 0


def add(state, move):
    if sum(state) + move.number < 0:
        raise IllegalMoveError
    return (*state, move.number)


@given(
    st.lists(st.builds(Add, number=st.integers(-4, 5)) | st.builds(Undo, target=st.integers(0, 9)))
)
def test_undoing_is_the_same_as_playing_the_other_moves_again(moves):
    history, standing = History((), add), {}
    for move in moves:
        if isinstance(move, Undo) and move.target == history.latest_undo():
            continue
        try:
            history.make(move)
        except IllegalMoveError:
            continue
        if isinstance(move, Undo):
            alone = standing.pop(move.target).stands_alone or move.keeps_later
            standing = {
                at: m for at, m in standing.items() if alone or m.stands_alone or at < move.target
            }
        else:
            standing[len(history.moves) - 1] = move
        state, played = (), {}
        for at, each in standing.items():
            with suppress(IllegalMoveError):
                state, played[at] = add(state, each), each
        standing = played
        assert history.state == state


@given(st.lists(st.integers(1, 5), min_size=1), st.data())
def test_redoing_retraces_each_undo_until_another_move_is_made(numbers, data):
    history, states = History((), add, [Add(number=n) for n in numbers]), []
    for _ in range(data.draw(st.integers(1, len(numbers)))):
        states.append(history.state)
        history.make(Undo(target=history.latest()[0]))
    while states:
        history.make(Undo(target=history.latest_undo()))
        assert history.state == states.pop() == History((), add, history.moves).state
    history.make(Undo(target=history.latest()[0]))
    history.make(Add(number=1))
    assert history.latest_undo() is None


def test_undoing_the_latest_move_replays_none():
    applied = []
    history = History(0, lambda state, move: applied.append(move) or state + 1, [Move()] * 20)
    history.make(Undo(target=19))
    assert (history.state, len(applied)) == (19, 20)


def test_undoing_late_in_a_game_does_no_work_on_the_rounds_before(monkeypatch):
    party = consensus(rules={"track": 99}, stores=False)
    for _ in range(20):
        party.vote(Ana=1, Ben=1, Cy=2)
    read = []
    spy = property(lambda done: read.append(done) or vars(done)["tally"], lambda *_: None)
    monkeypatch.setattr(Round, "tally", spy, raising=False)
    party.type("undo")
    assert party.scores == {"Ana": 19, "Ben": 19, "Cy": 0} and len(read) <= 2
