"""One plugin's handle on the room: `api.Transaction`, which documents each method."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple

import msgspec

from cardroom import api
from cardroom.access.accounts import Accounts
from cardroom.access.marks import Access
from cardroom.api import (
    Argument,
    Collection,
    Container,
    Menu,
    Pos,
    Prop,
    Refusal,
    Scope,
    Screen,
    Seat,
    Section,
    Side,
    Stack,
    Stock,
    Transaction,
    World,
)
from cardroom.api.settings import Preset
from cardroom.api.storage import K, V
from cardroom.api.world import S
from cardroom.blocks.building import Builder
from cardroom.blocks.terrain import Terrain
from cardroom.commands.dispatch import Commands
from cardroom.core.budgets import TRAVEL
from cardroom.core.engine import Engine
from cardroom.core.player import Player, tell
from cardroom.core.sight import Sight
from cardroom.core.state import collection_of, key_text
from cardroom.entities.props import PROPS, SCREEN_CELLS
from cardroom.items.inventory import INVENTORIES, Inventory, hand_of
from cardroom.items.windows import Windows
from cardroom.players.receipts import Receipts
from cardroom.players.seating import SEATS, Seating
from cardroom.protocol import messages
from cardroom.screens.painting import Screens

# A timer does not count the time for which the machine sleeps, so the date is read again this often.
_LONGEST_WAIT_FOR_A_DATE = 3600


class Features(NamedTuple):
    """Those of the host's features that plugins can reach."""

    accounts: Accounts
    access: Access
    commands: Commands
    sight: Sight
    terrain: Terrain
    inventory: Inventory
    windows: Windows
    builder: Builder
    seating: Seating
    screens: Screens
    receipts: Receipts


class Handle:
    def __init__(self, engine: Engine, features: Features, settings: Section, plugin: str) -> None:
        self.plugin = plugin
        self._engine = engine
        self._state = engine.state
        self._host = features
        self._plugin_settings = settings
        self.settings = engine.settings
        self.random = engine.random
        # These of the host's methods are already as the API describes them.
        self.get = engine.state.get
        self.records = engine.state.records
        self.find = engine.state.find
        self.emit = engine.emit
        self.log = engine.log
        self.reply = engine.reply
        self.players = engine.players.values
        self.affords = engine.affords
        self.spend = engine.spend
        self.id_of = features.accounts.id_of
        self.name_of = features.accounts.name_of
        self.show_help = features.commands.show_help
        self.slots = features.inventory.slots
        self.stacks = features.inventory.stacks
        self.describe = features.inventory.items.describe
        self.block = features.terrain.block
        self.contains = features.terrain.contains
        self.set_block = features.terrain.set_block
        self.near_spawn = features.terrain.near_spawn
        self.sitter = features.seating.sitter

    def _own(self, player: api.Player) -> Player:
        return self._engine.players[player.id]

    @property
    def now(self) -> float:
        return self._engine.now

    @property
    def date(self) -> float:
        return self._engine.date

    def plugin_settings(self, kind: type[S]) -> S:
        if not isinstance(self._plugin_settings, kind):
            raise TypeError(f"plugin.yml does not name {kind.__name__} under `settings`")
        return self._plugin_settings

    def when(self, date: float) -> float:
        return self.now + min(date - self.date, _LONGEST_WAIT_FOR_A_DATE)

    @property
    def animates(self) -> bool:
        return self._engine.now >= self._host.screens.still_until

    @property
    def player(self) -> Player:
        return self._engine.player

    # Records and timers

    def put(self, collection: Collection[K, V], key: K, value: V | None) -> None:
        self._check_declared(collection)
        self._state.put(collection, key, value)

    def _check_declared(self, collection: Collection[K, V]) -> None:
        """The commit would refuse it too, but by then the plugin's line is not in the traceback."""
        if collection.scope is not Scope.MEMORY:
            self._state.kind_of(collection)

    def recall(
        self, collection: Collection[K, V], key: K, then: Callable[[Transaction, V | None], None]
    ) -> None:
        actor = self._engine.actor

        def answered(data: str | None) -> None:
            self._engine.run(
                lambda: then(self, msgspec.json.decode(data, type=collection.value_type) if data else None),
                actor,
            )
            self._engine.flush()

        self._engine.after(
            self._engine.journal.recall, self._state.kind_of(collection), key_text(key), answered
        )

    def set_timer(self, event: Hashable, when: float | None) -> None:
        engine = self._engine
        engine.after(engine.timers.set, event, when, partial(engine.run, partial(engine.publish, event)))

    # Players and commands

    def online(self, player_id: str) -> Player | None:
        return self._engine.players.get(player_id)

    def has_seen(self, player: api.Player, topic: Hashable) -> bool:
        return self._host.receipts.has_seen(self._own(player), (self, topic))

    def await_sight(self, player: api.Player, topic: Hashable, seconds: float = 0) -> None:
        self._engine.after(self._host.receipts.await_sight, self._own(player), (self, topic), seconds)

    def near(self, pos: Pos, blocks: int) -> Iterable[Player]:
        return self._host.sight.near(pos.x + 0.5, pos.z + 0.5, blocks)

    def can(self, player: api.Player, permission: str) -> bool:
        return self._host.access.can(self._own(player), permission)

    def require(self, permission: str) -> None:
        if not self.can(self.player, permission):
            raise Refusal("command.forbidden")

    # Items

    def stocked(self, stock: Stock[K], term: Hashable = None) -> list[K]:
        collection = collection_of(stock)
        return list(self._state.records(collection)) if term is None else self._state.find(collection, term)

    def held(self, player: api.Player) -> Stack | None:
        return self._host.inventory.read(hand_of(self._own(player)))

    def carried(self, player: api.Player) -> list[Stack]:
        return self.stacks(INVENTORIES.box(player.id))

    def create(self, container: Container, stack: Stack, reason: str) -> None:
        self._engine.declare(stack.item, stack.amount, reason)
        self._append(container, [stack])

    def grant(self, player_id: str, stack: Stack, reason: str) -> None:
        self._host.inventory.grant(player_id, [stack], reason)

    def use_up_held(self, reason: str) -> None:
        self._host.inventory.use_up(hand_of(self.player), reason)

    def stow_held(self, container: Container) -> None:
        self._append(container, filter(None, [self._host.inventory.take(hand_of(self.player), 1)]))

    def move_all(self, source: Container, destination: Container) -> None:
        self._append(destination, self._host.inventory.empty(source))

    def hand_over(self, source: Container, player_id: str) -> None:
        self._host.inventory.give(player_id, self._host.inventory.empty(source))

    def retag(self, container: Container, tag: str) -> None:
        self._host.inventory.fill(container, [stack._replace(tag=tag) for stack in self.stacks(container)])

    def _append(self, container: Container, stacks: Iterable[Stack]) -> None:
        self._check_declared(collection_of(container.stock))
        self._host.inventory.fill(container, [*self.stacks(container), *stacks])

    # Blocks and seats

    @property
    def preset(self) -> Preset:
        return self._host.terrain.layout.preset

    @property
    def spawn(self) -> tuple[Pos, Side]:
        layout = self._host.terrain.layout
        return layout.spawn, Side.of_yaw(layout.yaw)

    def check_building(self, pos: Pos) -> None:
        self._host.builder.check_building(self.player, pos)

    def check_breaking(self, pos: Pos) -> None:
        self._host.builder.check_protection(self.player, pos)

    def shuts_in(self, pos: Pos, places: Iterable[Pos]) -> bool:
        return self._host.builder.shuts_in(self.player, pos, places)

    def return_block(self, pos: Pos) -> None:
        self._host.builder.return_block(pos)

    def seat(self, player_id: str) -> Seat | None:
        return self._state.get(SEATS, player_id)

    def sit(self, player: api.Player, seat: Seat) -> None:
        self._host.seating.sit(self._own(player), seat)

    def stand(self, player: api.Player) -> None:
        self._host.seating.stand(self._own(player))

    def teleport(self, player: api.Player, near: Pos, facing: Side) -> None:
        self.spend(TRAVEL)
        self._host.seating.teleport(self._own(player), self._host.seating.ground_near(near, facing.yaw))

    # What players see and hear

    def show(self, key: Hashable, prop: Prop | None) -> None:
        if isinstance(prop, Screen):
            self._check_uncovered(prop.pos)
        self._state.put(PROPS, (self, key), prop)

    def _check_uncovered(self, middle: Pos) -> None:
        for x, z in SCREEN_CELLS:
            for owner, _ in self._state.find(PROPS, middle.offset(x, 0, z)):
                if isinstance(owner, Handle) and owner is not self:
                    raise ValueError(f"a screen at {middle} would cover one of the plugin {owner.plugin}")

    def repaint(self, screen: Pos, player: api.Player | None = None) -> None:
        self._engine.after(self._host.screens.repaint, screen, player)

    def open_menu(self, build: Callable[[World, api.Player], Menu | None]) -> None:
        self._host.windows.open(self.player, partial(build, self, self.player), self)

    def refresh(self, player: api.Player) -> None:
        self._host.windows.refresh(self._own(player))

    def tell(self, players: Iterable[api.Player], words: Argument, colour: str = "") -> None:
        self._engine.after(tell, list(players), words, colour)

    def hint(self, player: api.Player, words: Argument) -> None:
        self._send(player, messages.ActionBar(player.language.text(words)))

    def title(self, player: api.Player, title: Argument, subtitle: Argument) -> None:
        self._send(
            player, messages.Title(player.language.text(title, "gold"), player.language.text(subtitle))
        )

    def bar(
        self, player: api.Player, words: Argument | None, progress: float = 1, urgent: bool = False
    ) -> None:
        own = self._own(player)
        bar = None if words is None else messages.ShowBar(own.language.text(words), progress, urgent)
        self._engine.after(own.show_bar, bar)

    def sound(self, players: Iterable[api.Player], name: str, pos: Pos, pitch: float = 1) -> None:
        sound = messages.Shared([messages.Sound(name, pos.x + 0.5, pos.y + 0.5, pos.z + 0.5, 0.7, pitch)])
        for player in players:
            self._send(player, sound)

    def _send(self, player: api.Player, message: messages.Outgoing) -> None:
        self._engine.after(self._own(player).send, message)
