"""What is said as Movie Mind goes from one state to the next."""

from collections.abc import Mapping
from dataclasses import dataclass

from quizmaster.dialogue import ending
from quizmaster.dialogue.effects import Effects, Event, Say
from quizmaster.dialogue.talk import Company
from quizmaster.dialogue.wording import movie_mind as lines
from quizmaster.games.movie_mind.state import Ruling, State
from quizmaster.sound_types import Cue


def stars(state: State) -> Mapping[str, int]:
    return {str(colour): count for colour, count in state.stars.items()}


def score_event(state: State) -> Event:
    return Event("score", {"scores": stars(state)})


def ruling_events(ruling: Ruling, before: State, after: State) -> Effects:
    event = Event("ruling", {"who": ruling.team, "said": ruling.said, "right": ruling.right})
    return [event, score_event(after)] if after.stars != before.stars else [event]


def ruling_line(ruling: Ruling, after: State) -> Say:
    """Reading an answer back is the quizmaster's delay, so the clock stops for it."""
    title = ruling.asked.answer.title
    if ruling.right:
        return Say(lines.right(ruling.said, title, len(after.rulings)), Cue.RIGHT, timed=False)
    still_open = after.asked is not None and after.asked.place == ruling.asked.place
    return Say(lines.wrong(ruling.said, None if still_open else title), Cue.WRONG, timed=False)


@dataclass(frozen=True)
class Narrator:
    company: Company

    def brief(self, state: State) -> bool:
        return self.company.experienced or state.round > 1

    def ask(self, state: State) -> Say:
        """The one line that the players are to answer."""
        if state.stage == "scene":
            return Say(lines.ask_ready(state, brief=self.brief(state)), asks=True)
        if state.asked is None:
            return ending.PROMPT
        return Say(lines.question(state.asked, brief=self.brief(state)), asks=True)

    def scene(self, state: State) -> list[Say]:
        return [Say(line, keep=True) for line in lines.scene(state.dealt)]

    def prompt(self, state: State) -> list[Say]:
        lead: list[Say] = []
        if state.stage == "scene":
            lead = [Say(lines.turn(state), keep=True), *self.scene(state)]
        elif state.buzzer:
            lead = [Say(lines.buzzed(state.buzzer, None))]
        elif state.stage == "bonus":
            brief = self.company.experienced or len(state.turns) > 1
            lead = [Say(lines.bonus(state, brief=brief, keys=self.company.keys), keep=True)]
        elif state.stage == "tie-break":
            lead = [Say(lines.tie_break(state, first=not state.tie_breaks_spent), keep=True)]
            lead += self._tie_break_scene(state)
        return [*lead, self.ask(state)]

    def _tie_break_scene(self, state: State) -> list[Say]:
        if all(turn.dealt != state.dealt for turn in state.turns):
            return self.scene(state)
        moved = state.tie_breaks_spent > 1 or state.dealt != state.turn.dealt
        return [Say(lines.back_to_scene(state.dealt))] if moved and state.dealt.card.title else []

    def set_ended(self, before: State, after: State) -> Effects:
        """Reveals what was left unanswered."""
        answered = {ruling.asked.place for ruling in after.rulings}
        left = [before.in_set(slot) for slot in sorted(before.open_slots)]
        reveals = [Say(lines.unanswered(a), keep=True) for a in left if a.place not in answered]
        done = State(before.setup, before.turns, rulings=after.rulings)
        return [*reveals, Say(lines.set_result(done))]

    def onward(self, before: State, after: State, *, score_said: bool = False) -> Effects:
        """From just after a move's own line to the next thing asked."""
        effects: Effects = []
        if before.stage == "set" and after.stage != "set":
            effects += self.set_ended(before, after)
        if (before.phase, len(before.turns)) != (after.phase, len(after.turns)) or (
            after.stage == "over"
        ):
            turn_over = after.phase in ("scene", "played")
            effects += [Say(lines.score(after))] if turn_over and not score_said else []
        if after.stage == "over":
            return effects + ending.announce(lines.winners(after), stars(after), after.winners)
        same_race = before.buzzer and before.asked == after.asked and not after.buzzer
        if same_race:
            return [*effects, Say(lines.still_open(after), asks=True)]
        return [*effects, *self.prompt(after)]
