"""What a plugin registers with at start-up."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from cardroom.api.items import CustomItem, Stack
from cardroom.api.storage import Collection, K, Stock, V
from cardroom.api.text import Argument, Language
from cardroom.api.transaction import Transaction
from cardroom.api.world import Player, S, World

API_VERSION = 1  # a plugin.yml says under `cardroom_api` which one it was written for

E = TypeVar("E")


class OwnerError(Exception):
    """Something that the server's owner must put right. The message is all they see: no traceback."""


class Save(Protocol):
    """A copy of what every room has saved."""

    def records(self, collection: Collection[K, V]) -> list[tuple[K, V]]:
        """Keys may repeat, as each room has its own."""

    def containers(self, stock: Stock[K]) -> list[tuple[K, list[Stack]]]:
        """Each that holds anything."""

    def stacks(self) -> Iterable[Stack]:
        """Every stack, wherever it is."""


class Server(Protocol):
    """What the `main` of a plugin.yml is called with."""

    @property
    def version(self) -> str:
        """The plugin's own, from its plugin.yml."""

    @property
    def language(self) -> Language:
        """The server's language, for words that go to no one player. An observer may use it."""

    def plugin_settings(self, kind: type[S]) -> S:
        """As `World.plugin_settings`."""

    def keep(self, *kinds: Collection[Any, Any] | Stock[Any]) -> None:
        """Declare everything that is saved."""

    def on(self, event: type[E], handler: Callable[[Transaction, E], bool | None]) -> None:
        """Take part in each transaction that has this event. If `handler` raises, all of it is undone."""

    def observe(self, event: type[E], observer: Callable[[E], None]) -> None:
        """Hear of each such event once it is saved, in order, on the plugin's own thread.

        An observer may block or raise, and play goes on. It must not use a `World` or a `Transaction`.
        """

    def command(self, path: str, handler: Callable[..., None]) -> None:
        """`handler` gets a transaction, then one string for each argument that was typed."""

    def suggest(self, argument: str, source: Callable[[World, Player], Iterable[str]]) -> None:
        """What Tab offers for the arguments of this name, in this plugin's commands."""

    def add_item(
        self, name: str, item: CustomItem, lore: Callable[[World, Stack], Sequence[Argument]]
    ) -> None:
        """A new item, which recipes, kits and `give` can then name."""

    def gauge(self, name: str, about: str, read: Callable[[World], float]) -> None:
        """A figure for the metrics. `read` runs on another thread, so it may only count."""

    def check_at_start(self, check: Callable[[World], None]) -> None:
        """`check` sees the save before anything in it changes, and raises `OwnerError` to stop the start."""

    def audit_with(self, check: Callable[[Save], Iterable[str]]) -> None:
        """`check` gives `gofish audit` a line for each thing that is wrong."""
