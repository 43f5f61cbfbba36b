"""Blocks from before 1.13: numbers in place of names, with some of their looks in block entities."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import numpy as np

from cardroom.api import Pos
from cardroom.builds.details import DYES
from cardroom.builds.limits import damaged
from cardroom.builds.nbt import Compound, child, children, get, need
from cardroom.builds.neighbours import Grid
from cardroom.builds.upgrade import spell, split

DATA_VERSION = 1519  # 1.13, whose names the table has
_SKULLS = ("skeleton", "wither_skeleton", "zombie", "player", "creeper", "dragon")
_POTTED = {
    **{"sapling": 6, "tallgrass": 31, "deadbush": 32, "yellow_flower": 37},
    **{"red_flower": 38, "brown_mushroom": 39, "red_mushroom": 40, "cactus": 81},
}
_PIECE = 1 << 22


@cache
def _table() -> dict[str, dict[str, str]]:
    """Blocks by id and data value. tools/legacy_blocks.py makes the file."""
    table: dict[str, dict[str, str]] = json.loads((files(__package__) / "legacy.json").read_bytes())
    return table


def _block(number: int, data: int) -> str | None:
    states = _table().get(str(number), {})
    return states.get(str(data)) or states.get(str(data & 7)) or next(iter(states.values()), None)


def grid(root: Compound, size: Pos, block_entities: Iterable[tuple[Pos, Compound]]) -> Grid:
    ids, data = (np.frombuffer(need(root, name, bytearray), np.uint8) for name in ("Blocks", "Data"))
    if not len(ids) == len(data) == size.x * size.y * size.z:
        raise damaged("its block data does not match its size")
    cells = ids.astype(np.uint16)
    cells <<= 4
    cells |= data & 15
    # Four more bits of each id, two to a byte. WorldEdit puts the first in the low half, others in the high.
    extra = np.frombuffer(get(root, "AddBlocks", bytearray()), np.uint8)
    for first, shift in enumerate((0, 4) if "WEOriginX" in root else (4, 0)):
        every_other = cells[first::2][: len(extra)]
        every_other |= (extra[: len(every_other)] >> shift).astype(np.uint16) << 12
    modded = {id_: name for name, id_ in child(root, "SchematicaMapping").items() if isinstance(id_, int)}
    result = Grid(cells.reshape(size.y, size.z, size.x))
    place_of = np.zeros(1 << 16, np.uint16)
    for start in range(0, len(cells), _PIECE):
        piece = cells[start : start + _PIECE]
        for value in np.flatnonzero(np.bincount(piece)).tolist():
            number = value >> 4
            block = _block(number, value & 15) or modded.get(number, f"id:{number}")
            place_of[value] = result.place(block)
        piece[:] = place_of.take(piece)
    for (x, y, z), tag in block_entities:
        result.cells[y, z, x] = result.place(_with_looks(result.names[result.cells[y, z, x]], tag))
    return result


def _with_looks(block: str, tag: Compound) -> str:
    """Also renumbers a banner's dyes in `tag`, which were counted from black."""
    name, properties = split(block)
    if name == "red_bed":
        name = f"{DYES[get(tag, 'color', 14) % 16]}_bed"
    elif name in ("white_banner", "white_wall_banner"):
        name = name.replace("white", DYES[15 - get(tag, "Base", 0) % 16])
        for layer in children(tag, "Patterns"):
            layer["Color"] = 15 - get(layer, "Color", 0)
    elif name in ("skeleton_skull", "skeleton_wall_skull"):
        kind = _SKULLS[get(tag, "SkullType", 0) % len(_SKULLS)]
        name = name.replace("skeleton", kind).replace("skull", "skull" if "skeleton" in kind else "head")
        properties["rotation"] = str(get(tag, "Rot", 0) % 16)
    elif name == "flower_pot" or name.startswith("potted_"):
        number = _POTTED.get(get(tag, "Item", "").removeprefix("minecraft:"), get(tag, "Item", 0))
        plant = split(_block(number, get(tag, "Data", 0)) or "")[0] if number in _POTTED.values() else ""
        name = "flower_pot" if plant in ("", "grass") else f"potted_{plant}"
    return spell(name, properties)
