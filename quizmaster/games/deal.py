"""Shuffles and deals a new game."""

import random
from collections.abc import Callable, Sequence

from quizmaster.errors import BadInputError
from quizmaster.games.consensus import setup as consensus
from quizmaster.games.movie_mind import setup as movie_mind
from quizmaster.games.names import name_problem
from quizmaster.games.rules import GameName, HouseRules
from quizmaster.packs.content import Content
from quizmaster.packs.schema import Card, Record

# A saved game holds what was dealt. These are more than any evening uses.
_CARDS_DEALT, _FILMS_DEALT, _OPINIONS_DEALT = 24, 500, 200

Setup = movie_mind.Setup | consensus.Setup
TimesHeard = Callable[[str], int]


class Plan(Record):
    """What the table wants to play."""

    game: GameName
    teams: tuple[movie_mind.Team, ...] = ()
    players: tuple[str, ...] = ()
    rules: HouseRules = HouseRules()
    family: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return self.players or tuple(name for team in self.teams for name in team.players)


def check_plan(plan: Plan) -> None:
    colours = [team.colour for team in plan.teams]
    if plan.game == "movie-mind":
        if len(set(colours)) < len(colours):
            raise BadInputError("two teams have one colour. Use red, blue and green once each.")
        if len(colours) < 2:
            raise BadInputError(
                "Movie Mind needs two or three teams, as in: --team red=Ana,Ben --team blue=Cy"
            )
    elif not consensus.FEWEST_PLAYERS <= len(plan.players) <= consensus.MOST_PLAYERS:
        raise BadInputError(
            f"Consensus needs three to eight players, not {len(plan.players)}, "
            "as in: --players Ana,Ben,Cy"
        )
    for index, name in enumerate(plan.names):
        if problem := name_problem(name, plan.names[:index], in_teams=bool(colours)):
            raise BadInputError(f"{problem}.")


def card_name(card: Card) -> str:
    """How the household remembers a card, whatever its number in a mix of packs."""
    return f"{card.title}|{card.questions[0].text}"


def with_films(card: Card, content: Content) -> movie_mind.Dealt:
    names = [ref.film for ref in card.references] + [q.answer for q in card.questions]
    return movie_mind.Dealt(card=card, films={name: content.film(name) for name in names})


def deal(plan: Plan, content: Content, seed: int, times_heard: TimesHeard) -> Setup:
    """The cards and opinion questions heard least often come first."""
    check_plan(plan)
    shuffler = random.Random(seed)
    if plan.game == "movie-mind":
        cards = shuffler.sample(content.cards, len(content.cards))
        cards.sort(key=lambda card: times_heard(card_name(card)))
        return _deal_movie_mind(plan, content, cards, shuffler.randrange(len(plan.teams)))
    deck = list({film.key: film for film in content.deck}.values())
    if len(deck) < consensus.BOARD_SIZE or not content.opinions:
        raise BadInputError(
            f"Consensus needs ten films and an opinion question, but has {len(deck)} and "
            f"{len(content.opinions)}. Add --with-box."
        )
    opinions = [opinion.text for opinion in content.opinions]
    shuffler.shuffle(opinions)
    return consensus.Setup(
        players=plan.players,
        films=tuple(shuffler.sample(deck, min(len(deck), _FILMS_DEALT))),
        opinions=tuple(sorted(opinions, key=times_heard)[:_OPINIONS_DEALT]),
        seed=seed,
        rules=plan.rules,
    )


def _deal_movie_mind(
    plan: Plan, content: Content, cards: Sequence[Card], first: int
) -> movie_mind.Setup:
    dealt = tuple(with_films(card, content) for card in cards[:_CARDS_DEALT])
    setup = movie_mind.Setup(teams=plan.teams, first=first, cards=dealt, rules=plan.rules)
    if setup.rounds == 0:
        raise BadInputError(
            "Movie Mind needs a set of questions for each team, and this pack has too few. "
            "Add --with-box, or play Consensus."
        )
    return setup
