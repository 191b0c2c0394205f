"""The rows on requests in people's own words, typed and spoken, and on talk that is like them."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from quizmaster.cli.games import GAMES
from quizmaster.dialogue.session import Session
from quizmaster.dialogue.talk import Company
from quizmaster.hearing.messages import Classify
from quizmaster.language import language
from quizmaster.models import WORDING
from quizmaster.packs.content import Content
from quizmaster.plan import HouseRules, Plan, Team
from quizmaster.titles.catalogue import Catalogue
from quizmaster.understanding.classifier import Classifier
from quizmaster.understanding.expectation import Expectation, ForReady
from quizmaster.understanding.meaning import Meaning, Request, Vote
from quizmaster.understanding.parser import parse
from scripts.bench.rigs.accuracy import is_acted_on
from scripts.bench.rigs.corpus import WORDINGS, Corpus, Trial
from scripts.bench.rigs.hearers import Hearers
from scripts.bench.rigs.results import Row, share
from scripts.bench.rigs.rooms import Room

_TEAMS = (Team(colour="red", players=("Ana", "Ben")), Team(colour="blue", players=("Cy", "Di")))
_QUIZ = Plan(game="movie-mind", teams=_TEAMS)
_SOLO = Plan(game="movie-mind", teams=(Team(colour="red", players=("Ana",)),))
_VOTE = Plan(
    game="consensus",
    players=("Ana", "Ben", "Cy", "Di"),
    rules=HouseRules.model_validate({"track": 1}),
)
# What is typed to reach each state.
_STATES = {
    "ready": (_QUIZ, ()),
    "question": (_QUIZ, ("ready",)),
    "solo": (_SOLO, ("ready",)),
    "wrong": (_QUIZ, ("ready", "final answer Zardoz")),
    "right": (_QUIZ, ("ready", "final answer Zardoz", "accept")),
    "paused": (_QUIZ, ("ready", "pause")),
    "confirm": (_QUIZ, ("ready", "Jaws")),
    "vote": (_VOTE, ("ready", "4")),
    "over": (_VOTE, ("ready", "4", "4", "4", "5")),
}
# That the remarks and the votes were written for.
_BOARDS = {
    "tuning": (
        *("Ferris Bueller's Day Off", "Kung Fu Panda", "The Wolf of Wall Street", "Twister"),
        *("Pretty Woman", "Close Encounters of the Third Kind", "Bambi", "The Bourne Identity"),
        *("Big", "Raiders of the Lost Ark"),
    ),
    "held-out": (
        *("Stuart Little", "Doctor Zhivago", "The Grand Budapest Hotel", "Gremlins", "Rain Man"),
        *("Pirates of the Caribbean: The Curse of the Black Pearl", "Interstellar"),
        *("Mary Poppins", "Up", "The Silence of the Lambs"),
    ),
}
KINDS = ("wordings", "remarks", "votes")


@dataclass(frozen=True)
class Case:
    state: str
    means: str
    said: str


def cases(path: Path) -> list[Case]:
    """Talk is tried in each state in turn."""
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    states = cycle(state for state in _STATES if state != "solo")
    found = (
        Case(next(states) if state == "any" else state, row.get("means", "talk"), row["said"])
        for row in rows
        for state in [row.get("state", "vote")]
    )
    return sorted(found, key=lambda case: case.state)


def expectations(content: Content, catalogue: Catalogue) -> dict[str, Expectation]:
    """As a real game has them."""
    found = {}
    for state, (plan, lines) in _STATES.items():
        history = GAMES[plan.game].begin(GAMES[plan.game].deal(plan, content, 1, lambda name: 0))
        company = Company(language())
        session = Session(GAMES[plan.game].talk(history, plan, content, company, None), company)
        for line in lines:
            meaning = parse(line, session.expectation(), catalogue)
            assert meaning, line
            session.act(meaning, 0)
        found[state] = session.expectation()
    return found


def gist(meaning: Meaning, state: str) -> str:
    """What it would do, in the words of the `means` column."""
    if isinstance(meaning, Vote):
        return (
            str(meaning.number)
            if meaning.player in (None, "Ben") and not meaning.correcting
            else ""
        )
    same_effect = {
        ("vote", "same"): "4",
        ("vote", "pass"): "abstain",
        ("paused", "ready"): "resume",
        ("confirm", ""): "yes",  # "final answer"
        ("confirm", "Jaws"): "yes" if meaning.reply or meaning.final else "",
        ("confirm", "misheard"): "no",
    }
    name = same_effect.get((state, meaning.value), meaning.value)
    return (
        f"{name} {meaning.number}" if isinstance(meaning, Request) and name == "describe" else name
    )


@dataclass(frozen=True)
class Outcome:
    case: Case
    meanings: Sequence[Meaning]
    expectation: Expectation

    @property
    def right(self) -> bool:
        """The first thing acted on or asked about is what was meant."""
        return any(gist(first, self.case.state) == self.case.means for first in self.meanings[:1])

    @property
    def asked(self) -> bool:
        return any(not is_acted_on(first, self.expectation) for first in self.meanings[:1])

    @property
    def at_once(self) -> bool:
        return self.right and not self.asked

    @property
    def did_something_else(self) -> bool:
        acts = (meaning for meaning in self.meanings if is_acted_on(meaning, self.expectation))
        others = (meaning for meaning in acts if not meaning.is_request("describes"))  # a nudge
        return any(gist(meaning, self.case.state) != self.case.means for meaning in others)

    @property
    def made_a_move(self) -> bool:
        """As against a question back, a refusal, or a reply that changes nothing."""
        wait = self.expectation
        return any(is_acted_on(it, wait) and _changes_the_game(it, wait) for it in self.meanings)


def _changes_the_game(meaning: Meaning, wait: Expectation) -> bool:
    if isinstance(meaning, Request):
        return not wait.language.requests[meaning.name].harmless
    return bool(meaning.value) and not wait.waits(ForReady)


def _rows(kind: str, how: str, results: dict[str, list[Outcome]]) -> Iterator[Row]:
    def row(measure: str, test: str, *, talk: bool) -> Row:
        cells = {}
        for column, ours in results.items():
            tried = [getattr(o, test) for o in ours if (o.case.means == "talk") == talk]
            cells[column] = share(sum(tried), len(tried))
        return Row(measure, **cells)

    if kind == "remarks":
        yield row(f"remarks, {how}: a move is made", "made_a_move", talk=True)
        yield row("... asked about", "asked", talk=True)
        return
    what = "everyday wordings" if kind == "wordings" else "votes with reasons or short names"
    yield row(f"{what}, {how}: done, at once or after a yes", "right", talk=False)
    yield row("... at once", "at_once", talk=False)
    yield row("... something else done", "did_something_else", talk=False)
    if kind == "wordings":
        yield row(f"table talk, {how}: acted on", "did_something_else", talk=True)
        yield row("... asked about", "asked", talk=True)


class Wordings:
    def __init__(self, corpus: Corpus, catalogue: Catalogue, kind: str = KINDS[0]) -> None:
        self._corpus, self._catalogue, self._kind = corpus, catalogue, kind
        half = "tuning" if corpus.tuning else "held-out"
        self.cases = cases(WORDINGS / f"{kind}-{half}.tsv")
        self.waits = expectations(corpus.content, catalogue)
        board = tuple(map(corpus.content.film, _BOARDS[half]))
        self.waits["vote"] = self.waits["vote"].with_films(board)

    def typed(self, classify: Classify | None) -> list[Outcome]:
        def outcome(case: Case, wait: Expectation) -> Outcome:
            meaning = parse(case.said, wait, self._catalogue, classify=classify)
            return Outcome(case, [meaning] if meaning else [], wait)

        return [outcome(case, self.waits[case.state]) for case in self.cases]

    def trials(self, *, talk: bool) -> Iterator[tuple[Trial, str]]:
        """Each with its state."""
        for case, voice in zip(self.cases, cycle(self._corpus.speakers)):
            if (case.means == "talk") == talk:
                speech, truth = (
                    self._corpus.voices.say(voice, case.said),
                    "" if talk else case.means,
                )
                yield Trial(speech, self.waits[case.state], truth, voice), case.state

    def spoken(self, hearers: Hearers, room: Room) -> dict[str, list[Outcome]]:
        results: dict[str, list[Outcome]] = {column: [] for column in hearers}
        said = list(enumerate(zip(self.cases, cycle(self._corpus.speakers))))
        for talk in (False, True):
            of_a_kind = (each for each in said if (each[1][0].means == "talk") == talk)
            for seed, (case, voice) in self._corpus.some(of_a_kind):
                sound = room.hear(self._corpus.voices.say(voice, case.said), seed)
                for column, hearer in hearers.items():
                    wait = self.waits[case.state]
                    meanings = [decision.meaning for decision in hearer.hear(sound, wait)]
                    results[column].append(Outcome(case, meanings, wait))
        return results

    def rows(self, hearers: Hearers, quiet: Room, noisy: Room) -> Iterator[Row]:
        """For typed lines, the baseline is the templates alone."""
        typed = {"product": self.typed(Classifier(WORDING.find)), "baseline": self.typed(None)}
        yield from _rows(self._kind, "typed", typed)
        yield from _rows(self._kind, "spoken, quiet", self.spoken(hearers, quiet))
        yield from _rows(self._kind, "spoken, room", self.spoken(hearers, noisy))
