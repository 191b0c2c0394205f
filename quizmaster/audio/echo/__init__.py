"""Takes the quizmaster's own voice out of what the microphone hears."""

from quizmaster.audio.echo.remover import EchoRemover

__all__ = ["EchoRemover"]
