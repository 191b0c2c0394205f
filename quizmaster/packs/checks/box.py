"""What the box promises beyond the rules for any pack."""

from collections import Counter

from quizmaster.packs.checks import _shipped
from quizmaster.packs.checks.review import Review

BIG_SAGAS = {
    "Star Wars": 11,
    "James Bond": 25,
    "Harry Potter": 8,
    "The Lord of the Rings": 3,
    "Batman": 8,
    "Rocky": 6,
    "Terminator": 6,
    "Jurassic Park": 6,
}
USUAL_QUESTION_WORDS = _shipped.USUAL_QUESTION_WORDS


def check_box(review: Review) -> None:
    _shipped.check_shipped(review, _sizes(review))


def _sizes(review: Review) -> list[tuple[str, int, int]]:
    pack = review.pack
    scenes = [[review.film(each.film) for each in card.references] for card in pack.cards]
    sagas = Counter(film.saga for film in pack.films)
    decades = Counter(film.year // 10 * 10 for film in pack.films if film.year)
    return [
        ("cards", len(pack.cards), 80),
        ("films on cards", len({film.key for scene in scenes for film in scene}), 400),
        # Three teams play three rounds.
        ("cards fit for --family", sum(not any(f.adult for f in scene) for scene in scenes), 9),
        ("films", len(pack.films), 1000),
        ("films in the deck", sum(film.deck for film in pack.films), 400),
        ("opinion questions", len(pack.opinions), 150),
        *((f"films of {saga}", sagas[saga], size) for saga, size in BIG_SAGAS.items()),
        *((f"films of the {start}s", decades[start], 1) for start in range(1930, 2030, 10)),
    ]
