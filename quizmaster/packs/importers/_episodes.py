"""Tells a TV episode from a film by its title, for lists that don't say which is which."""

import re
from collections import Counter
from collections.abc import Iterable

from quizmaster.packs.importers import _known

_NUMBER = r"(?:[0-9]{1,4}|one|two|three|four|five|six|seven|eight|nine|ten|[ivx]{1,4})\b"
_SURE = re.compile(
    r"(?:[:,] | [-–] | \()(?:(?:season|series|staffel|saison|temporada|stagione|seizoen|sezon)"
    rf" {_NUMBER}|(?:limited |mini-?)series?\b|the complete (?:\w+ )?(?:season|series))"
    r"|\bS[0-9]{1,2} ?E[0-9]{1,3}\b|\(episode [0-9]+\)|\(TV (?:mini[- ]?)?series",
    re.IGNORECASE,
)
# Films have these too: "John Wick: Chapter 3: Parabellum".
_LIKELY = re.compile(
    rf": (?:part|volume|vol\.|chapter|book|collection|class) {_NUMBER}: |: (?:episode|ep\.) [0-9]"
    r"|^([^:]+): \1 [0-9]+: ",
    re.IGNORECASE,
)
_FEWEST_EPISODES = 3


def is_episode(title: str, *, dated: bool) -> bool:
    if _SURE.search(title):
        return True
    return not dated and bool(_LIKELY.search(title)) and not _is_film(title)


def in_a_series(titles: Iterable[str]) -> set[str]:
    """In a viewing history, a series of one season shows only as a name that keeps returning."""
    parted = {title: title.split(": ")[0] for title in titles if ": " in title}
    counts = Counter(parted.values())
    often = {title: show for title, show in parted.items() if counts[show] >= _FEWEST_EPISODES}
    sagas = {show for title, show in often.items() if _is_film(title)}
    thrice_parted = {title for title in parted if title.count(": ") > 1 and not _is_film(title)}
    return thrice_parted | {title for title, show in often.items() if show not in sagas}


def _is_film(title: str) -> bool:
    parts = title.split(": ")
    fronts = (parts[0], ": ".join(parts[:2]), re.split(" [-–] ", title)[0], title)
    return any(map(_known.is_known, fronts))
