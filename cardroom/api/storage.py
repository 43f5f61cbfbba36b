"""Where state is kept. Values are immutable, so a transaction can always be undone."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from cardroom.api.items import Stack

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Scope(Enum):
    """Who has a collection's records, and when."""

    MEMORY = auto()  # never saved
    ROOM = auto()  # this room's alone
    PLAYER = auto()  # keyed by a player's id, and at hand only while they are here
    SHARED = auto()  # every room has a copy; the last write wins
    LEASED = auto()  # shared, and one room at a time may change a record
    ARCHIVE = auto()  # written once, read back only by `recall`


class Collection(Generic[K, V]):
    """Records of one kind. `index` gives the terms under which `find` lists a record.

    When the value's shape changes, add a function to the end of `upgrades`. It takes a saved value as
    plain JSON and the plugin's settings, and returns the next shape. It may run twice for a record.
    """

    def __init__(
        self,
        kind: str,
        scope: Scope,
        key_type: Any = None,
        value_type: Any = None,
        index: Callable[[K, V], Iterable[Hashable]] | None = None,
        *,
        upgrades: Sequence[Callable[[Any, Any], Any]] = (),
    ) -> None:
        self.kind = kind
        self.scope = scope
        self.key_type = key_type
        self.value_type = value_type
        self.index = index
        self.upgrades = tuple(upgrades)


class Stock(Generic[K]):
    """Containers of one kind. Unlike records, their slots can be changed only by moving stacks."""

    def __init__(
        self, kind: str, scope: Scope, key_type: Any, index: Callable[[K], Hashable] | None = None
    ) -> None:
        self._collection = Collection[K, tuple[Stack | None, ...]](
            f"items/{kind}",
            scope,
            key_type,
            tuple[Stack | None, ...],
            index and (lambda key, _: (index(key),)),
        )

    def box(self, key: K) -> "Container":
        """The container under this key."""
        return Container(self, key)


class Container(NamedTuple):
    """One row of slots."""

    stock: Stock[Any]
    key: Any


class Slot(NamedTuple):
    """One place for a stack."""

    container: Container
    number: int
