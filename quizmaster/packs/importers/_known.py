"""The box's films, as evidence of what is a title and what only looks like one."""

from functools import cache

from rapidfuzz import fuzz, process

from quizmaster.packs.names import FilmIndex, fold, split_year
from quizmaster.packs.reading import box_folder, read_sources
from quizmaster.packs.schema import Film, Pack
from quizmaster.packs.sources import merged

_NEAR = 78


@cache
def _box() -> Pack:
    return merged(read_sources(box_folder()))


@cache
def index() -> FilmIndex:
    return FilmIndex(_box().films)


@cache
def _sagas() -> dict[str, str]:
    return {fold(film.saga): film.saga for film in _box().films if film.saga}


def films(name: str) -> list[Film]:
    """Those of that name, whatever year it gives."""
    return index().named(split_year(name)[0])


def saga(name: str) -> str | None:
    return _sagas().get(fold(name))


def is_known(name: str) -> bool:
    return bool(films(name) or saga(name))


@cache
def _by_any_name() -> dict[str, Film]:
    return {fold(name): film for film in _box().films for name in (*film.aliases, film.title)}


def nearest(title: str) -> Film | None:
    """Only the box is searched, so that an import's time grows in line with its rows."""
    near = _by_any_name()
    best = process.extractOne(fold(title), near.keys(), scorer=fuzz.ratio, score_cutoff=_NEAR)
    return near[best[0]] if best else None
