"""One window's slots, and what the client predicts that a click does to them.

A server sends only what differs from the prediction, so a wrong belief about it leaves a ghost item here.
"""

from enum import IntEnum

OUTSIDE = -999
OFF_HAND_BUTTON = 40
HOTBAR = 36  # the first of nine, in the inventory window
OFF_HAND = 45


class Mode(IntEnum):
    PICK = 0
    QUICK_MOVE = 1
    SWAP = 2
    CLONE = 3
    THROW = 4
    DRAG = 5
    GATHER = 6


class Window:
    """`kind` is "inventory", "crafting" or "chest". The last two end with the inventory's 36 slots."""

    def __init__(self, number, kind, title, size, inventory=None):
        self.id = number
        self.kind = kind
        self.title = title
        self.state = 0
        self.cursor = None
        self.ghost = None  # the recipe shown faintly in the grid
        self.grid = {"inventory": range(1, 5), "crafting": range(1, 10), "chest": range(0)}[kind]
        self.storage = range(size, size + 36) if inventory else range(9, 45)
        self._own = [None] * size
        self._inventory = inventory
        self._dragged = []

    def __len__(self):
        return len(self._own) + (36 if self._inventory else 0)

    def __getitem__(self, slot):
        stacks, index = self._place(slot)
        return stacks[index]

    def __setitem__(self, slot, stack):
        stacks, index = self._place(slot)
        stacks[index] = stack

    def _place(self, slot):
        if not 0 <= slot < len(self):
            raise IndexError(slot)
        return (self._own, slot) if slot < len(self._own) else (self._inventory, slot - len(self._own) + 9)

    def find(self, name):
        """The first slot of the player's own that holds an item or a title. Raises if none does."""
        for slot in self.storage:
            if self[slot] and self[slot].name == name:
                return slot
        raise LookupError(f"no {name} among {[stack.name for stack in self if stack]}")

    def predict(self, slot, button, mode):
        """Applies a click, and returns the slots that it changed."""
        before = list(self)
        if mode == Mode.DRAG:
            self._drag(slot, button)
        elif self._dragged:
            self._dragged = []
        elif slot == OUTSIDE:
            if self.cursor and mode in (Mode.PICK, Mode.QUICK_MOVE):
                self.cursor = self.cursor.times(self.cursor.count - 1 if button else 0)
        elif slot >= 0:
            self._click(slot, button, mode)
        return [index for index, stack in enumerate(self) if stack != before[index]]

    def _click(self, slot, button, mode):
        match mode:
            case Mode.PICK:
                self._pick(slot, right=button == 1)
            case Mode.QUICK_MOVE:
                while self[slot] and self._quick_move(slot):
                    pass
            case Mode.SWAP:
                self._swap(slot, OFF_HAND if button == OFF_HAND_BUTTON else HOTBAR + button)
            case Mode.THROW if self[slot] and not self.cursor:
                self._take(slot, self[slot].count if button else 1)
            case Mode.GATHER if self.cursor and not self[slot]:
                self._gather()

    def _is_result(self, slot):
        return slot == 0 and self.kind != "chest"

    def _accepts(self, slot, stack):
        if self.kind == "inventory" and 5 <= slot <= 8:
            return (slot, stack.item) == (5, "iron_helmet")
        return not self._is_result(slot)

    def _take(self, slot, count):
        stack = self[slot]
        if self._is_result(slot):
            count = stack.count
            for cell in self.grid:
                self[cell] = self[cell] and self[cell].times(self[cell].count - 1)
        self[slot] = stack.times(stack.count - count)
        return stack.times(count)

    def _put(self, slot, stack, count):
        """Adds as many of `count` as fit, and returns what is left of the stack."""
        there = self[slot].count if self[slot] else 0
        if not self._accepts(slot, stack) or (there and not stack.merges_with(self[slot])):
            return stack
        count = min(count, stack.count, stack.max_size - there)
        self[slot] = stack.times(there + count)
        return stack.times(stack.count - count)

    def _pick(self, slot, *, right):
        there, held = self[slot], self.cursor
        if not held:
            self.cursor = there and self._take(slot, (there.count + 1) // 2 if right else there.count)
        elif not self._accepts(slot, held):
            if held.merges_with(there) and held.count + there.count <= held.max_size:
                self.cursor = held.times(held.count + self._take(slot, there.count).count)
        elif not there or held.merges_with(there):
            self.cursor = self._put(slot, held, 1 if right else held.count)
        else:
            self[slot], self.cursor = held, there

    def _quick_move(self, slot):
        stack = left = self[slot]
        for targets in self._destinations(slot):
            for target in sorted(targets, key=lambda target: self[target] is None):
                left = left and self._put(target, left, left.count)
            if left != stack:
                self._take(slot, stack.count - (left.count if left else 0))
                return True
        return False

    def _destinations(self, slot):
        if slot not in self.storage:
            return [self.storage[::-1] if self.kind == "chest" or slot == 0 else self.storage]
        if self.kind == "chest":
            return [range(self.storage.start)]
        if self.kind == "inventory" and self[slot].item == "iron_helmet" and not self[5]:
            return [[5]]
        main, hotbar = self.storage[:27], self.storage[27:]
        other = hotbar if slot in main else main
        return [self.grid, other] if self.kind == "crafting" else [other]

    def _swap(self, slot, hand):
        inventory = self._inventory or self
        there, held = self[slot], inventory[hand]
        if held and self._accepts(slot, held):
            inventory[hand], self[slot] = there, held
        elif there and not held:
            inventory[hand] = self._take(slot, there.count)

    def _gather(self):
        slots = [slot for slot in range(len(self)) if not self._is_result(slot)]
        for full_stacks_too in (False, True):
            for slot in slots:
                there, room = self[slot], self.cursor.max_size - self.cursor.count
                if (
                    room
                    and self.cursor.merges_with(there)
                    and (full_stacks_too or there.count < there.max_size)
                ):
                    taken = self._take(slot, min(room, there.count))
                    self.cursor = taken.times(self.cursor.count + taken.count)

    def _drag(self, slot, button):
        one_each, stage = divmod(button, 4)
        held = self.cursor
        if stage == 1 and held:
            fits = self._accepts(slot, held) and (not self[slot] or held.merges_with(self[slot]))
            if fits and held.count > len(self._dragged) and slot not in self._dragged:
                self._dragged.append(slot)
            return
        slots, self._dragged = self._dragged, []
        if stage == 2 and held:
            for target in slots:
                self.cursor = self._put(target, self.cursor, 1 if one_each else held.count // len(slots))
