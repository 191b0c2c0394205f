"""Reads players' names: from text, by ear, or letter by letter."""

from quizmaster.dialogue._reading.naming.by_ear import names_by_ear
from quizmaster.dialogue._reading.naming.letters import read_letters
from quizmaster.dialogue._reading.naming.lookup import SELVES
from quizmaster.dialogue._reading.naming.written import (
    all_known,
    likely_newcomer,
    newcomer_in,
    read_names,
    read_renaming,
    read_teams,
)

__all__ = [
    "SELVES",
    "all_known",
    "likely_newcomer",
    "names_by_ear",
    "newcomer_in",
    "read_letters",
    "read_names",
    "read_renaming",
    "read_teams",
]
