"""The rules for films, sagas and opinion questions."""

from quizmaster.packs.checks import wording
from quizmaster.packs.checks.cards import QUESTION_WORDS
from quizmaster.packs.checks.review import Review, repeats
from quizmaster.packs.names import fold
from quizmaster.packs.sources import counted, quoted

BOARD = 10


def check_films(review: Review) -> None:
    films = review.pack.films
    for again, first in repeats(films, lambda film: (fold(film.title), film.year)):
        review.style(again, f"{quoted(again.key)} is also at {review.place(first)}. Remove one.")
    parts = [film for film in films if film.saga and film.part is not None]
    for again, first in repeats(parts, lambda film: (film.saga, film.part)):
        review.style(again, f"{quoted(first.key)} is also part {again.part}. Renumber one.")
    _check_aliases(review)
    deck = sum(film.deck for film in films) or len(films)
    if 0 < deck < BOARD and not review.pack.cards:
        review.style(
            None,
            f"the deck has {counted(deck, 'film')}, and a Consensus board needs {BOARD}. "
            "Add films, or play with --with-box.",
        )


def _check_aliases(review: Review) -> None:
    owners = {fold(film.title): film for film in review.pack.films}
    for film in review.pack.films:
        for alias in film.aliases:
            owner = owners.setdefault(fold(alias), film)
            if fold(owner.title) != fold(film.title):
                review.style(
                    film, f"the alias {quoted(alias)} also names {quoted(owner.key)}. Remove it."
                )


def check_sagas(review: Review) -> None:
    for again, first in repeats(review.pack.sagas, lambda saga: fold(saga.name)):
        review.style(again, f"{quoted(again.name)} is also at {review.place(first)}. Remove one.")
    used = {fold(film.saga) for film in (*review.pack.films, *review.box.films) if film.saga}
    for saga in review.pack.sagas:
        if fold(saga.name) not in used:
            review.style(saga, f"no film is in the saga {quoted(saga.name)}. Mend or remove it.")


def check_opinions(review: Review) -> None:
    for again, first in repeats(review.pack.opinions, lambda opinion: fold(opinion.text)):
        review.style(again, f"{quoted(again.text)} is also at {review.place(first)}. Replace one.")
    for opinion in review.pack.opinions:
        length = wording.length(opinion.text)
        if length > QUESTION_WORDS:
            review.style(
                opinion,
                f"{quoted(opinion.text)} has {length} words. Cut it to {QUESTION_WORDS} at most.",
            )
