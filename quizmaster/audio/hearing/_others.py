"""How loud the other voices and the music are, so that a player can be told from them."""

from collections import deque

import numpy as np

from quizmaster._tuning import Others
from quizmaster.audio.hearing.activity import Bands, _frames, decibels, peak_level_db


def levels_db(powers: Bands) -> Bands:
    """Smoothed over three frames."""
    total = powers.sum(axis=1)
    padded = np.concatenate([total[:1], total, total[-1:]])
    return decibels((padded[:-2] + total + padded[2:]) / 3)


class OtherSounds:
    def __init__(self, tuning: Others) -> None:
        self._tuning = tuning
        self._earlier: deque[tuple[float, float]] = deque(maxlen=_frames(tuning.memory_s))
        """Each frame's level, and the peak of the utterance that it was part of."""

    def note(self, powers: Bands) -> None:
        """A stretch of sound that is over and done with."""
        if len(powers):
            peak_db = peak_level_db(powers)
            self._earlier.extend((level, peak_db) for level in levels_db(powers))

    def level_db(self, levels: Bands, peak_db: float, noise_db: float) -> float:
        """Of what was going on before this speaker began. Minus infinity if nothing was.

        Earlier speech that was about as loud is this speaker's, or a team-mate's, and is left out.
        """
        tuning = self._tuning
        as_loud = peak_db - tuning.fainter_db
        own_start = max(0, int(np.argmax(levels > as_loud)) - _frames(tuning.soft_start_s))
        earlier = [level for level, peak in self._earlier if peak < as_loud]
        before = np.sort(np.concatenate([earlier, levels[:own_start]]))
        if len(before) < _frames(tuning.least_heard_s):
            return -np.inf
        usual, loud = (before[int(len(before) * share)] for share in tuning.usual_and_loud_shares)
        return float(loud) if usual > noise_db + tuning.above_noise_db else -np.inf

    def own_floor_db(self, others_db: float, peak_db: float) -> float:
        """Anything fainter is taken for the others'."""
        if others_db == -np.inf:
            return -np.inf
        return others_db + self._tuning.lead_share * (peak_db - others_db)

    def faint_db(self, others_db: float, peak_db: float) -> tuple[float, float]:
        """Below the first a word may be the others', and below the second it probably is."""
        tuning = self._tuning
        doubtful = max(peak_db - tuning.drop_db, others_db + tuning.uneven_db)
        doubtful = min(doubtful, peak_db - tuning.fainter_db)
        return doubtful, min(doubtful, others_db)
