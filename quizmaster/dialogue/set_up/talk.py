"""The questions that a bare `quizmaster` asks."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Literal

from quizmaster._registry import games
from quizmaster.dialogue.commands import ALWAYS
from quizmaster.dialogue.effects import BeginGame, Effects, ResumeGame, Say
from quizmaster.dialogue.expectation import Expectation, Option
from quizmaster.dialogue.meaning import Meaning
from quizmaster.dialogue.set_up import options
from quizmaster.dialogue.set_up.names import NameTaker
from quizmaster.dialogue.talk import Company
from quizmaster.dialogue.timing import Countdown
from quizmaster.dialogue.wording import consensus, movie_mind
from quizmaster.dialogue.wording import set_up as lines
from quizmaster.games.consensus.setup import FEWEST_PLAYERS, MOST_PLAYERS
from quizmaster.games.deal import Plan
from quizmaster.games.movie_mind.setup import Team
from quizmaster.games.rules import GameName
from quizmaster.packs.schema import COLOURS

Step = Literal["resume", "game", "same", "teams", "names", "options", "teach"]

_GAMES = (
    Option("movie-mind", ("movie mind", "the team quiz", "the quiz", "play movie mind")),
    Option("consensus", ("consensus", "the voting game", "voting", "play consensus")),
)
_TEAM_COUNTS = (Option("2", ("two", "two teams")), Option("3", ("three", "three teams")))
_RULES = {"movie-mind": movie_mind.RULES, "consensus": consensus.RULES}
_LARGEST_TEAM = 12


@dataclass(frozen=True)
class _Progress:
    step: Step
    plan: Plan
    team: int = 0
    """Which team is giving its names."""


def same_players(last: Plan, game: GameName) -> Plan | None:
    """Last time's players, arranged for this game, if there are enough of them."""
    names = last.names
    if game == "consensus":
        fits = FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS
        return (
            last.model_copy(update={"game": game, "teams": (), "players": names}) if fits else None
        )
    if any(name.casefold() in COLOURS for name in names):
        return None
    halves = tuple(Team(colour=COLOURS[i], players=names[i::2]) for i in range(2))
    plan = last.model_copy(update={"game": game, "teams": last.teams or halves, "players": ()})
    return plan if names else None


class SetUpTalk:
    timer: Countdown | None = None

    def __init__(
        self,
        company: Company,
        last: Plan,
        *,
        unfinished: GameName | None = None,
        game: GameName | None = None,
    ) -> None:
        """`last` has last time's players, if any, and the remembered options."""
        self._company, self._last, self._unfinished = company, last, unfinished
        self._names = NameTaker(company, in_teams=False)
        self._trail = [_Progress("resume" if unfinished else "game", last)]
        self._greets = game is None
        if game:
            self._choose_game(game)

    @property
    def _now(self) -> _Progress:
        return self._trail[-1]

    @property
    def _group(self) -> tuple[str, ...]:
        """The names given so far by the team, or the table, that is being asked."""
        plan = self._now.plan
        return plan.teams[self._now.team].players if plan.teams else plan.players

    def opening(self) -> Effects:
        return [*([Say(lines.GREETING)] if self._greets else []), *self.prompt()]

    def expectation(self) -> Expectation:
        step, plan = self._now.step, self._now.plan
        always = ("undo", *ALWAYS)
        match step:
            case "names":
                return self._names.expectation(plan.names, ("done", "no", *always))
            case "options":
                return Expectation("choice", ("ready", *always), options=options.offered(plan.game))
            case "game" | "teams":
                return Expectation(
                    "choice", always, options=_GAMES if step == "game" else _TEAM_COUNTS
                )
            case _:
                offered = _GAMES if step == "resume" else ()
                return Expectation(
                    "choice", ("yes", "no", *always), confirming=True, options=offered
                )

    def place(self) -> Hashable:
        return self._now

    def prompt(self) -> list[Say]:
        now = self._now
        if now.step == "names":
            team = now.plan.teams[now.team].colour if now.plan.teams else None
            may_finish = bool(team) or len(self._group) >= FEWEST_PLAYERS
            return [
                self._names.prompt(lines.ask_name(team, len(self._group), may_finish=may_finish))
            ]
        if now.step == "options":
            again = self._trail[-2].step == "options"
            return [
                Say(lines.options_now(now.plan)),
                Say(lines.ask_options(brief=again), asks=True),
            ]
        asked = {
            "resume": lines.offer_resume(self._unfinished or now.plan.game),
            "game": lines._which_game(),
            "same": lines.offer_players(now.plan),
            "teams": lines.HOW_MANY_TEAMS,
            "teach": lines.TEACH,
        }
        return [Say(asked[now.step], asks=True)]

    def tell(self, topic: str, now: float) -> list[Say]:
        if topic != "rules":
            return [Say(lines.SETTING_UP)]
        if self._now.step in ("resume", "game"):
            return [Say(lines.CHOOSE_FIRST)]
        return [Say(line) for line in _RULES[self._now.plan.game]]

    def other_way(self) -> str:
        naming = self._now.step == "names"
        return self._names.other_way(self._now.plan.names) if naming else lines.OTHER_WAY

    def likely_lines(self) -> list[str]:
        return [lines._which_game(), lines.HOW_MANY_TEAMS, lines.TEACH]

    def time_up(self) -> Effects:
        return []

    def respond(self, meaning: Meaning, now: float) -> Effects:
        step, plan = self._now.step, self._now.plan
        if meaning.is_command("undo"):
            return self._back()
        if step == "names":
            return self._take_names(meaning)
        match step, meaning.value:
            case "resume", "yes":
                return [ResumeGame()]
            case "resume", "no":
                self._go("game", plan)
            case "resume" | "game", "movie-mind" | "consensus":
                self._choose_game("consensus" if meaning.value == "consensus" else "movie-mind")
            case ("same", "yes") | ("options", "ready"):
                self._go("options" if step == "same" else "teach", plan)
            case "same", "no":
                self._ask_for_players(plan.game)
            case "teams", "2" | "3":
                teams = tuple(Team(colour=colour) for colour in COLOURS[: int(meaning.value)])
                self._go("names", plan.model_copy(update={"teams": teams}))
            case "options", options.LIST:
                return [Say(lines.list_options(options.names(plan.game)), asks=True)]
            case "options", name if meaning.kind == "choice":
                self._go("options", options.with_option(plan, name))
            case "teach", "yes" | "no":
                taught = self.tell("rules", now) if meaning.value == "yes" else []
                return [*taught, BeginGame(plan, chosen=True)]
            case _:
                return []
        return [*self.prompt()]

    def _go(self, step: Step, plan: Plan, team: int = 0) -> None:
        self._trail.append(_Progress(step, plan, team))

    def _back(self) -> Effects:
        if len(self._trail) == 1:
            return [Say(lines.AT_THE_START), *self.prompt()]
        self._trail.pop()
        self._names = NameTaker(self._company, in_teams=self._now.plan.game == "movie-mind")
        return [*self.prompt()]

    def _choose_game(self, game: GameName) -> None:
        if plan := same_players(self._last, game):
            self._go("same", plan)
        else:
            self._ask_for_players(game)

    def _ask_for_players(self, game: GameName) -> None:
        self._names = NameTaker(self._company, in_teams=game == "movie-mind")
        empty = self._last.model_copy(update={"game": game, "teams": (), "players": ()})
        self._go("teams" if game == "movie-mind" else "names", empty)

    def _take_names(self, meaning: Meaning) -> Effects:
        now, group = self._now, self._group
        if meaning.is_command("no") and group:
            self._trail.append(replace(now, plan=self._with_group(group[:-1])))
            retry = self._names.other_way(self._now.plan.names)
            return [Say(lines.name_dropped(group[-1])), Say(retry, asks=True)]
        if meaning.is_command("done"):
            return self._group_done()
        room = (_LARGEST_TEAM if now.plan.teams else MOST_PLAYERS) - len(group)
        joined, objection = self._names.take(meaning, now.plan.names, room)
        if not joined:
            return [*objection]
        self._trail.append(replace(now, plan=self._with_group((*group, *joined))))
        first = not now.plan.names and not meaning.typed
        said: Effects = [Say(lines.name_taken(name, first=first)) for name in joined]
        return said + (
            self._group_done() if len(joined) == room else [*(objection or self.prompt())]
        )

    def _with_group(self, names: tuple[str, ...]) -> Plan:
        plan, teams = self._now.plan, list(self._now.plan.teams)
        if not teams:
            return plan.model_copy(update={"players": names})
        teams[self._now.team] = Team(colour=teams[self._now.team].colour, players=names)
        return plan.model_copy(update={"teams": tuple(teams)})

    def _group_done(self) -> Effects:
        now = self._now
        if not now.plan.teams and len(self._group) < FEWEST_PLAYERS:
            return [Say(lines._too_few(games()[now.plan.game])), *self.prompt()]
        if now.team + 1 < len(now.plan.teams):
            self._go("names", now.plan, now.team + 1)
        else:
            self._go("options", now.plan)
        return [*self.prompt()]
