"""Whether PocketSphinx is installed. It is left out for the Pythons that it has no wheel for."""

from importlib.util import find_spec

NO_RECOGNISER = (
    "There is no speech model, and this Python has no stand-by recogniser. "
    "Go online and run 'quizmaster models get'."
)


def has_stand_by() -> bool:
    return find_spec("pocketsphinx") is not None
