"""Each game's one entry: its rules, talk, view and options."""

from quizmaster._games.consensus import CONSENSUS
from quizmaster._games.movie_mind import MOVIE_MIND

BUILT_IN = (MOVIE_MIND, CONSENSUS)
