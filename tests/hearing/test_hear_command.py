import json

import numpy as np
import pytest
import soundfile
import soxr

from quizmaster.audio.blocks import RATE
from quizmaster.cli.hearable import unhearable_titles
from quizmaster.cli.main import main
from quizmaster.packs.schema import Film
from tests.support.needs import speech_models
from tests.support.party import box


@pytest.fixture(autouse=True)
def _model():
    speech_models()


def lines(capsys):
    out, err = capsys.readouterr()
    return [json.loads(line) for line in out.splitlines()], err


def test_any_rate_and_any_channels(say, tmp_path, capsys):
    names = []
    for rate, channels, kind in ((8000, 1, "wav"), (44_100, 2, "flac"), (48_000, 2, "wav")):
        names.append(str(tmp_path / f"{rate}.{kind}"))
        sound = soxr.resample(say("seven"), RATE, rate)
        soundfile.write(names[-1], np.tile(sound[:, None], channels), rate)
    assert main(["hear", "--expect", "vote", *names]) == 0
    seven = [{"kind": "number", "value": 7, "sure": True}]
    assert lines(capsys) == ([{"file": name, "heard": seven} for name in names], "")


def test_bad_files_are_named_and_the_rest_are_heard(say, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    soundfile.write("good.wav", say("Casablanca"), RATE)
    soundfile.write("empty.wav", np.zeros(0), RATE)
    (tmp_path / "text.wav").write_text("not sound")
    names = ["text.wav", "missing.wav", ".", "empty.wav", "good.wav"]
    assert main(["hear", "--expect", "answer", *names]) == 2
    printed, complaints = lines(capsys)
    title = {"kind": "title", "value": "Casablanca", "sure": True}
    assert printed == [{"file": "empty.wav", "heard": []}, {"file": "good.wav", "heard": [title]}]
    assert len(complaints.splitlines()) == 3
    assert "text.wav: not a sound file" in complaints


def test_a_card_that_is_not_there(capsys):
    assert main(["hear", "--expect", "answer", "--card", "9999", "a.wav"]) == 2
    assert "no card 9999" in capsys.readouterr().err


def test_only_a_title_with_no_sayable_form_is_unhearable():
    added = (
        Film(title="七人の侍"),
        Film(title="Сталкер", sounds_like=("stalker",)),
        Film(title="?"),
    )
    assert unhearable_titles((*box().films, *added)) == ["七人の侍", "?"]
