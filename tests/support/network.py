"""Turns the network off for a Python program and its children."""

import shutil

from tests.support.needs import whisper_model, wording_model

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
    """The variables to run it with every model, and a file that appears if it tries the network."""
    models = folder / "every model"
    shutil.copytree(whisper_model(), models / whisper_model().name)
    for path in wording_model():
        shutil.copy(path, models)
    mark = folder / "network-used"
    (folder / "sitecustomize.py").write_text(_GUARD.format(mark=str(mark)))
    variables = {"PYTHONPATH": str(folder), "QUIZMASTER_MODELS": str(models)}
    return variables | {"QUIZMASTER_OFFLINE": ""}, mark
