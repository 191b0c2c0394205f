"""The recogniser's process: its faults, and that it never outlives the game."""

import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from queue import SimpleQueue

import psutil
import pytest

from quizmaster.audio.blocks import RATE
from quizmaster.audio.messages import Fault, Mended
from quizmaster.hearing.ears import Ears
from quizmaster.hearing.messages import Heard, SpeechBegan
from quizmaster.tuning import USUAL
from quizmaster.understanding.phrasebook import phrasebook
from tests.support.hearing import READY, spaced
from tests.support.needs import speech_models
from tests.support.party import catalogue

PATIENCE_S = 90


def recognisers(parent=None):
    children = psutil.Process(parent).children()
    return [c for c in children if c.status() != "zombie" and "hearing.child" in str(c.cmdline())]


@pytest.fixture
def start():
    def started(model, listening=True, **options):
        posted = SimpleQueue()
        ears = stack.enter_context(closing(Ears(model, posted.put, USUAL, **options)))
        if listening:
            ears.expect(phrasebook(READY, catalogue()))
        return ears, lambda: posted.get(timeout=PATIENCE_S)

    with ExitStack() as stack:
        yield started


def hears_ready(ears, next_event, say):
    sound = spaced(0.3, say("ready"), 1)
    for start in range(0, len(sound), 320):
        ears.feed(sound[start : start + 320], 100 + start / RATE)
    return isinstance(next_event(), SpeechBegan) and next_event().text == "ready"


def test_a_crash_ends_the_utterance_and_is_mended(start, say, capfd):
    ears, next_event = start(speech_models())
    ears.feed(say("ready")[:4000], 0)  # while it is still loading
    assert isinstance(next_event(), SpeechBegan)
    recognisers()[0].kill()
    ears.feed(spaced(0.1), 0.25)
    assert [type(next_event()) for _ in range(3)] == [Heard, Fault, Mended]
    assert hears_ready(ears, next_event, say)
    ears.close()
    assert not recognisers()
    assert capfd.readouterr() == ("", "")


def test_a_hang_is_mended(start):
    ears, next_event = start(speech_models(), hang_s=0.3, listening=False)
    assert ears.wait_ready(PATIENCE_S)
    hung = recognisers()[0]
    hung.suspend()
    ears.feed(spaced(0.1), 0)
    assert [type(next_event()) for _ in range(2)] == [Fault, Mended]
    assert hung not in recognisers()


def cut_short(models, which, tmp_path):
    copy = shutil.copytree(getattr(models, which), tmp_path / f"{which} cut short")
    (copy / {"vosk": "am/final.mdl", "whisper": "model.bin"}[which]).write_bytes(b"\0B<Trans")
    return models._replace(**{which: copy})


@pytest.mark.parametrize("which", ["vosk", "whisper"])
def test_a_damaged_model_is_named_and_the_other_listens_alone(start, say, tmp_path, which):
    models = cut_short(speech_models(), which, tmp_path)
    ears, next_event = start(models)
    message = next_event().message
    assert str(getattr(models, which)) in message and "models get" in message and "alone" in message
    assert next_event() == Mended("recogniser")
    assert hears_ready(ears, next_event, say)


def takes_no_sound(ears):
    lag = ears.lag()
    ears.feed(spaced(0.04), 0)
    return ears.lag() == lag


def test_two_damaged_models_are_named_once_and_sound_does_not_pile_up(tmp_path):
    models = cut_short(cut_short(speech_models(), "vosk", tmp_path), "whisper", tmp_path)
    posted = SimpleQueue()
    with closing(Ears(models, posted.put, USUAL)) as ears:
        message = posted.get(timeout=PATIENCE_S).message
        deadline = time.monotonic() + PATIENCE_S
        while not takes_no_sound(ears):
            assert time.monotonic() < deadline
            time.sleep(0.05)
    assert all(str(model) in message for model in models)
    assert "models get" in message and "typing" in message and posted.empty()


def test_a_process_that_keeps_dying_goes_on_with_one_model(start, say):
    models = speech_models()
    ears, next_event = start(models, listening=False)
    faults = []
    while len(faults) < 3:
        assert ears.wait_ready(PATIENCE_S)
        recognisers()[0].kill()
        ears.feed(spaced(0.04), 0)
        faults.append(next_event().message)
        assert next_event() == Mended("recogniser")
    assert [str(models.whisper) in message for message in faults] == [False, False, True]
    ears.expect(phrasebook(READY, catalogue()))
    assert hears_ready(ears, next_event, say)


def test_it_dies_with_a_parent_that_is_killed():
    speech_models()
    program = (
        "from quizmaster.hearing.ears import Ears; from quizmaster.tuning import USUAL;"
        "from tests.support.needs import speech_models;"
        "print(Ears(speech_models(), print, USUAL).wait_ready(90), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], text=True, **pipes) as parent:
        assert parent.stdout.readline() == "True\n"
        [child] = recognisers(parent.pid)
        parent.kill()
    for _ in range(PATIENCE_S * 10):
        try:
            if child.status() == "zombie" or child.wait(0.1) is None:
                return
        except psutil.NoSuchProcess:
            return
        except psutil.TimeoutExpired:
            continue
    pytest.fail("the recogniser lives on")
