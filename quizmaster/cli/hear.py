"""`quizmaster hear`: what a live game would make of some sound files."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from quizmaster.cli.games import GAMES
from quizmaster.cli.options import add_content_options, content_from
from quizmaster.cli.pipeline import Pipeline, installed_classifier
from quizmaster.cli.speech_models import listener_now
from quizmaster.errors import BadInputError
from quizmaster.hearing.sources import from_file
from quizmaster.language import Language, language
from quizmaster.packs.content import Content
from quizmaster.packs.schema import Card, Film
from quizmaster.plain import plain
from quizmaster.titles.catalogue import Catalogue
from quizmaster.tuning import USUAL
from quizmaster.understanding.expectation import Expectation
from quizmaster.understanding.meaning import Meaning, Request, Title, Vote


def _waits() -> dict[str, Callable[[tuple[Film, ...], Language], Expectation]]:
    return {name: wait for game in GAMES.values() for name, wait in game.waits.items()}


def waiting_for(expect: str, films: tuple[Film, ...]) -> Expectation:
    return _waits()[expect](films, language())


def card_films(card: Card, content: Content) -> tuple[Film, ...]:
    return tuple(dict.fromkeys(content.dealt(card).films.values()))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--expect", choices=list(_waits()), required=True, help="what the game is waiting for"
    )
    parser.add_argument("--card", type=int, metavar="N", help="the card in play")
    parser.add_argument("files", nargs="+", metavar="FILE", help="WAV or FLAC, at any rate")
    add_content_options(parser)


def _films_in_play(number: int | None, content: Content) -> tuple[Film, ...]:
    if number is None:
        return ()
    for card in content.cards:
        if card.number == number:
            return card_films(card, content)
    raise BadInputError(f"there is no card {number}. 'quizmaster pack export --json' lists them.")


def _item(meaning: Meaning) -> dict[str, object]:
    value: object = meaning.value
    match meaning:
        case Title(named=named):
            kind = "title" if named.films else "saga"
        case Vote(number):
            kind, value = "number", number
        case Request():
            kind = "command"
        case _:
            kind = "unknown"
    return {"kind": kind, "value": value, "sure": meaning.sure}


def run(args: argparse.Namespace) -> int:
    content = content_from(args)
    catalogue = Catalogue(content.films, content.sagas, language())
    expectation = waiting_for(args.expect, _films_in_play(args.card, content))
    listener = listener_now(lambda line: print(plain(line), file=sys.stderr), USUAL)
    pipeline = Pipeline(listener, catalogue, installed_classifier(), USUAL)
    problems = []
    for name in args.files:
        try:
            utterances = list(pipeline.utterances(from_file(Path(name)), expectation))
        except BadInputError as error:  # one bad file does not cost the others their lines
            problems.append(str(error))
            continue
        meanings = pipeline.meanings(utterances, expectation)
        items = [_item(meaning) for meaning in meanings if meaning.value]
        print(json.dumps({"file": name, "heard": items}), flush=True)
    if problems:
        raise BadInputError("\n".join(problems))
    return 0
