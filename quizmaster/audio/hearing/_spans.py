"""The end-pointer's times, as counts of frames."""

from quizmaster._tuning import EndPointing
from quizmaster.audio.hearing.activity import _frames
from quizmaster.audio.hearing.grammar import Ending


class Spans:
    def __init__(self, tuning: EndPointing) -> None:
        self.lead = _frames(tuning.lead_s)
        self.onset = _frames(tuning.onset_s)
        self.pause = _frames(tuning.pause_s)
        self.dead_pause = _frames(tuning.dead_pause_s)
        self.first_look_within = _frames(tuning.first_look_within_s)
        self.drop = _frames(tuning.drop_s)
        self.look_again = _frames(tuning.look_again_s)
        self.pause_in_noise = _frames(tuning.pause_in_noise_s)
        self.decoded_again = _frames(tuning.decoded_again_s)
        self.decoded_again_in_chat = _frames(tuning.decoded_again_in_chat_s)
        self.longest = _frames(tuning.longest_s)
        self.overlap = _frames(tuning.overlap_s)
        self.overlap_for_answer = _frames(tuning.overlap_for_answer_s)
        self.after_talk_in_noise = _frames(tuning.after_talk_in_noise_s)
        self.after_syllable_in_noise = _frames(tuning.after_syllable_in_noise_s)
        self.wait = {
            Ending.COMPLETE: _frames(tuning.after_complete_s),
            Ending.NEARLY_COMPLETE: _frames(tuning.after_nearly_complete_s),
            Ending.TALK: _frames(tuning.after_talk_s),
            Ending.EXTENSIBLE: _frames(tuning.after_extensible_s),
            Ending.UNFINISHED: _frames(tuning.after_unfinished_s),
            Ending.ANNOUNCED: _frames(tuning.after_announced_s),
        }
