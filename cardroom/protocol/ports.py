"""What the room and the network need of each other. Every call and callback is on the main thread."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from cardroom.api import Phrase
from cardroom.protocol.intents import Intent, Preferences
from cardroom.protocol.messages import Outgoing, Property, Shared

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

    def size_of(self, shared: Shared) -> int:
        """The bytes that these messages would take on the link. They stay encoded for `deliver`."""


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
