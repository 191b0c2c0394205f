"""How often a code may be guessed, and a button tapped."""

import time
from collections import deque
from collections.abc import Callable


class Allowance:
    """So many uses in any period, for each key and for all keys together."""

    def __init__(
        self, each: int, in_all: int, seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._each, self._in_all, self._seconds, self._clock = each, in_all, seconds, clock
        self._uses: deque[tuple[float, str]] = deque()

    def wait(self, key: str) -> float:
        """Seconds until this key may have another use."""
        start = self._clock() - self._seconds
        while self._uses and self._uses[0][0] <= start:
            self._uses.popleft()
        own = [at for at, user in self._uses if user == key]
        if len(own) >= self._each:
            return own[0] - start
        return self._uses[0][0] - start if len(self._uses) >= self._in_all else 0.0

    def use(self, key: str) -> None:
        self._uses.append((self._clock(), key))


def guesses() -> Allowance:
    """By address. Four hours of guessing from many addresses has one chance in 140."""
    return Allowance(each=5, in_all=30, seconds=60)


def taps() -> Allowance:
    """By seat. A tap may cost a write to disk, so a flood of them is slowed down."""
    return Allowance(each=10, in_all=200, seconds=1)
