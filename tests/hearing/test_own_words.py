"""Everyday wordings and names, in synthetic voices through the real recogniser."""

import json
import shutil

import pytest
import soundfile

from quizmaster.audio.blocks import RATE
from quizmaster.cli.main import main
from quizmaster.hearing.sources import timed
from scripts.bench.rigs.rooms import quiet_room
from tests.support.needs import speech_models, wording_model
from tests.support.party import movie_mind, set_up


@pytest.fixture
def tell(listener, say):
    def tell(party, words):
        party.wait(3)
        listener.forget_room()
        listener.expect(party.ears.phrasebook)
        said = party.post(*listener.listen(timed([quiet_room().hear(say(words), 0)], party.now)))
        if party.listening["expect"] == "confirm":
            said += party.type("yes")
        return said

    return tell


def test_a_team_gets_by_with_no_set_phrase(tell):
    party = movie_mind(microphone=True, everyday=True, rules={"seconds": 0})
    tell(party, "I think we are all set")
    first = party.state.asked
    assert first.question.text in tell(party, "would you mind reading that once more")
    assert tell(party, "my son got accepted into college") == ""
    party.answer(right=False)
    tell(party, "I think they should get the point")
    assert sum(party.state.stars.values()) == 1
    tell(party, "let's move on to the next one")
    assert party.state.asked.slot == 2


def test_several_names_in_a_breath_and_one_spelt(tell):
    party = set_up(microphone=True, everyday=True)
    for words in ("let's play consensus", "Maria Oliver and Mohammed", "my name is Priya"):
        tell(party, words)
    for words in ("spell it", "zulu oscar", "romeo", "done"):
        tell(party, words)
    names = party.host.session.talk.place().plan.names
    assert names == ("Maria", "Oliver", "Mohammed", "Priya", "Zor")


def test_hear_names_a_request_however_it_was_worded(say, tmp_path, home, capsys):
    speech_models()
    (home / "models").mkdir(parents=True)
    for path in wording_model():
        shutil.copy(path, home / "models")
    soundfile.write(
        tmp_path / "a.wav", quiet_room().hear(say("please give them the point"), 0), RATE
    )
    assert main(["hear", "--expect", "answer", str(tmp_path / "a.wav")]) == 0
    assert [item["value"] for item in json.loads(capsys.readouterr().out)["heard"]] == ["accept"]
