"""Which version of the format a pack is written in."""

from quizmaster.packs.schema import FORMAT, Pack


def in_oldest_format(pack: Pack) -> Pack:
    """So that a friend's older Quizmaster reads every pack that it could play."""
    return pack.model_copy(update={"format": FORMAT if pack.accepted else 1})
