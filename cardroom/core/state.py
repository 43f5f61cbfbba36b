"""Every record in memory, with an undo log, and its rows in the database."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import msgspec

from cardroom.api import Collection, OwnerError, Scope, Stock
from cardroom.api.storage import K, V
from cardroom.core.rows import ARCHIVE, SHARED, Kind, Row

AnyCollection = Collection[Any, Any]

_encode = msgspec.json.Encoder().encode


def collection_of(kind: AnyCollection | Stock[Any]) -> AnyCollection:
    """The collection that holds a stock's slots. Only the host may use it."""
    return kind._collection if isinstance(kind, Stock) else kind


def key_text(key: Hashable) -> str:
    return _encode(key).decode()


def player_lease(player_id: Hashable) -> str:
    return f"player:{player_id}"


def _upgrade(step: Callable[[Any, Any], Any], settings: object, value: Any) -> Any:
    return step(value, settings)


def read(row: Row, text: str | None, shape: Any) -> Any:
    try:
        return text and msgspec.json.decode(text, type=shape)
    except msgspec.DecodeError as error:
        raise OwnerError(
            f"The save is damaged: {row.kind} {row.key} cannot be read ({error}). Restore a backup."
        ) from None


class Change(NamedTuple):
    collection: AnyCollection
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
        self._saved: dict[str, AnyCollection] = {}
        self._kinds: dict[AnyCollection, Kind] = {}
        self._records: defaultdict[AnyCollection, dict[Any, Any]] = defaultdict(dict)
        self._indexes: defaultdict[AnyCollection, dict[Hashable, dict[Any, None]]] = defaultdict(dict)
        self._before: dict[tuple[AnyCollection, Any], Any] | None = None

    def keep(self, *kept: AnyCollection | Stock[Any], prefix: str = "", settings: object = None) -> None:
        """Declare what is saved. `prefix` goes before each kind, and `settings` to each upgrade."""
        for collection in map(collection_of, kept):
            folder, slash, name = collection.kind.rpartition("/")
            kind = f"{folder}{slash}{prefix}{name}"
            if kind in self._saved or collection in self._kinds:
                raise ValueError(f"records of the kind {kind} are declared twice")
            upgrades = [partial(_upgrade, step, settings) for step in collection.upgrades]
            self._saved[kind] = collection
            self._kinds[collection] = Kind(kind, collection.value_type, upgrades)

    @property
    def kinds(self) -> list[Kind]:
        return list(self._kinds.values())

    def kind_of(self, collection: AnyCollection) -> str:
        if collection not in self._kinds:
            raise RuntimeError(f"{collection.kind} was never declared, so it could not be read back")
        return self._kinds[collection].kind

    def get(self, collection: Collection[K, V], key: K) -> V | None:
        return self._records[collection].get(key)

    def records(self, collection: Collection[K, V]) -> Mapping[K, V]:
        return self._records[collection]

    def find(self, collection: Collection[K, V], term: Hashable) -> list[K]:
        return list(self._indexes[collection].get(term, ()))

    def put(self, collection: Collection[K, V], key: K, value: V | None) -> None:
        if self._before is None:
            raise RuntimeError(f"{collection.kind} was written outside a transaction")
        self._before.setdefault((collection, key), self._set(collection, key, value))

    def begin(self) -> None:
        if self._before is not None:
            raise RuntimeError("transactions do not nest")
        self._before = {}

    def changes(self) -> list[Change]:
        return [
            Change(collection, key, old, new)
            for (collection, key), old in (self._before or {}).items()
            if (new := self._records[collection].get(key)) != old
        ]

    def commit(self) -> None:
        for collection, key in self._before or ():
            if collection.scope is Scope.ARCHIVE:
                self._set(collection, key, None)
        self._before = None

    def roll_back(self) -> None:
        for (collection, key), old in (self._before or {}).items():
            self._set(collection, key, old)
        self._before = None

    def row(self, change: Change) -> Row:
        collection, key, _, value = change
        holder = player_lease(key) if collection.scope is Scope.PLAYER else self._holders[collection.scope]
        data = None if value is None else _encode(value).decode()
        return Row(holder, self.kind_of(collection), key_text(key), data)

    def load(self, rows: Iterable[Row]) -> list[Change]:
        """Take in rows that are already saved: all of them, or none if one cannot be read."""
        decoded = list(self.decode(rows))
        return [Change(kept, key, self._set(kept, key, value), value) for kept, key, value in decoded]

    def decode(self, rows: Iterable[Row]) -> Iterator[tuple[AnyCollection, Any, Any]]:
        """Turn rows into records. Undeclared kinds are skipped, and stay saved for their plugin."""
        for row in rows:
            if collection := self._saved.get(row.kind):
                key = read(row, row.key, collection.key_type)
                yield collection, key, read(row, row.data, collection.value_type)

    def unload(self, player_id: str) -> None:
        for collection in self._saved.values():
            if collection.scope is Scope.PLAYER:
                self._set(collection, player_id, None)

    def _set(self, collection: AnyCollection, key: Any, value: Any) -> Any:
        records = self._records[collection]
        old = records.get(key)
        if collection.index:
            index = self._indexes[collection]
            terms = () if value is None else tuple(collection.index(key, value))  # first, as it may raise
            for term in () if old is None else set(collection.index(key, old)):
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
