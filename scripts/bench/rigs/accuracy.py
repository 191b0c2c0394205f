"""The rows on what is heard rightly and wrongly: titles, real people, whole answers, talk."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, product
from pathlib import Path

from quizmaster.audio.blocks import RATE, Samples
from quizmaster.cli.hear import card_films, waiting_for
from quizmaster.titles.catalogue import verdict
from quizmaster.titles.pronounce import Pronouncer
from quizmaster.tuning import USUAL
from quizmaster.understanding.expectation import Expectation, ForAnswer
from quizmaster.understanding.meaning import Meaning, Request, Title
from scripts.bench.rigs.corpus import Corpus, Trial, states
from scripts.bench.rigs.hearers import Decision, Hearers, Product
from scripts.bench.rigs.results import Row, share
from scripts.bench.rigs.rooms import Room

_CASES = Path(__file__).resolve().parent.parent / "answers"
_SOFT_OVER_NOISE_DB = 6
_QUARTER_MINUTES = 15


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    meanings: list[Meaning]

    @property
    def right(self) -> bool:
        """The first thing acted on or asked about is what was said."""
        return bool(self.meanings) and self.meanings[0].value == self.trial.truth

    @property
    def asked_again(self) -> bool:
        return not self.meanings or not self.meanings[0].sure

    @property
    def taken_wrongly(self) -> list[Meaning]:
        return [m for m in self.meanings if m.sure and m.value != self.trial.truth]

    @property
    def taken_for_card_film(self) -> bool:
        films = self.trial.expectation.in_play.films
        on_card = {film.title for film in films} | {film.saga for film in films}
        return any(meaning.value in on_card for meaning in self.taken_wrongly)


Results = dict[str, list[Outcome]]
"""For each column."""


def outcomes(hearers: Hearers, trials: Iterable[Trial], room: Room) -> Results:
    results: Results = {column: [] for column in hearers}
    for seed, trial in enumerate(trials):
        sound = room.hear(trial.speech, seed)
        for column, hearer in hearers.items():
            meanings = [decision.meaning for decision in hearer.hear(sound, trial.expectation)]
            results[column].append(Outcome(trial, meanings))
    return results


def row(measure: str, results: Results, test: Callable[[Outcome], object]) -> Row:
    cells = {c: share(sum(bool(test(o)) for o in ours), len(ours)) for c, ours in results.items()}
    return Row(measure, **cells)


def is_acted_on(meaning: Meaning, expectation: Expectation) -> bool:
    """Otherwise it is asked about: a conferring team's bare title gets "final?"."""
    musing = isinstance(meaning, Title) and not (meaning.final or expectation.solo)
    return meaning.sure and not musing


@dataclass(frozen=True)
class Accuracy:
    corpus: Corpus
    hearers: Hearers
    quiet: Room
    noisy: Room

    def _run(self, trials: Iterable[Trial]) -> tuple[Results, Results, Results]:
        """In quiet, in the room, and both together."""
        said = list(trials)
        quiet, noisy = (outcomes(self.hearers, said, room) for room in (self.quiet, self.noisy))
        return quiet, noisy, {column: quiet[column] + noisy[column] for column in quiet}

    def _recognised(self, what: str, trials: Iterable[Trial]) -> Iterator[Row]:
        quiet, noisy, both = self._run(trials)
        if both["product"]:
            yield row(f"{what}, quiet", quiet, lambda o: o.right)
            yield row(f"{what}, room", noisy, lambda o: o.right)
            yield row("... needing a second asking", both, lambda o: o.asked_again)
            yield row("... sure and wrong", both, lambda o: o.taken_wrongly)

    def _wrong_answers(self) -> Iterator[Row]:
        both = self._run(self.corpus.other_titles())[2]
        yield row("titles not on the card (synthetic)", both, lambda o: o.right)
        measure = "... taken for one on the card, without asking"
        yield row(measure, both, lambda o: o.taken_for_card_film)

    def rows(self) -> Iterator[Row]:
        yield from self._recognised("card titles (synthetic)", self.corpus.card_titles())
        yield from self._wrong_answers()
        yield from self._recognised("commands (synthetic)", self.corpus.commands())


def party_rows(corpus: Corpus, hearers: Hearers, quiet: Room, noisy: Room) -> Iterator[Row]:
    rooms = {"quiet": quiet, "room": noisy}
    rooms |= {"talker": noisy.with_only(corpus.talkers()), "music": noisy.with_only(corpus.music())}
    rooms["room, soft voice"] = replace(noisy, noise_below_db=_SOFT_OVER_NOISE_DB)
    for what, trials, places in (
        ("digits (real people)", corpus.some(corpus.real_digits()), tuple(rooms)),
        ("commands (real people)", corpus.some(corpus.real_commands()), ("quiet", "room")),
        ("names as titles (real people)", corpus.some(corpus.real_names()), tuple(rooms)[:3]),
        ('"final answer, X" (synthetic)', corpus.some(corpus.final_answers()), ("talker",)),
        ("true titles (synthetic)", corpus.some(corpus.near_misses("title")), ("quiet",)),
    ):
        for place in places:
            results = outcomes(hearers, trials, rooms[place])
            measure = f"{len(trials)} {what}, {place}"
            yield Row(measure, **{c: _party_cell(ours) for c, ours in results.items()})
    results = outcomes(hearers, corpus.some(corpus.near_misses("said")), quiet)
    measure = "near misses of those, quiet: taken for the title without asking"
    yield row(measure, results, lambda outcome: outcome.taken_for_card_film)


def _party_cell(ours: Sequence[Outcome]) -> str:
    """The share right, the share right without asking, and the number sure and wrong."""
    right = [outcome for outcome in ours if outcome.right]
    at_once = sum(not outcome.asked_again for outcome in right)
    wrong = sum(bool(outcome.taken_wrongly) for outcome in ours)
    return f"{len(right) / len(ours):.0%}; {at_once / len(ours):.0%}; {wrong}"


@dataclass(frozen=True)
class InGame:
    """The product as a game uses it: a ruling moves on to the next question."""

    product: Product

    def hear(self, sound: Samples, expectation: Expectation) -> list[Decision]:
        interpreter, wanted, decisions = self.product.pipeline.interpreter(), expectation, []
        self.product.last_heard = list(self.product.utterances(sound, expectation))
        for heard in self.product.last_heard:
            if meaning := interpreter.heard(heard, wanted):
                decisions.append(Decision(meaning, heard.timing.ended))
                if isinstance(meaning, Title) and is_acted_on(meaning, wanted):
                    wanted = replace(wanted, question="the next")
        return decisions


def trials(corpus: Corpus, gets: str) -> Iterator[Trial]:
    """In turn from a team of one, and after "final answer" from a team that confers."""
    path = _CASES / f"spoken-{'tuning' if corpus.tuning else 'held-out'}.tsv"
    with path.open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    cards = [card_films(card, corpus.content) for card in corpus.content.cards]
    card_of = {film.title: films for films in cards for film in films}
    aloud = Pronouncer(film.model_copy(update={"say": None}) for film in corpus.content.films)
    ways = cycle((voice, solo) for voice in corpus.speakers for solo in (True, False))
    wanted = corpus.some(case for case in cases if case["gets"] == gets)
    said = sorted(zip(wanted, ways, strict=False), key=lambda each: each[1][1])
    # Each change of card takes time.
    for case, (voice, solo) in sorted(said, key=lambda each: card_of[each[0]["title"]][0].title):
        text = aloud(case["said"] if solo else f"Final answer, {case['said']}")
        wait = replace(waiting_for("answer", card_of[case["title"]]), wait=ForAnswer(solo=solo))
        yield Trial(corpus.voices.say(voice, text), wait, case["title"], voice, text)


def _ruled(outcome: Outcome) -> Meaning | None:
    acted = (m for m in outcome.meanings if m.value and is_acted_on(m, outcome.trial.expectation))
    return next((meaning for meaning in acted if not isinstance(meaning, Request)), None)


def _is_right(meaning: Meaning | None, trial: Trial) -> bool:
    answer = next(film for film in trial.expectation.in_play.films if film.title == trial.truth)
    named = replace(meaning.named, sure=True) if isinstance(meaning, Title) else None
    return verdict(named, answer, expert=False) == "right"


def at_once(outcome: Outcome) -> bool:
    return _is_right(_ruled(outcome), outcome.trial)


def _is_reopened(outcome: Outcome) -> bool:
    """The quizmaster rules, and then offers to turn its ruling."""
    return any(meaning.is_request("misheard") and meaning.sure for meaning in outcome.meanings)


def after_a_yes(outcome: Outcome) -> bool:
    """Or at once. A later question back takes the place of an earlier one."""
    if _ruled(outcome):
        return at_once(outcome) or _is_reopened(outcome)
    last = next((meaning for meaning in reversed(outcome.meanings) if meaning.value), None)
    return _is_right(last, outcome.trial)


def ruled_wrong(outcome: Outcome) -> bool:
    return bool(_ruled(outcome)) and not after_a_yes(outcome)


def keeps_a_star(outcome: Outcome) -> bool:
    return at_once(outcome) and not _is_reopened(outcome)


def answer_rows(corpus: Corpus, hearers: Hearers, quiet: Room, noisy: Room) -> Iterator[Row]:
    fair, wrong = list(trials(corpus, "star")), list(trials(corpus, "no-star"))
    for place, room in (("quiet", quiet), ("room", noisy)):
        results = outcomes(hearers, fair, room)
        measure = f"fair answers (synthetic), {place}: a star, at once or after a yes"
        yield row(measure, results, after_a_yes)
        yield row("... at once", results, at_once)
        yield row("... ruled wrong without a question", results, ruled_wrong)
        results = outcomes(hearers, wrong, room)
        yield row(f"wrong answers (synthetic), {place}: a star", results, at_once)
        yield row("... that it does not then offer to take back", results, keeps_a_star)


def _is_heeded(decision: Decision) -> bool:
    """The session takes a bare "yeah" only as the first thing said after it has asked."""
    return not (decision.meaning.reply and decision.at > USUAL.waits.to_reply_s)


def _talk_cells(
    hearers: Hearers, sounds: Sequence[Samples], wait: Expectation, minutes: float
) -> dict[str, str]:
    acts: dict[str, list[bool]] = {column: [] for column in hearers}
    for sound, (column, hearer) in product(sounds, hearers.items()):
        heeded = filter(_is_heeded, hearer.hear(sound, wait))
        acts[column] += [is_acted_on(decision.meaning, wait) for decision in heeded]
    return {c: f"{sum(ours)}; {3 * ours.count(False) / minutes:.1f}" for c, ours in acts.items()}


def _riskiest(corpus: Corpus) -> dict[str, Expectation]:
    waits = states(corpus.cards[0])
    return {"answer": replace(waits["answer"], wait=ForAnswer(solo=True)), "vote": waits["vote"]}


def talk_rows(corpus: Corpus, hearers: Hearers, quiet: Room, noisy: Room) -> Iterator[Row]:
    def one_at_a_time(*, children: bool) -> list[Samples]:
        sentences = corpus.some(corpus.real_sentences(children=children))
        return [room.hear(s, n) for room in (quiet, noisy) for n, s in enumerate(sentences)]

    conferring = [room.hear(corpus.conferring(), 0) for room in (quiet, noisy)]
    for what, sounds, waits in (
        ("real adults' sentences", one_at_a_time(children=False), _riskiest(corpus)),
        ("real children's sentences", one_at_a_time(children=True), _riskiest(corpus)),
        ("real meetings", corpus.real_talk(), states(corpus.cards[0])),
        ("synthetic conferring", conferring, states(corpus.cards[0])),
    ):
        minutes = sum(map(len, sounds)) / RATE / 60
        for state, wait in waits.items() if sounds else ():
            measure = f"{what}, {minutes:.1f} min, in {state}: acts; questions in 3 minutes"
            yield Row(measure, **_talk_cells(hearers, sounds, wait, minutes))


def hour_rows(corpus: Corpus, hearers: Hearers, quiet: Room, noisy: Room) -> Iterator[Row]:
    """A quarter of it in each of the riskiest waits and rooms."""
    chats = corpus.chats(_QUARTER_MINUTES)
    for (state, wait), (place, room) in product(
        _riskiest(corpus).items(), (("quiet", quiet), ("room", noisy))
    ):
        sounds = [room.hear(chat, seed) for seed, chat in enumerate(chats)]
        minutes = sum(map(len, sounds)) / RATE / 60
        measure = f"real talk, {minutes:.0f} min, {place}, in {state}: acts; questions in 3 minutes"
        yield Row(measure, **_talk_cells(hearers, sounds, wait, minutes))
