"""Copies of the lake side by side, as a world folder and as a schematic. Neither holds any light."""

import zlib
from collections import defaultdict
from itertools import product

import numpy as np

from cardroom.api import Pos
from cardroom.blocks.columns import EMPTY, covered, with_blocks
from cardroom.blocks.presets import LAKE
from cardroom.builds import nbt, read_build, write_schem
from cardroom.builds.regions import OVERWORLD
from cardroom.builds.upgrade import split
from cardroom.protocol.column import HIGHEST, LOWEST

_DATA_VERSION = 4671
_SECTOR = 4096
_ZLIB = b"\2"


def lakes(across, down):
    """Columns by chunk. They lie on the world's floor, so that nobody has to light the air beneath them."""
    lake = read_build(LAKE)
    columns = {
        key: covered(EMPTY, column)._replace(details={})  # with its signs, each copy would bring tables
        for key, column in lake.columns(Pos(0, LOWEST, 0))
    }
    width, length = lake.size.x // 16, lake.size.z // 16
    keys = product(range(across * width), range(down * length))
    return {(x, z): columns[x % width, z % length] for x, z in keys}


def one_lamp():
    return {(0, 0): with_blocks(EMPTY, {Pos(8, LOWEST, 8): "glowstone"})}


def extent(columns):
    """In chunks, along x and z."""
    return [last + 1 for last in max(columns)]


def write_schematic(path, columns):
    (width, length), low = extent(columns), Pos(0, LOWEST, 0)
    top = max(column.bottom + len(column.cells) for column in columns.values())
    write_schem(path, columns.__getitem__, low, Pos(16 * width - 1, top - 1, 16 * length - 1), low)


def write_world(folder, columns):
    regions, sections = defaultdict(lambda: bytearray(2 * _SECTOR)), {}
    for (x, z), column in columns.items():
        if id(column) not in sections:  # each is encoded once, for all its copies
            tags = {"sections": [_section(column, y) for y in range(LOWEST, HIGHEST, 16)]}
            sections[id(column)] = nbt.encode(tags)[3:]
        head = {"DataVersion": _DATA_VERSION, "Status": "minecraft:full", "xPos": x, "zPos": z}
        data = _ZLIB + zlib.compress(nbt.encode(head)[:-1] + sections[id(column)])
        data = len(data).to_bytes(4) + data + bytes(-(len(data) + 4) % _SECTOR)
        region, slot = regions[x >> 5, z >> 5], 4 * (z % 32 * 32 + x % 32)
        region[slot : slot + 4] = (len(region) // _SECTOR).to_bytes(3) + bytes([len(data) // _SECTOR])
        region += data
    (folder := folder / OVERWORLD / "region").mkdir(parents=True)
    for (x, z), region in regions.items():
        (folder / f"r.{x}.{z}.mca").write_bytes(region)


def _section(column, y):
    cells = column.cells[y - column.bottom :][:16] if y >= column.bottom else ()
    used, indexes = np.unique(cells if len(cells) else [0], return_inverse=True)
    states = {"palette": [_entry(column.palette[each]) for each in used]}
    if len(used) > 1:
        bits = max(4, (len(used) - 1).bit_length())
        rows = np.pad(indexes.ravel(), (0, -indexes.size % (64 // bits))).reshape(-1, 64 // bits)
        states["data"] = (rows << bits * np.arange(64 // bits)).sum(axis=1)
    return {"Y": y // 16, "block_states": states, "biomes": {"palette": ["minecraft:plains"]}}


def _entry(block):
    name, properties = split(block)
    return {"Name": f"minecraft:{name}"} | ({"Properties": properties} if properties else {})
