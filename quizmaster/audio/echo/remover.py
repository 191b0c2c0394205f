"""Withholds the microphone while the voice, or its echo, can be in it."""

from quizmaster.audio.blocks import Samples, blocks_in, silence


class EchoRemover:
    deaf_seconds = 0.5
    voice_gain = 1.0

    def __init__(self) -> None:
        self._deaf_blocks = 0

    def process(self, heard: Samples, played: Samples, is_pip: bool = False) -> list[Samples]:
        sounding = played.any() and not is_pip
        self._deaf_blocks = blocks_in(self.deaf_seconds) if sounding else self._deaf_blocks - 1
        return [silence() if self._deaf_blocks > 0 else heard]
