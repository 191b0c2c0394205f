"""Runs the rules on the box or on a pack."""

from pathlib import Path

from quizmaster.packs.checks.box import check_box
from quizmaster.packs.checks.cards import check_cards
from quizmaster.packs.checks.catalogue import check_films, check_opinions, check_sagas
from quizmaster.packs.checks.review import Review
from quizmaster.packs.names import FilmIndex
from quizmaster.packs.reading import box_folder, read_sources
from quizmaster.packs.sources import merged


def review_pack(path: Path) -> Review:
    """A path inside the box is held to the box's rules, and only its own problems are told."""
    box, chosen = box_folder().resolve(), path.resolve()
    if path.exists() and chosen.is_relative_to(box):
        review = _reviewed(Review(box, read_sources(box, with_lines=True), None))
        review.problems = [p for p in review.problems if p.place.file.is_relative_to(chosen)]
        return review
    catalogue = FilmIndex(merged(read_sources(box)).films)
    return _reviewed(Review(path, read_sources(path, with_lines=True), catalogue))


def _reviewed(review: Review) -> Review:
    pack = review.pack
    unread = any(problem.severity == "error" for problem in review.problems)
    if not (pack.films or pack.cards or pack.opinions or unread):
        review.error(None, "it has no films, cards or opinion questions. Add some.")
    for check in (check_films, check_sagas, check_cards, check_opinions):
        check(review)
    if review.is_box:
        check_box(review)
    review.problems.sort(key=lambda problem: (problem.place.file, problem.place.number))
    return review
