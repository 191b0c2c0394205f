"""`quizmaster history`: results, standings, and the answers that the host had to accept."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator

from quizmaster.cli.games import GAMES
from quizmaster.host.inputs import has_terminal
from quizmaster.language import language
from quizmaster.packs.content import load_content
from quizmaster.packs.schema import Film
from quizmaster.plain import plain
from quizmaster.store import lines
from quizmaster.store.results import Summary, all_accepted, standings, summaries
from quizmaster.store.settings import Settings, load_settings, update_settings
from quizmaster.titles.answers import read_answers
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.forms import with_aliases

_MOST_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="list every game, not the last ten")
    parser.add_argument(
        "--aliases", action="store_true", help="offer to make accepted answers count from now on"
    )
    parser.add_argument("--aloud", action="store_true", help="say it as well as print it")


def _new_names(
    accepted: dict[Film, Counter[str]], settings: Settings
) -> Iterator[tuple[Film, str]]:
    """Words that name another film can't be an alias: that film would then be wrong."""
    content = load_content()
    catalogue = Catalogue(
        with_aliases((*accepted, *content.films), settings.aliases), content.sagas, language()
    )
    for film, answers in accepted.items():
        for said, _ in answers.most_common():
            attempt = next(iter(read_answers(said, catalogue)), None)
            if said != "pass" and attempt and not (attempt.named and attempt.named.sure):
                yield film, said


def _offer_aliases(offers: Iterator[tuple[Film, str]], settings: Settings) -> None:
    aliases = dict(settings.aliases)
    for film, said in offers:
        print(plain(lines.offer_alias(said, film.title)), flush=True)
        if sys.stdin and sys.stdin.readline().strip().casefold() in ("y", "yes"):
            aliases[film.key] = (*aliases.get(film.key, ()), said)
            update_settings({"aliases": aliases}, GAMES)
            print(lines.ALIAS_ADDED)


def _told(game: Summary) -> str:
    it = game.result
    return lines.result(
        it.started, GAMES[it.game].title, it.scores, it.winners, it.sides, damaged=game.damaged
    )


def run(args: argparse.Namespace) -> int:
    problems: list[str] = []
    games = summaries(GAMES, problems, lambda notice: print(plain(notice), file=sys.stderr))
    accepted = all_accepted(games)
    told = [_told(game) for game in (games if args.all else games[:_MOST_LISTED])]
    told += [] if games or problems else [lines.NO_GAMES]
    told += lines.standings(standings(game.result for game in games))
    told += lines.accepted([(film.title, said) for film, said in accepted.items()][:_MOST_LISTED])
    told += problems
    for line in told:
        print(plain(line))
    settings, _ = load_settings(GAMES)
    if args.aloud:
        from quizmaster.cli.audio_wiring import say_aloud  # slow to import

        say_aloud(told, settings)
    offers = _new_names(accepted, settings) if accepted else iter(())
    if args.aliases or has_terminal():
        _offer_aliases(offers, settings)
    elif any(offers):
        print(lines.HOW_TO_ALIAS)
    return 0
