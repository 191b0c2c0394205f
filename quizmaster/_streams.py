"""Takes a standard stream for one reader's or writer's own use."""

import os


def taken_over(descriptor: int) -> int:
    """A duplicate of it. The standard one is left pointing at the null device.

    Windows makes all calls on a pipe wait for a read that is under way, even through a duplicate,
    and numpy's libraries inspect standard input as they load (numpy/numpy#24290).
    """
    duplicate = os.dup(descriptor)
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, descriptor)  # on Windows this moves the process's standard handle too
    os.close(null)
    return duplicate
