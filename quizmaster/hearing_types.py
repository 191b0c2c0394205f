"""What the host and the recogniser say to each other. Times are `time.monotonic` seconds."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Phrasebook:
    """What may be said now, as lower-case words."""

    phrases: tuple[str, ...]


@dataclass(frozen=True)
class SpeechBegan:
    """Someone started to speak. Exactly one `Heard` follows."""

    at: float


@dataclass(frozen=True)
class Heard:
    """One utterance. `text` is empty for noise and for talk that matched nothing."""

    text: str
    began: float
    ended: float


class Hearing(Protocol):
    def expect(self, phrasebook: Phrasebook) -> None:
        """Listen for these phrases from now on. Never blocks."""
