"""Takes players' names, making sure that each can be heard and told from the others."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from quizmaster.dialogue.effects import Say
from quizmaster.dialogue.expectation import Expectation, Option
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.talk import Company
from quizmaster.dialogue.wording import set_up as lines
from quizmaster.dialogue.wording.common import sentence
from quizmaster.games.names import name_problem
from quizmaster.packs.schema import COLOURS
from quizmaster.titles.numbers import spell
from quizmaster.titles.sounds import consonants_of
from quizmaster.titles.words import exact_key, numbers_in, words_of

# Teams are colours and votes are numbers, so each game lends names of the other kind.
_SPARE_COLOURS = ("Purple", "Orange", "Yellow", "Silver", "Gold", "Pink", "Violet", "Black")
_SPARE_NUMBERS = tuple(f"Player {spell(number)}" for number in range(1, 37))


def sound_alike(name: str, other: str) -> bool:
    ours, theirs = words_of(name), words_of(other)
    if numbers_in(ours) != numbers_in(theirs):
        return False
    left, right = exact_key(ours), exact_key(theirs)
    likeness = fuzz.ratio(left, right)
    return likeness >= 88 or (likeness >= 50 and consonants_of(left) == consonants_of(right))


class NameTaker:
    def __init__(self, company: Company, *, in_teams: bool) -> None:
        self._company, self._in_teams = company, in_teams
        self._checking: str | None = None
        """A typed name that its owner has been asked to say."""

    def spare(self, taken: Sequence[str]) -> str:
        spares = _SPARE_NUMBERS if self._in_teams else _SPARE_COLOURS
        return next((name for name in spares if name not in taken), "Guest")

    def expectation(self, taken: Sequence[str], commands: tuple[str, ...]) -> Expectation:
        spare = self.spare(taken)
        checking = (self._checking,) if self._checking else ()
        return Expectation(
            "name",
            commands,
            options=(Option(spare, (spare,)),),
            names=(*checking, *self._company.first_names),
        )

    def prompt(self, usual: str) -> Say:
        return Say(lines.check_name(self._checking) if self._checking else usual, asks=True)

    def other_way(self, taken: Sequence[str]) -> str:
        if self._checking:
            return lines.cannot_hear(self._checking, self.spare(taken))
        return lines.offer_spare(self.spare(taken))

    def take(
        self, meaning: Meaning, taken: Sequence[str], room: int
    ) -> tuple[list[str], list[Say]]:
        """The names that joined (a typed line may list several), and any objection."""
        if meaning.kind not in ("name", "choice"):
            return [], []
        checking, self._checking = self._checking, None
        if checking and meaning.kind == "name":
            if sound_alike(checking, meaning.value):
                return [checking], []
            if not meaning.typed:
                self._checking = checking
                return [], [Say(self.other_way(taken), asks=True)]
        offered = [name.strip() for name in meaning.value.split(",") if name.strip()][:room]
        joined: list[str] = []
        for name in offered:
            if objection := self._objection(name, [*taken, *joined]):
                return joined, [Say(objection, asks=True)]
            joined.append(name)
        if (
            meaning.typed
            and meaning.kind == "name"
            and self._company.microphone
            and len(joined) == 1
        ):
            self._checking = joined[0]
            return [], [Say(lines.check_name(joined[0]), asks=True)]
        return joined, []

    def _objection(self, name: str, taken: Sequence[str]) -> str | None:
        rivals = (*taken, *(COLOURS if self._in_teams else ())) if self._company.microphone else ()
        if alike := next((other for other in rivals if sound_alike(name, other)), None):
            return lines.sounds_alike(name, alike, self.spare(taken))
        problem = name_problem(name, taken, in_teams=self._in_teams)
        return sentence(problem) if problem else None
