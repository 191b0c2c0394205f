"""Looks back over a game of Consensus: why a round went as it did, and who votes with whom."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from quizmaster.dialogue.lines import counted, listed, times
from quizmaster.games.consensus.state import Round, State
from quizmaster.games.ending import within_a_recap
from quizmaster.titles.pronounce import mid_sentence
from quizmaster.titles.words import spell
from quizmaster.understanding.meaning import Request

_TOO_SOON = "Ask me that after a round or two."
_NO_RIGHT_ANSWERS = "Nothing: this game has no right answers."
_RULE = "A film needs only more votes than any other, and at least two."
_BECAUSE = {
    "no-votes": "Nobody voted, so nobody moved.",
    "all-differ": "No film had two votes, so nobody moved.",
    "tied": "{films} had {votes} each. Nobody moves on a tie.",
    "unanimous": "Everyone chose {films}. When all agree, nobody moves.",
    "under-half": "{films} had {votes}, and our house rule asks for more than half.",
    "majority": "{films} had the most votes, {count}, so {movers} moved. " + _RULE,
}


def agreeing(done: Round) -> Iterator[frozenset[str]]:
    for one, other in combinations(done.votes, 2):
        if one.number and one.number == other.number:
            yield frozenset((one.player, other.player))


def why(state: State, player: str | None) -> list[str]:
    if not state.rounds:
        return [f"Nobody has voted yet. {_RULE}"]
    done = state.rounds[-1]
    most, films = done.top
    names = listed(mid_sentence(film.title) for film in films)
    facts = {"films": names, "votes": counted(most, "vote"), "count": spell(most)}
    said = [_BECAUSE[done.tally.reason].format(**facts, movers=listed(done.tally.movers))]
    for vote in (it for it in done.votes if it.player == player not in done.tally.movers):
        chose = (
            f"chose {mid_sentence(done.board[vote.number - 1].title)}" if vote.number else "passed"
        )
        said.append(f"{player} {chose}.")
    return said


def _closest_minds(state: State, player: str | None = None) -> str | None:
    pairs = Counter(pair for done in state.rounds for pair in agreeing(done))
    ours = [it for it in pairs.most_common() if player is None or player in it[0]]
    if not ours:
        return None
    (pair, count), order = ours[0], (*state.players, *state.away)
    names = listed(name for name in order if name in pair)
    if ours[1:] and ours[1][1] == count:
        return f"Nobody agreed more than {names}: {times(count)}."
    return f"{names} agreed most, {times(count)}."


def _contrarian(state: State) -> str | None:
    alone = Counter(player for done in state.rounds for player in done.lone_votes)
    most = max(alone.values(), default=0)
    names = [player for player, count in alone.items() if count == most]
    if not names or len(names) >= len(state.players) or names[2:]:
        return None
    who = f"contrarians were {listed(names)}" if names[1:] else f"contrarian was {names[0]}"
    return f"The {who}, voting alone {times(most)}."


def _best_round(state: State) -> str | None:
    best = max(
        (it for it in state.rounds if it.tally.movers), key=lambda it: it.top[0], default=None
    )
    if best is None or state.together:
        return None
    return f"The best round gave {mid_sentence(best.top[1][0].title)} {spell(best.top[0])} votes."


def _closest_call(state: State) -> str | None:
    pawns = state.pawns
    nearly = [player for player, at in pawns.items() if at == max(pawns.values()) - 1 > 0]
    if state.winners and nearly and not nearly[2:]:
        return f"{listed(nearly)} came within one space."
    tied = [it for it in state.rounds if it.tally.reason == "tied"]
    return (
        f"The closest call was the tie in round {state.rounds.index(tied[-1]) + 1}."
        if tied
        else None
    )


def recap(state: State) -> list[str]:
    told = (_closest_minds, _contrarian, _closest_call, _best_round)
    return within_a_recap(each(state) for each in told)


def told(asked: Request, state: State) -> list[str]:
    match asked.name:
        case "why":
            return why(state, asked.player)
        case "missed":
            return [_NO_RIGHT_ANSWERS]
        case _ if not state.rounds:
            return [_TOO_SOON]
        case "agreeing":
            nobody = f"Nobody has agreed with {asked.player or 'anybody'} yet."
            return [_closest_minds(state, asked.player) or nobody]
        case "contrarian":
            return [_contrarian(state) or "Nobody stands out from the crowd."]
    return recap(state)
