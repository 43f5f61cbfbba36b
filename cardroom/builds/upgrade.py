"""Turns a block as some version or mod wrote it into one of today's."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cardroom.builds.limits import damaged, printable
from cardroom.builds.nbt import child, get
from cardroom.protocol.block_states import options, with_properties

_RENAMED = {
    "chain": "iron_chain",
    "grass": "short_grass",
    "grass_path": "dirt_path",
    "sign": "oak_sign",
    "wall_sign": "oak_wall_sign",
}
_SIDES = ("north", "east", "south", "west")
_WALL_SIDES = {"true": "low", "false": "none"}
_SMOOTH_STONE_SLAB = range(1444, 1802)  # the data versions of 1.13, where it was called stone_slab
# The stand-in for an unknown block, by the last word of its name. Any other becomes stone.
_STAND_INS = {
    **{kind: f"oak_{kind}" for kind in ("door", "fence", "leaves", "log", "planks", "sapling", "trapdoor")},
    **{kind: f"stone_{kind}" for kind in ("button", "slab", "stairs")},
    **{kind: kind for kind in ("air", "glass", "ladder", "lantern", "torch")},
    "carpet": "white_carpet",
    "gate": "oak_fence_gate",
    "pane": "glass_pane",
    "plate": "stone_pressure_plate",
    "sign": "oak_sign",
    "wall": "cobblestone_wall",
}


class Upgraded(NamedTuple):
    block: str
    replaced: tuple[str, str] | None  # an unknown name, and its stand-in's


def spell(name: str, properties: Mapping[str, Any]) -> str:
    pairs = (f"{key}={value}" for key, value in properties.items() if isinstance(value, str | int))
    return f"{name}[{','.join(pairs)}]" if properties else name


def split(block: str) -> tuple[str, dict[str, str]]:
    name, _, rest = block.removeprefix("minecraft:").partition("[")
    return name, dict(pair.split("=", 1) for pair in rest.rstrip("]").split(",") if "=" in pair)


def palette_entry(entry: Any) -> str:
    """A block from a palette that is a list, in the layout of any version."""
    if isinstance(entry, str):
        return entry
    if isinstance(entry, dict) and (name := get(entry, "Name", "") or get(entry, "id", get(entry, "", ""))):
        return spell(name, child(entry, "Properties") or child(entry, "properties"))
    raise damaged("its palette has an entry that is no block")


def upgrade(block: str, data_version: int) -> Upgraded:
    """A property that the block no longer has, or a value that it cannot take, gives way to the default."""
    name, given = split(block)
    name = _RENAMED.get(name, name)
    if name == "stone_slab" and data_version in _SMOOTH_STONE_SLAB:
        name = "smooth_stone_slab"
    elif name == "cauldron" and given.get("level", "0") != "0":
        name = "water_cauldron"
    replaced = None
    try:
        allowed = options(name)
    except KeyError:
        replaced = printable(name, 80), _STAND_INS.get(name.replace(":", "_").rpartition("_")[2], "stone")
        name = replaced[1]
        allowed = options(name)
    if name.endswith("_wall"):
        given |= {side: _WALL_SIDES[given[side]] for side in _SIDES if given.get(side) in _WALL_SIDES}
    kept = {key: value for key, value in given.items() if value in allowed.get(key, ())}
    return Upgraded(with_properties(name, **kept), replaced)
