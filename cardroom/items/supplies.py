"""Where items come from: the starter kit, the barrel's ration and `/give`."""

import math
from collections.abc import Mapping

from cardroom.api import Collection, Joined, Phrase, Refusal, Scope, Stack
from cardroom.commands.dispatch import Commands
from cardroom.commands.selectors import Selectors
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.items.inventory import Inventory

_MOST_STACKS = 100  # in one gift
RATIONS = Collection[str, float]("rations", Scope.PLAYER, str, float)


class Supplies:
    def __init__(
        self, engine: Engine, inventory: Inventory, commands: Commands, selectors: Selectors
    ) -> None:
        self._selectors = selectors
        self._engine = engine
        self._inventory = inventory
        self._settings = engine.settings.world
        engine.state.keep(RATIONS)
        engine.listen(Joined, self._give_kit)
        commands.add("give <player> <item> [amount]", self.give, "server.give")
        commands.suggest("item", lambda _: inventory.items.stack_sizes)

    def draw_ration(self, player: Player) -> None:
        last = self._engine.state.get(RATIONS, player.id)
        wait = 0 if last is None else last + 86_400 * self._settings.ration_days - self._engine.date
        if wait > 0:
            hours, minutes = divmod(math.ceil(wait / 60), 60)
            raise Refusal("barrel.wait", hours=hours, minutes=minutes)
        self._engine.state.put(RATIONS, player.id, self._engine.date)
        stacks = self._grant(player.id, self._settings.ration, "rations")
        self._engine.reply(Phrase("barrel.ration", items=self._inventory.items.describe(stacks)), "green")

    def give(self, name: str, item: str, amount: str = "1") -> None:
        sizes = self._inventory.items.stack_sizes
        item = item.lower().rpartition(":")[2]
        if item not in sizes:
            raise Refusal("command.no_such_item", item=item)
        most = _MOST_STACKS * sizes[item]
        if not (amount.isdecimal() and 1 <= int(amount) <= most):
            raise Refusal("command.bad_amount", most=most)
        recipients = self._selectors.known(name)
        for player_id in recipients:
            stacks = self._grant(player_id, {item: int(amount)}, "give")
        items = self._inventory.items.describe(stacks)
        self._engine.reply(Phrase("command.gave", items=items, player=[*recipients.values()]))

    def _give_kit(self, event: Joined) -> None:
        if event.first_time:
            self._grant(event.player.id, self._settings.starter_kit, "kits")

    def _grant(self, player_id: str, items: Mapping[str, int], reason: str) -> list[Stack]:
        stacks = [Stack(item, amount) for item, amount in items.items()]
        self._inventory.grant(player_id, stacks, reason)
        return stacks
