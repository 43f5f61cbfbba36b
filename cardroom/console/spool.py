"""A log handler that never waits: a thread of its own writes the lines, and a full queue drops them."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

MOST_LINES = 10_000


class Spool(logging.Handler):
    """`write` takes several lines at once, and may block. `gap` says that %d lines were dropped."""

    def __init__(self, write: Callable[[str], None], gap: str) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        self._write = write
        self._gap = gap
        self._changed = threading.Condition()
        self._lines: list[str] = []
        self._dropped = 0
        self._writing = False
        threading.Thread(target=self._work, name="output", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            line = self.format(record)
        except Exception as error:  # a mistake in a log call must not undo the action that made it
            line = f"Cannot log {record.msg!r}: {error!r}"
        self.put(line)

    def put(self, line: str) -> None:
        """Queues a line as it is, with no time before it."""
        with self._changed:
            if len(self._lines) < MOST_LINES:
                self._lines.append(line)
                self._changed.notify_all()
            else:
                self._dropped += 1

    def drain(self, seconds: float) -> None:
        """Waits until every line is written, but no longer than this."""
        with self._changed:
            self._changed.wait_for(lambda: not self._lines and not self._writing, seconds)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._writing = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._lines)
                lines, self._lines = self._lines, []
                dropped, self._dropped = self._dropped, 0
                self._writing = True
            if dropped:
                gap = logging.LogRecord(__name__, logging.WARNING, "", 0, self._gap, (dropped,), None)
                lines.append(self.format(gap))
            with suppress(OSError):  # a closed pipe has nobody to tell
                self._write("\n".join(lines))
