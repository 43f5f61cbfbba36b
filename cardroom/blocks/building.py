"""Using, placing and breaking blocks."""

import math
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from cardroom.access.marks import Access
from cardroom.api import (
    BlockUsed,
    Breaking,
    Building,
    Collection,
    Importing,
    Pos,
    Refusal,
    Scope,
    Side,
    Stack,
)
from cardroom.blocks import doors, placing
from cardroom.blocks.ground import pen_around
from cardroom.blocks.terrain import Terrain
from cardroom.core.budgets import BLOCK_CLICKS, DOORS, SEARCHES
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.core.sight import Sight
from cardroom.items.inventory import OFF_HAND, Inventory, hand_of, slot_of
from cardroom.items.supplies import Supplies
from cardroom.items.windows import Windows
from cardroom.protocol import intents, messages
from cardroom.protocol.block_states import facts, properties, with_properties
from cardroom.protocol.catalogue import GROUPS, block_name


class Placed(NamedTuple):
    owner: str
    stack: Stack  # what was used up, and comes back


PLACED = Collection[Pos, Placed]("placed", Scope.ROOM, Pos, Placed)

_REACH = 6.4  # to a block's centre: vanilla's 4.5, its allowance of 1, and half a diagonal
_EARSHOT = 16
_LONGEST_DROP = 32  # that counts as a way out
# The lawn, and what could be placed before blocks had owners.
_ANYONES = frozenset({
    *GROUPS["planks"], *GROUPS["wool"], *GROUPS["logs"],
    "crafting_table", "dirt", "grass_block", "stone", "cobblestone", "stone_bricks", "bricks", "glass",
})  # fmt: skip
# A client expects a click on these to use them, so it places nothing unless it sneaks.
_USABLE = (
    "lever", "_button", "chest", "_sign", "_bed", "shulker_box", "furnace", "smoker", "anvil", "bell", "loom",
    "cartography_table", "smithing_table", "enchanting_table", "stonecutter", "grindstone", "brewing_stand",
    "beacon", "hopper", "dispenser", "dropper", "crafter", "note_block", "repeater", "comparator",
    "daylight_detector", "flower_pot", "decorated_pot", "_shelf", "dragon_egg",
)  # fmt: skip


class Builder:
    def __init__(
        self,
        engine: Engine,
        terrain: Terrain,
        sight: Sight,
        inventory: Inventory,
        windows: Windows,
        supplies: Supplies,
        access: Access,
    ) -> None:
        self._engine = engine
        self._terrain = terrain
        self._sight = sight
        self._inventory = inventory
        self._windows = windows
        self._supplies = supplies
        self._access = access
        access.declare("server.spawn.edit", "op")
        access.declare("server.blocks.edit", "op")
        engine.state.keep(PLACED)
        engine.listen(Importing, self._on_importing)
        terrain.on_change.append(self._on_block_changed)
        engine.hooks.intent(intents.UseBlock, self.on_use)
        engine.hooks.intent(intents.Dig, self.on_dig)
        engine.hooks.intent(
            intents.UseItem, lambda player, use: player.send(messages.AckBlocks(use.sequence))
        )

    def on_use(self, player: Player, use: intents.UseBlock) -> None:
        unused, player.unused_click = player.unused_click, None
        if self._reaches(player, use.pos):
            clicked, now = self._terrain.block(use.pos), self._engine.clock()
            beside = use.pos if placing.is_replaceable(clicked) else use.pos.offset(*use.face)
            if not use.main_hand:
                # A client does not know that its main-hand click seated it, and sends an off-hand click too.
                if unused and (unused.pos, unused.beside) == (use.pos, beside):
                    self._engine.act(partial(self._use_off_hand, player, unused, use), player)
            elif not facts(clicked).is_air:
                event = BlockUsed(player, use.pos, beside, player.repeats_use(now))
                self._engine.act(partial(self._use_main_hand, player, event, use), player, BLOCK_CLICKS)
            self._correct(player, use.pos, beside)
        self._windows.resend(player)
        player.send(messages.AckBlocks(use.sequence))

    def on_dig(self, player: Player, dig: intents.Dig) -> None:
        if self._reaches(player, dig.pos):
            # A client reports only the start of a dig that takes no time.
            finished = dig.finished or facts(self._terrain.block(dig.pos)).instant
            if finished:
                self._engine.act(partial(self._break, player, dig.pos), player, BLOCK_CLICKS)
            self._correct(player, dig.pos)
        player.send(messages.AckBlocks(dig.sequence))
        # On that acknowledgement a client puts back what it thought it had broken, but blank.
        if dig.finished and self._reaches(player, dig.pos) and (detail := self._terrain.detail(dig.pos)):
            player.send(messages.SetDetail(dig.pos, self._terrain.block(dig.pos), detail))

    def check_protection(self, player: Player, pos: Pos) -> None:
        if not self._terrain.contains(pos):
            raise Refusal("build.outside")
        if not self._access.can(player, "server.spawn.edit"):
            self._terrain.check_unprotected(pos)

    def check_building(self, player: Player, pos: Pos, block: str = "stone") -> None:
        self.check_protection(player, pos)
        if self._placed(pos) or not placing.gives_way(self._terrain.block(pos)):
            raise Refusal("build.blocked", pos=str(pos))
        self._check_room(player, pos, block)

    def shuts_in(self, player: Player, pos: Pos, places: Iterable[Pos], drop: int = 1) -> bool:
        """Whether another player's block is one of those that leave this one no way from these places."""

        def is_own(cell: Pos) -> bool:
            placed = self._placed(cell)
            return placed is not None and placed.owner == player.id

        if not self._placed(pos) or is_own(pos):
            return False
        self._engine.spend(SEARCHES)
        places = list(places)
        pen = pen_around(self._terrain, places, is_own, drop)
        if pen is None or pos not in pen.walls:
            return False
        # A small hall or island is a pen by itself. There, players' blocks must cut off half of it.
        whole = pen_around(self._terrain, places, lambda cell: self._placed(cell) is not None, drop)
        return whole is None or whole.places >= 2 * pen.places

    def return_block(self, pos: Pos) -> None:
        """Take away a block that a player placed, and give them its item."""
        if placed := self._placed(pos):
            self._inventory.grant(placed.owner, [placed.stack], "break")
            self._set(pos, "air")

    def _placed(self, pos: Pos) -> Placed | None:
        placed = self._engine.state.get(PLACED, pos)
        return placed if placed and placed.stack.item == placing.item_of(self._terrain.block(pos)) else None

    def _on_importing(self, event: Importing) -> None:
        for pos, placed in list(self._engine.state.records(PLACED).items()):
            if event.changes(pos):
                self._inventory.grant(placed.owner, [placed.stack], "break")
                self._engine.state.put(PLACED, pos, None)

    def _on_block_changed(self, pos: Pos) -> None:
        """Whoever changed it, a record goes with its block, and a door or tall plant goes whole."""
        terrain = self._terrain
        if not self._placed(pos):
            self._engine.state.put(PLACED, pos, None)
        for other in pos.offset(y=1), pos.offset(y=-1):
            block = terrain.block(other)
            if _other_half(other, block) == pos and block_name(block) != block_name(terrain.block(pos)):
                self._engine.at_end((PLACED, other), partial(self._remove_half, other))

    def _remove_half(self, pos: Pos) -> None:
        block = self._terrain.block(pos)
        other = _other_half(pos, block)
        if other and block_name(self._terrain.block(other)) != block_name(block):
            self._terrain.set_block(pos, _left_by(block))

    def _check_room(self, player: Player, pos: Pos, block: str) -> None:
        for other in self._sight.near(pos.x + 0.5, pos.z + 0.5, 1):
            x, y, z = other.x - pos.x, other.y - pos.y, other.z - pos.z
            for x0, y0, z0, x1, y1, z1 in facts(block).boxes:
                if x0 - 0.299 < x < x1 + 0.299 and z0 - 0.299 < z < z1 + 0.299 and y0 - 1.8 < y < y1:
                    raise Refusal("build.in_the_way", player=other.name)
        self._engine.publish(Building(player, pos))

    def _reaches(self, player: Player, pos: Pos) -> bool:
        return math.dist(player.eye, (pos.x + 0.5, pos.y + 0.5, pos.z + 0.5)) <= _REACH

    def _correct(self, player: Player, *places: Pos) -> None:
        player.send(*(messages.SetBlock(pos, self._terrain.block(pos)) for pos in places))

    def _use_main_hand(self, player: Player, event: BlockUsed, use: intents.UseBlock) -> None:
        in_off_hand = self._inventory.read(slot_of(player.id, OFF_HAND))
        holding = in_off_hand or self._inventory.read(hand_of(player))
        block = "" if player.sneaking and holding else block_name(self._terrain.block(event.pos))
        if block == "crafting_table":
            self._windows.open(player)
        elif block == "barrel":
            if not event.repeat:
                self._supplies.draw_ration(player)
        elif doors.opens(block):
            self._swing(player, event.pos)
        elif block.endswith(_USABLE) or block.startswith("potted_"):
            self._engine.publish(event)
        elif not self._use_held(player, event, use) and in_off_hand:
            player.unused_click = event

    def _use_off_hand(self, player: Player, event: BlockUsed, use: intents.UseBlock) -> None:
        player.using_off_hand = True
        try:
            self._use_held(player, event, use)
        finally:
            player.using_off_hand = False

    def _swing(self, player: Player, pos: Pos) -> None:
        self._engine.spend(DOORS)
        terrain = self._terrain
        block = doors.swung(terrain.block(pos), Side.of_yaw(player.yaw))
        terrain.set_block(pos, block)
        other = _other_half(pos, block)
        if other and block_name(terrain.block(other)) == block_name(block):
            terrain.set_block(other, with_properties(terrain.block(other), open=properties(block)["open"]))
        sound = messages.Shared(
            [messages.Sound(doors.sound_of(block), pos.x + 0.5, pos.y + 0.5, pos.z + 0.5)]
        )
        for hearer in self._sight.near(pos.x + 0.5, pos.z + 0.5, _EARSHOT):
            if hearer is not player:  # their own client has played it
                self._engine.after(hearer.send, sound)

    def _use_held(self, player: Player, event: BlockUsed, use: intents.UseBlock) -> bool:
        """Use the held item on the block. False if that did nothing."""
        if self._engine.publish(event):
            return True
        held = self._inventory.read(hand_of(player))
        if held is None or not placing.shape_of(held.item):
            return False
        one, block_at, upper = held._replace(amount=1), self._terrain.block, use.height > 0.5
        pos = (
            use.pos if placing.completes_slab(one.item, block_at(use.pos), use.face, upper) else event.beside
        )
        block: str | None
        if placing.shape_of(one.item) == "slab" and self._placed(pos) == Placed(player.id, one):
            block, used = f"{one.item}[type=double]", one._replace(amount=2)
            self.check_protection(player, pos)
            self._check_room(player, pos, block)
        else:
            block, used = (
                placing.placed(one.item, pos, use.face, upper, Side.of_yaw(player.yaw), block_at),
                one,
            )
            if block is None:
                raise Refusal("build.unsupported")
            self.check_building(player, pos, block)
        self._inventory.use_up(hand_of(player), "place")
        self._set(pos, block)
        self._engine.state.put(PLACED, pos, Placed(player.id, used))
        return True

    def _set(self, pos: Pos, block: str) -> None:
        """Players' fences and stairs follow their neighbours. Scenery and furniture keep their shapes."""
        terrain = self._terrain
        terrain.set_block(pos, block)
        for beside in filter(self._placed, map(pos.towards, Side)):
            terrain.set_block(beside, placing.connected(terrain.block(beside), beside, terrain.block))

    def _break(self, player: Player, pos: Pos) -> None:
        block = self._terrain.block(pos)
        if facts(block).is_air or self._engine.publish(Breaking(player, pos)):
            return
        self.check_protection(player, pos)
        name, is_operator = block_name(block), self._access.can(player, "server.blocks.edit")
        if placed := self._placed(pos):
            may_break = is_operator or placed.owner == player.id
            if not (may_break or self.shuts_in(player, pos, [player.pos], _LONGEST_DROP)):
                raise Refusal("build.not_yours")
            self.return_block(pos)
            return
        if self._terrain.is_scenery(pos):
            if not is_operator:
                raise Refusal("build.scenery")
        elif name in _ANYONES:
            self._inventory.grant(player.id, [Stack("dirt" if name == "grass_block" else name)], "break")
        elif name not in placing.FLOWERS:
            raise Refusal("build.unbreakable")
        self._set(pos, _left_by(block))


def _other_half(pos: Pos, block: str) -> Pos | None:
    """Of a door or a tall plant."""
    step = {"lower": 1, "upper": -1}.get(properties(block).get("half", ""))
    return pos.offset(y=step) if step else None


def _left_by(block: str) -> str:
    return "water" if facts(block).is_wet else "air"
