"""Says what an import understood, so that a misreading shows before the game."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rapidfuzz import fuzz, process

from quizmaster.packs.importers import _known
from quizmaster.packs.names import FilmIndex, fold, split_year
from quizmaster.packs.schema import Film, Pack
from quizmaster.packs.sources import Problem, Source, quoted

_SHOWN = 3
_NEAR = 78


def unknown_answers(pack: Pack, sources: Sequence[Source]) -> Iterator[Problem]:
    """Each once."""
    asked = [(s, q) for s in sources for card in s.pack.cards for q in card.questions]
    if not asked:
        return
    own, box = FilmIndex(pack.films), _known.index()
    # Only the box is searched for a likeness, so that the time grows in line with the rows.
    near = {fold(name): film for film in box.films for name in (*film.aliases, film.title)}
    names, seen = list(near), set()
    for source, question in asked:
        answer = question.answer
        title, year = split_year(answer)
        if answer in seen or own.named_before(box, answer) or (not year and _known.saga(title)):
            continue
        seen.add(answer)
        best = process.extractOne(fold(title), names, scorer=fuzz.ratio, score_cutoff=_NEAR)
        advice = f"The nearest is {quoted(near[best[0]].key)}." if best else "Check that it is one."
        text = f"{quoted(answer)} is no film that I know, and is kept as written. {advice}"
        yield Problem(source.place(question), text, "warning")


def understood(pack: Pack, sources: Sequence[Source]) -> Iterator[str]:
    for source in sources:
        prefix = f"{source.file}: " if len(sources) > 1 else ""
        yield from (prefix + line for line in source._understood)
    samples = (
        (f"{q.text} Answer: {q.answer}" for card in pack.cards for q in card.questions),
        (f"In the scene: {r.clue} ({r.film})" for card in pack.cards for r in card.references),
        (_aloud(film) for film in pack.films),
        (opinion.text for opinion in pack.opinions),
    )
    yield "The first, as they will be read aloud:"
    yield from (f"- {line}" for lines in samples for line in islice(lines, _SHOWN))


def _aloud(film: Film) -> str:
    return f"{film.say or film.title}{f' ({film.year})' if film.year else ''}"
