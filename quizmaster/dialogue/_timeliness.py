"""Whether speech came at a moment when it could mean what its words do."""

from quizmaster._tuning import Waits
from quizmaster.dialogue.floor import Floor
from quizmaster.dialogue.meaning import TITLE_KINDS, Meaning
from quizmaster.dialogue.timing import Countdown


def _is_a_try(meaning: Meaning) -> bool:
    """Whether it uses up something, and so must be meant for the open question."""
    tries = meaning.kind != "command" or meaning.is_command("pass", "same", "defer", "buzz")
    return tries and not meaning.correcting and not meaning.secret


def is_timely(
    meaning: Meaning, began: float, floor: Floor, clock: Countdown | None, waits: Waits
) -> bool:
    """`clock` is the one that a try must beat."""
    if meaning.reply and meaning.kind not in TITLE_KINDS:
        idle = meaning.kind == "number" and not meaning.sure  # a yes would cast no vote either
        if idle or not floor.is_reply(began, waits.to_reply_s):
            return False
    too_early = began < floor.asked_at - waits.early_start_s
    too_late = clock and clock.left_at(began) <= 0
    return not (_is_a_try(meaning) and (too_early or too_late))
