import numpy as np
import pytest

from quizmaster.audio.blocks import BLOCK, RATE, fitted
from quizmaster.cli.doctor import level_finding
from quizmaster.cli.games import GAMES
from quizmaster.cli.main import main
from quizmaster.log import log_path
from quizmaster.store.settings import settings_path, update_settings
from scripts.bench.rigs.echo_scene import spoken


@pytest.mark.parametrize(
    ("speech", "noise", "says", "is_fault"),
    [
        (0.5, 1e-4, "good", False),
        (0.5, 0, "good", False),
        (0.01, 0, "very quiet", True),
        (20, 0, "overloaded", True),
        (0.3, 0.015, "noise", True),
        (0, 0.01, "nobody", True),
        (0, 0, "muted", True),
    ],
)
def test_the_microphones_level_is_judged(voice, speech, noise, says, is_fault):
    sound = fitted(spoken(voice, "One, two, three."), 4 * RATE) * speech
    sound += np.random.default_rng(0).normal(0, noise, len(sound))
    finding = level_finding(list(sound.clip(-1, 1).reshape(-1, BLOCK)), heard_echo=False)
    assert says in finding.text
    assert finding.is_fault == is_fault


def test_every_fault_is_named_on_a_machine_with_nothing(no_sound_card, monkeypatch, home, capfd):
    home.mkdir()
    settings_path().write_text("{ not json")
    monkeypatch.setenv("QUIZMASTER_VOSK_MODEL", str(home / "gone"))
    assert main(["doctor"]) == 1
    printed, noise = capfd.readouterr()
    problems = [line for line in printed.splitlines() if line.startswith("Problem:")]
    for word in ("settings.json", "loudspeaker", "microphone", "gone"):
        assert any(word in problem for problem in problems)
    assert noise == ""
    before, report, after = printed.split("```")
    assert str(log_path()) in before and after == "\n"
    assert "Python 3." in report and "microphone: lost: it ended" in report


@pytest.mark.room
@pytest.mark.parametrize("echo_ms", [60, 2000])
def test_a_sound_room_passes_aloud(enter_room, speech_models, capsys, echo_ms):
    room = enter_room(echo=True, echo_ms=echo_ms)
    update_settings({"rate": 700}, GAMES)
    assert main(["doctor"]) == 0
    printed = capsys.readouterr().out
    assert "My echo comes back after" in printed and ("that late" in printed) == (echo_ms > 1000)
    assert len(room.loudspeaker.sound_times()) > 300
