import pytest

from scripts.bench.rigs.virtual_room import VirtualRoom
from tests.support.needs import need_room, speech_models


@pytest.fixture
def room(home):
    """With echo, and a quizmaster who talks quickly to keep the tests short."""
    need_room()
    speech_models()
    home.mkdir()
    (home / "settings.json").write_text('{"format": 1, "rate": 420}')
    with VirtualRoom(echo=True) as opened:
        yield opened
