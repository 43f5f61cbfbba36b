"""Items on the ground. They never vanish: in time they go back to whoever dropped them."""

import math
from functools import partial
from itertools import product
from typing import NamedTuple

from cardroom.api import Collection, Phrase, Pos, Refusal, Scope, Slot, Stack, Stock
from cardroom.blocks.ground import free_ground, passable, resting_place
from cardroom.blocks.terrain import BLOCKS, Terrain
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.core.sight import Sight
from cardroom.core.state import collection_of
from cardroom.entities.props import PROPS, Fixture
from cardroom.items.inventory import STORAGE, Inventory, slots_of
from cardroom.protocol import messages
from cardroom.protocol.messages import Shared

MOST_DROPS = 100  # for each player
_PICKUP_DELAY = 2.0
_SEEN_WITHIN = 16  # blocks; even the shortest view has both the item and its taker
_AROUND = tuple(product((-1, 0, 1), repeat=2))
_Slots = tuple[Stack | None, ...] | None


class Drop(NamedTuple):
    pos: Pos
    owner: str
    date: float


DROPS = Collection[str, Drop]("drops", Scope.ROOM, str, Drop, lambda _, drop: (drop.owner, drop.pos[::2]))
GROUND = Stock[str]("ground", Scope.ROOM, str)


class Drops:
    def __init__(self, engine: Engine, inventory: Inventory, terrain: Terrain, sight: Sight) -> None:
        self._engine = engine
        self._state = engine.state
        self._inventory = inventory
        self._terrain = terrain
        self._sight = sight
        self._things: dict[str, Fixture] = {}
        self._heights: dict[str, int] = {}  # where each lies now, as blocks come and go in its column
        self._dropped_at: dict[str, float] = {}  # by the steady clock
        self._disturbed: set[tuple[int, int]] = set()  # columns in which a block has changed
        self._collector: Player | None = None  # while they pick things up
        engine.state.keep(DROPS, GROUND)
        engine.hooks.every(4, self.collect)
        engine.hooks.every(20, self.settle)
        engine.watch(collection_of(GROUND), self._on_change)
        engine.watch(BLOCKS, lambda pos, old, new: self._disturbed.add((pos.x, pos.z)))

    def drop(self, player: Player, stack: Stack) -> None:
        if len(self._state.find(DROPS, player.id)) >= MOST_DROPS:
            raise Refusal("items.too_many_drops", count=MOST_DROPS)
        key = f"{self._engine.random.getrandbits(64):x}"
        landing = self._landing(player)
        if landing is None:
            raise Refusal("items.no_ground")
        self._state.put(DROPS, key, Drop(landing, player.id, self._engine.date))
        self._inventory.fill(GROUND.box(key), [stack])

    def collect(self) -> None:
        """Let each player pick up what lies within a block of them."""
        if not self._things:
            return
        now = self._engine.clock()
        for player in self._engine.players.values():
            if keys := self._beside(player, now):
                self._collector = player
                self._engine.run(partial(self._pick_up, player, keys), player)
                self._collector = None

    def settle(self) -> None:
        """Move the drops whose ground has changed. It runs once a second, to keep building cheap."""
        while self._disturbed:
            column, moves = self._disturbed.pop(), []
            for key in self._state.find(DROPS, column):
                rest = resting_place(self._terrain, self._state.records(DROPS)[key].pos)
                if rest is None:
                    self._engine.run(partial(self._return, key))
                elif rest.y != self._heights[key]:
                    x, y, z = rest
                    self._heights[key] = y
                    self._things[key].forget_appearance()
                    moves.append(messages.Reposition(self._things[key].body, x + 0.5, y, z + 0.5, 0, 0))
            if moves:
                self._sight.broadcast(Pos(x, y, z).chunk, *moves)

    def _beside(self, player: Player, now: float) -> list[str]:
        x, y, z = player.pos
        drops = self._state.records(DROPS)
        return [
            key
            for step_x, step_z in _AROUND
            for key in self._state.find(DROPS, (x + step_x, z + step_z))
            if -1 <= self._heights[key] - y <= 2
            and (drops[key].owner != player.id or now >= self._dropped_at[key] + _PICKUP_DELAY)
        ]

    def _landing(self, player: Player) -> Pos | None:
        yaw = math.radians(player.yaw)
        pos = player.pos.offset(y=1)
        if not passable(self._terrain, pos):  # they are crawling
            pos = player.pos
        for blocks in (0.6, 1.2, 1.8, 2.4):  # short steps, so that none skips a wall
            ahead = player.place._replace(
                x=player.x - math.sin(yaw) * blocks, z=player.z + math.cos(yaw) * blocks
            ).block.offset(y=1)
            if not (self._terrain.contains(ahead) and passable(self._terrain, ahead)):
                break
            pos = ahead
        rest = resting_place(self._terrain, pos)
        on_a_screen = rest and self._state.find(PROPS, rest)
        return free_ground(self._terrain, rest) if rest and on_a_screen else rest

    def _pick_up(self, player: Player, keys: list[str]) -> None:
        storage = slots_of(player.id, STORAGE)
        no_room_for: set[tuple[str, str]] = set()  # so that standing on a heap with full pockets costs little
        for key in keys:
            slot = Slot(GROUND.box(key), 0)
            item, amount, tag = self._inventory.stacks(slot.container)[0]
            if (item, tag) in no_room_for:
                continue
            moved = self._inventory.move(slot, storage)
            if moved == amount:
                self._state.put(DROPS, key, None)
            else:
                no_room_for.add((item, tag))

    def _return(self, key: str) -> None:
        owner = self._state.records(DROPS)[key].owner
        stacks = self._inventory.empty(GROUND.box(key))
        self._state.put(DROPS, key, None)
        if player := self._engine.players.get(owner):
            line = Phrase("items.returned", items=self._inventory.items.describe(stacks))
            self._engine.after(player.tell, line, "gray")
        self._inventory.give(owner, stacks)

    def _on_change(self, key: str, old: _Slots, new: _Slots) -> None:
        if player := self._collector:
            before, after = (sum(stack.amount for stack in slots or () if stack) for slots in (old, new))
            flight = Shared([messages.PickUp(self._things[key].body, player.entity, before - after)])
            for viewer in self._sight.near(player.x, player.z, _SEEN_WITHIN):
                viewer.send(flight)
        self._show(key)

    def _show(self, key: str) -> None:
        if key in self._things:
            del self._heights[key]
            self._sight.place(self._things.pop(key), None)
        drop, stack = self._state.get(DROPS, key), self._inventory.read(Slot(GROUND.box(key), 0))
        if not (drop and stack):
            self._dropped_at.pop(key, None)
            self._engine.timers.cancel((DROPS, key))
            return
        engine, (x, _, z) = self._engine, drop.pos
        entity, look = next(engine.entity_ids), partial(self._inventory.items.look, stack, with_lore=False)
        self._heights[key] = (resting_place(self._terrain, drop.pos) or drop.pos).y
        self._things[key] = Fixture(
            lambda language: [messages.AddItem(entity, x + 0.5, self._heights[key], z + 0.5, look(language))],
            Shared([messages.Remove((entity,))]),
            entity,
        )
        self._sight.place(self._things[key], drop.pos.chunk)
        dropped_at = self._dropped_at.setdefault(key, engine.clock() - max(0, engine.calendar() - drop.date))
        due = dropped_at + 60 * engine.settings.world.drop_return_minutes
        engine.timers.set((DROPS, key), due, partial(engine.run, partial(self._return, key)))
