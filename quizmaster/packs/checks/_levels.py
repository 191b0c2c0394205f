"""What the packs of the kids' and the buffs' level promise beyond the rules for any pack."""

from quizmaster.packs._levels import Level
from quizmaster.packs.checks._shipped import check_shipped
from quizmaster.packs.checks.review import Review
from quizmaster.packs.schema import Film
from quizmaster.packs.sources import quoted

_OTHER_LANGUAGES = "other-languages.toml"


def check_level(review: Review, level: Level) -> None:
    pack = review.pack
    on_cards = {
        film.key: film
        for film in (review.film(each.film) for card in pack.cards for each in card.references)
    }
    sizes = [("cards", len(pack.cards), 24)]
    if level == "kids":
        sizes.append(("films in the deck", sum(film.deck for film in pack.films), 100))
        sizes.append(("opinion questions", len(pack.opinions), 60))
        _check_for_children(review, [*on_cards.values(), *pack.films])
    else:
        foreign = {
            review.film(film.key).key
            for film in pack.films
            if review.place(film).file.name == _OTHER_LANGUAGES
        }
        what = f"of its cards' films in {_OTHER_LANGUAGES}"
        sizes.append((what, len(foreign & on_cards.keys()), -(-len(on_cards) // 3)))
    check_shipped(review, sizes)


def _check_for_children(review: Review, films: list[Film]) -> None:
    for key in dict.fromkeys(film.key for film in films if review.film(film.key).adult):
        review.error(None, f"{quoted(key)} is an adult film. Replace it.")
