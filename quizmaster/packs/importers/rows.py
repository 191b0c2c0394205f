"""Makes a record of one spreadsheet row."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache

from quizmaster.packs.cells import LAYOUT, LISTS, split_list
from quizmaster.packs.importers import _episodes, _known, _suitable, values
from quizmaster.packs.importers._answers import read_answer
from quizmaster.packs.importers.draft import Draft
from quizmaster.packs.importers.grouping import Entry
from quizmaster.packs.importers.values import LeftOutError
from quizmaster.packs.names import fold
from quizmaster.packs.schema import (
    FORMAT,
    Accepted,
    Card,
    Film,
    Opinion,
    Pack,
    Question,
    Reference,
    Saga,
)
from quizmaster.packs.sources import Place, quoted
from quizmaster.packs.validating import refuse_newer

Cells = defaultdict[str, str]
"""By column. A column that the sheet lacks is empty."""

_NOT_FILMS = {
    "podcast": "a podcast",
    "episod|folge": "a TV episode",
    "serie|^(tv)?shows?$|^tv(pilot)?$": "a TV series",
    "^(video)?games?$": "a video game",
    "tvspecial": "a TV special",
    "musicvideo": "a music video",
}
_RUNNING = re.compile(r"[0-9]{4} ?[-–] ?(?:[0-9]{4})? ?\)?$|series", re.IGNORECASE)


def add_film(draft: Draft, cells: Cells, place: Place) -> None:
    running = _RUNNING.search(cells["year"]) and "a TV series"
    if what := _other_than_film(cells["type"]) or running:
        raise LeftOutError(
            f"{quoted(cells['title']) if cells['title'] else 'it'} is {what}, not a film."
        )
    if not cells["title"]:
        raise LeftOutError("it has no title. Fill that in.")
    if not values.is_nothing(cells["extra"]):
        raise LeftOutError(f"{quoted(cells['title'])} is a trailer or a clip, not a film.")
    _suitable.require_whole(cells["title"])
    title = values.read_title(cells["title"])
    year = _year(draft, cells, title.year, place)
    if cells["series"] or (
        not cells["type"] and _episodes.is_episode(cells["title"], dated=bool(year))
    ):
        raise LeftOutError(
            f"{quoted(cells['title'])} is a TV episode or series, not a film. "
            "If it is a film, say 'movie' in a Type column."
        )
    names = [*title.aliases, *values.read_names(cells["aliases"]), cells["original"]]
    film = Film(
        title=title.text,
        year=year,
        directors=tuple(values.read_people(cells["directors"])),
        stars=tuple(values.read_people(cells["stars"])),
        saga=None if values.is_nothing(cells["saga"]) else cells["saga"],
        part=values.read_number(cells["part"], "part"),
        aliases=tuple(_other_names(title.text, names)),
        say=cells["say"] or None,
        sounds_like=tuple(values.read_names(cells["sounds_like"])),
        adult=values.read_flag(cells["adult"], "adult"),
        deck=values.read_flag(cells["deck"], "deck"),
    )
    draft.add_film(film, place)
    if cells["remark"]:
        draft.warn(
            place, f"{quoted(cells['remark'])} was taken for a remark on {quoted(film.key)}."
        )


def _year(draft: Draft, cells: Cells, in_title: int | None, place: Place) -> int | None:
    year = (values.read_year(cells["year"]) if cells["year"] else None) or in_title
    if year or values.is_nothing(date := cells["released"]):
        return year
    with suppress(LeftOutError):
        year = values.read_year(date)
        if year is None or 1870 <= year <= 2200:
            return year
    draft.warn(place, f"its date, {quoted(date)}, shows no year. Write the year in four digits.")
    return None


@lru_cache
def _other_than_film(kind: str) -> str | None:
    return next((what for sign, what in _NOT_FILMS.items() if re.search(sign, fold(kind))), None)


def _other_names(title: str, names: list[str]) -> list[str]:
    others = (name for name in dict.fromkeys(names) if name != title)
    return [name for name in others if not values.is_nothing(name) and fold(name) != fold(title)]


def add_question(draft: Draft, cells: Cells, place: Place) -> None:
    only_clue = cells["clue"] and cells["card"] and not cells["question"]
    for column in ("answer",) if only_clue else ("question", "answer"):
        if values.is_nothing(cells[column]) or cells[column] in ("TBC", "TBD"):
            raise LeftOutError(f"it has no {column}. Fill that in.")
    answer = read_answer(cells["answer"])
    film = Film(title=answer.title, year=_year(draft, cells, answer.year, place))
    card, reference = values.read_number(cells["card"], "card"), _reference(cells, film)
    names = _other_names(film.title, [*answer.names, *values.read_names(cells["aliases"])])
    rivals = [name for name in names if _is_another_film(name, film)]
    accepted = Accepted(film=film.key, names=tuple(n for n in names if n not in rivals))
    if not only_clue:
        question = _question(cells, film)
        team = values.read_team(cells["team"])
        draft.add_loose(Entry(question, place, card, team, _reference=reference))
    elif reference and card is not None:
        draft._add_clue(card, reference, place)
    else:
        raise LeftOutError("it has no question. Fill that in.")
    if cells["scene"] and card is not None:
        scene = Card(number=card, title=cells["scene"], questions=())
        draft._scenes.setdefault(card, scene.title)
    if accepted.names:
        draft._accept(accepted)
    if answer.notes:
        draft.warn(place, _as_read(cells["answer"], accepted))
    for name in rivals:
        draft.warn(place, f"{quoted(name)} is another film, and a question has one answer.")


def _reference(cells: Cells, film: Film) -> Reference | None:
    if values.is_nothing(cells["clue"]):
        return None
    return Reference(
        film=film.key, clue=cells["clue"], keyword=cells["keyword"], emoji=cells["emoji"]
    )


def _is_another_film(name: str, film: Film) -> bool:
    """As a name for this film, it would be right wherever this film is the answer."""
    theirs = _known.index().named(name, loosely=False)
    ours = _known.films(film.title)
    return bool(theirs and ours) and not any(each in ours for each in theirs)


def _as_read(cell: str, accepted: Accepted) -> str:
    also = f", also accepting {', '.join(map(quoted, accepted.names))}" if accepted.names else ""
    return f"the answer {quoted(cell)} was read as {quoted(accepted.film)}{also}."


def _question(cells: Cells, film: Film) -> Question:
    marked_bonus = "bonus" in f"{cells['team']} {cells['type']}".lower()
    return Question(
        team="red",
        bonus=values.read_flag(cells["bonus"], "bonus") or marked_bonus,
        text=cells["question"],
        answer=film.key,
        adult=values.read_flag(cells["adult"], "adult"),
    )


def add_opinion(draft: Draft, cells: Cells, place: Place) -> None:
    text = cells["opinion"] or cells["question"]
    draft.add_opinion(Opinion(text=text, adult=values.read_flag(cells["adult"], "adult")), place)


def add_exported(draft: Draft, cells: Cells, place: Place) -> None:
    """A row in `pack export`'s layout is taken exactly as written."""
    kind = fold(cells["kind"])
    if not kind or (kind == "question" and not (cells["card"] and cells["team"])):
        is_question = kind or cells["question"] or cells["answer"]
        (add_question if is_question else add_film)(draft, cells, place)
        return
    if kind not in LAYOUT:
        raise LeftOutError(f"its kind, {quoted(kind)}, is unknown. Use: {', '.join(LAYOUT)}.")
    fields = {
        field: _exported_value(column, cells[column])
        for field, column in LAYOUT[kind].items()
        if cells[column]
    }
    if kind == "pack":
        refuse_newer(place, fields.get("format"))
        draft.name = Pack.model_validate({"format": FORMAT} | fields).name
    elif kind == "film":
        draft.add_film(Film.model_validate(fields), place)
    elif kind == "opinion":
        draft.add_opinion(Opinion.model_validate(fields), place)
    elif kind == "accepted":
        draft._accept(Accepted.model_validate(fields))
    elif kind == "saga":
        draft.sagas.append(draft.placed(Saga.model_validate(fields), place))
    else:
        _add_to_card(draft, kind, fields, values.read_number(cells["card"], "card"), place)


def _add_to_card(
    draft: Draft, kind: str, fields: dict[str, object], number: int | None, place: Place
) -> None:
    if number is None:
        raise LeftOutError("it has no card number. Fill that in.")
    if kind == "reference":
        draft.references[number].append(draft.placed(Reference.model_validate(fields), place))
    elif kind == "question":
        draft.questions[number].append(draft.placed(Question.model_validate(fields), place))
    elif number in draft.cards:
        raise LeftOutError(f"card {number} is there twice. Renumber one, with its rows.")
    else:
        draft.cards[number] = draft.placed(Card.model_validate(fields | {"questions": ()}), place)


def _exported_value(column: str, cell: str) -> object:
    if column in LISTS:
        return split_list(cell)
    if column == "team":
        return values.read_team(cell)
    if column in ("bonus", "adult", "deck"):
        return values.read_flag(cell, column)
    if column in ("card", "part", "year", "format"):
        return values.read_number(cell, column)
    return cell
