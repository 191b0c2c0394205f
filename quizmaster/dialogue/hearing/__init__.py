"""Between the recogniser and the game: what to listen for, and what a hearing meant. No I/O."""

from quizmaster.dialogue.hearing.listening import phrasebook
from quizmaster.dialogue.hearing.understanding import understand

__all__ = ["phrasebook", "understand"]
