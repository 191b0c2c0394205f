"""`quizmaster judge`: the ruling that a final answer would get."""

import argparse
import csv
from pathlib import Path

from quizmaster.cli.content_options import add_content_options, content_from
from quizmaster.dialogue.judging import Judge
from quizmaster.errors import BadInputError
from quizmaster.packs.decoding import decode, read_bytes
from quizmaster.packs.names import fold
from quizmaster.packs.sources import quoted
from quizmaster.plain import plain
from quizmaster.store.settings import load_settings
from quizmaster.titles.forms import with_aliases

_COLUMNS = ("mode", "title", "said")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("title", nargs="?", metavar="TITLE", help="the right answer")
    parser.add_argument("said", nargs="?", metavar="SAID", help="what the team said")
    parser.add_argument("--expert", action="store_true", help="the saga's name is not enough")
    parser.add_argument("--file", type=Path, help="cases, with the columns mode, title and said")
    add_content_options(parser)


def _read_cases(path: Path) -> list[tuple[bool, str, str]]:
    text = decode(path, read_bytes(path))
    for delimiter in "\t;,":
        try:  # a line at a time, so that one stray quotation mark can't swallow the cases after it
            rows = [next(csv.reader([line], delimiter=delimiter), []) for line in text.split("\n")]
        except csv.Error:
            continue
        for start, row in enumerate(rows):
            header = [cell.strip().casefold() for cell in row]
            if set(_COLUMNS) <= set(header):
                return _cases(path, rows, start, [header.index(name) for name in _COLUMNS])
    raise BadInputError(f"{path} has no header. Start it with: mode, title, said (tab-separated).")


def _cases(
    path: Path, rows: list[list[str]], start: int, columns: list[int]
) -> list[tuple[bool, str, str]]:
    cases = []
    for number, row in enumerate(rows[start + 1 :], start=start + 2):
        if not "".join(row).strip("` \t"):  # a Markdown fence ends what was pasted from a chat
            continue
        mode, title, said = (row[i].strip() if i < len(row) else "" for i in columns)
        if fold(mode) not in ("normal", "expert") or not title:
            fault = f"its mode is {quoted(mode)}" if title else "it has no title"
            raise BadInputError(
                plain(f"{path}, row {number}: {fault}; give a mode (normal or expert) and a title.")
            )
        cases.append((fold(mode) == "expert", title, said))
    return cases


def run(args: argparse.Namespace) -> int:
    if args.file and args.title is None:
        cases = _read_cases(args.file)
    elif not args.file and args.said is not None and args.title.strip():
        cases = [(args.expert, args.title, args.said)]
    else:
        raise BadInputError("give either TITLE and SAID, or --file CASES.tsv.")
    content = content_from(args)
    aliases = load_settings()[0].aliases
    judge = Judge(with_aliases(content.films, aliases), content.sagas)
    for expert, title, said in cases:
        print(judge.rule(title, said, expert=expert))
    return 0
