"""A connection with a time limit on every wait, as libpq would wait for ever."""

import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event, Thread

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from cardroom.storage.postgres import coordination as sql
from cardroom.storage.postgres.server import Server
from cardroom.storage.timing import Timing


class GuardedConnection:
    """It reconnects after any failure."""

    def __init__(self, server: Server, timing: Timing) -> None:
        self._server = server
        self._timing = timing
        self._resources = ExitStack()
        self._deadline: float | None = None
        self.current: Connection | None = None

    @contextmanager
    def use(self, *, watched: bool = True) -> Iterator[Connection]:
        try:
            self.current = self.current or self._connect()
            with self._watching() if watched else ExitStack():
                yield self.current
        except DBAPIError:
            self.close()
            raise

    def close(self) -> None:
        self.current = None
        self._resources.close()

    def _connect(self) -> Connection:
        timing, closed = self._timing, Event()
        connection = self._resources.enter_context(self._server.connect())
        self._resources.callback(closed.set)
        # A duplicate, because the driver may close its own at any time and the number be used again.
        duplicate = socket.socket(fileno=socket.dup(connection.connection.fileno()))
        Thread(target=self._watch, args=(duplicate, closed), name="store watchdog", daemon=True).start()
        with self._watching(), connection.begin():
            connection.execute(sql.TUNE, {"lock": f"{timing.stall}s", "idle": f"{timing.hang}s"})
            connection.execute(sql.REQUIRE_FSYNC)
        self._end_stalled(connection)
        return connection

    def _end_stalled(self, connection: Connection) -> None:
        """End the transactions that frozen rooms have left open for `stall` seconds, as they block us."""
        deadline = time.monotonic() + self._timing.stall
        stalled: set[str] | None = None
        while True:
            with self._watching(), connection.begin():
                waiting = set(connection.scalars(sql.WAITING))
                stalled = waiting if stalled is None else stalled & waiting
                if not stalled:
                    return
                if time.monotonic() >= deadline:
                    connection.execute(sql.END_STALLED, {"ids": list(stalled)})
                    return
            time.sleep(self._timing.stall / 20)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        self._deadline = time.monotonic() + self._timing.hang
        try:
            yield
        finally:
            self._deadline = None

    def _watch(self, duplicate: socket.socket, closed: Event) -> None:
        """Break the connection if its server has stopped answering."""
        with duplicate:
            while not closed.wait(self._timing.hang / 5):
                if (deadline := self._deadline) is not None and time.monotonic() > deadline:
                    with suppress(OSError):
                        duplicate.shutdown(socket.SHUT_RDWR)
