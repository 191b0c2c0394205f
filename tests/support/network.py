"""Turns the network off for a Python program and its children."""

_GUARD = """
import sys
def guard(event, arguments):
    if event == "socket.connect" and isinstance(arguments[1], (str, bytes)):
        return  # a socket with a file's name, such as the desktop's message bus
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        open({mark!r}, "a").write(event)
        raise OSError("the network is off")
sys.addaudithook(guard)
"""


def network_off(folder):
    """The variables to run it with, and a file that appears if it tries the network."""
    mark = folder / "network-used"
    (folder / "sitecustomize.py").write_text(_GUARD.format(mark=str(mark)))
    return {"PYTHONPATH": str(folder), "QUIZMASTER_OFFLINE": ""}, mark
