"""Installed outside the checkout, the game brings its content along."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
PIP = [
    sys.executable,
    "-m",
    "pip",
    "-q",
    "install",
    "--no-deps",
    "--no-index",
    "--no-build-isolation",
]


def check(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    for folder in ("quizmaster", "content"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "models").mkdir()
    shipped = ("*.toml", "*.md", "*.txt", "*.safetensors")
    models = (path.relative_to(ROOT) for kind in shipped for path in ROOT.glob(f"models/{kind}"))
    for name in ("pyproject.toml", "README.md", ".gitignore", *models):
        shutil.copy(ROOT / name, copy / name)
    return copy


def as_wheel(source):
    check(sys.executable, "-m", "build", "--wheel", "--no-isolation", source)
    return next((source / "dist").glob("*.whl"))


def as_git_url(source):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["-c", "commit.gpgsign=false", "commit", "-m", "test"]):
        check(*git, *step)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [as_wheel, as_git_url])
def test_it_plays(source, tmp_path, packaged):
    site = tmp_path / "site"
    check(*PIP, "--target", site, packaged(source))
    shutil.rmtree(source)
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = "from quizmaster.files import shipped; print(shipped('content'))"
    assert check(sys.executable, "-c", where, **away).startswith(str(site))
    command = [sys.executable, site / "bin" / "quizmaster"]
    set_up = "movie mind\ntwo\nAna\ndone\nBen\ndone\nready\nno\nready\n"
    assert "Question one." in check(*command, "--typed", "--mute", input=set_up, **away)
    assert "vosk" in check(*command, "models", "list", **away).lower()
    for kind in ("*.html", "*.js", "*.css"):
        pages = [path.relative_to(ROOT) for path in (ROOT / "quizmaster").rglob(kind)]
        assert pages and set(pages) == {path.relative_to(site) for path in site.rglob(kind)}
