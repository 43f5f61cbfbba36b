"""One room's save in one SQLite file."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, NullPool, create_engine, func, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.host.ports import SHARED, Row
from gofish_plugin.host.store import folder, schema
from gofish_plugin.host.store.requests import Outcome, Request, reason
from gofish_plugin.host.store.statements import Statements, held_by
from gofish_plugin.host.store.timing import Timing

log = logging.getLogger(__name__)

STATEMENTS = Statements(insert, func.json_each)
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


def connect(path: Path, mode: Literal["ro", "rw", "rwc"]) -> Connection:
    def driver() -> sqlite3.Connection:
        address = f"{path.absolute().as_uri()}?mode={mode}"
        connection = sqlite3.connect(
            address, uri=True, timeout=1, isolation_level="IMMEDIATE", check_same_thread=False
        )
        # On macOS only fullfsync reaches the disk.
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        return connection

    return create_engine("sqlite://", creator=driver, poolclass=NullPool).connect()


@contextmanager
def inspected(path: Path) -> Iterator[Connection]:
    """A checked save. It is opened read-only, so a refused one stays as it was, and so does its log."""
    with folder.explained(f"read {path}"):
        if not path.is_file():
            raise OwnerError(f"There is no save at {path}.")
        if not folder.has_content(path):
            raise schema.damaged(path, "it is empty")
        try:
            with connect(path, "ro") as connection:
                schema.check_format(connection, path)
                _check_pages(connection, path)
                yield connection
        except DBAPIError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise schema.damaged(path, reason(error)) from None
            raise


def _check_pages(connection: Connection, path: Path) -> None:
    # SQLite reads the lost end of a page as zeros. With a log, the page may be whole in there.
    page_size = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
    if path.stat().st_size % page_size and not folder.has_content(Path(f"{path}-wal")):
        raise schema.damaged(path, "its end is missing")
    verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    if verdict != "ok":
        raise schema.damaged(path, verdict.splitlines()[-1])


@contextmanager
def in_use(path: Path) -> Iterator[Connection]:
    """A checked save whose items have not gone to PostgreSQL."""
    with inspected(path) as connection:
        if connection.scalar(select(schema.save.c.moved_to)):
            raise folder.moved_away(path.parent)
        yield connection


def _create(data_dir: Path, room: str) -> None:
    if (data_dir / folder.MOVED).exists():
        raise folder.moved_away(data_dir)
    for leftover in data_dir / folder.LOG, data_dir / folder.RESTORING:
        if folder.has_content(leftover):
            raise OwnerError(
                f"{data_dir / folder.SAVE} is missing, but {leftover.name} is still there. "
                f"Put the save back, restore a backup, or delete {leftover.name} to start a new world."
            )
    # Made under another name, so that an empty or half-made save always means damage.
    draft = data_dir / f"{folder.SAVE}.new"
    draft.unlink(missing_ok=True)
    with connect(draft, "rwc") as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = OFF")
        schema.create(connection, room)
        connection.commit()
    folder.rename_durably(draft, data_dir / folder.SAVE)


class _Unshared:
    """The folder's lock leaves nobody to share with."""

    def take(self, lease: str) -> bool:
        return True

    def give_back(self, lease: str) -> None:
        pass

    def writing(self, changed: Iterable[Row]) -> None:
        pass


class SqliteRoom:
    poll: float | None = None

    def __init__(self, data_dir: Path, room: str, timing: Timing) -> None:
        path = data_dir / folder.SAVE
        self.place = str(path)
        self.patience = timing.disk_patience
        self._room = room
        if not path.exists():
            _create(data_dir, room)
        with in_use(path) as connection:
            self._saved_room: str = connection.execute(select(schema.save.c.room)).scalar_one()
        self._connection = connect(path, "rw")

    def load(self) -> list[Row]:
        connection, holder = self._connection, schema.room_holder(self._room)
        with connection.begin():
            if connection.exec_driver_sql("PRAGMA journal_mode").scalar_one() != "wal":
                # By way of MEMORY: a crash must not leave a journal that a read-only check cannot undo.
                connection.exec_driver_sql("PRAGMA journal_mode = MEMORY")
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            # A write, even with the name unchanged, so that a read-only save is refused now.
            connection.execute(schema.save.update().values(room=self._room))
            if self._saved_room != self._room:
                log.info("The room %s is now called %s, and keeps its world", self._saved_room, self._room)
                owned = schema.rows.c.holder == schema.room_holder(self._saved_room)
                connection.execute(schema.rows.update().where(owned).values(holder=holder))
            return held_by(connection, holder) + held_by(connection, SHARED)

    def run(self, group: Sequence[Request]) -> Outcome:
        with self._connection.begin():
            return Outcome(STATEMENTS.run(self._connection, group, _Unshared()))

    def close(self) -> None:
        self._connection.close()
