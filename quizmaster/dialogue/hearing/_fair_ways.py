"""The longer ways to name the films in play, for the recogniser to listen for."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from quizmaster._language import expanded, language
from quizmaster.dialogue.sentences import spoken
from quizmaster.packs.schema import Film
from quizmaster.titles._stories import stories_of

_WAYS, _CORRECTIONS, (_EPISODES_OF,) = (
    language().phrases("describing", each)
    for each in ("listened", "listened_correction", "episodes_of")
)
FRAMES, _ASIDES = (
    tuple(way for template in language().phrases("answers", each) for way in expanded(template))
    for each in ("listened_frames", "listened_asides")
)


def common_names(film: Film) -> Iterator[str]:
    yield from (" ".join(story.sayings[0]) for story in stories_of(film.title))
    if film.part and spoken(film.saga or "") == _EPISODES_OF:
        yield spoken(f"episode {film.part}")


def descriptions(films: Sequence[Film]) -> Iterator[str]:
    """The same for every film, or the right one would be given away."""
    for film, way in product(films, _WAYS):
        surnames = [name.split()[-1] for name in film.directors[:1]]
        facts = {
            "director": surnames,
            "star": film.stars[:2],
            "year": [film.year] * bool(film.year),
        }
        slot = next((name for name in facts if f"{{{name}}}" in way), "")
        for fact in facts.get(slot, [""]):
            yield spoken(way.format_map({"title": spoken(film.title), slot: fact}))
    for (other, film), way in product(permutations(films, 2), _CORRECTIONS):
        yield way.format(other=spoken(other.title), title=spoken(film.title))


def asides(films: Sequence[Film]) -> Iterator[str]:
    """What may be said beside any of their titles."""
    yield from _ASIDES
    yield from (spoken(name) for film in films for name in (*film.directors[:1], *film.stars[:2]))
