"""Works out a window click as vanilla does, from the server's own slots."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from cardroom.api import Slot, Stack
from cardroom.core.engine import Engine
from cardroom.items.crafting import Cookbook, assign, grid_places
from cardroom.items.inventory import (
    BACKPACK,
    CURSOR,
    HOTBAR,
    OFF_HAND,
    STORAGE,
    Inventory,
    alike,
    slot_of,
    slots_of,
)
from cardroom.items.recipes import Recipe
from cardroom.protocol import intents

RESULT = 0  # the result's number in a window that has a grid


@dataclass
class Drag:
    one_each: bool
    numbers: list[int] = field(default_factory=list)


@dataclass
class Hands:
    """One player's hands in one window. They reach only `slots`, so nobody else's items can move."""

    engine: Engine
    inventory: Inventory
    cookbook: Cookbook
    player_id: str
    slots: Mapping[int, Slot]  # by their number in the window
    grid: Sequence[Slot]
    shift_targets: Sequence[Slot]  # where a shift-click from the inventory tries first
    drop: Callable[[Stack], None]

    @property
    def _cursor(self) -> Slot:
        return slot_of(self.player_id, CURSOR)

    def click(self, click: intents.Click, drag: Drag | None) -> None:
        inventory, cursor = self.inventory, self._cursor
        match click:
            case intents.DropCursor(whole_stack):
                self._throw(cursor, whole_stack)
            case intents.DragEnd() if drag:
                self._spread(drag)
            case (
                intents.Pick(number)
                | intents.QuickMove(number)
                | intents.Swap(number)
                | intents.Throw(number)
            ) if self.grid and number == RESULT:
                self._take_result(click)
            case intents.Pick(number, right) if number in self.slots:
                self._pick(self.slots[number], right)
            case intents.QuickMove(number) if number in self.slots:
                self._quick_move(self.slots[number])
            case intents.Swap(number, hotbar) if number in self.slots:
                inventory.swap(self.slots[number], self._key_slot(hotbar))
            case intents.Throw(number, whole_stack) if number in self.slots and not inventory.read(cursor):
                self._throw(self.slots[number], whole_stack)
            case intents.Gather(number) if number not in self.slots or not inventory.read(self.slots[number]):
                self._gather()

    def result(self) -> Stack | None:
        return self.cookbook.result([self.inventory.read(slot) for slot in self.grid])

    def fill_grid(self, recipe: Recipe, as_many_as_possible: bool) -> bool:
        """Lay a recipe out from the inventory, one more set with each click. False if items are lacking."""
        inventory = self.inventory
        places = grid_places(recipe, len(self.grid))
        if places is None:
            return False
        laid = [stack.amount for slot in self.grid if (stack := inventory.read(slot))]
        wanted = 64 if as_many_as_possible else min(laid) + 1 if self.result() == recipe.result else 1
        storage = slots_of(self.player_id, STORAGE)
        inventory.give(self.player_id, [stack for slot in self.grid if (stack := inventory.take(slot))])
        supply: Counter[str] = Counter()
        for stack in filter(None, map(inventory.read, storage)):
            supply[stack.item] += 0 if stack.tag else stack.amount
        for sets in range(min(wanted, 64), 0, -1):
            if chosen := assign(recipe.cells, supply, sets):
                for place, item in zip(places, chosen, strict=True):
                    missing = sets
                    for slot in storage:
                        if missing and alike(inventory.read(slot), Stack(item)):
                            missing -= inventory.move(slot, [self.grid[place]], missing)
                return True
        return False

    def _key_slot(self, hotbar: int | None) -> Slot:
        return slot_of(self.player_id, OFF_HAND if hotbar is None else hotbar)

    def _throw(self, slot: Slot, whole_stack: bool) -> None:
        if stack := self.inventory.take(slot, 64 if whole_stack else 1):
            self.drop(stack)

    def _pick(self, slot: Slot, right: bool) -> None:
        inventory, cursor = self.inventory, self._cursor
        there, carried = inventory.read(slot), inventory.read(cursor)
        if carried is None:
            inventory.move(slot, [cursor], (there.amount + 1) // 2 if there and right else 64)
        elif there is None or alike(there, carried):
            inventory.move(cursor, [slot], 1 if right else 64)
        else:
            inventory.swap(slot, cursor)

    def _quick_move(self, slot: Slot) -> None:
        hotbar, backpack = slots_of(self.player_id, HOTBAR), slots_of(self.player_id, BACKPACK)
        if slot not in hotbar and slot not in backpack:
            self.inventory.move(slot, backpack + hotbar if self.grid else (backpack + hotbar)[::-1])
            return
        self.inventory.move(slot, self.shift_targets)
        if self.grid:
            self.inventory.move(slot, backpack if slot in hotbar else hotbar)

    def _spread(self, drag: Drag) -> None:
        carried = self.inventory.read(self._cursor)
        if carried is None:
            return
        slots = [self.slots[number] for number in drag.numbers if number in self.slots]
        takers = [slot for slot in slots if alike(self.inventory.read(slot) or carried, carried)]
        takers = takers[: carried.amount]
        for slot in takers:
            self.inventory.move(self._cursor, [slot], 1 if drag.one_each else carried.amount // len(takers))

    def _gather(self) -> None:
        carried = self.inventory.read(self._cursor)
        if carried is None:
            return
        full = self.inventory.items.stack_size(carried.item)
        for from_full_stacks in (False, True):
            for _, slot in sorted(self.slots.items()):
                there = self.inventory.read(slot)
                if there and (from_full_stacks or there.amount < full):
                    self.inventory.move(slot, [self._cursor])

    def _take_result(self, click: intents.Click) -> None:
        made = self.result()
        if made is None:
            return
        match click:
            case intents.Pick():
                self._craft_into(made, [self._cursor])
            case intents.QuickMove():
                storage = slots_of(self.player_id, [*BACKPACK, *HOTBAR][::-1])
                while self.result() == made and self._craft_into(made, storage):
                    pass
            case intents.Swap(_, hotbar) if not self.inventory.read(self._key_slot(hotbar)):
                self._craft_into(made, [self._key_slot(hotbar)])
            case intents.Throw() if not self.inventory.read(self._cursor):
                self._craft(made)
                self.drop(made)

    def _craft_into(self, made: Stack, slots: Sequence[Slot]) -> bool:
        if sum(self.inventory.room_in(slot, made) for slot in slots) < made.amount:
            return False
        self._craft(made)
        self.inventory.add(made, slots)
        return True

    def _craft(self, made: Stack) -> None:
        for slot in self.grid:
            self.inventory.use_up(slot, "craft")
        self.engine.declare(made.item, made.amount, "craft")
