"""Notices that the save's files were deleted or replaced under a running server, and rescues its data.

SQLite would go on writing to files that no longer have a name, and lose all of it at exit.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from cardroom.api import OwnerError
from cardroom.storage import folder
from cardroom.storage.sqlite import copies, files


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


class FileGuard:
    def __init__(self, connection: Connection, data_dir: Path) -> None:
        self._connection = connection
        self._data_dir = data_dir.absolute()
        self._save = self._data_dir / folder.SAVE
        self._log, self._index = folder.companions(self._save)
        self._known = {path: path.stat() for path in (self._save, self._log, self._index)}

    def check(self) -> None:
        """Call between transactions. If it raises OwnerError, it has closed the connection."""
        self._check_save(_status(self._save))
        self._check_companion(self._log)
        self._check_companion(self._index)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Does `check` around a transaction, with as few `stat` calls as it can: each gives up the GIL."""
        self._check_save(_status(self._save))
        self._check_companion(self._index)
        try:
            yield
        finally:
            if (status := _status(self._save)) and os.path.samestat(status, self._known[self._save]):
                self._known[self._save] = status  # the transaction may have written to it
        # Check again before players are shown this commit: it may have gone to a deleted file.
        self._check_save(status)
        self._check_companion(self._log)

    def _check_save(self, status: os.stat_result | None) -> None:
        known = self._known[self._save]
        if not (status and os.path.samestat(status, known)):
            self._checkpoint()  # into the file that we have open, in case it was only moved
            raise self._rescue("deleted or replaced")
        if (status.st_size, status.st_mtime_ns) != (known.st_size, known.st_mtime_ns):
            raise self._rescue("written to by another program")

    def _check_companion(self, path: Path) -> None:
        if self._still_ours(path):
            return
        self._check_save(_status(self._save))  # the whole folder may be being deleted
        if not self._checkpoint():
            raise self._rescue(f"parted from {path.name}")
        self._connection.close()
        raise OwnerError(
            f"Stopping, because {path} was deleted or replaced. It is part of the save while the "
            "server runs. All that players were shown is saved; start the server again."
        )

    def _still_ours(self, path: Path) -> bool:
        status = _status(path)
        return status is not None and os.path.samestat(status, self._known[path])

    def _checkpoint(self) -> bool:
        with suppress(DBAPIError), self._connection.begin():
            blocked, _, _ = self._connection.exec_driver_sql("PRAGMA wal_checkpoint(FULL)").one()
            return not blocked
        return False

    def _rescue(self, fate: str) -> OwnerError:
        rescued = self._data_dir / folder.RESCUED
        try:
            with folder.explained("copy the server's own data"):
                self._data_dir.mkdir(0o700, parents=True, exist_ok=True)
                with copies.checked_copy(self._connection, self._data_dir) as copy:
                    folder.rename_durably(copy, rescued)
            way_out = f"The server's own data is in {rescued}: `restore` that file, then run `audit`."
        except OwnerError as error:
            way_out = f"{str(error).rstrip('.')}. Check the save with `audit`, or `restore` a backup."
        self._close_safely()
        return OwnerError(f"Stopping, because {self._save} was {fate} while the server ran. {way_out}")

    def _close_safely(self) -> None:
        """Close, and keep SQLite from applying our log to a replaced save, now or at the next start."""
        with ExitStack() as readers:
            if self._still_ours(self._save):
                with suppress(DBAPIError):  # only the last connection to close applies the log
                    reader = readers.enter_context(files.connect(self._save, "ro"))
                    reader.exec_driver_sql("PRAGMA user_version")
            self._connection.close()
        if self._save.exists() and self._still_ours(self._log):
            self._log.replace(f"{self._log}.old")
