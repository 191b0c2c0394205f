"""The list of files that may be downloaded."""

import tomllib
from dataclasses import dataclass
from typing import Literal

from quizmaster.paths import shipped

_Key = Literal[
    "vosk", "piper", "piper-config", "wording", "wording-vocabulary", "second-opinion",
    "second-opinion-vocabulary",
]  # fmt: skip


@dataclass(frozen=True)
class KnownFile:
    name: str
    addresses: list[str]
    size: int
    sha256: str
    licence: str

    @property
    def megabytes(self) -> int:
        return max(1, round(self.size / 1e6))


def known(key: _Key) -> KnownFile:
    listing = tomllib.loads((shipped("models") / "known.toml").read_text(encoding="utf-8"))
    return KnownFile(**listing[key])
