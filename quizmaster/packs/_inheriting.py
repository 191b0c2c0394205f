"""Completes a pack's film with what the box knows of it."""

from collections.abc import Iterable

from quizmaster.packs.schema import Film


def union(*lists: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item for items in lists for item in items))


def merge(film: Film, known: Film) -> Film:
    """What the pack says stands; the rest is inherited."""
    inherited = ("year", "directors", "stars", "saga", "say", "adult")
    facts = {name: getattr(film, name) or getattr(known, name) for name in inherited}
    if film.part is None and facts["saga"] == known.saga:
        facts["part"] = known.part
    title = known.title if film.title.casefold() == known.title.casefold() else film.title
    aliases = union(film.aliases, known.aliases, [known.title])
    facts["title"] = title
    facts["aliases"] = tuple(alias for alias in aliases if alias != title)
    facts["sounds_like"] = union(film.sounds_like, known.sounds_like)
    return film.model_copy(update=facts)
