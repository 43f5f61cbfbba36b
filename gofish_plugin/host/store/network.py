"""One room among several on a PostgreSQL database: its leases, its fence and the feed."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import timedelta

import msgspec
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.host.ports import ARCHIVE, SHARED, Row
from gofish_plugin.host.store import coordination as sql
from gofish_plugin.host.store.folder import explained
from gofish_plugin.host.store.postgres import STATEMENTS, Server
from gofish_plugin.host.store.requests import Claim, Commit, Outcome, Recall, Request
from gofish_plugin.host.store.schema import room_holder
from gofish_plugin.host.store.statements import as_json, held_by
from gofish_plugin.host.store.timing import Timing
from gofish_plugin.host.store.watchdog import Watchdog

_LOCK_NOT_AVAILABLE = "55P03"


class _Link:
    """A connection that waits for nothing for long, and is made anew after any failure."""

    def __init__(self, server: Server, timing: Timing) -> None:
        self._server = server
        self._timing = timing
        self._resources = ExitStack()
        self._open: tuple[Connection, Watchdog] | None = None

    @property
    def up(self) -> bool:
        return self._open is not None

    @contextmanager
    def use(self, *, watched: bool = True) -> Iterator[Connection]:
        try:
            connection, watchdog = self._open = self._open or self._connect()
            with watchdog.watching() if watched else ExitStack():
                yield connection
        except DBAPIError:
            self.close()
            raise

    def close(self) -> None:
        self._open = None
        self._resources.close()

    def _connect(self) -> tuple[Connection, Watchdog]:
        timing = self._timing
        connection = self._resources.enter_context(self._server.connect())
        watchdog = self._resources.enter_context(
            closing(Watchdog(connection.connection.fileno(), timing.hang))
        )
        with watchdog.watching(), connection.begin():
            connection.execute(sql.TUNE, {"lock": f"{timing.stall}s", "idle": f"{timing.hang}s"})
            connection.execute(sql.REQUIRE_FSYNC)
            connection.execute(sql.END_STALLED, {"stall": timedelta(seconds=timing.stall)})
        return connection, watchdog


class _Attempt:
    """One try at a group. Nothing in it counts until its transaction is known to have committed."""

    def __init__(
        self, connection: Connection, fence: int, held: set[str], seen: int, silence: timedelta | None
    ) -> None:
        self._connection = connection
        self._fence = fence
        self._silence = silence  # after which a lease's holder is dismissed
        self.held = held.copy()
        self.seen = seen
        self.shared: list[Row] = []
        self.outcome = Outcome(())

    def take(self, lease: str) -> bool:
        if lease not in self.held and (
            self._take(lease) or (self._dismiss_holder(lease) and self._take(lease))
        ):
            self.held.add(lease)
        return lease in self.held

    def give_back(self, lease: str) -> None:
        self._connection.execute(sql.GIVE_BACK, {"lease": lease, "mine": self._fence})
        self.held.discard(lease)

    def writing(self, changed: Iterable[Row]) -> None:
        for row in changed:
            if row.holder == SHARED:
                self.shared.append(row)
            elif row.holder not in self.held:
                raise RuntimeError(f"{row.kind} of {row.holder} was written without its lease")

    def read_feed(self) -> list[Row]:
        """The latest value of each row that another room wrote last."""
        latest: dict[tuple[str, str, str], Row] = {}
        for turn, fence, rows in self._connection.execute(sql.NEWS, {"read": self.seen}):
            self.seen = turn
            for row in msgspec.json.decode(rows, type=list[Row]):
                latest.pop(row[:3], None)
                if fence != self._fence:
                    latest[row[:3]] = row
        return list(latest.values())

    def _take(self, lease: str) -> bool:
        return self._connection.scalar(sql.TAKE, {"lease": lease, "mine": self._fence}) is not None

    def _dismiss_holder(self, lease: str) -> bool:
        if self._silence is None:
            return False
        values = {"lease": lease, "silence": self._silence}
        return self._connection.execute(sql.DISMISS_SILENT_HOLDER, values).rowcount > 0


class NetworkRoom:
    def __init__(self, url: str, room: str, timing: Timing) -> None:
        server = Server(url, "gofish room")
        self.place = server.place
        self.patience = timing.network_patience
        self.poll: float | None = timing.poll
        self._room = room
        self._timing = timing
        self._link = _Link(server, timing)
        self._fence = self._saved = self._seen = 0
        self._held = {room_holder(room), ARCHIVE}
        self._in_doubt: _Attempt | None = None  # the latest attempt that got as far as COMMIT
        self._last_contact = self._next_poll = self._next_sweep = time.monotonic()
        self._wary_until = 0.0

    def load(self) -> list[Row]:
        deadline = time.monotonic() + self.patience
        with explained(f"use {self.place}"):
            while True:
                try:
                    return self._enrol()
                except DBAPIError as error:
                    blocked = getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE
                    if not (blocked or error.connection_invalidated) or time.monotonic() > deadline:
                        raise

    def _enrol(self) -> list[Row]:
        with self._link.use() as connection:
            sql.set_up(connection, self.place)
            with connection.begin():
                self._fence = self._seen = connection.execute(sql.TURN).scalar_one()
                connection.execute(sql.DISMISS_NAMESAKE, {"room": self._room})
                connection.execute(sql.ENROL, {"mine": self._fence, "room": self._room})
        with self._link.use(watched=False) as connection, connection.begin():  # a world may be large
            return held_by(connection, room_holder(self._room)) + held_by(connection, SHARED)

    def run(self, group: Sequence[Request]) -> Outcome:
        with self._link.use() as connection, connection.begin():
            attempt = self._in_doubt = self._attempt(connection, group)
        self._in_doubt = None
        self._saved += 1
        self._held, self._seen = attempt.held, attempt.seen
        return attempt.outcome

    def close(self) -> None:
        # If this fails, or the database is out of reach, the leases run out by themselves.
        if self._link.up and self._fence:
            with suppress(DBAPIError), self._link.use() as connection, connection.begin():
                connection.execute(sql.TURN)
                connection.execute(sql.DISMISS_SELF, {"mine": self._fence})
        self._link.close()

    def _attempt(self, connection: Connection, group: Sequence[Request]) -> _Attempt:
        timing = self._timing
        sweep = time.monotonic() >= self._next_sweep
        turn = connection.scalar(sql.TURN) if sweep or any(map(_needs_turn, group)) else None
        if landed := self._check_in(connection):
            return landed
        now = time.monotonic()
        if now - self._last_contact > timing.lease / 2:
            # The database may have been away, so that every room looks dead. Let them come back.
            self._wary_until = now + timing.lease / 2
        self._last_contact = now
        may_dismiss = now >= self._wary_until

        silence = timedelta(seconds=timing.lease) if may_dismiss else None
        attempt = _Attempt(connection, self._fence, self._held, self._seen, silence)
        answers = STATEMENTS.run(connection, group, attempt)
        if attempt.shared:
            connection.execute(
                sql.PUBLISH, {"turn": turn, "fence": self._fence, "rows": as_json(attempt.shared)}
            )
        changes: list[Row] = []
        if not group or now >= self._next_poll or any(isinstance(request, Claim) for request in group):
            changes = attempt.read_feed()
            self._next_poll = now + timing.poll / 2
        if sweep:
            if may_dismiss:
                connection.execute(sql.DISMISS_SILENT, {"silence": timedelta(seconds=timing.forget)})
            connection.execute(sql.PRUNE)
            self._next_sweep = now + timing.lease
        attempt.outcome = Outcome(answers, changes)
        return attempt

    def _check_in(self, connection: Connection) -> _Attempt | None:
        """Check the fence, and lock it until the commit. Returns an earlier attempt, if that landed."""
        mine = {"mine": self._fence}
        if connection.execute(sql.CHECK_IN, mine | {"count": self._saved, "read": self._seen}).rowcount:
            return None
        saved = connection.scalar(sql.SAVED, mine)
        if saved is None:
            raise OwnerError(
                f"The room {self._room} has been taken over: it was frozen or cut off from the database, or "
                "another server started with the same `room` in its server.yml. Stopping; all that players "
                "were shown is saved."
            )
        if saved != self._saved + 1 or self._in_doubt is None:
            raise OwnerError(
                f"Stopping, because {self.place} has lost changes that it had confirmed, as after a restore "
                "or a switch to a lagging replica. Restart every room."
            )
        return self._in_doubt


def _needs_turn(request: Request) -> bool:
    if isinstance(request, Commit):
        return any(row.holder == SHARED for row in request.rows)
    return not isinstance(request, Recall)
