"""Reads a vote: by number, by place or by title, one's own or another's."""

from collections.abc import Sequence
from dataclasses import replace

from quizmaster.language import Language
from quizmaster.packs.content import BOARD_SIZE
from quizmaster.packs.schema import Film
from quizmaster.titles.catalogue import Catalogue, Named
from quizmaster.titles.words import Words, read_number
from quizmaster.understanding.board import board_of
from quizmaster.understanding.expectation import Expectation
from quizmaster.understanding.meaning import Vote
from quizmaster.understanding.phrases import after, ordinal_in, player_called, same


def vote_for(number: int, board: Sequence[Film] = ()) -> Vote | None:
    """With a `board`, it was cast by title."""
    if not 1 <= number <= BOARD_SIZE:
        return None
    return Vote(number, named=Named(tuple(board[number - 1 : number]), None) if board else None)


def read_early_vote(words: Words, expectation: Expectation, catalogue: Catalogue) -> Vote | None:
    """A number before the roll call. Titles are left alone: this is the time to discuss them."""
    vote = read_vote(words, expectation, catalogue) if "describe" in expectation.requests else None
    return (
        replace(vote, reply=True) if vote and expectation.in_play.films and not vote.named else None
    )


def read_vote(words: Words, expectation: Expectation, catalogue: Catalogue) -> Vote | None:
    """A number, a place or a title, with nothing but an opener before it."""
    language = expectation.language
    openers = language.phrases("votes", "openers")
    bodies = [words, *after(words, openers)]
    bodies += [rest for body in bodies[1:] for rest in after(body, openers[:1])]
    slipped = after(words[1:], language.phrases("votes", "slips")) if read_number(words[:1]) else ()
    for body in (*bodies, *slipped):
        if vote := vote_for(read_number(body) or 0):
            return vote
    for body in bodies:
        if not catalogue.lookup(body) and (vote := vote_for(_place(body, language) or 0)):
            return vote
    by_title = filter(None, (vote_by_title(body, expectation, catalogue) for body in bodies))
    return max(by_title, key=lambda vote: vote.sure, default=None)


def _place(words: Words, language: Language) -> int | None:
    """ "The third one"."""
    place = next(after(words, ["the"]), words)
    if any(
        language.words("votes", "things").issuperset(rest)
        for rest in after(place, language.phrases("votes", "last_but_one"))
    ):
        return BOARD_SIZE - 1
    place = place[:-1] if language.words("votes", "things").intersection(place[-1:]) else place
    return (
        BOARD_SIZE
        if len(words) > len(place) == 1 and place[0] in language.words("votes", "last")
        else ordinal_in(place)
    )


def vote_by_title(words: Words, expectation: Expectation, catalogue: Catalogue) -> Vote | None:
    """Whole, short or misspelt. Only a film on the board is ever offered."""
    board = board_of(expectation.in_play.films, expectation.language)
    named = catalogue.called(words)
    place = named and board.place_of(named)
    if not (place and place.sure):
        place = board.by_short_name(next(after(words, ["the"]), words) or words) or place
    if not (place or named) and (slip := catalogue.guess(words)):
        place = board.place_of(slip)
    vote = vote_for(place.number, board.films) if place else None
    return replace(vote, sure=place.sure) if place and vote else None


def read_correction(words: Words, expectation: Expectation, catalogue: Catalogue) -> Vote | None:
    language = expectation.language
    if catalogue.lookup(words):  # No Time to Die
        return None
    expectation = expectation.with_films(
        expectation.in_play.last_board or expectation.in_play.films
    )
    for rest in after(words, language.phrases("votes", "corrections")):
        if same(rest, language.requests["pass"].wordings[0]):
            return Vote(None, correcting=True)
        if rest and (vote := read_vote(rest, expectation, catalogue)):
            return replace(vote, correcting=True)
    return None


def read_named_vote(
    text: str, words: Words, expectation: Expectation, catalogue: Catalogue
) -> Vote | None:
    verbs = expectation.language.phrases("votes", "voted")
    for cut in range(1, len(words) - 1):
        player = player_called(words[:cut], expectation.party.players, text)
        for rest in filter(None, after(words[cut:], verbs) if player else ()):
            if vote := read_vote(next(after(rest, ["for"]), rest) or rest, expectation, catalogue):
                return replace(vote, player=player)
    return None
