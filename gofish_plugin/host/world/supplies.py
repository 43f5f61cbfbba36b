"""The starter kit and the barrel's ration."""

import math
from collections.abc import Mapping

from gofish_plugin.api.items import Stack
from gofish_plugin.api.storage import Scope, Shelf
from gofish_plugin.api.text import Phrase, Refusal
from gofish_plugin.host.world.engine import Engine
from gofish_plugin.host.world.inventory import Inventory
from gofish_plugin.host.world.player import Player

KITS = Shelf[str, float]("kits", Scope.PLAYER, str, float)  # when each was given
RATIONS = Shelf[str, float]("rations", Scope.PLAYER, str, float)


class Supplies:
    def __init__(self, engine: Engine, inventory: Inventory) -> None:
        self._engine = engine
        self._inventory = inventory
        self._settings = engine.settings.world
        engine.state.keep(KITS, RATIONS)

    def give_kit(self, player: Player) -> bool:
        """True the first time; after that it gives nothing."""
        if self._engine.state.get(KITS, player.id) is not None:
            return False
        self._give(player, KITS, self._settings.starter_kit)
        return True

    def draw_ration(self, player: Player) -> None:
        last = self._engine.state.get(RATIONS, player.id)
        wait = 0 if last is None else last + 86_400 * self._settings.ration_days - self._engine.date
        if wait > 0:
            hours, minutes = divmod(math.ceil(wait / 60), 60)
            raise Refusal("barrel.wait", hours=hours, minutes=minutes)
        stacks = self._give(player, RATIONS, self._settings.ration)
        self._engine.reply(Phrase("barrel.ration", items=self._inventory.items.describe(stacks)), "green")

    def _give(self, player: Player, shelf: Shelf[str, float], items: Mapping[str, int]) -> list[Stack]:
        stacks = [Stack(item, amount) for item, amount in items.items()]
        self._engine.state.put(shelf, player.id, self._engine.date)
        self._inventory.grant(player.id, stacks, shelf.kind)
        return stacks
