"""Learns how loud each player is, from what they were surely heard to say."""

from collections import defaultdict, deque


class PlayerLevels:
    def __init__(self, kept: int) -> None:
        self._levels_db: dict[str | None, deque[float]] = defaultdict(lambda: deque(maxlen=kept))

    def note(self, who: str | None, level_db: float | None) -> None:
        """`who` is whose turn it was: a player, a team, or None for anyone's."""
        if level_db is not None:
            self._levels_db[who].append(level_db)

    def below_db(self, who: str | None, level_db: float | None) -> float:
        """How much fainter than all that is known of anyone who may be speaking."""
        if level_db is None or who not in self._levels_db:
            return 0.0
        speakers = (who, None) if who else tuple(self._levels_db)
        return min(db for each in speakers for db in self._levels_db.get(each, ())) - level_db
