"""Item stacks, with the components that make a vanilla item look like a custom one."""

from functools import lru_cache

from cardroom.protocol.catalogue import vanilla_items
from cardroom.protocol.messages import Look
from cardroom.protocol.wire.nbt import component, lore_line
from cardroom.protocol.wire.primitives import array, identifier, varint
from cardroom.protocol.wire.version import Version

_EMPTY = varint(0)


def stack(version: Version, look: Look | None) -> bytes:
    return _EMPTY if look is None else _stack(version, look)


@lru_cache(maxsize=2048)
def _stack(version: Version, look: Look) -> bytes:
    return varint(look.amount) + version.item(look.item) + _dress(version, look)


def displayed_stack(version: Version, look: Look) -> bytes:
    """A stack as a recipe shows it."""
    if version.item_templates:
        return version.item(look.item) + varint(look.amount) + _dress(version, look)
    return stack(version, look)


def filled_map(version: Version, map_id: int) -> bytes:
    return varint(1) + version.item("filled_map") + _patch(version, {"map_id": varint(map_id)})


def _dress(version: Version, look: Look) -> bytes:
    """A stand-in takes the name and stack size of the item, so it never stacks with its own kind."""
    true, shown = vanilla_items()[look.item], vanilla_items()[version.shown_item(look.item)]
    components = {}
    if (stack_size := look.stack_size or true.stack_size) != shown.stack_size:
        components["max_stack_size"] = varint(stack_size)
    if look.title or shown is not true:
        components["item_name"] = component(look.title or (true.title,))  # a custom name would slant
    if look.model:
        components["item_model"] = identifier(version.shown_item(look.model))
    if look.lore:
        components["lore"] = array(map(lore_line, look.lore))
    return _patch(version, components)


def _patch(version: Version, added: dict[str, bytes]) -> bytes:
    values = b"".join(version.id("data_component_type", name) + value for name, value in added.items())
    return varint(len(added)) + varint(0) + values  # none is removed
