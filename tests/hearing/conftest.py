import pytest

from quizmaster.hearing.messages import SpeechModels
from quizmaster.hearing.recognisers import open_listener
from quizmaster.tuning import USUAL
from scripts.bench.rigs.rooms import Voices
from tests.support.needs import need_programs, speech_models, vosk_model, whisper_model


@pytest.fixture(scope="session")
def voices(tmp_path_factory):
    need_programs("flite", "espeak-ng")
    return Voices(tmp_path_factory.mktemp("voices"))


@pytest.fixture(scope="session")
def say(voices):
    return lambda text, voice="flite:rms": voices.say(voice, text)


@pytest.fixture(scope="session")
def listener():
    return open_listener(speech_models(), USUAL)


@pytest.fixture(scope="session")
def vosk_alone():
    return open_listener(SpeechModels(vosk_model(), None), USUAL)


@pytest.fixture(scope="session")
def whisper_alone():
    return open_listener(SpeechModels(None, whisper_model()), USUAL)
