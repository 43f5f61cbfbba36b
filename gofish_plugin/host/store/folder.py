"""The store's files in the data folder, and the lock that keeps the folder to one server."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.host.store.requests import reason

SAVE = "gofish.db"
LOG = "gofish.db-wal"
MOVED = "gofish.db.moved"  # the save, once PostgreSQL has its items
RESTORING = "gofish.db.restoring"  # a backup that is about to become the save
LOCK = "gofish.lock"
BINDING = "gofish.database"  # which PostgreSQL save the folder belongs to


@contextmanager
def explained(action: str) -> Iterator[None]:
    """Turn a failure of the disk or the database into a sentence: "Cannot ACTION: why"."""
    try:
        yield
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise OwnerError(f"Cannot {action}: {reason(error)}") from None


@contextmanager
def locked(data_dir: Path) -> Iterator[None]:
    """SQLite's file lock works on every system, and ends with the process however that ends."""
    with explained(f"write in {data_dir}"):
        data_dir.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(data_dir / LOCK, timeout=0, isolation_level=None, check_same_thread=False)
    with closing(lock):
        with explained(f"lock {data_dir / LOCK}"):
            try:
                # The write is never committed. It fails on a read-only file, whose lock excludes nobody.
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE; PRAGMA user_version = 1")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise OwnerError(f"A server is already running on {data_dir}. Stop it first.") from None
        yield


def create_private(path: Path) -> None:
    """An empty file for this user alone. SQLite gives a save's log the same mode as the save."""
    path.unlink(missing_ok=True)
    path.touch(0o600, exist_ok=False)


def rename_durably(source: Path, target: Path) -> None:
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    source.replace(target)
    if os.name == "posix":  # nowhere else can a folder be opened
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def moved_away(data_dir: Path) -> OwnerError:
    return OwnerError(
        f"The save in {data_dir} was moved to PostgreSQL, and its items must not exist twice. "
        "Set `database` in server.yml to use it there."
    )
