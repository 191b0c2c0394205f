"""How far set-up has got: who plays, and each team's colour and level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from quizmaster.dialogue import lines as common
from quizmaster.dialogue.names import colour_change
from quizmaster.games.game import Game, Games
from quizmaster.packs.schema import COLOURS, Colour
from quizmaster.plan import Plan, Team, at_level
from quizmaster.set_up import lines, options
from quizmaster.understanding.meaning import Choice, Meaning, Request

Step = Literal["resume", "game", "same", "teams", "names", "options", "teach"]

LARGEST_TEAM = 12
_MOST_FOR_TWO_TEAMS = 8


def team_count(heads: int) -> int:
    return min(heads, 2) if heads <= _MOST_FOR_TWO_TEAMS else 3


def dealt_into_teams(names: tuple[str, ...], count: int) -> tuple[Team, ...]:
    return tuple(Team(colour=COLOURS[n], players=names[n::count]) for n in range(count))


@dataclass(frozen=True)
class Progress:
    games: Games = field(compare=False, repr=False)
    step: Step
    plan: Plan
    team: int = 0
    """Which team is giving its names."""
    heads: int | None = None
    """How many said that they would play."""
    early_rules: tuple[str, ...] = ()
    """Choices of house rules that wait for a game to be chosen."""

    @property
    def game(self) -> Game:
        return self.games[self.plan.game]

    @property
    def has_game(self) -> bool:
        """Until then, `plan` is last time's."""
        return self.step not in ("resume", "game")

    @property
    def in_teams(self) -> bool:
        return self.game.players is None

    @property
    def group(self) -> tuple[str, ...]:
        """The names given so far by the team, or the table, that is being asked."""
        return self.plan.teams[self.team].players if self.plan.teams else self.plan.players

    @property
    def fewest(self) -> int:
        return (self.game.players or [0])[0]

    @property
    def most(self) -> int:
        whole_table = self.game.players or [LARGEST_TEAM * len(COLOURS)]
        return LARGEST_TEAM if self.plan.teams else whole_table[-1]

    def with_group(self, names: tuple[str, ...]) -> "Progress":
        teams = list(self.plan.teams)
        if not teams:
            return replace(self, plan=self.plan.model_copy(update={"players": names}))
        teams[self.team] = teams[self.team].model_copy(update={"players": names})
        return replace(self, plan=self.plan.model_copy(update={"teams": tuple(teams)}))

    def without(self, name: str, instead: str = "") -> "Progress":
        def others(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(filter(None, (instead if other == name else other for other in names)))

        teams = tuple(t.model_copy(update={"players": others(t.players)}) for t in self.plan.teams)
        changes = {"teams": teams, "players": others(self.plan.players)}
        return replace(self, plan=self.plan.model_copy(update=changes))

    def with_teams(self, teams: tuple[Team, ...], step: Step) -> "Progress":
        return Progress(
            self.games, step, self.plan.model_copy(update={"teams": teams, "players": ()})
        )

    def making_way_for(self, given: Mapping[str, Sequence[str]]) -> "Progress":
        """Teams to put these names in. Two or more start afresh; one takes only its own."""
        had = {team.colour: team.players for team in self.plan.teams}
        wanted = {*given, *(had if self.step == "names" or len(given) == 1 else ())}
        colours = [colour for colour in COLOURS if colour in wanted]
        others = [colour for colour in COLOURS if colour not in given]
        colours += others[:1] if len(colours) == 1 else []
        had |= {others[0]: self.plan.players} if self.plan.players and others else {}
        moved = {name.casefold() for names in given.values() for name in names}

        def staying(colour: Colour) -> tuple[str, ...]:
            names = () if len(given) > 1 and colour in given else had.get(colour, ())
            return tuple(name for name in names if name.casefold() not in moved)

        levels = {team.colour: team.level for team in self.plan.teams}
        teams = (
            Team(colour=it, players=staying(it), level=levels.get(it))
            for it in COLOURS
            if it in colours
        )
        return self.with_teams(tuple(teams), "names")

    def recoloured(self, old: Colour, new: Colour) -> "Progress":
        swap = {old: new, new: old}
        teams = (
            t.model_copy(update={"colour": swap.get(t.colour, t.colour)}) for t in self.plan.teams
        )
        return replace(self, plan=self.plan.model_copy(update={"teams": tuple(teams)}))

    def group_done(self) -> "Progress":
        plan = self.plan
        if self.in_teams and not plan.teams:
            count = team_count(max(self.heads or 2, len(plan.players)))
            return self.with_teams(dealt_into_teams(plan.players, count), "options")
        if self.team + 1 < len(plan.teams):
            return Progress(self.games, "names", plan, self.team + 1)
        return Progress(self.games, "options", plan)

    def settled(self, plan: Plan) -> "Progress":
        """On to the options with this plan, unless there are too few players yet."""
        progress = Progress(self.games, "options", self.games[plan.game].arranged(plan))
        enough = len(progress.plan.names) >= max(1, progress.fewest)
        return progress if enough else replace(progress, step="names")


def is_about_a_team(meaning: Meaning) -> bool:
    return meaning.is_request("colour") or (isinstance(meaning, Choice) and bool(meaning.team))


def player_moving(now: Progress, meaning: Meaning) -> dict[str, tuple[str, ...]]:
    """ "Ana wants to be blue", when there is a blue team."""
    colours = [team.colour for team in now.plan.teams]
    match meaning:
        case Request("colour", player=str(player), colour=str(colour)):
            return {colour: (player,)} if player in now.plan.names and colour in colours else {}
    return {}


def team_choice(now: Progress, meaning: Meaning) -> tuple[Progress, list[str]]:
    """The progress after it, and what to say of that."""
    if now.step == "teams" and isinstance(meaning, Choice) and meaning.then:  # kids against adults
        now = now.with_teams(dealt_into_teams((), 2), "names")
    teams = now.plan.teams
    if not (teams and now.has_game):
        return now, [lines.TEAMS_FIRST]
    if isinstance(meaning, Choice):
        return _levelled(now, meaning)
    assert isinstance(meaning, Request)
    change = colour_change(meaning, teams, teams[now.team].colour if now.step == "names" else None)
    if change is None:
        return now, [common.HOW_TO_CHOOSE]
    swapped = any(team.colour == change[1] for team in teams)
    return now.recoloured(*change), [common.recoloured(*change, swapped=swapped)]


def _levelled(now: Progress, first: Choice) -> tuple[Progress, list[str]]:
    plan, said = now.plan, []
    choice: Choice | None = first
    while choice and choice.team:
        if any(team.colour == choice.team for team in plan.teams):
            plan = at_level(plan, options.LEVEL_CHOICES[choice.value], choice.team)
        else:
            said.append(common.no_team(choice.team))
        choice = choice.then
    read_next = now.step == "options"
    return replace(now, plan=plan), said if read_next else [
        *said,
        common.playing_with(plan, now.game.options),
    ]
