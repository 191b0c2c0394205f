"""The synthetic players. They know the answers, and miss some on purpose."""

import random
from dataclasses import dataclass

from quizmaster.dialogue.consensus.talk import ConsensusTalk
from quizmaster.dialogue.effects import Event, Say
from quizmaster.dialogue.movie_mind.talk import MovieMindTalk
from quizmaster.games.consensus.state import State as ConsensusState
from quizmaster.games.deal import Plan
from quizmaster.games.movie_mind.setup import Team
from quizmaster.games.movie_mind.state import State as MovieMindState
from quizmaster.games.rules import HouseRules
from quizmaster.host.loop import Host
from quizmaster.titles.numbers import spell
from quizmaster.titles.pronounce import _mid_sentence

_VOICES = {"Ana": "en-us+f3", "Ben": "en-us", "Cy": "en-us+m3", "Di": "en-us+f2"}
PLANS = {
    "movie-mind": Plan(
        game="movie-mind",
        teams=(
            Team(colour="red", players=("Ana", "Ben")),
            Team(colour="blue", players=("Cy", "Di")),
        ),
    ),
    "consensus": Plan(game="consensus", players=tuple(_VOICES), rules=HouseRules(track=3)),
}
_TRIES_BEFORE_TYPING = 4


@dataclass(frozen=True)
class Turn:
    player: str
    words: str
    voice: str
    typed: bool


class Cast:
    def __init__(self, host: Host, seed: int) -> None:
        self._host, self._dice = host, random.Random(seed)
        self._place: object = None
        self._player = self._words = self._gist = self._last_line = ""
        self._tries = 0
        host.on_shown.append(self._listen)

    def _listen(self, item: Say | Event) -> None:
        if isinstance(item, Say):
            self._last_line = item.text

    def next_turn(self) -> Turn | None:
        """None once the game is over."""
        talk = self._host.session.talk
        assert isinstance(talk, MovieMindTalk | ConsensusTalk)
        state, expectation = talk.state, self._host.session.expectation()
        if state.stage == "over":
            return None
        if (place := (talk.place(), expectation.kind, expectation.who)) != self._place:
            self._place, self._tries = place, 0
            self._player, self._words, self._gist = (
                self._quiz(state) if isinstance(state, MovieMindState) else self._vote(state)
            )
        self._tries += 1
        words = "ready" if self._host.session.paused else self._words
        if expectation.confirming:
            words = "yes" if self._gist.casefold() in self._last_line.casefold() else "no"
        # Someone who is not being understood hands over to another voice, and at last types.
        voices = list(_VOICES.values())
        voice = voices[(list(_VOICES).index(self._player) + (self._tries - 1) // 2) % len(voices)]
        return Turn(self._player, words, voice, typed=self._tries > _TRIES_BEFORE_TYPING)

    def _quiz(self, state: MovieMindState) -> tuple[str, str, str]:
        """Who speaks, the words, and what a question back must contain to get a yes."""
        colour = state.answering or self._dice.choice(state.may_buzz or (state.turn.team,))
        player = self._dice.choice(state.setup.team(colour).players)
        if state.asked is None:
            return player, "we're ready", "ready"
        if state.answering is None:
            return player, f"{colour} team", colour
        luck = self._dice.random()
        if luck < 0.1 and len(state.open_slots) > 1:
            return player, "next question", "pass"
        film = (
            self._dice.choice(list(state.dealt.films.values()))
            if luck < 0.35
            else state.asked.answer
        )
        return player, f"final answer, {film.title}", _mid_sentence(film.title)

    def _vote(self, state: ConsensusState) -> tuple[str, str, str]:
        if state.called is None:
            return state.roll[0], "we're ready", "ready"
        favourite = len(state.question) % 10 + 1
        number = favourite if self._dice.random() < 0.6 else self._dice.randint(1, 10)
        return state.called, f"number {spell(number)}", str(number)
