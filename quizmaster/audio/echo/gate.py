"""Holds doubtful sound back for a moment, so that a player's first syllable can still be sent."""

from collections import deque

from quizmaster.audio.blocks import Samples, blocks_in, silence

_EVIDENCE = blocks_in(0.2)
_LEAD_IN = blocks_in(0.16)
_LEAST_LOUD = 4
_HANGOVER = blocks_in(0.3)
_FADED_AFTER = blocks_in(0.06)
_FADE = 0.6  # in each block


class Gate:
    """Every block that goes in comes out once and in order, as itself, faded or as zeros."""

    def __init__(self) -> None:
        self._held: deque[Samples] = deque()
        self._loud: deque[bool] = deque(maxlen=_EVIDENCE)
        self._open_for = 0

    @property
    def is_open(self) -> bool:
        return self._open_for > 0

    @property
    def has_a_case(self) -> bool:
        """Something loud began long enough ago to tell whose it is."""
        return len(self._loud) == _EVIDENCE and self._loud[0] and sum(self._loud) >= _LEAST_LOUD

    def hold(self, block: Samples, loud: bool) -> list[Samples]:
        self._loud.append(loud)
        if self.is_open:
            self._open_for = _HANGOVER if loud else self._open_for - 1
            # What is left of the echo would be heard as a word of its own once the player stops.
            return [block * _FADE ** max(0, _HANGOVER - self._open_for - _FADED_AFTER)]
        self._held.append(block)
        if len(self._held) <= _EVIDENCE + _LEAD_IN:
            return []
        self._held.popleft()
        return [silence()]

    def open(self) -> list[Samples]:
        self._open_for = _HANGOVER
        released = list(self._held)
        self._held.clear()
        return released

    def shut(self) -> list[Samples]:
        """What was held was not a player's."""
        withheld = [silence() for _ in self._held]
        self._held.clear()
        self._loud.clear()
        self._open_for = 0
        return withheld

    def let_through(self, block: Samples, loud: bool) -> list[Samples]:
        """The echo is over. Speech now will still be let through if the voice starts again."""
        earlier = []
        if self._held:
            earlier = self.open() if any(self._loud) else self.shut()
        self._loud.clear()
        self._open_for = _HANGOVER if loud else max(0, self._open_for - 1)
        return [*earlier, block]
