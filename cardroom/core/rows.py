"""What the room needs of its database. Every call and callback is on the main thread."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

SHARED = "shared"  # the holder of rows that every room keeps a copy of
ARCHIVE = "archive"  # the holder of rows that are read only on request
SCENERY_PREFIX = "scenery:"  # and a room's name: the holder of its chunks, also read only on request
STOCK_PREFIX = "items/"  # rows of such a kind hold a JSON list of [item, amount, tag] or null


class Row(NamedTuple):
    holder: str  # "room:NAME", "scenery:NAME", "player:UUID", SHARED or ARCHIVE
    kind: str
    key: str  # JSON
    data: str | None  # JSON; None deletes the row


class Kind(NamedTuple):
    """Rows of one kind, as the code that is running writes them."""

    kind: str
    value_type: Any
    upgrades: Sequence[Callable[[Any], Any]] = ()  # from each older version's decoded JSON to the next

    @property
    def version(self) -> int:
        return 1 + len(self.upgrades)


class Entry(NamedTuple):
    """A line of the ledger: items that came into being or, with a negative amount, ceased to be."""

    time: float
    player: str
    reason: str
    item: str
    amount: int


class Journal(Protocol):
    """One room's ordered stream to the database. Requests take effect, and are answered, in order."""

    def start(self, changed: Callable[[Sequence[Row]], None]) -> Sequence[Row]:
        """Return this room's rows and the shared ones. `changed` then gets other rooms' shared writes."""

    def commit(
        self,
        rows: Sequence[Row],
        entries: Sequence[Entry],
        durable: Callable[[], None],
        bulk: Iterable[Row] = (),
    ) -> None:
        """Save all of this or none of it. `bulk` is never all in memory, and may be gone through again."""

    def claim(self, lease: str, answer: Callable[[Sequence[Row] | None], None]) -> None:
        """Take a lease, and answer with the rows whose holder it is, or None while another room has it.

        Shared writes from before the claim reach `changed` first.
        """

    def release(self, lease: str) -> None: ...

    def recall(self, kind: str, key: str, answer: Callable[[str | None], None]) -> None:
        """Read one archived row."""

    def read(self, holder: str, kind: str, found: dict[str, str | None], done: Callable[[], None]) -> None:
        """Fill in the data of each key of `found` that has a row."""

    def wait(self) -> None:
        """Block until every request has been carried out; answers come later. Raises OwnerError."""
