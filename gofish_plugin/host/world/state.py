"""Every record in memory, with an undo log, and its rows in the database."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import msgspec

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.api.storage import K, Scope, Shelf, Stock, V
from gofish_plugin.host.ports import ARCHIVE, SHARED, Row

AnyShelf = Shelf[Any, Any]

_encode = msgspec.json.Encoder().encode


def shelf_of(kind: AnyShelf | Stock[Any]) -> AnyShelf:
    """The host alone may reach the slots behind a stock."""
    return kind._shelf if isinstance(kind, Stock) else kind


def key_text(key: Hashable) -> str:
    return _encode(key).decode()


def player_lease(player_id: Hashable) -> str:
    return f"player:{player_id}"


class Change(NamedTuple):
    shelf: AnyShelf
    key: Any
    old: Any
    new: Any


class State:
    def __init__(self, room: str) -> None:
        self._holders = {
            Scope.ROOM: f"room:{room}",
            Scope.SHARED: SHARED,
            Scope.LEASED: SHARED,
            Scope.ARCHIVE: ARCHIVE,
        }
        self._saved: dict[str, AnyShelf] = {}
        self._records: defaultdict[AnyShelf, dict[Any, Any]] = defaultdict(dict)
        self._indexes: defaultdict[AnyShelf, dict[Hashable, dict[Any, None]]] = defaultdict(dict)
        self._before: dict[tuple[AnyShelf, Any], Any] | None = None

    def keep(self, *kinds: AnyShelf | Stock[Any]) -> None:
        for shelf in map(shelf_of, kinds):
            self._saved[shelf.kind] = shelf

    @property
    def shelves(self) -> list[AnyShelf]:
        """Every kind that is saved."""
        return list(self._saved.values())

    def get(self, shelf: Shelf[K, V], key: K) -> V | None:
        return self._records[shelf].get(key)

    def records(self, shelf: Shelf[K, V]) -> Mapping[K, V]:
        return self._records[shelf]

    def find(self, shelf: Shelf[K, V], term: Hashable) -> list[K]:
        return list(self._indexes[shelf].get(term, ()))

    def put(self, shelf: Shelf[K, V], key: K, value: V | None) -> None:
        if self._before is None:
            raise RuntimeError(f"{shelf.kind} was written outside a transaction")
        self._before.setdefault((shelf, key), self._set(shelf, key, value))

    def begin(self) -> None:
        if self._before is not None:
            raise RuntimeError("transactions do not nest")
        self._before = {}

    def changes(self) -> list[Change]:
        return [
            Change(shelf, key, old, new)
            for (shelf, key), old in (self._before or {}).items()
            if (new := self._records[shelf].get(key)) != old
        ]

    def commit(self) -> None:
        for shelf, key in self._before or ():
            if shelf.scope is Scope.ARCHIVE:
                self._set(shelf, key, None)
        self._before = None

    def roll_back(self) -> None:
        for (shelf, key), old in (self._before or {}).items():
            self._set(shelf, key, old)
        self._before = None

    def row(self, change: Change) -> Row:
        shelf, key, _, value = change
        if self._saved.get(shelf.kind) is not shelf:
            raise RuntimeError(f"{shelf.kind} was never declared, so it could not be read back")
        holder = player_lease(key) if shelf.scope is Scope.PLAYER else self._holders[shelf.scope]
        return Row(holder, shelf.kind, key_text(key), None if value is None else _encode(value).decode())

    def load(self, rows: Iterable[Row]) -> list[Change]:
        """Take in rows that are already saved: all of them, or none if one cannot be read."""
        decoded = [self.decode(row) for row in rows]
        return [Change(shelf, key, self._set(shelf, key, value), value) for shelf, key, value in decoded]

    def decode(self, row: Row) -> tuple[AnyShelf, Any, Any]:
        shelf = self._saved.get(row.kind)
        if shelf is None:
            raise OwnerError(f"The save has records of a kind that this release does not know: {row.kind}.")
        try:
            key = msgspec.json.decode(row.key, type=shelf.key_type)
            return shelf, key, row.data and msgspec.json.decode(row.data, type=shelf.value_type)
        except msgspec.DecodeError as error:
            raise OwnerError(
                f"The save is damaged: {row.kind} {row.key} cannot be read ({error}). Restore a backup."
            ) from None

    def unload(self, player_id: str) -> None:
        for shelf in self._saved.values():
            if shelf.scope is Scope.PLAYER:
                self._set(shelf, player_id, None)

    def _set(self, shelf: AnyShelf, key: Any, value: Any) -> Any:
        records = self._records[shelf]
        old = records.get(key)
        if shelf.index:
            index = self._indexes[shelf]
            terms = () if value is None else tuple(shelf.index(key, value))  # first, as it may raise
            for term in () if old is None else set(shelf.index(key, old)):
                del index[term][key]
                if not index[term]:
                    del index[term]
            for term in terms:
                index.setdefault(term, {})[key] = None
        if value is None:
            records.pop(key, None)
        else:
            records[key] = value
        return old
