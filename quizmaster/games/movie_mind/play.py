"""Every transition of Movie Mind."""

from dataclasses import replace

from quizmaster.games.history import IllegalMoveError
from quizmaster.games.movie_mind.moves import (
    Answer,
    AnyMove,
    Buzz,
    GoTo,
    Override,
    Pass,
    PickCard,
    Start,
    TimeUp,
    _Swap,
)
from quizmaster.games.movie_mind.setup import Dealt, Setup
from quizmaster.games.movie_mind.state import Ruling, State, Turn


def begin(setup: Setup) -> State:
    return State(setup, (_deal(setup, (), setup.cards),))


def apply(state: State, move: AnyMove) -> State:
    racing = state.stage in ("bonus", "tie-break")
    slots, card = state.open_slots, state.turn.dealt.card
    match move:
        case PickCard() if state.stage == "scene" and can_pick(state, move.dealt):
            earlier = state.turns[:-1]
            return replace(state, turns=(*earlier, _deal(state.setup, earlier, (move.dealt,))))
        case Start() if state.stage == "scene":
            return replace(state, phase="set", open_slots=tuple(range(len(state.turn.questions))))
        case Answer() if state.asked and state.answering:
            return _ruled(state, Ruling(state.asked, state.answering, move.said, move.right))
        case Pass() if state.stage == "set":
            return _go_to(state, slots[1 % len(slots)])
        case GoTo() if state.stage == "set" and move.slot in slots:
            return _go_to(state, move.slot)
        case TimeUp() if state.stage == "set":
            return _end_set(state)
        case Buzz() if state.buzzer is None and move.team in state.may_buzz:
            return replace(state, buzzer=move.team)
        case Pass() | TimeUp() if racing and state.buzzer is None:
            return _end_race(state)
        case _Swap() if state.stage in ("set", "bonus") and move.question in card.questions:
            spares = (*state.turn.spares, (slots[0] if slots else None, move.question))
            return replace(state, turns=(*state.turns[:-1], replace(state.turn, spares=spares)))
        case Override() if 0 <= move.ruling < len(state.rulings):
            return _overridden(state, move)
    raise IllegalMoveError(f"{move.move} in {state.stage}")


def can_pick(state: State, dealt: Dealt) -> bool:
    played = {turn.dealt.card.number for turn in state.turns[:-1]}
    return bool(dealt.colours) and dealt.card.number not in played


def _deal(setup: Setup, earlier: tuple[Turn, ...], cards: tuple[Dealt, ...]) -> Turn:
    """A fresh card in the team's colour; from a small pack, whatever set is still unasked."""
    team = setup.teams[(setup.first + len(earlier)) % len(setup.teams)].colour
    asked = {(turn.dealt.card.number, turn.colour) for turn in earlier}
    played = {number for number, _ in asked}
    unasked = (
        Turn(team, dealt, colour)
        for dealt in cards
        for colour in dealt.colours
        if (dealt.card.number, colour) not in asked
    )
    return min(unasked, key=lambda turn: (turn.dealt.card.number in played, turn.colour != team))


def _go_to(state: State, slot: int) -> State:
    at = state.open_slots.index(slot)
    return replace(state, open_slots=state.open_slots[at:] + state.open_slots[:at])


def _ruled(state: State, ruling: Ruling) -> State:
    after = replace(state, rulings=(*state.rulings, ruling), buzzer=None)
    if state.stage != "set":
        return _settled(after)
    after = replace(after, open_slots=state.open_slots[1:])
    return after if after.open_slots else _end_set(after)


def _end_set(state: State) -> State:
    after = replace(state, phase="bonus", open_slots=())
    return after if after.asked else _end_turn(after)


def _end_race(state: State) -> State:
    if state.phase == "bonus":
        return _end_turn(state)
    return replace(state, tie_breaks_spent=state.tie_breaks_spent + 1, buzzer=None)


def _end_turn(state: State) -> State:
    setup = state.setup
    if len(state.turns) >= setup.rounds * len(setup.teams):
        return replace(state, phase="played", buzzer=None)
    turn = _deal(setup, state.turns, setup.cards)
    return replace(state, turns=(*state.turns, turn), phase="scene", buzzer=None)


def _settled(state: State) -> State:
    """Closes a race that has been won, or that nobody is left to enter."""
    if state.buzzer not in state.may_buzz:
        state = replace(state, buzzer=None)
    asked = state.asked
    if asked is None or asked.kind == "set":
        return state
    won = any(ruling.right and ruling.asked.place == asked.place for ruling in state.rulings)
    return _end_race(state) if won or not state.may_buzz else state


def _overridden(state: State, move: Override) -> State:
    rulings = list(state.rulings)
    ruling = rulings[move.ruling]
    rulings[move.ruling] = replace(ruling, right=move.right, accepted=move.right)
    after = replace(state, rulings=tuple(rulings))
    if after.asked and after.asked.place == ruling.asked.place and ruling.right:
        return _end_race(after)  # a rejected tie-break: its answer is out, so take another
    return _settled(after)
