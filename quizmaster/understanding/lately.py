"""What has lately been heard: how loud the players are, and how much they chat."""

from collections import defaultdict, deque

from quizmaster.hearing.messages import Heard
from quizmaster.tuning import Tuning
from quizmaster.understanding.expectation import Expectation
from quizmaster.understanding.meaning import Meaning


class PlayerLevels:
    """How loud the players have lately been."""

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


class Chat:
    """The remarks that have been let pass since the last question or move."""

    def __init__(self, tuning: Tuning) -> None:
        self._bars, self._fainter_db = tuning.sureness, tuning.end_pointing.other_conversation_db
        self._remarks: deque[tuple[float, float]] = deque(maxlen=self._bars.most_remarks)
        self._turn: tuple[object, ...] = ()

    def before(self, heard: Heard, wanted: Expectation) -> int:
        if self._turn != (turn := (wanted.question, wanted.who)):
            self._turn = turn
            self._remarks.clear()
        if wanted.confirming or heard.levels.peak_db is None:
            return 0
        since = heard.timing.began - self._bars.chat_memory_s
        least_db = heard.levels.peak_db - self._fainter_db
        return sum(ended > since and peak_db > least_db for ended, peak_db in self._remarks)

    def note(self, heard: Heard, meaning: Meaning | None) -> None:
        is_remark = heard.text and heard.timing.length_s >= self._bars.shortest_remark_s
        if meaning and meaning.sure:
            self._remarks.clear()
        elif is_remark and not meaning and heard.levels.peak_db is not None:
            self._remarks.append((heard.timing.ended, heard.levels.peak_db))
