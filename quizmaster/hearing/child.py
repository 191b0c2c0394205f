"""The recogniser's own process. It replies once when it has loaded, then once to every request."""

from queue import SimpleQueue

from quizmaster.audio.children import Message, Parent
from quizmaster.errors import QuizmasterError
from quizmaster.memory import give_back_memory


def serve() -> None:
    requests: SimpleQueue[Message] = SimpleQueue()
    parent = Parent(requests.put)

    from quizmaster.hearing.recognisers import open_listener  # slow, so after `Parent` is up

    _, models, tuning = requests.get()
    warnings: list[str] = []
    try:
        listener = open_listener(models, tuning, warnings.append)
    except QuizmasterError as error:
        parent.send("refused", str(error))
        return
    parent.send("loaded", *warnings)
    while True:
        match requests.get():
            case ("expect", phrasebook):
                listener.expect(phrasebook)
                give_back_memory()
                parent.send("events")
            case ("feed", samples, at):
                parent.send("events", *listener.feed(samples, at))


if __name__ == "__main__":
    serve()
