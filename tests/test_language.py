"""The language's file, and all that is made from it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from quizmaster.language import expanded, language
from scripts.learn.language import MANUAL, fingerprint, learnt_from, manual

ROOT = Path(__file__).parent.parent
WHERE_IT_SHOWS = """
from quizmaster.language import language
from scripts.learn.language import manual
from tests.support.party import consensus
party = consensus(microphone=True)
print("parser", "Paused" in party.type("cool your jets"))
print("recogniser", "cool your jets" in dict(party.ears.phrasebook.favoured))
print("help", "cool your jets" in party.type("help with pause"))
print("manual", "cool your jets" in manual(language()))
"""


def test_a_new_wording_is_one_line(tmp_path):
    for folder in ("quizmaster", "content", "scripts", "tests/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)

    def shown():
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "-c", WHERE_IT_SHOWS]
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True).split()[1::2]

    assert shown() == ["False"] * 4
    file, line = tmp_path / "content/languages/en.toml", '    "pause [the game]",\n'
    file.write_text(
        file.read_text("utf-8").replace(line, f'{line}    "cool your jets",\n'), "utf-8"
    )
    assert shown() == ["True"] * 4


def test_the_manual_and_the_classifier_are_up_to_date():
    advice = "run: python -m scripts.learn.language"
    assert MANUAL.read_text("utf-8") == manual(language()), advice
    assert learnt_from() == fingerprint(), advice


WORD = st.text("abc", min_size=1, max_size=3)


@given(st.lists(WORD, min_size=1, max_size=3), WORD, WORD)
def test_a_template_has_each_of_its_wordings(choices, word, optional):
    ways = expanded(f"({'|'.join(choices)}) {word} [{optional}]")
    assert ways[0] == f"{choices[0]} {word}"
    assert set(ways) == {f"{c} {word}{end}" for c in choices for end in ("", f" {optional}")}
