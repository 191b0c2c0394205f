"""Decides, block by block, what of the microphone's sound can only be a player's."""

import math
from collections import deque

from quizmaster.audio.blocks import BLOCK, BLOCK_SECONDS, Samples, blocks_in, silence
from quizmaster.audio.echo.canceller import ASSUMED_DELAY, LONGEST_DELAY, Canceller
from quizmaster.audio.echo.gate import Gate
from quizmaster.audio.echo.gauge import Gauge
from quizmaster.audio.echo.signals import PipFilter, speech_power

_AUDIBLE = 1e-8
_GUARD = blocks_in(0.04)
_REVERBERATION = blocks_in(1.0)
_ASSUMED_REVERBERATION = blocks_in(0.4)
_DECAY = 0.75  # of power in each block, as in a room that rings for a second
_LATE, _LATE_SHARE = blocks_in(0.9), 0.7  # what a filter misses comes long after the sound
_LONG_AGO = LONGEST_DELAY // BLOCK + 2 * _REVERBERATION

_OVER_LEAK, _OVER_LEAK_IN_TURNS, _OVER_NOISE = 12.0, 3.0, 6.0
_FAINTEST_PLAYER = 0.03  # of the echo's power
_MOST_MISFIT = 0.35
_CHECK_EVERY = 3
_DUCKED = 0.4
_LONGEST_DUCK = blocks_in(1.5)


class EchoRemover:
    """Cancels the echo while that measurably works, and takes turns with the voice otherwise."""

    def __init__(self) -> None:
        self._canceller = Canceller()
        self._gauge = Gauge()
        self._gate = Gate()
        self._pip_filter = PipFilter()
        self._since_voice = self._since_pip = _LONG_AGO
        self._ringing = 0.0
        self._arrived: deque[float] = deque([0.0] * _LATE, maxlen=_LATE)
        self._open_blocks = 0

    @property
    def interruptible(self) -> bool:
        return self._gauge.working

    @property
    def delay_seconds(self) -> float | None:
        """None until an echo has been found."""
        delay = self._canceller.delay
        return None if delay is None else delay / BLOCK * BLOCK_SECONDS

    @property
    def reduction_db(self) -> float:
        return self._gauge.reduction_db

    @property
    def deaf_seconds(self) -> float:
        """How long after the voice's last block is handed over a player still can't be heard."""
        if self.interruptible:
            return 0.0
        return (self._delay_blocks + _GUARD + 1) * BLOCK_SECONDS

    @property
    def voice_gain(self) -> float:
        """The voice drops when a player starts, but not for long: it may be only table talk."""
        return _DUCKED if 0 < self._open_blocks < _LONGEST_DUCK else 1.0

    def process(self, heard: Samples, played: Samples, is_pip: bool = False) -> list[Samples]:
        """Takes a block of each and gives none, one or several: as many as it took, in the end."""
        arriving = self._canceller.note(heard, played)
        self._since_pip = 0 if is_pip else self._since_pip + 1
        self._since_voice = 0 if played.any() and not is_pip else self._since_voice + 1
        pip_sounding = self._since_pip <= self._delay_blocks + _ASSUMED_REVERBERATION
        past_echo = self._since_voice - self._delay_blocks - _GUARD
        if past_echo > _REVERBERATION:
            return self._between_lines(self._pip_filter.process(heard, pip_sounding))
        left, _ = self._canceller.cancel()
        left = self._pip_filter.process(left, pip_sounding)
        left_power = speech_power(left)
        self._measure(speech_power(heard), left_power, arriving)
        if past_echo <= 0 and not self.interruptible:
            self._open_blocks = 0
            return [*self._gate.shut(), silence()]
        if self._died_away(past_echo):
            return self._let_through(left, left_power)
        return self._sift(left, left_power)

    def _died_away(self, past_echo: int) -> bool:
        if self._gauge.leak == math.inf:
            return past_echo > _ASSUMED_REVERBERATION
        return past_echo > 0 and self._echo_left * _OVER_LEAK_IN_TURNS < self._gauge.noise

    @property
    def _echo_left(self) -> float:
        """The power of the voice that is expected in the latest block, after cancelling."""
        leak = self._gauge.leak
        return leak * self._ringing if leak < math.inf else math.inf

    @property
    def _delay_blocks(self) -> int:
        delay = self._canceller.delay
        return math.ceil((ASSUMED_DELAY if delay is None else delay) / BLOCK)

    def _between_lines(self, heard: Samples) -> list[Samples]:
        power = speech_power(heard)
        self._gauge.note_room(power)
        self._ringing = 0.0
        return self._let_through(heard, power)

    def _let_through(self, block: Samples, power: float) -> list[Samples]:
        self._open_blocks = 0
        return self._gate.let_through(block, power > _OVER_NOISE * self._gauge.noise)

    def _measure(self, heard_power: float, left_power: float, arriving: Samples) -> None:
        in_pip = self._since_pip <= self._delay_blocks < self._since_voice - _GUARD
        power = 0.0 if in_pip else speech_power(arriving)
        self._arrived.append(power)
        late = _LATE_SHARE * sum(self._arrived) / len(self._arrived)
        self._ringing = max(power, self._ringing * _DECAY, late)
        self._gauge.note_room(left_power)
        if power > max(_AUDIBLE, self._ringing / 30):
            self._gauge.note_voice(heard_power, left_power, self._ringing)
            delay = self._canceller.delay
            self._canceller.study(working=self._gauge.lately_good)
            if self._canceller.delay != delay:
                self._gauge.doubt()

    def _sift(self, left: Samples, power: float) -> list[Samples]:
        margin = _OVER_LEAK if self.interruptible else _OVER_LEAK_IN_TURNS
        own = max(margin * self._echo_left, _FAINTEST_PLAYER * self._gauge.echo * self._ringing)
        released = self._gate.hold(left, power > own + _OVER_NOISE * self._gauge.noise)
        if self._gate.is_open:
            self._open_blocks += 1
            if self._open_blocks % _CHECK_EVERY == 0 and self._own_voice():
                released += self._gate.shut()
        elif self._gate.has_a_case:
            released += self._gate.shut() if self._own_voice() else self._gate.open()
        if not self._gate.is_open:
            self._open_blocks = 0
        return released

    def _own_voice(self) -> bool:
        changed = self._canceller.misfit() > _MOST_MISFIT or self._canceller.stray_echo()
        if changed:
            self._gauge.doubt()
        return changed
