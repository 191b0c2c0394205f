"""`scripts/play.py`, with stand-ins for the installing and for the system's voice."""

import subprocess
import sys

import pytest

from scripts import bootstrap, first_words, play


@pytest.fixture
def spoken(monkeypatch, tmp_path):
    lines = []
    monkeypatch.setattr(bootstrap, "ENVIRONMENT", tmp_path / "environment")
    monkeypatch.setattr(bootstrap, "missing_system_packages", lambda _: [])
    monkeypatch.setattr(bootstrap, "install", lambda: False)
    monkeypatch.setattr(first_words, "_spoken", lines.append)
    return lines


def test_the_first_run_says_how_long_it_takes_and_that_it_failed(spoken):
    assert play.main([]) == 1
    assert "minutes" in spoken[0] and "failed" in spoken[1]


@pytest.mark.parametrize("option", ["--mute", "--no-voice"])
def test_it_only_prints_when_asked_for_no_voice(spoken, capsys, option):
    play.main([option])
    assert not spoken and "minutes" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("platform", "programs"),
    [("win32", ["powershell"]), ("darwin", ["say", "say"]), ("linux", ["espeak-ng", "spd-say"])],
)
def test_each_of_the_systems_voices_is_tried(monkeypatch, platform, programs):
    tried = []

    def missing(command, env, **_):
        assert "It's $here" in (command[-1], env["QUIZMASTER_WORDS"])
        tried.append(command[0])
        raise FileNotFoundError

    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(subprocess, "run", missing)
    assert not first_words.say("It's $here").result() and tried == programs


@pytest.mark.parametrize(
    ("output", "advice"),
    [
        ("WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution found", "network"),
        ("ERROR: No matching distribution found for vosk>=0.3.44", "64-bit Python"),
        ("ERROR: Could not install packages: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: something else", "reason is above"),
    ],
)
def test_only_a_failed_connection_is_blamed_on_the_network(output, advice):
    assert advice in bootstrap.why_pip_failed(output)


def test_a_checkout_under_a_name_with_accents_is_pointed_to_in_plain_letters(monkeypatch, tmp_path):
    root = tmp_path / "Łucja"
    pointer = root / ".venv/Lib/site-packages/_editable_impl_quizmaster.pth"
    pointer.parent.mkdir(parents=True)
    pointer.write_bytes(str(root).encode())
    monkeypatch.setattr(bootstrap, "ROOT", root)
    monkeypatch.setattr(bootstrap, "ENVIRONMENT", root / ".venv")
    bootstrap.point_to_checkout()
    assert (pointer.parent / pointer.read_text("ascii")).samefile(root)
