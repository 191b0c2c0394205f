"""The rows on what is heard rightly, wrongly, and when nothing was said to the quizmaster."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from quizmaster._tuning import USUAL
from quizmaster.audio.hearing.activity import RATE, Samples
from quizmaster.dialogue.expectation import Expectation
from quizmaster.dialogue.meaning import Meaning
from scripts.bench.hearing.corpus import Corpus, Trial, states
from scripts.bench.hearing.hearers import Hearer
from scripts.bench.hearing.rooms import Room
from scripts.bench.hearing.table import Row, share

_TO_REPLY_S = USUAL.waits.to_reply_s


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
        films = self.trial.expectation.films
        on_card = {film.title for film in films} | {film.saga for film in films}
        return any(meaning.value in on_card for meaning in self.taken_wrongly)


Results = list[list[Outcome]]
"""A list of outcomes for each hearer."""


def outcomes(hearer: Hearer, trials: Iterable[Trial], room: Room) -> list[Outcome]:
    return [
        Outcome(t, [d.meaning for d in hearer.hear(room.hear(t.speech, seed), t.expectation)])
        for seed, t in enumerate(trials)
    ]


def _row(measure: str, target: str, results: Results, test: Callable[[Outcome], object]) -> Row:
    cells = (share(sum(bool(test(o)) for o in ours), len(ours)) for ours in results)
    return Row(measure, target, *cells)


def is_acted_on(meaning: Meaning, expectation: Expectation) -> bool:
    """Otherwise it is asked about: a conferring team's bare title gets "final?"."""
    musing = meaning.named and not (meaning.final or expectation.solo or meaning.number)
    return meaning.sure and not musing


@dataclass(frozen=True)
class Accuracy:
    corpus: Corpus
    hearers: Sequence[Hearer]
    """The product, then the baseline."""
    quiet: Room
    noisy: Room

    def _run(self, trials: Iterable[Trial]) -> tuple[Results, Results, Results]:
        """In quiet, in the room, and both together."""
        said = list(trials)
        quiet = [outcomes(hearer, said, self.quiet) for hearer in self.hearers]
        noisy = [outcomes(hearer, said, self.noisy) for hearer in self.hearers]
        return quiet, noisy, [first + second for first, second in zip(quiet, noisy, strict=True)]

    def _recognised(self, what: str, trials: Iterable[Trial], goals: str) -> Iterator[Row]:
        quiet, noisy, both = self._run(trials)
        if both[0]:
            in_quiet, in_room, asked, wrong = goals.split(",")
            yield _row(f"{what}, quiet", in_quiet, quiet, lambda o: o.right)
            yield _row(f"{what}, room", in_room, noisy, lambda o: o.right)
            yield _row("... needing a second asking", asked, both, lambda o: o.asked_again)
            yield _row("... sure and wrong", wrong, both, lambda o: o.taken_wrongly)

    def _wrong_answers(self) -> Iterator[Row]:
        both = self._run(self.corpus.other_titles())[2]
        yield _row("titles not on the card (synthetic)", "", both, lambda o: o.right)
        measure = "... taken for one on the card, without asking"
        yield _row(measure, "0.5% at most", both, lambda o: o.taken_for_card_film)

    def _talk(self, what: str, sounds: list[Samples]) -> Iterator[Row]:
        minutes = sum(map(len, sounds)) / RATE / 60
        waits = states(self.corpus.cards[0])
        acts: dict[tuple[str, Hearer], list[bool]] = {
            (s, h): [] for s in waits for h in self.hearers
        }
        for sound in sounds:
            for state, hearer in acts:
                decisions = hearer.hear(sound, waits[state])
                # The session takes a bare "yeah" only as the first thing said after it has asked.
                counted = (d for d in decisions if not (d.meaning.reply and d.at > _TO_REPLY_S))
                acts[state, hearer] += [is_acted_on(d.meaning, waits[state]) for d in counted]
        for state in waits if sounds else ():
            cells = (
                f"{sum(done)}; {done.count(False) / minutes:.1f}"
                for done in (acts[state, hearer] for hearer in self.hearers)
            )
            measure = f"{what}, {minutes:.1f} min, in {state}: acts; questions a minute"
            yield Row(measure, "0; 1 at most", *cells)

    def rows(self) -> Iterator[Row]:
        corpus = self.corpus
        recognised = self._recognised
        yield from recognised(
            "card titles (synthetic)", corpus.card_titles(), "97%,93%,15% at most,"
        )
        yield from self._wrong_answers()
        yield from recognised("digits (real people)", corpus.real_digits(), "97%,92%,,1% at most")
        yield from recognised("commands (synthetic)", corpus.commands(), "97%,93%,,")
        yield from recognised("commands (real people)", corpus.real_commands(), "97%,93%,,")
        yield from self._talk("real talk", corpus.real_talk())
        conferring = [room.hear(corpus.conferring(), 0) for room in (self.quiet, self.noisy)]
        yield from self._talk("synthetic conferring", conferring)
