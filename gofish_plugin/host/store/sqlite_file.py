"""Opening a SQLite save, and checking it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, NullPool, create_engine, func, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.host.store import folder, schema
from gofish_plugin.host.store.requests import reason
from gofish_plugin.host.store.statements import Statements

STATEMENTS = Statements(insert, func.json_each)
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


def connect(path: Path, mode: Literal["ro", "rw"]) -> Connection:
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
