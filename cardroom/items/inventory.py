"""Moves stacks between slots, and delivers what is owed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from cardroom.api import Container, Joined, Mirrored, Phrase, Scope, Slot, Stack, Stock
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.core.state import collection_of
from cardroom.items.registry import Items
from cardroom.protocol import intents

INVENTORIES = Stock[str]("inventory", Scope.PLAYER, str)
# Any room may add a parcel, under a new key; only the recipient's room ever changes one.
PARCELS = Stock[tuple[str, str]]("parcel", Scope.SHARED, tuple[str, str], index=lambda key: key[0])

HOTBAR = range(9)
BACKPACK = range(9, 36)
STORAGE = range(36)
OFF_HAND = 36
CURSOR = 37
GRID = range(38, 47)


def slots_of(player_id: str, numbers: Iterable[int]) -> list[Slot]:
    container = INVENTORIES.box(player_id)
    return [Slot(container, number) for number in numbers]


def slot_of(player_id: str, number: int) -> Slot:
    return Slot(INVENTORIES.box(player_id), number)


def hand_of(player: Player) -> Slot:
    return slot_of(player.id, OFF_HAND if player.using_off_hand else player.hotbar_slot)


def resized(stack: Stack, amount: int) -> Stack | None:
    return Stack(stack.item, amount, stack.tag) if amount > 0 else None


def alike(one: Stack | None, other: Stack) -> bool:
    return one is not None and one.item == other.item and one.tag == other.tag


def _merged(stacks: Iterable[Stack]) -> list[Stack]:
    totals: Counter[tuple[str, str]] = Counter()
    for item, amount, tag in stacks:
        totals[item, tag] += amount
    return [Stack(item, amount, tag) for (item, tag), amount in totals.items()]


class Inventory:
    def __init__(self, engine: Engine, items: Items) -> None:
        self._engine = engine
        self._state = engine.state
        self.items = items
        engine.state.keep(INVENTORIES, PARCELS)
        engine.listen(Mirrored, self._on_mirrored)
        engine.listen(Joined, lambda event: self.deliver_soon(event.player.id))
        engine.hooks.intent(intents.SwapHands, self._swap_hands)

    def slots(self, container: Container) -> tuple[Stack | None, ...]:
        return self._state.get(collection_of(container.stock), container.key) or ()

    def stacks(self, container: Container) -> list[Stack]:
        return list(filter(None, self.slots(container)))

    def read(self, slot: Slot) -> Stack | None:
        slots = self.slots(slot.container)
        return slots[slot.number] if slot.number < len(slots) else None

    def write(self, slot: Slot, stack: Stack | None) -> None:
        slots = list(self.slots(slot.container))
        slots += [None] * (slot.number + 1 - len(slots))
        slots[slot.number] = stack
        while slots and slots[-1] is None:
            slots.pop()
        self.fill(slot.container, slots)

    def fill(self, container: Container, slots: Iterable[Stack | None]) -> None:
        self._state.put(collection_of(container.stock), container.key, tuple(slots) or None)
        if container.stock is INVENTORIES:
            self.deliver_soon(container.key)

    def empty(self, container: Container) -> list[Stack]:
        stacks = self.stacks(container)
        self.fill(container, ())
        return stacks

    def take(self, slot: Slot, amount: int = 64) -> Stack | None:
        stack = self.read(slot)
        if stack is None:
            return None
        self.write(slot, resized(stack, stack.amount - amount))
        return resized(stack, min(amount, stack.amount))

    def room_in(self, slot: Slot, stack: Stack) -> int:
        there = self.read(slot)
        size = self.items.stack_size(stack.item)
        return size if there is None else max(0, size - there.amount) if alike(there, stack) else 0

    def add(self, stack: Stack, slots: Sequence[Slot]) -> Stack | None:
        """Add a stack to these slots, matching stacks first. Returns what did not fit."""
        left = stack.amount
        contents = [(slot, self.read(slot)) for slot in slots]
        for slot, there in sorted(contents, key=lambda pair: pair[1] is None):
            if moved := min(left, self.room_in(slot, stack)):
                self.write(slot, resized(stack, moved + (there.amount if there else 0)))
                left -= moved
            if not left:
                break
        return resized(stack, left)

    def move(self, source: Slot, destinations: Sequence[Slot], most: int = 64) -> int:
        """Move items between slots, and return how many moved."""
        stack = self.read(source)
        offered = stack and resized(stack, min(most, stack.amount))
        if offered is None:
            return 0
        left = self.add(offered, [slot for slot in destinations if slot != source])
        moved = offered.amount - (left.amount if left else 0)
        if moved:
            self.take(source, moved)
        return moved

    def swap(self, one: Slot, other: Slot) -> None:
        first, second = self.read(one), self.read(other)
        self.write(one, second)
        self.write(other, first)

    def use_up(self, slot: Slot, reason: str) -> None:
        if stack := self.take(slot, 1):
            self._engine.declare(stack.item, -1, reason)

    def grant(self, player_id: str, stacks: Sequence[Stack], reason: str) -> None:
        for stack in stacks:
            self._engine.declare(stack.item, stack.amount, reason)
        self.give(player_id, stacks)

    def give(self, player_id: str, stacks: Sequence[Stack]) -> None:
        """Give a player these stacks. What does not fit, or finds them away, waits as a parcel."""
        player = self._engine.players.get(player_id)
        waiting = self._stow(player_id, stacks) if player else stacks
        if not waiting:
            return
        if player:
            line = Phrase("items.waiting", items=self.items.describe(waiting))
            self._engine.after(player.tell, line, "gold")
        serial = f"{self._engine.date:.0f}-{self._engine.random.getrandbits(64):x}"
        self.fill(PARCELS.box((player_id, serial)), _merged(waiting))
        if player:
            self._merge_parcels(player_id)

    def deliver_soon(self, player_id: str) -> None:
        if player_id in self._engine.players and self._state.find(collection_of(PARCELS), player_id):
            self._engine.at_end(("deliver", player_id), partial(self._deliver, player_id))

    def _deliver(self, player_id: str) -> None:
        if not self._state.find(collection_of(PARCELS), player_id):
            return
        if self.read(slot_of(player_id, CURSOR)):
            return  # the gap is where the stack on their cursor came from
        delivered: list[Stack] = []
        parcel, has_room_for = self._merge_parcels(player_id), self._room_test(player_id)
        for number, stack in enumerate(self.slots(parcel)):
            if stack and has_room_for(stack):
                moved = self.move(Slot(parcel, number), slots_of(player_id, STORAGE), stack.amount)
                delivered.append(stack._replace(amount=moved))
                has_room_for = self._room_test(player_id)
        if delivered:
            line = Phrase("items.delivered", items=self.items.describe(delivered))
            self._engine.after(self._engine.players[player_id].tell, line, "green")

    def _merge_parcels(self, player_id: str) -> Container:
        """Merge an online player's parcels into one, as every inventory change searches them."""
        first, *others = map(PARCELS.box, sorted(self._state.find(collection_of(PARCELS), player_id)))
        if others:
            self.fill(first, _merged(stack for parcel in (first, *others) for stack in self.empty(parcel)))
        return first

    def _room_test(self, player_id: str) -> Callable[[Stack], bool]:
        """A function that says whether their inventory, as it is now, can take any of a stack."""
        stacks = list(filter(None, self.slots(INVENTORIES.box(player_id))[: len(STORAGE)]))
        unfilled = {(item, tag) for item, amount, tag in stacks if amount < self.items.stack_size(item)}
        return lambda stack: len(stacks) < len(STORAGE) or (stack.item, stack.tag) in unfilled

    def _stow(self, player_id: str, stacks: Iterable[Stack]) -> list[Stack]:
        storage = slots_of(player_id, STORAGE)
        return [left for stack in stacks if (left := self.add(stack, storage))]

    def _swap_hands(self, player: Player, _: intents.SwapHands) -> None:
        self._engine.act(partial(self.swap, hand_of(player), slot_of(player.id, OFF_HAND)), player)

    def _on_mirrored(self, event: Mirrored) -> None:
        if event.collection is collection_of(PARCELS):
            self.deliver_soon(event.key[0])
