"""The save's tables, the same on both databases. Any change to them needs a new FORMAT."""

from uuid import uuid4

from sqlalchemy import BigInteger, Column, Connection, Double, Integer, MetaData, Table, Text, inspect, select

from gofish_plugin.api.errors import OwnerError

FORMAT = 1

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


def room_holder(room: str) -> str:
    return f"room:{room}"


def exists(connection: Connection) -> bool:
    return inspect(connection).has_table(save.name)


def create(connection: Connection, room: str | None = None) -> None:
    metadata.create_all(connection, checkfirst=False)
    connection.execute(save.insert().values(format=FORMAT, id=uuid4().hex, room=room))


def check_format(connection: Connection, place: object) -> None:
    if not exists(connection):
        raise OwnerError(f"{place} does not hold a Go Fish save.")
    found = connection.scalar(select(save.c.format))
    if isinstance(found, int) and found > FORMAT:
        raise OwnerError(
            f"{place} was saved by a newer Go Fish (format {found}; this one reads {FORMAT}). "
            "Upgrade Go Fish. The save has not been changed."
        )
    if found != FORMAT or not set(metadata.tables) <= set(inspect(connection).get_table_names()):
        raise damaged(place, "part of it is missing")


def damaged(place: object, reason: str) -> OwnerError:
    return OwnerError(f"{place} is damaged ({reason}). It has not been changed; restore a sound backup.")
