"""Reads wordings that no template has, by asking the classifier which request they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from quizmaster.hearing.messages import Classify
from quizmaster.language import TALK, Language
from quizmaster.packs.schema import COLOURS
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.words import Words, words_of
from quizmaster.tuning import Everyday
from quizmaster.understanding.answering import thing_in
from quizmaster.understanding.expectation import VOICE_CONTROLS, Expectation, ForAnswer, ForVote
from quizmaster.understanding.meaning import Award, Meaning, Request, Vote
from quizmaster.understanding.mentions import Mentions, player_called
from quizmaster.understanding.naming import likely_newcomer
from quizmaster.understanding.requests import (
    SLOT,
    after_host_word,
    award,
    lacks_host_word,
    stands_for,
)
from quizmaster.understanding.voting import vote_for

VOTES = ("vote", "revote", "proxy")
_NUMBERED = {"{number}", "{ordinal}", "{film}", "{thing}"}
_COMING_BACK = ("join", "resume", "ready", "pause", "wait")
_NEGATION_REACH = 4  # words
_MOST_WORDS = 20


@dataclass(frozen=True)
class Likeliest:
    meaning: Meaning
    chance: float
    plain: bool
    """False if, however likely, it must be asked about."""

    def decided(self, expectation: Expectation, ask: float, tuning: Everyday) -> Meaning | None:
        if self.chance < ask:
            return None
        weighty = is_weighty(self.meaning, expectation)
        sure = self.chance >= (tuning.to_act_if_weighty_chance if weighty else tuning.to_act_chance)
        return replace(self.meaning, sure=sure and self.plain, worded=True)


def is_weighty(meaning: Meaning, expectation: Expectation) -> bool:
    request = expectation.language.requests.get(meaning.value)
    # Outside a set, a pass can't be taken up again.
    for_good = meaning.is_request("pass") and not expectation.waits(ForAnswer)
    return for_good or bool(isinstance(meaning, Request) and request and request.weighty)


@cache
def _slots(name: str, language: Language) -> list[set[str]]:
    return [set(SLOT.findall(wording)) for wording in language.requests[name].wordings]


def _denies(words: Words, language: Language) -> bool:
    """ "Don't give it to them", as against "that's not fair, give it to them"."""
    negations = (
        at for at, word in enumerate(words) if word in language.words("manners", "negations")
    )
    return any(
        language.words("manners", "approvals").intersection(words[at + 1 :][:_NEGATION_REACH])
        for at in negations
    )


def _refuses(words: Words, name: str, language: Language) -> bool:
    """ "Don't pause"."""
    verb = language.requests[name].wordings[0]
    return any(
        before in language.words("manners", "negations") - {"no"} and word == verb
        for before, word in pairwise(words)
    )


def _vote(name: str, said: Mentions, expectation: Expectation) -> Vote | None:
    vote = vote_for(said.numbers[-1]) if said.numbers and not said.is_torn else None
    if vote is None:
        return None
    vote = replace(vote, sure=len(set(said.numbers)) == 1)
    if name == "revote" or said.words[0] == "no":
        if expectation.in_play.last_board and said.names_a_film:
            return None  # its number is on the new board, and not on the one that was voted on
        if expectation.in_play.correctable:
            return replace(vote, correcting=True, sure=vote.sure and said.words[0] == "no")
        return None if said.words[0] == "no" or not expectation.waits(ForVote) else vote
    if not expectation.waits(ForVote):
        return None
    if name == "proxy":
        return replace(vote, player=said.players[0]) if said.players else None
    return vote


def _about_a_side(
    meaning: Request, said: Mentions, text: str, expectation: Expectation
) -> Request | None:
    colours = [colour for word in said.masked for colour in COLOURS if word == colour]
    only = colours[0] if len(set(colours)) == 1 else None
    player = next(iter(said.players), None)
    match meaning.value:
        case "give" | "take":
            return award(meaning.value, said, text, expectation)
        case "join":
            newcomer = likely_newcomer(text, expectation.party.players, expectation.language)
            team = colours[-1] if colours and expectation.party.colours else None
            return replace(meaning, player=newcomer or (player if team else None), colour=team)
        case "colour":
            old, new = colours[0] if colours[1:] else None, colours[-1] if colours else None
            return replace(meaning, team=old, player=None if old else player, colour=new)
    numbered = said.numbers and "question" in said.words
    return replace(meaning, team=only, number=said.numbers[-1] if numbered else None)


def _returning(said: Mentions, expectation: Expectation) -> Request | None:
    """ "Ben's back" means "carry on", unless Ben had left the game."""
    if not (expectation.party.away and "join" in expectation.requests):
        return None
    for word in said.words:
        if player := player_called((word.removesuffix("'s"),), expectation.party.away):
            return Request("join", player=player)
    if said.words[0] in ("i", "i'm") and "back" in said.words and expectation.stage != "paused":
        return Request("join", player=expectation.party.away[-1], sure=False)
    return None


def _request(name: str, said: Mentions, text: str, expectation: Expectation) -> Request | None:
    language = expectation.language
    if name in _COMING_BACK and (returning := _returning(said, expectation)):
        return returning
    meaning = stands_for(name, expectation)
    if meaning is None or (meaning.is_request("last-round") and "one more" in " ".join(said.words)):
        return None
    if expectation.stage == "paused" and meaning.is_request("ready"):
        return replace(meaning, name="resume")  # "we're back" must not start the minute as well
    if expectation.stage != "paused" and meaning.is_request("resume"):
        return Request("ready") if "ready" in expectation.requests else None
    if meaning.is_request("pass") and "new-question" in expectation.requests:
        swaps = language.requests["new-question"].wordings
        if any(f" {wording} " in f" {' '.join(said.words)} " for wording in swaps):
            return Request("new-question")
    if meaning.is_request("accept", "reject", "give", "take", "join", "colour"):
        return _about_a_side(meaning, said, text, expectation)
    if meaning.is_request("clue") and "last" in said.words:
        but_one = any(
            phrase in " ".join(said.words) for phrase in language.phrases("votes", "last_but_one")
        )
        return replace(meaning, number=len(expectation.in_play.things) - but_one)
    if meaning.is_request("clue") and not said.numbers:
        place = thing_in(said.words, expectation)
        return replace(meaning, number=place) if place else None
    if meaning.is_request("headcount") and not said.numbers:
        return (
            replace(meaning, number=1)
            if language.words("teams", "alone").intersection(said.words)
            else None
        )
    if meaning.is_request("new-film", "headcount"):
        return replace(meaning, number=said.numbers[-1] if said.numbers else None)
    slots = _slots(meaning.value, language)
    if all(each & _NUMBERED for each in slots):
        return replace(meaning, number=said.numbers[-1]) if said.numbers else None
    if said.numbers and "question" in said.words and any(each & _NUMBERED for each in slots):
        return replace(meaning, number=said.numbers[-1])
    if said.players and any("{player}" in each for each in slots):
        return replace(meaning, player=said.players[0])
    return None if all("{player}" in each for each in slots) else meaning


def _meaning_of(name: str, said: Mentions, text: str, expectation: Expectation) -> Meaning | None:
    """None if that request can't be meant now, or not by these words."""
    language = expectation.language
    if name in VOTES or (name == "same" and said.numbers and not said.players):
        return _vote(name, said, expectation)
    meaning = _request(name, said, text, expectation)
    if meaning and _refuses(said.masked, meaning.value, language):
        return None
    # It may be said to the player that it names.
    if meaning and said.players and not (meaning.side or isinstance(meaning, Award)):
        meaning = None if meaning.is_request(*VOICE_CONTROLS) else replace(meaning, sure=False)
    if (
        meaning
        and language.requests[meaning.value].approves
        and language.words("manners", "negations") & set(said.masked)
    ):
        return None if _denies(said.masked, language) else replace(meaning, sure=False)
    return meaning


def likeliest(
    ways: Sequence[tuple[str, float]],
    expectation: Expectation,
    catalogue: Catalogue,
    classify: Classify,
    tuning: Everyday,
) -> Likeliest | None:
    """`ways` are what may have been said, each with its chance."""
    worded = [(text, words_of(text), chance) for text, chance in ways]
    worded = [
        way
        for way in worded
        if len(way[1]) <= _MOST_WORDS
        and not expectation.language.words("answers", "dangling").issuperset(way[1])
    ]
    mentions = [
        Mentions(after_host_word(words, expectation) or words, expectation, catalogue, text)
        for text, words, _ in worded
    ]
    totals: dict[Meaning, float] = defaultdict(float)
    doubtful: dict[Meaning, float] = defaultdict(float)
    replies: dict[Meaning, float] = defaultdict(float)
    classified = classify([said.masked for said in mentions]) if mentions else []
    for (text, words, chance), said, chances in zip(worded, mentions, classified, strict=False):
        for meaning, share in _shares(chances, said, text, expectation, tuning):
            if not lacks_host_word(meaning, words, expectation):
                gist = replace(meaning, sure=True, worded=False, reply=False)
                totals[gist] += chance * share
                doubtful[gist] += chance * share * (not meaning.sure)
                replies[gist] += chance * share * meaning.reply
    if not totals:
        return None
    best = max(totals, key=totals.__getitem__)
    meaning = replace(best, reply=2 * replies[best] > totals[best])
    return Likeliest(meaning, totals[best], plain=2 * doubtful[best] < totals[best])


def _shares(
    chances: dict[str, float], said: Mentions, text: str, expectation: Expectation, tuning: Everyday
) -> list[tuple[Meaning, float]]:
    """The chances among what is possible now. What is not possible counts a little as talk."""
    weighed, talk = [], chances[TALK]
    for name, chance in chances.items():
        if name == TALK or name not in expectation.language.requests:
            continue
        if meaning := _meaning_of(name, said, text, expectation):
            weighed.append(
                (meaning, chance * tuning.likely_times ** (meaning.value in expectation.likely))
            )
        else:
            talk += chance * tuning.impossible_share
    total = talk + sum(chance for _, chance in weighed)
    return [(meaning, chance / total) for meaning, chance in weighed]
