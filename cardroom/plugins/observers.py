"""Runs one plugin's observers on a thread of their own, where they can neither stall nor undo play."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

log = logging.getLogger(__name__)

MOST_WAITING = 1000  # events


class Observers:
    def __init__(self, plugin: str) -> None:
        self._plugin = plugin
        self._waiting: deque[tuple[Callable[[Any], None], object]] = deque()  # the first is being observed
        self._changed = threading.Condition()
        self._dropping = False
        self.failure: BaseException | None = None  # the latest, for a plugin's tests

    def notify(self, observer: Callable[[Any], None], event: object) -> None:
        with self._changed:
            if len(self._waiting) >= MOST_WAITING:
                if not self._dropping:
                    log.warning(
                        "The plugin %s is %d events behind, and misses some", self._plugin, MOST_WAITING
                    )
                self._dropping = True
                return
            self._waiting.append((observer, event))
            if len(self._waiting) == 1:
                threading.Thread(target=self._work, name=f"{self._plugin} observers", daemon=True).start()

    def drain(self, seconds: float) -> bool:
        """Wait until every event has been observed, but no longer than this."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._waiting, seconds)

    def _work(self) -> None:
        while True:
            observer, event = self._waiting[0]
            try:
                observer(event)
            except BaseException as error:  # even sys.exit() must not end the work
                self.failure = error
                log.exception("An observer of the plugin %s failed", self._plugin)
            with self._changed:
                self._waiting.popleft()
                if not self._waiting:
                    self._dropping = False
                    self._changed.notify_all()
                    return
