"""The save's tables, the same on both databases. Any change to them needs a new FORMAT."""

from collections.abc import Mapping
from uuid import uuid4

from sqlalchemy import BigInteger, Column, Connection, Double, Integer, MetaData, Table, Text, inspect, select

from cardroom.api import OwnerError

FORMAT = 2

metadata = MetaData()

save = Table(
    "gofish_save",  # one row
    metadata,
    Column("format", Integer, nullable=False),
    Column("id", Text, primary_key=True),
    Column("room", Text),  # SQLite: the name of its one room
    Column("moved_to", Text),  # SQLite: the id of the PostgreSQL save that took its items
    Column("moved_from", Text),  # PostgreSQL: the id of the SQLite save that it began as
)

rows = Table(
    "gofish_rows",
    metadata,
    Column("holder", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

ledger = Table(
    "gofish_ledger",
    metadata,
    Column("time", Double, nullable=False),
    Column("player", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("item", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
)

kinds = Table(
    "gofish_kinds",  # since format 2
    metadata,
    Column("kind", Text, primary_key=True),
    Column("version", Integer, nullable=False),  # of every record of that kind
)

_TABLES = {1: (save, rows, ledger), 2: (save, rows, ledger, kinds)}  # by format


def room_holder(room: str) -> str:
    return f"room:{room}"


def exists(connection: Connection) -> bool:
    return inspect(connection).has_table(save.name)


def create(connection: Connection, room: str | None = None, in_format: int = FORMAT) -> None:
    metadata.create_all(connection, _TABLES[in_format], checkfirst=False)
    connection.execute(save.insert().values(format=in_format, id=uuid4().hex, room=room))


def check_format(connection: Connection, place: object) -> int:
    """The save's format, if this release can read it."""
    if not exists(connection):
        raise OwnerError(f"{place} does not hold a card room's save.")
    found: int = connection.scalar(select(save.c.format)) or 0
    if isinstance(found, int) and found > FORMAT:
        raise newer(place, f"format {found}; this one reads {FORMAT}")
    present = inspect(connection).get_table_names()
    if found not in _TABLES or any(table.name not in present for table in _TABLES[found]):
        raise damaged(place, "part of it is missing")
    return found


def raise_format(connection: Connection, found: int) -> None:
    """Bring the tables up to FORMAT. On PostgreSQL, no room may be enrolled."""
    if found < 2:
        kinds.create(connection)
        if connection.dialect.name == "postgresql":
            # With no default, this also stops a 1.0.0 room that has checked the format but not yet enrolled.
            connection.exec_driver_sql("ALTER TABLE gofish_rooms ADD folder TEXT NOT NULL")
        connection.execute(save.update().values(format=2))


def versions(connection: Connection) -> dict[str, int]:
    if connection.scalar(select(save.c.format)) == 1:
        return {}
    return {row.kind: row.version for row in connection.execute(select(kinds))}


def record_versions(connection: Connection, by_kind: Mapping[str, int]) -> None:
    connection.execute(kinds.delete())
    if by_kind:
        connection.execute(kinds.insert().values(list(by_kind.items())))


def newer(place: object, what: str) -> OwnerError:
    return OwnerError(
        f"{place} was saved by a newer release ({what}). Upgrade the server. The save has not been changed."
    )


def damaged(place: object, reason: str) -> OwnerError:
    return OwnerError(f"{place} is damaged ({reason}). It has not been changed; restore a sound backup.")
