"""Hears doubtful speech again, with the others' sound before and after it turned down."""

from dataclasses import replace

import numpy as np

from quizmaster._tuning import Passes, Tuning
from quizmaster.audio.hearing._others import OtherSounds, levels_db
from quizmaster.audio.hearing._passes import is_short_and_doubtful
from quizmaster.audio.hearing._recognition import recognition
from quizmaster.audio.hearing.activity import FRAME, _frames, band_power, peak_level_db
from quizmaster.audio.hearing.decoder import Decoder
from quizmaster.audio.hearing.grammar import Grammar
from quizmaster.audio.hearing.utterance import Utterance
from quizmaster.hearing_types import Heard, Phrasebook

_FADE_FRAMES = 4
_KEPT_FRAMES = 12  # of the turned-down sound, at either end


class CloseUpPass:
    def __init__(self, decoder: Decoder, tuning: Tuning) -> None:
        """`decoder` is the listener's own, which is free between utterances."""
        self._decoder, self._tuning = decoder, tuning

    def __call__(self, heard: Heard, utterance: Utterance, phrasebook: Phrasebook) -> Heard:
        tuning, over_others_db = self._tuning, heard._over_others_db
        has_company = over_others_db < tuning.passes.clear_of_others_db
        if not (has_company and is_short_and_doubtful(heard, tuning)):
            return heard
        close = _close_up(utterance, over_others_db, tuning.passes)
        peak_db = peak_level_db(np.array(close.powers))
        close._faint_db = OtherSounds(tuning.others).faint_db(peak_db - over_others_db, peak_db)
        grammar, thorough = Grammar(phrasebook, tuning.repair), tuning.repair.thorough_guesses
        found = recognition(close._finish_timed(self._decoder), close, grammar, thorough)
        return replace(heard, _close_up=found.guesses)


def _close_up(utterance: Utterance, over_others_db: float, tuning: Passes) -> Utterance:
    powers = np.array(utterance.powers)
    own = np.flatnonzero(
        levels_db(powers) >= peak_level_db(powers) - tuning.own_share * over_others_db
    )
    if not len(own):
        own = np.arange(len(powers))
    start, end = own[0] - _frames(tuning.before_own_s), own[-1] + _frames(tuning.after_own_s)
    kept = np.arange(max(0, start - _KEPT_FRAMES), min(len(powers), end + _KEPT_FRAMES))
    faint, half = 10 ** (-tuning.turned_down_db / 20), _FADE_FRAMES / 2
    places = kept[0] + np.arange(len(kept) * FRAME) / FRAME
    gain = np.interp(
        places, (start - half, start + half, end - half, end + half), (faint, 1, 1, faint)
    )
    sound = np.concatenate([utterance.frames[at] for at in kept]) * gain.astype(np.float32)
    frames = list(sound.reshape(-1, FRAME))
    return Utterance(frames, [band_power(frame) for frame in frames], 0, 0)
