"""`quizmaster pack`: check, import or export packs."""

import argparse
from pathlib import Path

from quizmaster.packs.checks.run import review_pack
from quizmaster.packs.reading import box_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    check = actions.add_parser("check")
    check.add_argument("path", nargs="?", type=Path, default=box_folder())


def run(args: argparse.Namespace) -> int:
    problems = review_pack(args.path).problems
    for problem in problems:
        print(problem)
    errors = sum(problem.severity == "error" for problem in problems)
    print(f"{errors} errors, {len(problems) - errors} warnings.")
    return 2 if errors else 0
