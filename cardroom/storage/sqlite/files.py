"""Opening a SQLite save, and checking it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, NullPool, create_engine, func, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from cardroom.api import OwnerError
from cardroom.storage import folder, schema
from cardroom.storage.statements import Statements

STATEMENTS = Statements(insert, func.json_each)
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
_NO_ROOM_FOR_INDEX = sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE


def connect(path: Path, mode: Literal["ro", "rw", "ro&readonly_shm=1"]) -> Connection:
    def driver() -> sqlite3.Connection:
        address = f"{path.absolute().as_uri()}?mode={mode}"
        connection = sqlite3.connect(
            address, uri=True, timeout=1, isolation_level="IMMEDIATE", check_same_thread=False
        )
        try:
            # On macOS only fullfsync reaches the disk.
            connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    return create_engine("sqlite://", creator=driver, poolclass=NullPool).connect()


@contextmanager
def new_save(path: Path, room: str, in_format: int = schema.FORMAT) -> Iterator[Connection]:
    """An empty, private save to fill. It has no journal, so `path` must be a draft's name."""
    folder.create_private(path)
    with connect(path, "rw") as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = OFF")
        schema.create(connection, room, in_format)
        yield connection
        connection.commit()


def connect_alone(path: Path, patience: float) -> Connection:
    """A connection for writing, made at a moment when no other had the file open, by whatever name.

    Every connection to a save in WAL mode holds a shared lock on the file itself for as long as it is open.
    So this one lets readers in afterwards, but makes the next call of this function fail.
    """
    deadline = time.monotonic() + patience
    while True:
        try:
            with ExitStack() as on_failure:
                connection = on_failure.enter_context(connect(path, "rw"))
                _lock_for_a_moment(connection)
                on_failure.pop_all()
                return connection
        except DBAPIError as error:
            if _code(error) & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        if time.monotonic() > deadline:
            raise OwnerError(
                f"Another program has {path} open: a server that is already running on it, perhaps through "
                "a link, or a long backup. Stop it, or let it finish."
            )
        time.sleep(patience / 100)


def _lock_for_a_moment(connection: Connection) -> None:
    run = connection.exec_driver_sql
    with connection.begin():
        timeout = run("PRAGMA busy_timeout").scalar_one()
        run("PRAGMA busy_timeout = 0")  # waiting for the lock would keep readers out
        if run("PRAGMA journal_mode").scalar_one() != "wal":
            # By way of MEMORY: a crash must not leave a journal that a read-only check cannot undo.
            run("PRAGMA journal_mode = MEMORY")
            run("PRAGMA journal_mode = WAL")
        run("PRAGMA user_version")  # a read comes first, or the lock could never be shared again
        for mode in "EXCLUSIVE", "NORMAL":
            run(f"PRAGMA locking_mode = {mode}")
            run("BEGIN IMMEDIATE")
            run("COMMIT")
        run(f"PRAGMA busy_timeout = {timeout}")


def _connect_to_read(path: Path) -> Connection:
    try:
        return connect(path, "ro")
    except DBAPIError as error:
        if _code(error) not in _NO_ROOM_FOR_INDEX:
            raise
        return connect(path, "ro&readonly_shm=1")  # the disk is full, so index the log in memory


def _code(error: DBAPIError) -> int:
    return getattr(error.orig, "sqlite_errorcode", 0)


@contextmanager
def inspected(path: Path) -> Iterator[Connection]:
    """Open a save and check it for damage. Read-only, so that a damaged save and its log stay unchanged."""
    with folder.explained(f"read {path}"):
        if not path.is_file():
            raise OwnerError(f"There is no save at {path}.")
        if not folder.has_content(path):
            raise schema.damaged(path, "it is empty")
        try:
            with _connect_to_read(path) as connection:
                schema.check_format(connection, path)
                _check_pages(connection, path)
                yield connection
        except DBAPIError as error:
            if _code(error) & 0xFF in _DAMAGE:
                raise schema.damaged(path, folder.reason(error)) from None
            raise


def _check_pages(connection: Connection, path: Path) -> None:
    # SQLite reads the lost end of a page as zeros. With a log, the page may be whole in there.
    page_size = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
    if path.stat().st_size % page_size and not folder.has_content(folder.companions(path)[0]):
        raise schema.damaged(path, "its end is missing")
    verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    if verdict != "ok":
        raise schema.damaged(path, verdict.splitlines()[-1])


@contextmanager
def in_use(path: Path) -> Iterator[Connection]:
    """As `inspected`, but it also refuses a save that has been moved to PostgreSQL."""
    with inspected(path) as connection:
        if connection.scalar(select(schema.save.c.moved_to)):
            raise folder.moved_away(path.parent)
        yield connection
