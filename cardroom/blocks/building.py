"""Using, placing and breaking blocks."""

import math
from functools import partial

from cardroom.access.marks import Access
from cardroom.api import BlockUsed, Breaking, Building, Pos, Refusal, Stack
from cardroom.blocks.lawn import FLOWERS
from cardroom.blocks.terrain import Terrain
from cardroom.core.budgets import BLOCK_CLICKS
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.core.sight import Sight
from cardroom.items.inventory import OFF_HAND, Inventory, hand_of, slot_of
from cardroom.items.supplies import Supplies
from cardroom.items.windows import Windows
from cardroom.protocol import intents, messages
from cardroom.protocol.catalogue import BUILDING_BLOCKS, LOG_OF, block_name

_REACH = 6.4  # to a block's centre: vanilla's 4.5, its allowance of 1, and half a diagonal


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
        engine.hooks.intent(intents.UseBlock, self.on_use)
        engine.hooks.intent(intents.Dig, self.on_dig)
        engine.hooks.intent(
            intents.UseItem, lambda player, use: player.send(messages.AckBlocks(use.sequence))
        )

    def on_use(self, player: Player, use: intents.UseBlock) -> None:
        unused, player.unused_click = player.unused_click, None
        if self._reaches(player, use.pos):
            beside, now = use.pos.offset(*use.face), self._engine.clock()
            if not use.main_hand:
                # A client does not know that its main-hand click seated it, and sends an off-hand click too.
                if unused and (unused.pos, unused.beside) == (use.pos, beside):
                    self._engine.act(partial(self._use_off_hand, player, unused), player)
            elif self._terrain.block(use.pos) != "air":
                event = BlockUsed(player, use.pos, beside, player.repeats_use(now))
                self._engine.act(partial(self._use_main_hand, player, event), player, BLOCK_CLICKS)
            self._correct(player, use.pos, beside)
        self._windows.resend(player)
        player.send(messages.AckBlocks(use.sequence))

    def on_dig(self, player: Player, dig: intents.Dig) -> None:
        if self._reaches(player, dig.pos):
            # A client reports only the start of a dig that takes no time.
            finished = dig.finished or self._terrain.block(dig.pos) in FLOWERS
            if finished:
                self._engine.act(partial(self._break, player, dig.pos), player, BLOCK_CLICKS)
            self._correct(player, dig.pos)
        player.send(messages.AckBlocks(dig.sequence))

    def check_protection(self, player: Player, pos: Pos) -> None:
        if not self._terrain.contains(pos):
            raise Refusal("build.outside")
        if not self._access.can(player, "server.spawn.edit"):
            self._terrain.check_unprotected(pos)

    def check_building(self, player: Player, pos: Pos) -> None:
        self.check_protection(player, pos)
        if self._terrain.block(pos) != "air":
            raise Refusal("build.blocked", pos=str(pos))
        for other in self._sight.near(pos.x + 0.5, pos.z + 0.5, 1):
            overlaps = abs(other.x - pos.x - 0.5) < 0.799 and abs(other.z - pos.z - 0.5) < 0.799
            if overlaps and other.y - 1 < pos.y < other.y + 1.8:
                raise Refusal("build.in_the_way", player=other.name)
        self._engine.publish(Building(player, pos))

    def _reaches(self, player: Player, pos: Pos) -> bool:
        return math.dist(player.eye, (pos.x + 0.5, pos.y + 0.5, pos.z + 0.5)) <= _REACH

    def _correct(self, player: Player, *places: Pos) -> None:
        player.send(*(messages.SetBlock(pos, self._terrain.block(pos)) for pos in places))

    def _use_main_hand(self, player: Player, event: BlockUsed) -> None:
        in_off_hand = self._inventory.read(slot_of(player.id, OFF_HAND))
        holding = in_off_hand or self._inventory.read(hand_of(player))
        block = "" if player.sneaking and holding else block_name(self._terrain.block(event.pos))
        if block == "crafting_table":
            self._windows.open(player)
        elif block == "barrel":
            if not event.repeat:
                self._supplies.draw_ration(player)
        elif not self._use_held(player, event) and in_off_hand:
            player.unused_click = event

    def _use_off_hand(self, player: Player, event: BlockUsed) -> None:
        player.using_off_hand = True
        try:
            self._use_held(player, event)
        finally:
            player.using_off_hand = False

    def _use_held(self, player: Player, event: BlockUsed) -> bool:
        """Use the held item on the block. False if that did nothing."""
        if self._engine.publish(event):
            return True
        held = self._inventory.read(hand_of(player))
        if held is None or held.item not in BUILDING_BLOCKS:
            return False
        self.check_building(player, event.beside)
        self._inventory.use_up(hand_of(player), "place")
        lying = held.item in LOG_OF.values() and event.beside.y == event.pos.y
        axis = f"[axis={'x' if event.beside.x != event.pos.x else 'z'}]" if lying else ""
        self._terrain.set_block(event.beside, held.item + axis)
        return True

    def _break(self, player: Player, pos: Pos) -> None:
        block = block_name(self._terrain.block(pos))
        if block == "air" or self._engine.publish(Breaking(player, pos)):
            return
        self.check_protection(player, pos)
        if block in BUILDING_BLOCKS:
            self._inventory.grant(player.id, [Stack("dirt" if block == "grass_block" else block)], "break")
        elif block not in FLOWERS:
            raise Refusal("build.unbreakable")
        self._terrain.set_block(pos, "air")
