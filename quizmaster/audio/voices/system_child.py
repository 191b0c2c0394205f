"""The child process that renders with pyttsx3: eSpeak NG, or the voices of macOS or Windows."""

import queue

from quizmaster.audio.children import Message, Parent
from quizmaster.audio.voices._drivers import system_voice


def main() -> None:
    requests: queue.SimpleQueue[Message] = queue.SimpleQueue()
    parent = Parent(requests.put)
    voice = system_voice()
    parent.send(voice.names, voice.english)
    while True:
        parent.send(*voice.render(*requests.get()))


if __name__ == "__main__":
    main()
