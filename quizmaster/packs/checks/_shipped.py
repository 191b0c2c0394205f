"""The rules that the box and the levels share."""

from quizmaster.packs.checks import wording
from quizmaster.packs.checks.review import Review
from quizmaster.packs.sources import quoted

USUAL_QUESTION_WORDS = (9, 15)


def check_shipped(review: Review, sizes: list[tuple[str, int, int]]) -> None:
    """`sizes` gives what is counted, how many there are, and how many there must be."""
    _check_sizes(review, sizes)
    _check_facts(review)
    _check_lengths(review)


def _check_sizes(review: Review, sizes: list[tuple[str, int, int]]) -> None:
    for what, has, needs in sizes:
        if has < needs:
            review.error(None, f"it has {has:,} {what}. Bring that up to {needs:,}.")


def _check_lengths(review: Review) -> None:
    lengths = [wording.length(q.text) for card in review.pack.cards for q in card.questions]
    low, high = USUAL_QUESTION_WORDS
    if lengths and not low <= (mean := sum(lengths) / len(lengths)) <= high:
        review.error(None, f"its questions average {mean:.1f} words. Aim for about 12.")


def _check_facts(review: Review) -> None:
    sagas = {saga.name for saga in (*review.pack.sagas, *review.box_pack.sagas)}
    for film in review.pack.films:
        for fact in ("year", "directors", "stars"):
            if not getattr(review._completed(film), fact):
                review.error(film, f"{quoted(film.title)} has no {fact}. Add that.")
        if film.saga and film.saga not in sagas:
            review.error(film, f"{quoted(film.saga)} is not among the sagas. Mend it or add it.")
