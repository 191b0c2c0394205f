from pathlib import Path

import pytest

from quizmaster.cli.main import main


@pytest.fixture
def format_1():
    return Path(__file__).parent / "fixtures" / "format-1.toml"


@pytest.fixture
def save(tmp_path):
    def save(content, name="mine.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def pack_command(capsys):
    def run(*arguments):
        status = main(["pack", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run
