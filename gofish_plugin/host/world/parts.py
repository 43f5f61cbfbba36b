"""Builds the parts of a room, and lets a plugin register with them: `api.server.Server`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from gofish_plugin.api.items import CustomItem, Stack
from gofish_plugin.api.manifest import Manifest
from gofish_plugin.api.player import Player
from gofish_plugin.api.server import E, Painter, Save, Transaction, World
from gofish_plugin.api.storage import Shelf, Stock
from gofish_plugin.api.text import Argument
from gofish_plugin.host.world.access import Access
from gofish_plugin.host.world.accounts import Accounts
from gofish_plugin.host.world.avatars import Avatars
from gofish_plugin.host.world.building import Builder
from gofish_plugin.host.world.chat import Chat
from gofish_plugin.host.world.commands import Commands
from gofish_plugin.host.world.drops import Drops
from gofish_plugin.host.world.engine import Engine
from gofish_plugin.host.world.inventory import Inventory
from gofish_plugin.host.world.items import Items
from gofish_plugin.host.world.pointing import Pointing
from gofish_plugin.host.world.props import Props
from gofish_plugin.host.world.receipts import Receipts
from gofish_plugin.host.world.roster import Roster
from gofish_plugin.host.world.screens import Screens
from gofish_plugin.host.world.seating import Seating
from gofish_plugin.host.world.sight import Sight
from gofish_plugin.host.world.supplies import Supplies
from gofish_plugin.host.world.terrain import Terrain
from gofish_plugin.host.world.transaction import Handle
from gofish_plugin.host.world.walking import Walking
from gofish_plugin.host.world.windows import Windows


class Parts:
    def __init__(self, engine: Engine, host: Manifest, plugin: Manifest) -> None:
        self._engine = engine
        self.audits: list[Callable[[Save], Iterable[str]]] = []
        self.gauges: dict[str, tuple[str, Callable[[], float]]] = {}
        self.tx: Transaction = Handle(engine, self)
        self.accounts: Accounts = Accounts(engine)
        self.start_checks: list[Callable[[], None]] = [self.accounts.check_mode]
        self.roster = Roster()
        self.access: Access = Access(engine, self.accounts, plugin.permissions | host.permissions)
        self.commands: Commands = Commands(engine, self.access, plugin.commands | host.commands)
        self.chat = Chat(engine, self.access, self.commands)
        self.sight = Sight()
        self.terrain: Terrain = Terrain(engine)
        self.inventory: Inventory = Inventory(engine, Items())
        self.supplies = Supplies(engine, self.inventory)
        self.drops = Drops(engine, self.inventory, self.terrain, self.sight)
        self.windows: Windows = Windows(engine, self.inventory, self.drops, self.tx)
        self.props = Props(engine, self.sight)
        self.screens: Screens = Screens(engine, self.sight, self.tx)
        self.pointing = Pointing(engine, self.screens, self.props, self.sight)
        self.avatars = Avatars(engine, self.sight, self.terrain, self.inventory, self.screens.on_arrival)
        self.walking = Walking(engine, self.terrain, self.avatars)
        self.seating: Seating = Seating(engine, self.terrain, self.avatars)
        self.builder: Builder = Builder(
            engine, self.terrain, self.sight, self.inventory, self.windows, self.supplies, self.access
        )
        self.receipts: Receipts = Receipts(engine)

    def keep(self, *kinds: Shelf[Any, Any] | Stock[Any]) -> None:
        self._engine.state.keep(*kinds)

    def on(self, event: type[E], handler: Callable[[Transaction, E], bool | None]) -> None:
        self._engine.listen(event, partial(handler, self.tx))

    def command(self, path: str, handler: Callable[..., None]) -> None:
        self.commands.handlers[path] = partial(handler, self.tx)

    def suggest(self, argument: str, source: Callable[[World, Player], Iterable[str]]) -> None:
        self.commands.sources[argument] = partial(source, self.tx)

    def add_item(
        self, name: str, item: CustomItem, lore: Callable[[World, Stack], Sequence[Argument]]
    ) -> None:
        self.inventory.items.add(name, item, partial(lore, self.tx))

    def paint_with(self, painter: Painter) -> None:
        self.screens.painter = painter

    def gauge(self, name: str, about: str, read: Callable[[World], float]) -> None:
        self.gauges[name] = about, partial(read, self.tx)

    def check_at_start(self, check: Callable[[World], None]) -> None:
        self.start_checks.append(partial(check, self.tx))

    def audit_with(self, check: Callable[[Save], Iterable[str]]) -> None:
        self.audits.append(check)
