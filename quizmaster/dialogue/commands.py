"""Every command, defined once. `{number}`, `{player}` and `{name}` are slots."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    phrases: tuple[str, ...]
    hint: str
    """How "help" offers it."""


def _command(listed: str, hint: str | None = None) -> Command:
    phrases = tuple(phrase.strip() for phrase in listed.split(","))
    return Command(phrases, hint or phrases[0])


COMMANDS = {
    "ready": _command("ready, we're ready, we are ready, i'm ready, all ready, let's go, start"),
    "yes": _command("yes, yeah, yep, correct, that's right, yes it is, lock it in, yes final"),
    "no": _command("no, nope, not yet, no thanks, cancel, that's wrong"),
    "pass": _command(
        "pass, we pass, i pass, skip, skip it, next question, i give up, we give up, abstain"
    ),
    "question": _command(
        "question {number}, go to question {number}, back to question {number},"
        "go back to question {number}, question number {number}",
        "question two",
    ),
    "end-turn": _command("end turn, end our turn, end my turn, end the turn"),
    "card": _command("card {number}, card number {number}", "card and its number"),
    "clues": _command("clues, the clues, read the clues, repeat the clues, the scene"),
    "accept": _command(
        "accept, accept that, accept it, accept the answer, accept that answer,"
        "accept question {number}, accept {number}"
    ),
    "reject": _command(
        "reject, reject that, reject it, reject the answer, reject that answer,"
        "reject question {number}, reject {number}"
    ),
    "undo": _command("undo, undo that"),
    "list": _command("list, the list, read the list, list the films, read the board"),
    "describe": _command(
        "what is {number}, what's {number}, what is number {number}, what's number {number}",
        "what is four",
    ),
    "join": _command("add a player, new player, add player, join, {name} joins"),
    "leave": _command(
        "{player} leaves, {player} is leaving, remove {player}", "a name and 'leaves'"
    ),
    "done": _command("done, that's all, that's everyone, that's it, finished, no more"),
    "rematch": _command("rematch, play again, another game"),
    "switch": _command("other game, the other game, switch games"),
    "repeat": _command(
        "repeat, repeat that, repeat the question, say again, say that again, say it again"
    ),
    "score": _command("score, scores, what's the score, what is the score"),
    "turn": _command("whose turn, whose turn is it, who's turn, who's turn is it, who's next"),
    "time": _command("time, time left, how much time, how much time is left, how long is left"),
    "where": _command("where are we, where were we"),
    "help": _command("help, what can i say, what can we say"),
    "rules": _command("rules, the rules, read the rules, how do we play"),
    "pause": _command("pause, pause the game, stop, stop the clock"),
    "resume": _command("resume, continue, carry on, unpause"),
    "louder": _command("louder, speak up, volume up"),
    "quieter": _command("quieter, softer, volume down"),
    "faster": _command("faster, speak faster, speed up"),
    "slower": _command("slower, speak slower, slow down"),
    "voice": _command("change voice, change your voice, another voice"),
    "quit": _command("quit, quit the game, exit, end the game, stop the game, goodbye"),
}

OVERRIDES = ("accept", "reject", "undo")
"""These need the host word first, when there is one."""

VOICE_CONTROLS = ("louder", "quieter", "faster", "slower", "voice")
ALWAYS = ("repeat", "where", "help", "rules", "pause", "resume", *VOICE_CONTROLS, "quit")
IN_GAME = ("undo", "score", "turn", "time", *ALWAYS)

POLITE_OPENERS = ("okay", "please", "quizmaster", "quiz master", "um", "uh", "oh", "so", "hey")
POLITE_CLOSERS = ("please", "thanks", "thank you", "now")
VOTE_OPENERS = (
    "number",
    "i vote",
    "i vote for",
    "i voted",
    "i voted for",
    "my vote is",
    "mine is",
    "i pick",
    "i picked",
    "i choose",
    "i chose",
    "i have",
    "vote",
    "film",
)
CORRECTIONS = ("no", "no i said", "i said", "i meant", "no i meant", "correction", "make that")
VOTED = ("votes", "voted", "said")
