"""Whatever is said, in whatever order, the game stays legal and replays to the same state."""

import os
import random
import tempfile
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from quizmaster.cli.games import GAMES
from quizmaster.store.journal import game_files
from quizmaster.store.records import read_game
from quizmaster.understanding.meaning import Vote
from tests.support.party import consensus, movie_mind

COMMON = ["ready"] * 6 + [
    "pass",
    "undo",
    "yes",
    "no",
    "pause",
    "resume",
    "repeat",
    "help",
    3,
    16,
    61,
]
QUIZ = [*COMMON, *["RIGHT", "WRONG", "end turn", "red", "blue", "accept"] * 3, "green", "reject"]
QUIZ += ["accept question two", "question three", "card 7", "james bond", "CLUE", "final answer"]
QUIZ += ["you misheard", "you misheard", "spare question", "me", "jaws", "what was the answer"]
QUIZ += ["hint", "give red a star", "take a star from blue", "Ana leaves", "Ben leaves", "new card"]
QUIZ += ["Ana is back", "Gus joins blue", "Cy moves to red", "swap colours", "red becomes green"]
QUIZ += ["last round", "add a player", "Cy leaves"]
VOTING = [*COMMON, *"1122334" * 2, "no, two", "Ana voted 3", "Eve joins", "Ben leaves", "SECRET"]
VOTING += ["add a player", "list", "10", "same", "come back to me", "skip Cy", "next question"]
VOTING += ["Cy votes for three", "you misheard", "spell it", "who voted for what", "Cy leaves"]
VOTING += ["give Ana a space", "move Ana back", "swap number two", "we haven't seen that one"]
VOTING += ["Ben is back", "last round"]

QUIZ += ["give red two stars", "take two stars from red", "give red and blue a star each"]
VOTING += ["move Ana and Cy forward two spaces"]
QUIZ += ["redo", "redo", "more time for red", "no clock", "no scene", "not Gus", "why"]
QUIZ += ["what did we miss", "how did we do"]
VOTING += ["redo", "redo", "first to four", "no board", "new board", "let me explain", "not Eve"]
VOTING += ["why", "how did we do", "i haven't seen number two"]
INTERRUPTIONS = ("give ", "take ", "move Ana", "last round", "Gus joins", "Eve joins", "pause")


def stars_counted_apart(history):
    """Each star as it came and went, never below none. It reads no score from the game."""
    stars, standing = Counter(), list(history.latest_first())[::-1]
    afters = [before for _, _, before in standing[1:]] + [history.state]
    for (_, move, before), after in zip(standing, afters, strict=False):
        if move.move == "recolour":
            stars[move.team], stars[move.colour] = stars[move.colour], stars[move.team]
            continue
        stars.update(getattr(move, "changes", {}))
        stars.update(stars_ruled(after))
        stars.subtract(stars_ruled(before))
        stars = +stars
    return stars


def stars_ruled(state):
    first_right = {}
    for ruling in state.rulings:
        if ruling.right and ruling.asked.kind != "tie-break":
            first_right.setdefault(ruling.asked.place, ruling.team)
    return Counter(first_right.values())


def spaces_counted_apart(state):
    spaces = Counter()
    for done in state.rounds:
        ranked = Counter(vote.number for vote in done.votes if vote.number).most_common(2)
        if not ranked or ranked[0][1] < 2 or (ranked[1:] and ranked[0][1] == ranked[1][1]):
            continue
        movers = [vote.player for vote in done.votes if vote.number == ranked[0][0]]
        spaces.update(movers if len(done.votes) == 2 or len(movers) < len(done.votes) else ())
    for player, change in state.shifts:
        spaces[player] += change
    return {player: spaces[player] for player in state.players}


def one_score(party, shown):
    """What was last announced is what stands, and the winners are those who lead."""
    state, history = party.state, party.host.session.talk.history
    if hasattr(state, "stars"):
        standing, counted = state.stars, stars_counted_apart(history)
        extra = Counter([state.tie_winner] if state.tie_winner else [])
        assert +Counter(standing) == counted + extra
        assert all(standing[team] == max(standing.values()) for team in state.winners)
    else:
        standing = state.pawns
        assert standing == spaces_counted_apart(state)
    if not party.host.session.floor.lines:  # an event waits for the words before it
        scores = (it.fields["scores"] for it in shown[::-1] if getattr(it, "name", "") == "score")
        assert +Counter(next(scores, {})) == +Counter(standing)


def where_the_round_is(party):
    state, talk = party.state, party.host.session.talk
    if hasattr(state, "stars"):
        return state.asked, state.buzzer, talk.attempt, set(talk.hinted)
    return state.called, state.votes, state.question, talk.defence


def play(party, moves, seed, noise, check):
    dice, shown = random.Random(seed), []
    party.host.on_shown.append(shown.append)
    for move in dice.choices([*moves, noise], k=250):
        talk = party.host.session.talk
        if party.host.done or not hasattr(talk, "state"):
            break
        before, going_on = where_the_round_is(party), party.state.stage in ("set", "think", "call")
        going_on &= (
            move != "Gus joins blue" or "Gus" not in party.state.setup.players
        )  # or he moves
        if isinstance(move, int):
            party.wait(move)
        elif move == "SECRET":
            who = dice.choice(party.state.players)
            party.host.act(Vote(2, who, secret=True))
        elif move == "CLUE":
            party.type(dice.choice(party.state.dealt.card.references).keyword)
        elif move not in ("RIGHT", "WRONG"):
            party.type(move)
        elif party.state.asked:
            party.answer(move == "RIGHT")
        if party.host.session.talk is not talk:  # a rematch
            shown.clear()
            continue
        check(party.state)
        one_score(party, shown)
        if going_on and str(move).startswith(INTERRUPTIONS) and party.state.stage != "over":
            assert where_the_round_is(party) == before
    party.keeper.close()
    assert read_game(game_files()[0], GAMES).history.state == party.state


def legal_quiz(state):
    teams = [team.colour for team in state.setup.teams]
    assert len(state.turns) <= 3 * len(teams)
    assert len({turn.dealt.card.number for turn in state.turns}) == len(state.turns)
    in_sets = [ruling.asked.place for ruling in state.rulings if ruling.asked.kind == "set"]
    tries = [(ruling.asked.place, ruling.team) for ruling in state.rulings]
    assert len(set(in_sets)) == len(in_sets) and len(set(tries)) == len(tries)
    earned = len({ruling.asked.place for ruling in state.rulings if ruling.right})
    assert sum(state.stars.values()) <= earned + sum(max(change, 0) for _, change in state.given)
    assert bool(state.winners) == (state.stage == "over")
    assert min(state.stars.values()) >= 0 and state.round <= 3
    assert len(set(teams)) == len(teams) and len(set(state.setup.players)) == len(
        state.setup.players
    )
    assert state.phase == "played" or state.turn.team in state.present
    assert state.buzzer is None or state.buzzer in state.may_buzz
    assert bool(state.may_buzz) == (state.stage in ("bonus", "tie-break"))


def legal_voting(state):
    given = sum(max(change, 0) for _, change in state.shifts)
    assert len({film.key for film in state.board}) == 10
    assert 2 <= len(set(state.players)) == len(state.players) <= 16
    assert all(0 <= moved <= state.setup.rules.track + given for moved in state.pawns.values())
    assert len({vote.player for vote in state.votes}) == len(state.votes)
    assert bool(state.called) == (state.stage == "call")


@settings(max_examples=25)
@given(
    st.sampled_from([(1,), (1, 1), (2, 2), (1, 2, 2)]),
    st.fixed_dictionaries(
        {"expert": st.booleans(), "pointing": st.booleans(), "seconds": st.sampled_from([0, 60])}
    ),
    st.booleans(),
    st.integers(),
    st.text(max_size=20),
)
def test_movie_mind(sizes, rules, aloud, seed, noise):
    with tempfile.TemporaryDirectory() as os.environ["QUIZMASTER_HOME"]:
        play(movie_mind(*sizes, rules=rules, aloud=aloud), QUIZ, seed, noise, legal_quiz)


@settings(max_examples=25)
@given(st.integers(1, 6), st.booleans(), st.integers(), st.text(max_size=20))
def test_consensus(track, aloud, seed, noise):
    with tempfile.TemporaryDirectory() as os.environ["QUIZMASTER_HOME"]:
        play(consensus(rules={"track": track}, aloud=aloud), VOTING, seed, noise, legal_voting)
