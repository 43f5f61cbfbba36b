"""Item stacks, with the components that make a vanilla item look like a custom one."""

from functools import lru_cache

from cardroom.protocol.messages import Look
from cardroom.protocol.wire.nbt import component, lore_line
from cardroom.protocol.wire.primitives import array, identifier, varint
from cardroom.protocol.wire.version import Version

_EMPTY = varint(0)
_VANILLA_STACK_SIZE = 64  # of every item in the catalogue


def stack(version: Version, look: Look | None) -> bytes:
    return _EMPTY if look is None else _stack(version, look)


@lru_cache(maxsize=2048)
def _stack(version: Version, look: Look) -> bytes:
    return varint(look.amount) + version.id("item", look.item) + _dress(version, look)


def displayed_stack(version: Version, look: Look) -> bytes:
    """A stack as a recipe shows it."""
    if version.item_templates:
        return version.id("item", look.item) + varint(look.amount) + _dress(version, look)
    return stack(version, look)


def filled_map(version: Version, map_id: int) -> bytes:
    return varint(1) + version.id("item", "filled_map") + _patch(version, {"map_id": varint(map_id)})


def _dress(version: Version, look: Look) -> bytes:
    components = {}
    if look.stack_size != _VANILLA_STACK_SIZE:
        components["max_stack_size"] = varint(look.stack_size)
    if look.title:
        components["item_name"] = component(look.title)  # unlike a custom name, it is upright
    if look.model:
        components["item_model"] = identifier(look.model)
    if look.lore:
        components["lore"] = array(map(lore_line, look.lore))
    return _patch(version, components)


def _patch(version: Version, added: dict[str, bytes]) -> bytes:
    values = b"".join(version.id("data_component_type", name) + value for name, value in added.items())
    return varint(len(added)) + varint(0) + values  # none is removed
