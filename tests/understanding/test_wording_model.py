"""The wording model, converted from the files as they were downloaded."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import save_file

from quizmaster.understanding.classifier import Classifier, change_path
from quizmaster.understanding.wording_model import HEAD, WordingModel
from tests.support.needs import wording_model

SENTENCES = [["can't", "you", "say", "that", "again"], ["whatchamacallit", "samosas", "yaar"]]


def encoder_of(*files, precision="int8", change=None):
    return WordingModel(*files, change or change_path(), precision).vectors


@pytest.fixture
def stick(tmp_path):
    """The downloaded files, in a folder of their own."""
    (folder := tmp_path / "my stick").mkdir()
    return tuple(folder.joinpath(shutil.copy(path, folder)) for path in wording_model())


def test_it_agrees_with_the_models_own_onnx_export_and_int8_comes_close(tmp_path):
    save_file({HEAD: np.zeros((1, 384))}, none := tmp_path / "no change", {"labels": "talk"})
    starts = [[0.0123, -0.0117, -0.0259, -0.0748], [-0.0721, 0.0286, -0.0366, -0.0313]]
    exact = encoder_of(*wording_model(), precision="float32", change=none)(SENTENCES)
    assert np.allclose(exact[:, :4], starts, atol=5e-4)
    assert (encoder_of(*wording_model(), change=none)(SENTENCES) * exact).sum(axis=1).min() > 0.97


def test_a_sentence_means_the_same_beside_an_empty_or_endless_one():
    encoder = encoder_of(*wording_model(), precision="float32")
    together = encoder([SENTENCES[0], [], ["pause"] * 1000])
    assert np.allclose(together[0], encoder(SENTENCES[:1]), atol=1e-5)
    assert np.allclose(np.linalg.norm(together, axis=1), 1)


def test_it_is_converted_once_into_the_home_and_again_if_that_is_damaged(stick, home):
    vectors = encoder_of(*stick)(SENTENCES)
    assert set(stick[0].parent.iterdir()) == set(stick)
    (converted,) = home.rglob("model.bin")
    os.utime(converted, (0, 0))
    encoder_of(*stick)
    assert converted.stat().st_mtime == 0
    converted.write_bytes(converted.read_bytes()[:-1_000_000] + bytes(1_000_000))
    assert np.array_equal(encoder_of(*stick)(SENTENCES), vectors)


def test_mended_weights_are_converted_afresh(stick):
    vectors, whole = encoder_of(*stick)(SENTENCES), stick[0].read_bytes()
    stick[0].write_bytes(whole[:-4_000_000] + whole[-8_000_000:-4_000_000])
    assert not np.array_equal(encoder_of(*stick)(SENTENCES), vectors)
    stick[0].write_bytes(whole)
    assert np.array_equal(encoder_of(*stick)(SENTENCES), vectors)


def test_it_works_where_nothing_can_be_kept(home):
    home.write_text("no folder")
    assert Classifier(wording_model).load().vectors(SENTENCES).shape == (2, 384)


LOADS = """
import sys
from pathlib import Path
import quizmaster.cli.hosting
from quizmaster.understanding.classifier import Classifier, change_path
print(*sys.modules)
assert Classifier(lambda: tuple(map(Path, sys.argv[1:]))).load()
print(*sys.modules)
"""


def test_launch_loads_none_of_it_and_a_game_never_loads_torch(tmp_path):
    for name in ("torch", "transformers"):
        (tmp_path / f"{name}.py").write_text("class Tensor: ...")
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    command = [sys.executable, "-c", LOADS, *wording_model()]
    launched, loaded = subprocess.check_output(command, env=env, text=True).splitlines()
    assert not {"ctranslate2", "tokenizers", "numpy"} & set(launched.split())
    assert not {"torch", "transformers", "huggingface_hub"} & set(loaded.split())
