"""Reading, backing up, restoring and moving a save, for the command line. Failures are OwnerErrors."""

import os
import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection, func, select

from cardroom.api import OwnerError, Settings
from cardroom.core.rows import ARCHIVE, Row
from cardroom.storage import folder, save_location
from cardroom.storage.schema import ledger, rows
from cardroom.storage.sqlite import copies
from cardroom.storage.sqlite import files as sqlite_file
from cardroom.storage.statements import NOT_SCENERY
from cardroom.storage.timing import Timing
from cardroom.storage.upgrade import Kinds, Upgrade

if TYPE_CHECKING:
    from cardroom.storage.postgres.server import Server

_TOTALS = select(ledger.c.item, func.sum(ledger.c.amount)).group_by(ledger.c.item)
_LIVE_ROWS = select(rows).where(rows.c.holder != ARCHIVE, NOT_SCENERY).execution_options(yield_per=1000)


class Snapshot(NamedTuple):
    rows: Iterator[Row]  # all but the archive and the scenery, read as they are asked for
    totals: dict[str, int]  # the ledger's sum for each item


def snapshot(settings: Settings, data_dir: Path, kinds: Kinds = ()) -> Snapshot:
    """One consistent read of every room's data, upgraded in memory. Servers may be running."""
    totals: dict[str, int] = {}

    def read() -> Iterator[Row | None]:
        with _consistent_read(settings, data_dir) as (connection, place):
            upgrade = Upgrade(connection, place, kinds)
            totals.update((item, int(total)) for item, total in connection.execute(_TOTALS))
            yield None
            yield from map(upgrade.upgraded, map(Row._make, connection.execute(_LIVE_ROWS)))

    reading = read()
    next(reading)  # begins the read transaction, and fills in the totals
    return Snapshot(filter(None, reading), totals)


def rows_in(file: Path, kinds: Kinds) -> Iterator[Row]:
    """A backup's rows, except the archive and the scenery, upgraded in memory."""
    with sqlite_file.in_use(file) as connection:
        upgrade = Upgrade(connection, file, kinds)
        yield from map(upgrade.upgraded, map(Row._make, connection.execute(_LIVE_ROWS)))


def backup(settings: Settings, data_dir: Path, target: Path) -> None:
    """Write a checked copy of the SQLite save to a new file. The server may be running."""
    if settings.database:
        url = _server(settings).address_without_password
        command = ["pg_dump", "--format=custom", "--table=gofish_*", "--file", str(target), "--dbname", url]
        raise OwnerError(f"The save is in PostgreSQL. Back it up with: {shlex.join(command)}")
    with folder.explained(f"write {target}"):
        _require_new(target)
        if not target.parent.is_dir():
            raise OwnerError(f"There is no folder {target.parent} to put the backup in.")
    with _checked_copy(_save_in(data_dir), target) as copy:
        _require_new(target)  # again, as copying takes time
        folder.rename_durably(copy, target)


def _require_new(target: Path) -> None:
    if target.exists():
        raise OwnerError(f"{target} already exists. Give the backup a new file name.")


def restore(data_dir: Path, source: Path, timing: Timing = Timing()) -> Path | None:  # noqa: B008
    """Make a backup the folder's save. Returns where the replaced save now is, if there was one."""
    incoming = data_dir / folder.RESTORING
    with folder.locked(data_dir), _checked_copy(source, incoming) as copy:
        if (data_dir / folder.MOVED).exists():
            raise folder.moved_away(data_dir)
        save_location.require_none(data_dir)
        _require_unused(data_dir / folder.SAVE, timing)
        folder.rename_durably(copy, incoming)
        # The old save's log is set aside with it, or SQLite would apply it to the new one.
        parts = [data_dir / f"{folder.SAVE}{ending}" for ending in ("", "-wal", "-shm", "-journal")]
        parts.append(data_dir / folder.RESCUED)
        aside = None
        if present := [part for part in parts if part.exists()]:
            aside = Path(mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=data_dir))
            for part in present:
                part.rename(aside / part.name)
        folder.rename_durably(incoming, data_dir / folder.SAVE)
        return aside and next(
            (aside / name for name in (folder.RESCUED, folder.SAVE) if (aside / name).exists()), None
        )


def _require_unused(save: Path, timing: Timing) -> None:
    """Refuse if a server has the save open, as it may from another folder through a link."""
    try:
        with sqlite_file.in_use(save):
            pass
    except OwnerError:
        return  # a missing or damaged save is what a restore is for, and is set aside as it is
    if os.access(save, os.W_OK):
        sqlite_file.connect_alone(save, timing.readers).close()


def move_to_postgres(settings: Settings, data_dir: Path, timing: Timing = Timing()) -> None:  # noqa: B008
    """Move the folder's SQLite save into the configured, empty database, as the configured room."""
    if not settings.database:
        raise OwnerError("First set `database` in server.yml to the PostgreSQL database to move to.")
    server = _server(settings)
    from cardroom.storage.postgres.move import move

    with folder.locked(data_dir), folder.explained(f"move the save to {server.place}"):
        move(_save_in(data_dir), server, settings.room, timing)


def _server(settings: Settings) -> "Server":
    from cardroom.storage.postgres.server import Server

    return Server(settings.database, "gofish maintenance")


def _save_in(data_dir: Path) -> Path:
    with folder.explained(f"read {data_dir}"):
        if not (data_dir / folder.SAVE).exists():
            save_location.require_none(data_dir)
    return data_dir / folder.SAVE


@contextmanager
def _consistent_read(settings: Settings, data_dir: Path) -> Iterator[tuple[Connection, object]]:
    """A connection, and the place to name in messages."""
    if settings.database:
        server = _server(settings)
        with folder.explained(f"read {server.place}"), server.connect() as connection:
            connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection, server.place
    else:
        with sqlite_file.in_use(_save_in(data_dir)) as connection:
            connection.exec_driver_sql("BEGIN")  # the driver begins a transaction only for a write
            yield connection, data_dir / folder.SAVE


@contextmanager
def _checked_copy(source: Path, target: Path) -> Iterator[Path]:
    """A copy in one file, on the same disk as `target`. It is deleted unless it is renamed."""
    with (
        sqlite_file.in_use(source) as connection,
        folder.explained(f"copy {source} to {target}"),
        copies.checked_copy(connection, target.parent) as copy,
    ):
        connection.close()  # a restore may be about to move the source
        yield copy
