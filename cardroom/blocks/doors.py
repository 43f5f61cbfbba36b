"""Doors, trapdoors and gates."""

from cardroom.api import Side
from cardroom.protocol.block_states import properties, with_properties
from cardroom.protocol.catalogue import block_name

_KINDS = ("trapdoor", "door", "fence_gate")
_SOUNDS = {
    "bamboo": "bamboo_wood_", "cherry": "cherry_wood_", "crimson": "nether_wood_", "warped": "nether_wood_",
    "copper": "copper_",
}  # fmt: skip


def opens(block: str) -> bool:
    """Whether a hand can open it."""
    return block_name(block).endswith(_KINDS) and not block.startswith("iron_")


def swung(block: str, looking: Side) -> str:
    """The block after a click. A gate opens away from whoever clicks it."""
    state = properties(block)
    if state["open"] == "true":
        return with_properties(block, open="false")
    if "in_wall" in state and state["facing"] == looking.opposite.name.lower():
        return with_properties(block, open="true", facing=looking.name.lower())
    return with_properties(block, open="true")


def sound_of(block: str) -> str:
    """The sound with which it came to be as it is."""
    name = block_name(block)
    kind = next(kind for kind in _KINDS if name.endswith(kind))
    usual = "" if kind == "fence_gate" else "wooden_"
    material = next((sound for word, sound in _SOUNDS.items() if word in name), usual)
    return f"block.{material}{kind}.{'open' if properties(block)['open'] == 'true' else 'close'}"
