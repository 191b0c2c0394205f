"""Synthetic players in a virtual room. Like people, they repeat themselves when not heard."""

import itertools

VOICES = ("slt", "rms", "awb")


def until_listening(game, seconds=90):
    """The lines spoken until the quizmaster next waits; None if it says nothing for that long."""
    lines = []
    while event := game.next_event(90 if lines else seconds):
        if event["event"] == "say":
            lines.append(event["text"])
        elif event["event"] == "listen":
            return lines
    return None


def tell(game, words):
    """Says it until the quizmaster replies, and answers any question back. Gives the reply."""
    saying = words
    for voice in itertools.islice(itertools.cycle(VOICES), 6):
        game.say(saying, voice)
        reply = until_listening(game, seconds=4)
        if reply and reply[-1].startswith("Did you say"):
            saying = "yes"
        elif reply:
            return reply
    raise AssertionError(f"'{words}' was never heard:\n{game.transcript()}")
