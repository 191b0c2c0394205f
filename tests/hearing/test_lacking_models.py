"""With only one of the two speech models, or neither."""

import json
import subprocess
import sys

import pytest

from quizmaster.hearing.messages import ONE_MODEL
from tests.support.needs import need_programs, speech_models, without_speech_models

CONSENSUS = ["play", "consensus", "--players", "Ana,Ben,Cy", "--track", "1", "--mute"]
VARIABLES = {"Vosk": "QUIZMASTER_VOSK_MODEL", "Whisper": "QUIZMASTER_MODELS"}


def run(*arguments, text=""):
    command = [sys.executable, "-m", "quizmaster", *arguments]
    return subprocess.run(command, input=text, capture_output=True, text=True, timeout=240)


@pytest.fixture(params=VARIABLES, ids="no {}".format)
def _one_model(request, monkeypatch):
    speech_models()
    monkeypatch.delenv(VARIABLES[request.param])


@pytest.mark.usefixtures("_one_model")
@pytest.mark.parametrize("game", ["movie-mind", "consensus"])
def test_the_other_plays_a_whole_game_by_voice(game, tmp_path):
    need_programs("espeak-ng")
    played = run("demo", game, "--json", "--out", tmp_path / "game.wav")
    events = [json.loads(line) for line in played.stdout.splitlines()]
    turns = [event["typed"] for event in events if event["event"] == "player"]
    assert [event["event"] for event in events].count("end") == 1
    assert sum(turns) <= len(turns) // 20


@pytest.mark.usefixtures("_one_model")
def test_a_game_says_so_once():
    played = run(*CONSENSUS, text="ready\n1\n1\n2\n")
    assert played.stdout.count(ONE_MODEL) == 1 and "models get" in played.stdout


def test_with_neither_it_says_so_and_plays_typed(monkeypatch):
    without_speech_models(monkeypatch)
    played = run(*CONSENSUS, text="ready\n1\n1\n2\n")
    assert played.returncode == 0 and "Greatest Minds" in played.stdout
    assert "play by typing" in played.stdout and ONE_MODEL not in played.stdout
    refused = run("hear", "--expect", "vote", "any.wav")
    assert refused.returncode == 1 and "models get" in refused.stderr
