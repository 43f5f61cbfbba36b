"""The store's files in the data folder, and the lock that keeps the folder to one server."""

import logging
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from cardroom.api import OwnerError

log = logging.getLogger(__name__)

SAVE = "gofish.db"
LOG = "gofish.db-wal"
MOVED = "gofish.db.moved"  # the old file, after a move to PostgreSQL
RESTORING = "gofish.db.restoring"  # a backup that is about to become the save
RESCUED = "gofish.db.rescued"  # a running server's data, after its save was deleted or replaced
LOCK = "gofish.lock"
SAVE_LOCATION = "gofish.database"  # which PostgreSQL save the folder belongs to


def reason(error: Exception) -> str:
    """The driver's own first line, without the SQL and its parameters."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return " ".join(str(cause).partition("\n")[0].split())


@contextmanager
def explained(action: str) -> Iterator[None]:
    """Turn a failure of the disk or the database into a sentence: "Cannot ACTION: why"."""
    try:
        yield
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise OwnerError(f"Cannot {action}: {reason(error)}") from None


@contextmanager
def locked(data_dir: Path) -> Iterator[None]:
    """Lock the folder against other servers, and make the store's files private. A crash frees the lock."""
    with explained(f"write in {data_dir}"):
        data_dir.mkdir(0o700, parents=True, exist_ok=True)
    with ExitStack() as held:
        _lock_folder(data_dir, held)
        _lock_file(data_dir, held)
        _make_private(data_dir)
        yield


def _lock_folder(data_dir: Path, held: ExitStack) -> None:
    """A lock on the folder itself, so that deleting a file cannot lift it."""
    if sys.platform == "win32":  # there, nobody can delete the open lock file
        return
    import fcntl

    with explained(f"lock {data_dir}"):
        held.callback(os.close, descriptor := os.open(data_dir, os.O_RDONLY))
        try:
            # Unlike an fcntl lock, this one outlasts the closing of the folder's other descriptors.
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise _already_running(data_dir) from None


def _lock_file(data_dir: Path, held: ExitStack) -> None:
    """SQLite's file lock works on every system, and is the only one that release 1.0.0 takes."""
    with explained(f"write in {data_dir}"):
        lock = sqlite3.connect(data_dir / LOCK, timeout=0, isolation_level=None, check_same_thread=False)
    held.callback(lock.close)
    with explained(f"lock {data_dir / LOCK}"):
        try:
            # The write is never committed. It fails on a read-only file, whose lock excludes nobody.
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE; PRAGMA user_version = 1")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise _already_running(data_dir) from None


def _already_running(data_dir: Path) -> OwnerError:
    return OwnerError(f"A server is already running on {data_dir}. Stop it first.")


def _make_private(data_dir: Path) -> None:
    for path in *data_dir.glob(f"{SAVE}*"), *companions(data_dir / SAVE), data_dir / LOCK:
        try:
            if os.name == "posix" and path.exists() and (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
        except OSError as error:
            log.warning("Other users can read %s, and it cannot be made private: %s", path, error.strerror)


def companions(save: Path) -> tuple[Path, Path]:
    """SQLite's log and the log's index. If the save is a link, they lie beside the real file."""
    real = os.path.realpath(save)
    return Path(f"{real}-wal"), Path(f"{real}-shm")


def create_private(path: Path) -> None:
    """An empty file for this user alone. SQLite gives a save's log the same mode as the save."""
    path.unlink(missing_ok=True)
    path.touch(0o600, exist_ok=False)


def rename_durably(source: Path, target: Path) -> None:
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    source.replace(target)
    if os.name == "posix":  # other systems cannot open a folder to sync it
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
