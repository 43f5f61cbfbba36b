"""Where the world meets the network and the database. Every call and callback is on the main thread."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from gofish_plugin.api.text import Phrase
from gofish_plugin.host.intents import Intent, Preferences
from gofish_plugin.host.messages import Outgoing, Property

_NAME = re.compile(r"[!-~]{1,16}")  # vanilla's rule: old accounts and Bedrock bridges go beyond \w


def is_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


class Identity(NamedTuple):
    uuid: str
    name: str
    properties: tuple[Property, ...] = ()


class Client(Protocol):
    """A connection whose player has been identified."""

    identity: Identity
    address: str
    preferences: Preferences

    def deliver(self, messages: Sequence[Outgoing]) -> None:
        """Send these in one write. A `Kick` also works in configuration. Does nothing once closed.

        It never calls back into the room before it returns.
        """


class Door(Protocol):
    """The room, as the network sees it."""

    def census(self) -> tuple[int, list[str]]:
        """How many are playing, and the names that the server list may show to anyone."""

    def refusal(self, identity: Identity) -> Phrase | None:
        """Why this player may not log in: a ban, the whitelist, a full room."""

    def prepare(self, client: Client, ready: Callable[[], None]) -> None:
        """Call in configuration. Ends any older connection of this player and fetches their items.

        Then it calls `ready`, or kicks the client. `leave` must follow, however the connection ends.
        """

    def enter(self, client: Client) -> None:
        """The client has reached play."""

    def handle(self, client: Client, intent: Intent) -> None: ...

    def leave(self, client: Client) -> None: ...

    def flush(self) -> None:
        """Call after `enter`, `leave` and each read's intents, to send what they caused."""


SHARED = "shared"  # the holder of rows that every room keeps a copy of
ARCHIVE = "archive"  # the holder of rows that are read only on request
STOCK_PREFIX = "items/"  # rows of such a kind hold a JSON list of [item, amount, tag] or null


class Row(NamedTuple):
    holder: str  # "room:NAME", "player:UUID", SHARED or ARCHIVE
    kind: str
    key: str  # JSON
    data: str | None  # JSON; None deletes the row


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

    def commit(self, rows: Sequence[Row], entries: Sequence[Entry], durable: Callable[[], None]) -> None:
        """Save all of this or none of it."""

    def claim(self, lease: str, answer: Callable[[Sequence[Row] | None], None]) -> None:
        """Take a lease, and answer with the rows whose holder it is, or None while another room has it.

        Shared writes from before the claim reach `changed` first.
        """

    def release(self, lease: str) -> None: ...

    def recall(self, kind: str, key: str, answer: Callable[[str | None], None]) -> None:
        """Read one archived row."""
