"""Keeps one child process running, for a device, the recogniser or a voice."""

import threading
from collections.abc import Callable, Sequence

from quizmaster._log import log
from quizmaster.audio.children import Child, ChildLostError

_TO_CLOSE_S = 2.0


class Supervisor:
    """Starts a child, has it served, and starts another when that ends. All in its own thread."""

    def __init__(
        self,
        name: str,
        command: Callable[[], Sequence[str]],
        serve: Callable[[Child], None],
        ended: Callable[[], None],
        rests_s: Sequence[float],
    ) -> None:
        """`rests_s` are the waits after one, two and more failures running; the last repeats."""
        self._name, self._command, self._rests_s = name, command, rests_s
        self._serve, self._ended = serve, ended
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self.child: Child | None = None
        self.failures = 0

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def start(self) -> None:
        self._thread.start()

    def forgive(self) -> None:
        """Earlier failures no longer count."""
        self.failures = 0

    def close(self, wake: Callable[[], object] = lambda: None) -> None:
        """`wake` ends any wait of `serve` that is not a wait for the child."""
        self._closed.set()
        wake()
        if child := self.child:
            child.kill()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(_TO_CLOSE_S)  # native code must not be running when Python exits

    def _run(self) -> None:
        while not self.closed:
            try:
                self._live_once()
            except (ChildLostError, OSError) as error:
                if not self.closed:
                    log.warning("%s: lost: %s", self._name, error)
            self.failures += 1
            self._ended()
            if self.failures:
                self._closed.wait(self._rests_s[min(self.failures, len(self._rests_s)) - 1])

    def _live_once(self) -> None:
        self.child = child = Child(*self._command())
        try:
            if not self.closed:
                self._serve(child)
        finally:
            self.child = None
            child.kill()
