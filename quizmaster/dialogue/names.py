"""Takes players' names, making sure that each can be heard and told from the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from quizmaster.dialogue import lines
from quizmaster.dialogue.lines import sentence
from quizmaster.dialogue.talk import Company, Say
from quizmaster.packs.schema import COLOURS, Colour
from quizmaster.plan import Team, name_problem
from quizmaster.titles.words import consonants_of, exact_key, numbers_in, spell, words_of
from quizmaster.understanding.expectation import IN_GAME, Expectation, ForNames, Option, Party
from quizmaster.understanding.meaning import Choice, Letters, Meaning, Names, Request

# Teams are colours and votes are numbers, so each game lends names of the other kind.
_SPARE_COLOURS = (
    *("Purple", "Orange", "Yellow", "Silver", "Gold", "Pink", "Violet", "Black"),
    *("Crimson", "Indigo", "Turquoise", "Copper", "Magenta", "Lavender", "Maroon", "Emerald"),
)
_SPARE_NUMBERS = tuple(f"Player {spell(number)}" for number in range(1, 37))

_NOT_NAMES = ("ready", "hint", "redo")


def _sound_alike(name: str, other: str) -> bool:
    ours, theirs = words_of(name), words_of(other)
    if numbers_in(ours) != numbers_in(theirs):
        return False
    left, right = exact_key(ours), exact_key(theirs)
    if len(ours) != len(theirs) and left != right:
        return False  # a surname or an initial tells them apart
    likeness = fuzz.ratio(left, right)
    return likeness >= 88 or (likeness >= 50 and consonants_of(left) == consonants_of(right))


@dataclass(frozen=True)
class _Checking:
    """Its owner has been asked to say a typed name."""

    name: str


@dataclass(frozen=True)
class _Clashing:
    """It sounds like another, and awaits an initial."""

    name: str


@dataclass(frozen=True)
class _Spelling:
    runs: tuple[str, ...] = ()
    """The letters of each breath, so that "no" takes back only the last."""


class NameTaker:
    def __init__(self, company: Company, *, in_teams: bool) -> None:
        self._company, self._in_teams = company, in_teams
        self._step: _Checking | _Clashing | _Spelling | None = None
        self._asked_own_name = False

    @property
    def busy(self) -> bool:
        """In the middle of a name, so "no" and "done" are about that."""
        return isinstance(self._step, _Clashing | _Spelling)

    def spare(self, taken: Sequence[str]) -> str:
        spares = _SPARE_NUMBERS if self._in_teams else _SPARE_COLOURS
        return next((name for name in spares if name not in taken), "Guest")

    def expectation(self, taken: Sequence[str], commands: tuple[str, ...]) -> Expectation:
        spare, step = self.spare(taken), self._step
        checking = (step.name,) if isinstance(step, _Checking) else ()
        own = ("done", "spell") if isinstance(step, _Spelling) else ("spell",)
        first_names = (*checking, *self._company.first_names)
        return Expectation(
            ForNames(first_names, (Option(spare, (spare,)),), spelling=self.busy),
            tuple(dict.fromkeys((*commands[:2], *own, *commands))),
            Party(self._company.language, tuple(taken)),
        )

    def prompt(self, usual: str) -> Say:
        match self._step:
            case _Checking(name):
                usual = lines.check_name(name)
            case _Clashing(name):
                usual = lines.ask_initial(name)
            case _Spelling(runs):
                usual = lines.spelt_so_far("".join(runs))
        return Say(usual, asks=True)

    def other_way(self, taken: Sequence[str]) -> str:
        if isinstance(self._step, _Checking):
            return lines.cannot_hear(self._step.name, self.spare(taken))
        return lines.SPELLING_TIP if self.busy else lines.OFFER_SPELLING

    def take(
        self, meaning: Meaning, taken: Sequence[str], room: int
    ) -> tuple[list[str], list[Say]]:
        """The names that joined (one breath may list several), and what else must be said."""
        step, self._step = self._step, None
        match step, meaning:
            case _, Request("spell"):
                self._step = _Spelling()
            case _Spelling(runs), Letters(letters):
                self._step = _Spelling((*runs, letters))
            case _Spelling(runs), Request("no") if runs:
                self._step = _Spelling(runs[:-1])
            case _Spelling(runs), Request("done") if runs:
                return self._admit([self._spelt("".join(runs))], taken, room)
            case _Clashing(name), Letters(letters):
                return self._admit([f"{name} {letters.title()}"], taken, room)
            case _Clashing(name), Request("done" | "no"):
                return [], [Say(lines.dropped_clash(name), asks=True)]
            case _Spelling(), Request("done" | "no"):
                return [], [Say(lines.NO_SPELLING, asks=True)]
            case _Checking(name), Names() if _sound_alike(name, meaning.value):
                return [name], []
            case _Checking(), Names() if not meaning.typed:
                self._step = step
                return [], [Say(self.other_way(taken), asks=True)]
            case _, Names() | Choice():
                return self._offered(meaning, taken, room)
            case _:
                self._step = step
                return [], []
        return [], [self.prompt("")]

    def _spelt(self, letters: str) -> str:
        """With the accents and capitals of a known name."""
        known = (name for name in self._company.first_names if name.casefold() == letters)
        return next(known, letters.title())

    def _offered(
        self, meaning: Meaning, taken: Sequence[str], room: int
    ) -> tuple[list[str], list[Say]]:
        language = self._company.language
        listed = meaning.names if isinstance(meaning, Names) else (meaning.value,)
        was_asked, self._asked_own_name = self._asked_own_name, False
        if was_asked and all(spelt_as(name, taken) for name in listed):  # "me, Priya, and Tom"
            return [], [Say(lines.HAVE_YOU, asks=True)]
        joined, said = self._admit(
            [name for name in listed if name not in language.words("names", "selves")], taken, room
        )
        if (
            language.words("names", "selves").intersection(listed)
            and not said
            and len(joined) < room
        ):
            self._asked_own_name = True
            return joined, [Say(lines.AND_YOU, asks=True)]
        alone = meaning.typed and isinstance(meaning, Names) and len(listed) == len(joined) == 1
        if alone and self._company.microphone:
            self._step = _Checking(joined[0])
            return [], [self.prompt("")]
        return joined, said

    def _admit(
        self, names: list[str], taken: Sequence[str], room: int
    ) -> tuple[list[str], list[Say]]:
        """One that can't join costs the others nothing."""
        joined: list[str] = []
        objections: list[str] = []
        for name in names:
            if len(joined) == room:
                objections.append(lines.no_room(name))
            elif objection := self._objection(name, [*taken, *joined]):
                objections.append(objection)
            else:
                joined.append(name)
        return joined, [Say(" ".join(objections), asks=True)] if objections else []

    def _objection(self, name: str, taken: Sequence[str]) -> str | None:
        if alike := self._alike(name, taken):
            self._step = _Clashing(name)
            return lines.sounds_alike(name, alike, self.spare(taken))
        return self.problem(name, taken)

    def _alike(self, name: str, taken: Sequence[str]) -> str | None:
        rivals = (*taken, *(COLOURS if self._in_teams else ())) if self._company.microphone else ()
        return next((other for other in rivals if _sound_alike(name, other)), None)

    def problem(self, name: str, taken: Sequence[str]) -> str | None:
        if alike := self._alike(name, taken):
            return lines.too_alike(name, alike)
        problem = name_problem(name, taken, in_teams=self._in_teams)
        return sentence(problem) if problem else None


def spelt_as(name: str, known: Sequence[str]) -> str | None:
    return next((each for each in known if each.casefold() == name.casefold()), None)


class Door:
    def __init__(
        self, company: Company, players: Sequence[str], away: Sequence[str], *, in_teams: bool
    ) -> None:
        self._players, self._away = players, away
        self._taker = NameTaker(
            replace(company, first_names=(*away, *company.first_names)), in_teams=in_teams
        )

    def expectation(self) -> Expectation:
        return self._taker.expectation(self._players, ("no", "back", "join", *_NOT_NAMES, *IN_GAME))

    def prompt(self) -> Say:
        return self._taker.prompt(lines.WHO_JOINS)

    def other_way(self) -> str:
        return self._taker.other_way(self._players)

    def is_shut_by(self, meaning: Meaning) -> bool:
        refused = meaning.is_request("no") and not self._taker.busy
        return refused or meaning.is_request("back", "undo", *_NOT_NAMES)

    def take(self, meaning: Meaning) -> tuple[str | None, list[Say]]:
        """The name, once it is settled; until then, what must be said."""
        # "Who's joining?" "Sam joins."
        if isinstance(meaning, Request) and meaning.name == "join" and meaning.player:
            meaning = Names((meaning.player,))
        if isinstance(meaning, Names) and (back := spelt_as(meaning.value, self._away)):
            return back, []
        names, said = self._taker.take(meaning, self._players, room=1)
        return (spelt_as(names[0], self._away) or names[0] if names else None), said or [
            self.prompt()
        ]


def vetted(
    names: Sequence[str], company: Company, party: Party, *, room: int
) -> tuple[list[str], list[Say]]:
    """Those who can join in mid-game, and a word on each who can't."""
    taker = NameTaker(company, in_teams=bool(party.colours))
    joining, said = list[str](), list[Say]()
    for name in (spelt_as(name, party.away) or name for name in names):
        problem = taker.problem(name, [*party.players, *joining])
        if problem := problem or (lines.no_room(name) if len(joining) >= room else None):
            said.append(Say(problem, timed=False))
        else:
            joining.append(name)
    return joining, said


def side_named(who: str | None, teams: Sequence[Team]) -> Colour | None:
    """By its colour, or by one of its players."""
    return next((team.colour for team in teams if who in (team.colour, *team.players)), None)


def colour_change(
    meaning: Request, teams: Sequence[Team], we: Colour | None
) -> tuple[Colour, Colour] | None:
    """The old colour and the new. `we` is the team likeliest to be speaking."""
    wanted, colours = meaning.colour, [team.colour for team in teams]
    others = [colour for colour in colours if colour != wanted]
    if wanted is None:
        return (colours[0], colours[1]) if len(colours) == 2 and not meaning.worded else None
    unsaid = others[0] if len(others) == 1 else we
    old = side_named(meaning.side, teams) if meaning.side else unsaid
    return (old, wanted) if old and old != wanted else None
