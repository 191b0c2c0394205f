"""Failures that reach the user as a message, never as a traceback."""


class QuizmasterError(Exception):
    """Something failed. The message names the cause and the way out."""

    exit_status = 1


class BadInputError(QuizmasterError):
    """A wrong call or a bad file."""

    exit_status = 2
