"""Item stacks and the recipe book."""

import zlib
from typing import NamedTuple

from .codec import listed, pack, varint
from .errors import demand
from .ids import STACK_SIZES
from .text import read_text


class Stack(NamedTuple):
    item: str
    count: int = 1
    title: str = ""
    model: str = ""
    lore: tuple = ()
    max_size: int = 64
    map_id: int | None = None
    components: frozenset = frozenset()  # (id, bytes): what decides whether two stacks merge

    @property
    def name(self):
        """The title of a custom item, such as "Go Fish Mat"; otherwise the item, such as "cod"."""
        return self.title or self.item

    def times(self, count):
        return self._replace(count=count) if count > 0 else None

    def merges_with(self, other):
        return other is not None and (self.item, self.components) == (other.item, other.components)


_COMPONENTS = {
    "max_stack_size": ("max_size", lambda reader: reader.within(reader.varint(), 1, 99, "stack size")),
    "custom_name": ("title", read_text),
    "item_name": ("title", read_text),
    "item_model": ("model", lambda reader: reader.identifier()),
    "lore": ("lore", lambda reader: _read_lore(reader)),
    "map_id": ("map_id", lambda reader: reader.varint()),
}


def _read_lore(reader):
    lines = reader.list(lambda: read_text(reader))
    reader.within(len(lines), 0, 256, "lore length")
    return tuple(lines)


def _read_item(reader):
    return reader.named(reader.ids.items, "item")


def read_stack(reader):
    """None for an empty slot."""
    count = reader.varint()
    return _dressed(reader, _read_item(reader), count) if count else None


def _dressed(reader, item, count):
    added, removed = reader.varint(), reader.varint()
    demand(removed == 0, f"{item} has components removed")
    fields, components = {"max_size": STACK_SIZES.get(item, 64)}, {}
    for _ in range(added):
        number = reader.varint()
        demand(number in reader.ids.components, f"unknown component id {number}")
        demand(number not in components, f"{item} has component {number} twice")
        field, read = _COMPONENTS[reader.ids.components[number]]
        start = reader.at
        fields[field] = read(reader)
        components[number] = reader.data[start : reader.at]
    stack = Stack(item, count, components=frozenset(components.items()), **fields)
    reader.within(count, 1, stack.max_size, f"{stack.name} count")
    return stack


def hashed(stack, ids):
    """As a click reports a stack. The checksums have the place and size of Mojang's, not their values."""
    if stack is None:
        return b"\0"
    sums = [varint(number) + pack("I", zlib.crc32(data)) for number, data in sorted(stack.components)]
    return b"\1" + varint(ids.item_ids[stack.item]) + varint(stack.count) + listed(sums) + listed([])


class Recipe(NamedTuple):
    width: int  # 0 when shapeless
    cells: list  # for each cell, the stacks that it shows in turn
    result: Stack


def read_recipe(reader):
    shaped = reader.up_to(1, "recipe display")
    width, height = (reader.up_to(3, "recipe width"), reader.up_to(3, "recipe height")) if shaped else (0, 0)
    cells = reader.list(lambda: _read_slot_display(reader))
    reader.within(len(cells), 1, 9, "recipe size")
    demand(not shaped or len(cells) == width * height, f"{len(cells)} cells in a {width}x{height} recipe")
    results, _station = _read_slot_display(reader), _read_slot_display(reader)
    demand(len(results) == 1, "a recipe does not show one result")
    return Recipe(width, cells, results[0])


def read_book_entry(reader):
    number, recipe = reader.varint(), read_recipe(reader)
    reader.up_to(1 << 30, "recipe group")
    reader.up_to(3, "crafting category")
    needs = reader.optional(lambda: reader.list(lambda: _read_item_set(reader)))
    shown = [{stack.item for stack in cell} for cell in recipe.cells if cell]
    demand(needs == shown, f"the recipe for {recipe.result.name} does not require what it shows")
    reader.within(reader.byte(), 0, 3, "recipe flags")
    return number, recipe


def _read_item_set(reader):
    size = reader.varint() - 1
    demand(size > 0, "an ingredient is empty, or a tag")
    return {_read_item(reader) for _ in range(size)}


def _read_slot_display(reader):
    match reader.named(reader.ids.slot_displays, "slot display"):
        case "item":
            return [Stack(_read_item(reader))]
        case "item_stack" if reader.ids.version >= 775:
            return [_dressed(reader, _read_item(reader), reader.varint())]
        case "item_stack":
            stack = read_stack(reader)
            demand(stack, "a recipe shows an empty stack")
            return [stack]
        case "composite":
            return [stack for part in reader.list(lambda: _read_slot_display(reader)) for stack in part]
    return []
