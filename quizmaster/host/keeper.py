"""Writes down the evening. A full disk costs one warning, never the game."""

from collections import Counter
from collections.abc import Callable

from quizmaster.dialogue.wording import common
from quizmaster.errors import QuizmasterError
from quizmaster.packs.schema import Record
from quizmaster.paths import home
from quizmaster.store.heard import note_heard
from quizmaster.store.journal import Journal
from quizmaster.store.settings import Settings, update_settings


class Keeper:
    def __init__(self, settings: Settings, *, stores: bool = True) -> None:
        """A demonstration `stores` nothing."""
        self.settings = settings
        self.game_is_safe = True
        self.warnings: list[str] = []
        """For the host to say and take away."""
        self.heard_tonight: Counter[str] = Counter()
        self._stores = stores
        self._journal: Journal | None = None
        self._warned = False

    def open(self, journal: Journal) -> None:
        self.close()
        self._journal = journal
        self.save(None)

    def save(self, record: Record | None) -> None:
        if journal := self._journal:
            self.game_is_safe = self._try(lambda: journal.append(record))

    def heard(self, name: str) -> None:
        self.heard_tonight[name] += 1
        self._try(lambda: note_heard(name))

    def remember(self, **changes: object) -> None:
        self.settings = self.settings.model_copy(update=changes)
        self._try(lambda: update_settings(changes))

    def close(self) -> None:
        if self._journal:
            self._journal.close()
            self._journal = None

    def _try(self, write: Callable[[], object]) -> bool:
        try:
            if self._stores:
                write()
        except QuizmasterError:
            return False  # a newer release's file, which was named at the start
        except OSError as error:
            if not self._warned:
                self._warned = True
                self.warnings.append(common.cannot_save(str(home()), error.strerror or "an error"))
            return False
        return self._stores
