"""The reads and writes that are the same on both databases.

A write takes all its rows as one JSON parameter. A driver gives up the GIL for every row of an
`executemany`, and a busy main thread may then keep it for 5 ms each time.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import msgspec
from sqlalchemy import JSON, ColumnElement, Connection, Text, bindparam, column, select, true, tuple_
from sqlalchemy.sql.functions import Function

from cardroom.core.rows import ARCHIVE, SCENERY_PREFIX, SHARED, Entry, Row
from cardroom.storage import schema
from cardroom.storage.requests import Answer, Claim, Commit, Read, Recall, Release, Request
from cardroom.storage.schema import ledger, room_holder, rows

AT_ONCE = 2000  # rows in memory while a whole table is worked through
_BULK_AT_ONCE = 32  # each is a whole chunk

NOT_SCENERY = ~rows.c.holder.startswith(SCENERY_PREFIX)
_HELD_BY = select(rows).where(rows.c.holder == bindparam("holder"))
_CHOSEN = select(rows.c.key, rows.c.data).where(
    rows.c.holder == bindparam("holder"),
    rows.c.kind == bindparam("kind"),
    rows.c.key.in_(bindparam("keys", expanding=True)),
)
_ARCHIVED = select(rows.c.data).where(
    rows.c.holder == ARCHIVE, rows.c.kind == bindparam("kind"), rows.c.key == bindparam("key")
)


class Leases:
    """For a room with a database of its own, which gets every lease. PostgreSQL's rooms override it."""

    def take(self, lease: str) -> bool:
        return True

    def give_back(self, lease: str) -> None:
        pass

    def writing(self, changed: Iterable[Row]) -> None:
        """Called just before these rows are written."""


def as_json(records: object) -> str:
    return msgspec.json.encode(records).decode()


def held_by(connection: Connection, holder: str) -> list[Row]:
    return list(map(Row._make, connection.execute(_HELD_BY, {"holder": holder}).all()))


def rows_at_start(connection: Connection, room: str, alone: bool) -> list[Row]:
    """A room's own rows and the shared ones; or all but the scenery, for a command that is alone."""
    if alone:
        return list(map(Row._make, connection.execute(select(rows).where(NOT_SCENERY)).all()))
    return held_by(connection, room_holder(room)) + held_by(connection, SHARED)


def rename_room(connection: Connection, old: str, new: str) -> None:
    for was, now in (room_holder(old), room_holder(new)), (SCENERY_PREFIX + old, SCENERY_PREFIX + new):
        connection.execute(rows.update().where(rows.c.holder == was).values(holder=now))


class Statements:
    def __init__(
        self, insert: Callable[..., Any], elements: Callable[[ColumnElement[str]], Function[Any]]
    ) -> None:
        """Takes the dialect's `insert`, and its function that makes a table of a JSON array."""
        record = elements(bindparam("records", type_=Text)).table_valued(column("value", JSON)).c.value
        texts = [record[index].as_string() for index in range(4)]
        # Without a WHERE, SQLite would read ON CONFLICT as part of a join.
        put = insert(rows).from_select(Row._fields, select(*texts).where(true()))
        self._put = put.on_conflict_do_update(
            index_elements=rows.primary_key, set_={"data": put.excluded.data}
        )
        self._delete = rows.delete().where(tuple_(*rows.primary_key).in_(select(*texts[:3])))
        self._enter = ledger.insert().from_select(
            Entry._fields, select(record[0].as_float(), *texts[1:], record[4].as_integer())
        )

    def write(self, connection: Connection, changed: Iterable[Row], entries: Sequence[Entry]) -> None:
        """No two of the rows may have the same holder, kind and key."""
        kept: list[Row] = []
        deleted: list[Row] = []
        for row in changed:
            (deleted if row.data is None else kept).append(row)
        for statement, records in (self._put, kept), (self._delete, deleted), (self._enter, entries):
            if records:
                connection.execute(statement, {"records": as_json(records)})

    def run(self, connection: Connection, group: Sequence[Request], leases: Leases) -> list[Answer]:
        """Carry out requests in order. Commits that follow one another become one write."""
        answers: list[Answer] = []
        latest: dict[tuple[str, str, str], Row] = {}
        entries: list[Entry] = []

        def flush() -> None:
            leases.writing(latest.values())
            self.write(connection, latest.values(), entries)
            latest.clear()
            entries.clear()

        for request in group:
            if isinstance(request, Commit):
                for row in request.rows:
                    latest[row[:3]] = row
                entries += request.entries
                bulk = iter(request.bulk)
                while part := list(islice(bulk, _BULK_AT_ONCE)):
                    leases.writing(part)
                    self.write(connection, part, ())
                answers.append(request.durable)
                continue
            flush()
            match request:
                case Claim(lease, answer):
                    claimed = held_by(connection, lease) if leases.take(lease) else None
                    answers.append(partial(answer, claimed))
                case Release(lease):
                    leases.give_back(lease)
                case Recall(kind, key, tell):
                    answers.append(partial(tell, connection.scalar(_ARCHIVED, {"kind": kind, "key": key})))
                case Read(holder, kind, found, done):
                    chosen = connection.execute(_CHOSEN, {"holder": holder, "kind": kind, "keys": [*found]})
                    found.update((row.key, row.data) for row in chosen)
                    answers.append(done)
        flush()
        return answers


def copy_save(source: Connection, target: Connection, statements: Statements) -> None:
    """Copy the records, their versions and the ledger. `statements` are the target's."""
    for part in source.execute(select(rows).execution_options(yield_per=AT_ONCE)).partitions():
        statements.write(target, map(Row._make, part), ())
    for part in source.execute(select(ledger).execution_options(yield_per=AT_ONCE)).partitions():
        statements.write(target, (), list(map(Entry._make, part)))
    if target.scalar(select(schema.save.c.format)) != 1:
        schema.record_versions(target, schema.versions(source))
