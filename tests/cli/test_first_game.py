"""What a host who can't see hears while the speech models are fetched."""

from argparse import Namespace

from quizmaster.audio.sound import Sound
from quizmaster.cli import audio_wiring
from quizmaster.errors import QuizmasterError
from quizmaster.models import Network, SpeechModel
from quizmaster.store.settings import Settings
from quizmaster.tuned import TunedWhisper
from quizmaster.tuning import USUAL


def test_the_download_is_announced_aloud_before_it_begins(monkeypatch):
    happened = []

    def download(_report):
        happened.append("download")
        raise QuizmasterError("no network")

    monkeypatch.delenv("QUIZMASTER_OFFLINE")
    for model in (SpeechModel, TunedWhisper):
        monkeypatch.setattr(model, "find", lambda _: None)
        monkeypatch.setattr(model, "get", staticmethod(download))
    monkeypatch.setattr(Network, "find", lambda _: "here")
    monkeypatch.setattr(Sound, "start", lambda _: None)
    monkeypatch.setattr(Sound, "play", lambda _, line: happened.append(line.text))
    options = Namespace(mute=False, no_voice=False, typed=False)
    with audio_wiring.AudioWiring(options, Settings(), print) as wiring:
        assert wiring.connect(print, happened.append, USUAL).hearing is None
    announcement, *fetching, warning = happened
    assert "a minute or two" in announcement and "typing" in warning
    assert fetching == ["download"] * 2


def test_a_lacking_wording_model_is_fetched_and_its_failure_stops_nothing(monkeypatch):
    told = []

    def download(_report):
        raise QuizmasterError("no network")

    monkeypatch.delenv("QUIZMASTER_OFFLINE")
    for model in (SpeechModel, TunedWhisper):
        monkeypatch.setattr(model, "find", lambda _: "here")
    monkeypatch.setattr(audio_wiring, "Ears", lambda *_: Namespace(close=list))
    monkeypatch.setattr(Network, "find", lambda _: None)
    monkeypatch.setattr(Network, "get", staticmethod(download))
    monkeypatch.setattr(Sound, "start", lambda _: None)
    options = Namespace(mute=True, no_voice=False, typed=False)
    with audio_wiring.AudioWiring(options, Settings(), print) as wiring:
        wiring.connect(told.append, told.append, USUAL)
    assert "downloading" in told[0] and told[1:] == ["no network"]
