"""Breaks a connection whose server has stopped answering. libpq would wait for ever."""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread


class Watchdog:
    def __init__(self, descriptor: int, limit: float) -> None:
        # A duplicate, because the driver may close its own at any time and the number be used again.
        self._socket = socket.socket(fileno=socket.dup(descriptor))
        self._limit = limit
        self._deadline: float | None = None
        self._closed = Event()
        Thread(target=self._watch, name="store watchdog", daemon=True).start()

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._deadline = time.monotonic() + self._limit
        try:
            yield
        finally:
            self._deadline = None

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        with self._socket:
            while not self._closed.wait(self._limit / 5):
                if (deadline := self._deadline) is not None and time.monotonic() > deadline:
                    with suppress(OSError):
                        self._socket.shutdown(socket.SHUT_RDWR)
