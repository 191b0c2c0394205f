"""The recogniser's own process. Requests come on standard input and replies go to standard output.

It ends when its input does, which happens however the parent dies.
"""

import os
import pickle
import signal
import sys
import threading
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from quizmaster.errors import QuizmasterError
from quizmaster.hearing_types import Phrasebook

ANY_FAILURE_TO_READ = (EOFError, OSError, ValueError, pickle.UnpicklingError)


@dataclass(frozen=True)
class Refusal:
    """The model will not load."""

    message: str


def send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream)
    stream.flush()


def _read_requests(requests: SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def serve(model: Path | None) -> None:
    """Replies with a list of events: one when it has loaded, then one to every request."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever a library prints must not get among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_requests, args=(requests,), daemon=True).start()

    from quizmaster.audio.hearing.listener import Listener

    try:
        listener = Listener(model)
    except QuizmasterError as error:
        send(replies, Refusal(str(error)))
        return
    send(replies, [])
    while True:
        request = requests.get()
        if isinstance(request, Phrasebook):
            listener.expect(request)
            send(replies, [])
        else:
            send(replies, listener.feed(*request))


def main() -> None:
    try:
        serve(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
    finally:
        os._exit(1)  # a normal exit would wait for the thread that is reading
