"""`quizmaster resume`: the latest unfinished game."""

import argparse

from quizmaster.cli.hosting import add_live_options, host_evening
from quizmaster.errors import BadInputError
from quizmaster.host.evening import Evening, Opening
from quizmaster.store.journal import unfinished_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_live_options(parser)


def run(args: argparse.Namespace) -> int:
    problems: list[str] = []
    saved = next(unfinished_games(problems), None)
    if saved is None:
        nothing = "there is no unfinished game to resume. Run quizmaster to start one."
        raise BadInputError(problems[0] if problems else nothing)

    def resume(evening: Evening) -> Opening:
        evening.keeper.warnings += problems[:1]
        return evening.resume(saved)

    return host_evening(args, resume, saved.header.sources)
