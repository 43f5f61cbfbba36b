"""Bringing an older save up to this release: first its tables, then each kind of record."""

from collections.abc import Iterable, Iterator

import msgspec
from sqlalchemy import Connection, select, tuple_

from cardroom.api import OwnerError
from cardroom.core.rows import Kind, Row
from cardroom.storage import schema
from cardroom.storage.folder import reason
from cardroom.storage.schema import rows
from cardroom.storage.statements import AT_ONCE, Statements, as_json, held_by

Kinds = Iterable[Kind]


class Upgrade:
    """The steps that one save needs. Making this only reads the save, and refuses one that is newer."""

    def __init__(self, connection: Connection, place: object, kinds: Kinds) -> None:
        self.format = schema.check_format(connection, place)
        self._connection = connection
        self._place = place
        self._kinds = {declared.kind: declared for declared in kinds}
        self._recorded = schema.versions(connection)
        self._saved = self._recorded
        if self.format == 1 or self._kinds.keys() - self._recorded:
            # A kind with no recorded version is at version 1.
            self._saved = dict.fromkeys(connection.scalars(select(rows.c.kind).distinct()), 1) | self._saved
        self._steps = {}
        for kind, declared in self._kinds.items():
            version = self._saved.get(kind, declared.version)
            if version > declared.version:
                raise schema.newer(place, f"{kind} of version {version}; this one reads {declared.version}")
            if version < declared.version:
                self._steps[kind] = declared.upgrades[version - 1 :]

    @property
    def needed(self) -> bool:
        return self.format < schema.FORMAT or bool(self._steps)

    def upgraded(self, row: Row) -> Row:
        """The row as this release would have written it."""
        if row.kind not in self._steps:
            return row
        try:
            value = msgspec.json.decode(row.data or "")
            for step in self._steps[row.kind]:
                value = step(value)
            row = row._replace(data=as_json(value))
        except Exception as error:  # a step may raise anything at a record of the wrong shape
            raise self._unreadable(row, error) from None
        self._check(row)
        return row

    def rehearse(self, *holders: str) -> None:
        """A dry run: check that old records can be upgraded, and that these holders' records can be read."""
        for page in self._outdated():
            for row in page:
                self.upgraded(row)
        for holder in holders:
            for row in held_by(self._connection, holder):
                if row.kind in self._kinds and row.kind not in self._steps:
                    self._check(row)

    def apply(self, statements: Statements) -> None:
        """Upgrade, and note each declared kind's version, in the caller's transaction."""
        connection = self._connection
        schema.raise_format(connection, self.format)
        for page in self._outdated():
            statements.write(connection, map(self.upgraded, page), ())
        versions = self._saved | {kind: declared.version for kind, declared in self._kinds.items()}
        if versions != self._recorded:
            schema.record_versions(connection, versions)

    def _outdated(self) -> Iterator[list[Row]]:
        """The rows to upgrade, in pages, so that they need not fit in memory and can be written between."""
        first = select(rows).where(rows.c.kind.in_(self._steps)).order_by(*rows.primary_key).limit(AT_ONCE)
        query = first
        while self._steps and (page := list(map(Row._make, self._connection.execute(query)))):
            yield page
            query = first.where(tuple_(*rows.primary_key) > page[-1][:3])

    def _check(self, row: Row) -> None:
        try:
            msgspec.json.decode(row.data or "", type=self._kinds[row.kind].value_type)
        except msgspec.DecodeError as error:
            raise self._unreadable(row, error) from None

    def _unreadable(self, row: Row, error: Exception) -> OwnerError:
        return schema.damaged(self._place, f"{row.kind} {row.key} cannot be upgraded: {reason(error)}")
