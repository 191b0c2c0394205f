"""Replies to the requests that only ask about the game."""

from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.wording import consensus as lines
from quizmaster.games.consensus.setup import BOARD_SIZE
from quizmaster.games.consensus.state import State


def _read_backs(state: State) -> list[str]:
    """This roll call's spoken votes, or else the whole of the last."""
    if spoken := [vote for vote in state.votes if not vote.secret]:
        return [lines.read_back(vote, state.board) for vote in spoken]
    return [lines.read_back(v, done.board) for done in state.rounds[-1:] for v in done.votes]


def told(meaning: Meaning, state: State) -> list[str]:
    number = meaning.number or 0
    match meaning.value:
        case "describe" if 1 <= number <= BOARD_SIZE:
            return [lines.described(number, state.board[number - 1])]
        case "describe":
            return [lines.no_such_film(number)]
        case "votes":
            return _read_backs(state) or [lines.NO_VOTES_YET]
        case "heard":
            return _read_backs(state)[-1:] or [lines.NO_VOTES_YET]
        case "waiting":
            return [lines._waiting([player for player in state.roll if not state.vote_of(player)])]
        case "names":
            return [lines._playing(state.players)]
        case "unseen":
            return [lines.UNSEEN]
    return []
