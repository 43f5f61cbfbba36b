"""One room among several on a PostgreSQL database. coordination.py explains the terms."""

import logging
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from sqlalchemy import Connection, select
from sqlalchemy.exc import DBAPIError

from cardroom.api import OwnerError, Settings
from cardroom.core.rows import ARCHIVE, SCENERY_PREFIX, SHARED, Row
from cardroom.storage import save_location, schema
from cardroom.storage.folder import explained
from cardroom.storage.postgres import coordination as sql
from cardroom.storage.postgres.connection import GuardedConnection
from cardroom.storage.postgres.heartbeats import Heartbeats
from cardroom.storage.postgres.server import STATEMENTS, Server
from cardroom.storage.requests import Claim, Commit, Outcome, Read, Recall, Request
from cardroom.storage.schema import room_holder
from cardroom.storage.sqlite import copies
from cardroom.storage.statements import Leases, as_json, rows_at_start
from cardroom.storage.timing import Timing
from cardroom.storage.upgrade import Kinds, Upgrade

log = logging.getLogger(__name__)

_LOCK_NOT_AVAILABLE = "55P03"
_COMMAND = "(a command)"  # what a maintenance command enrols as; no room can have this name


class _Attempt(Leases):
    """One try at a group of requests. Its results are used only once it is known to have committed."""

    def __init__(
        self, connection: Connection, fence: int, held: set[str], seen: int, silent: list[tuple[int, int]]
    ) -> None:
        self._connection = connection
        self._fence = fence
        self._silent = silent  # rooms that are dismissed if they hold a lease that is wanted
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
        if not self._silent:
            return False
        values = {"lease": lease, "silent": self._silent}
        return self._connection.execute(sql.DISMISS_SILENT_HOLDER, values).rowcount > 0


class PostgresDatabase:
    def __init__(self, settings: Settings, data_dir: Path, kinds: Kinds, timing: Timing, alone: bool) -> None:
        server = Server(settings.database, "gofish room")
        self.place = server.place
        self.patience = timing.network_patience
        self._settings = settings
        self._data_dir = data_dir
        self._kinds = kinds
        self._alone = alone
        self._room = _COMMAND if alone else settings.room
        self._timing = timing
        self._connection = GuardedConnection(server, timing)
        self._heartbeats = Heartbeats(timing.lease)
        self._fence = self._saved = self._seen = 0
        self._held = {room_holder(settings.room), SCENERY_PREFIX + settings.room, ARCHIVE}
        self._in_doubt: _Attempt | None = None  # the latest attempt that got as far as COMMIT
        self._next_poll = self._next_sweep = time.monotonic()

    def load(self) -> list[Row]:
        deadline = time.monotonic() + self.patience
        with explained(f"use {self.place}"):
            while True:
                try:
                    return self._start()
                except DBAPIError as error:
                    blocked = getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE
                    if not (blocked or error.connection_invalidated) or time.monotonic() > deadline:
                        raise

    def _start(self) -> list[Row]:
        with self._connection.use() as connection:
            with connection.begin():
                save_location.require_same(self._data_dir, connection, self.place)
                if self._alone:
                    schema.check_format(connection, self.place)
            sql.set_up(connection, self.place)
        with self._connection.use(watched=False) as connection:  # an upgrade may be long, and a world large
            tries = 0
            while not self._enrol(connection):
                if (tries := tries + 1) == 4:  # by now a live room would have been seen
                    log.info("Waiting %g s to be sure that a silent room has ended", self._timing.lease)
                time.sleep(self._timing.poll)
            with connection.begin():
                return rows_at_start(connection, self._room, self._alone)

    def _enrol(self, connection: Connection) -> bool:
        """Upgrade the save and join its rooms, unless a room that may be dead is still in the way."""
        with connection.begin():
            turn = connection.execute(sql.TURN).scalar_one()
            upgrade = Upgrade(connection, self.place, self._kinds)
            if upgrade.format > 1 and (former := save_location.read(self._data_dir)):
                # We hold the folder's lock, so whatever last started from it has ended.
                connection.execute(sql.DISMISS_FORMER_SELF, {"signature": former.signature(self._data_dir)})
            if not self._make_way(connection, upgrade.needed):
                return False
            if upgrade.needed:
                connection.execute(sql.TUNE_FOR_UPGRADE, {"idle": f"{self._timing.forget}s"})
                upgrade.rehearse(room_holder(self._settings.room), SHARED)
                copies.back_up_before_upgrade(connection, self._data_dir, self._settings.room)
            upgrade.apply(STATEMENTS)
            save_id = connection.execute(select(schema.save.c.id)).scalar_one()
            location = save_location.SaveLocation(save_id, self.place)
            location.write(self._data_dir)
            signature = location.signature(self._data_dir)
            connection.execute(sql.ENROL, {"mine": turn, "room": self._room, "signature": signature})
        self._fence = self._seen = turn
        return True

    def _make_way(self, connection: Connection, upgrading: bool) -> bool:
        """Dismiss the dead rooms that we cannot run beside, and refuse to start if one is alive."""
        self._heartbeats.read(connection)
        rivals = {
            fence: room
            for fence, room in self._heartbeats.rooms.items()
            if upgrading or self._alone or room.name in (self._room, _COMMAND)
        }
        if alive := sorted(room.name for room in rivals.values() if room.moved):
            raise OwnerError(self._refusal(alive, upgrading))
        silent = [room for room in self._heartbeats.silent_for(self._timing.lease) if room[0] in rivals]
        dismissed = connection.execute(sql.DISMISS_SILENT, {"silent": silent}).rowcount if silent else 0
        return dismissed == len(rivals)

    def _refusal(self, alive: list[str], upgrading: bool) -> str:
        if _COMMAND in alive:
            return f"A gofish command is changing the save in {self.place}. Try again when it has finished."
        running = f"Stop every room first. Still running: {', '.join(alive)}."
        if upgrading:
            return f"This release must upgrade the save in {self.place}. {running}"
        if self._alone:
            return f"Cannot change the save in {self.place} while it is in use. {running}"
        return (
            f"A room called {self._room} is already running on {self.place}. "
            f"Set another `room` in {self._data_dir / 'server.yml'}, or stop that one first."
        )

    def run(self, group: Sequence[Request]) -> Outcome:
        # A command's one commit may rewrite the whole save.
        with self._connection.use(watched=not self._alone) as connection, connection.begin():
            attempt = self._in_doubt = self._attempt(connection, group)
        self._in_doubt = None
        self._saved += 1
        self._held, self._seen = attempt.held, attempt.seen
        return attempt.outcome

    def close(self) -> None:
        # If this fails, or the database is out of reach, the leases run out by themselves.
        if self._connection.current and self._fence:
            with suppress(DBAPIError), self._connection.use() as connection, connection.begin():
                connection.execute(sql.TURN)
                connection.execute(sql.DISMISS_SELF, {"mine": self._fence})
        self._connection.close()

    def _attempt(self, connection: Connection, group: Sequence[Request]) -> _Attempt:
        timing = self._timing
        sweep = time.monotonic() >= self._next_sweep
        turn = connection.scalar(sql.TURN) if sweep or any(map(_needs_turn, group)) else None
        if committed := self._check_in(connection):
            return committed
        now = time.monotonic()
        polling = not group or now >= self._next_poll or any(isinstance(each, Claim) for each in group)
        if polling or sweep:
            self._heartbeats.read(connection)
        held = self._held
        if self._alone:
            held = held | {row.holder for each in group if isinstance(each, Commit) for row in each.rows}
        silent = self._heartbeats.silent_for(timing.lease)
        attempt = _Attempt(connection, self._fence, held, self._seen, silent)
        answers = STATEMENTS.run(connection, group, attempt)
        if attempt.shared:
            connection.execute(
                sql.PUBLISH, {"turn": turn, "fence": self._fence, "rows": as_json(attempt.shared)}
            )
        changes: list[Row] = []
        if polling:
            changes = attempt.read_feed()
            self._next_poll = now + timing.poll / 2
        if sweep:
            if forgotten := self._heartbeats.silent_for(timing.forget):
                connection.execute(sql.DISMISS_SILENT, {"silent": forgotten})
            connection.execute(sql.PRUNE)
            self._next_sweep = now + timing.lease
        attempt.outcome = Outcome(answers, changes)
        return attempt

    def _check_in(self, connection: Connection) -> _Attempt | None:
        """Check that this room is still enrolled, and lock its row until the commit.

        Returns the previous attempt if that did commit, though its answer was lost.
        """
        mine = {"mine": self._fence}
        if connection.execute(sql.CHECK_IN, mine | {"count": self._saved, "read": self._seen}).rowcount:
            return None
        saved = connection.scalar(sql.SAVED, mine)
        if saved is None:
            raise OwnerError(
                f"The room {self._room} has been taken over: it was frozen or cut off from the database. "
                "Stopping; all that players were shown is saved."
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
    return not isinstance(request, Recall | Read)
