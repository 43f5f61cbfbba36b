"""A part of a Java world of 1.13 or later, read one chunk at a time."""

from collections import Counter
from statistics import median
from typing import Any

import numpy as np

from cardroom.api import Pos
from cardroom.builds.build import AIRS, Area, Box, Key, Palette, Source, Tile, check_indexes
from cardroom.builds.limits import Unreadable, check_size, damaged
from cardroom.builds.nbt import Compound, child, children, get, position
from cardroom.builds.packing import Indexes, from_longs
from cardroom.builds.regions import Files, Regions
from cardroom.builds.upgrade import palette_entry, split
from cardroom.protocol.column import HIGHEST, LOWEST

REACH = 512  # how far from its spawn a world is taken, when no area is given
_DEEPER = 2825  # the data version from which a world is 384 blocks high, and not 256
_FINISHED = ("full", "postprocessed", "fullchunk", "")
_SECTION = 16**3


def world(files: Files, area: Area | None) -> Source:
    regions = Regions(files)
    level = regions.level()
    spawn = position(child(level, "spawn"), "pos") or position(level, "SpawnX", "SpawnY", "SpawnZ")
    x1, z1, x2, z2 = area or _around(spawn, regions)
    (x1, x2), (z1, z2) = sorted((x1, x2)), sorted((z1, z2))
    if area:
        check_size(Pos(x2 - x1 + 1, 1, z2 - z1 + 1))
    chunks, beyond = set[Key](), 0
    for region in regions.keys:
        if not area or _is_in(region, (x1, z1, x2, z2), 512):
            present = regions.chunks_in(region)
            wanted = [key for key in present if _is_in(key, (x1, z1, x2, z2), 16)]
            chunks.update(wanted)
            beyond += 0 if area else len(present) - len(wanted)
    if not chunks:
        raise Unreadable(f"it has nothing from {x1},{z1} to {x2},{z2}. Say where the build is with --area.")
    if not area:
        xs, zs = zip(*chunks, strict=True)
        x1, z1, x2, z2 = min(xs) * 16, min(zs) * 16, max(xs) * 16 + 15, max(zs) * 16 + 15
    is_deep = any(get(regions.chunk(key), "DataVersion", 0) >= _DEEPER for key in sorted(chunks))
    bottom, top = (LOWEST, HIGHEST) if is_deep else (0, 255)
    low, size = Pos(x1, bottom, z1), Pos(x2 - x1 + 1, top - bottom + 1, z2 - z1 + 1)
    palette = Palette()

    def tile(key: Key) -> Tile:
        left_out = Counter({f"chunks over {REACH} blocks away (see --area)": beyond * (key == low.chunk)})
        if key not in chunks:
            return Tile([], {}, 0, left_out)
        root = regions.chunk(key)
        chunk, version = child(root, "Level") or root, get(root, "DataVersion", 0)
        boxes = _boxes(chunk, Pos(key[0] * 16, bottom, key[1] * 16), size.y, palette, version, left_out)
        for entity in children(chunk, "Entities") + children(regions.chunk(key, "entities"), "Entities"):
            match entity.get("Pos"):
                case [float(x), _, float(z)] if x1 <= x < x2 + 1 and z1 <= z < z2 + 1:
                    left_out["entities"] += 1
        tags = children(chunk, "block_entities") or children(chunk, "TileEntities")
        placed = {pos: tag for tag in tags if (pos := position(tag, "x", "y", "z")) and pos.chunk == key}
        return Tile(boxes, placed, version, left_out)

    return Source(low, size, spawn, palette, tile, is_world=True)


def _around(spawn: Pos | None, regions: Regions) -> Area:
    """Whole chunks. With no level.dat, the middle of the region files stands in for the spawn."""
    middle = (int(median(axis) * 512) + 256 for axis in zip(*regions.keys, strict=True))
    x, z = (part & -16 for part in ((spawn.x, spawn.z) if spawn else middle))
    return x - REACH, z - REACH, x + REACH - 1, z + REACH - 1


def _is_in(key: Key, area: Area, side: int) -> bool:
    x1, z1, x2, z2 = (edge // side for edge in area)
    return x1 <= key[0] <= x2 and z1 <= key[1] <= z2


def _boxes(
    chunk: Compound, low: Pos, height: int, palette: Palette, version: int, left_out: Counter[str]
) -> list[Box]:
    """Air, and on it each section that holds more. A chunk that was barely begun covers nothing."""
    boxes = []
    sections = children(chunk, "sections") or children(chunk, "Sections")
    for y, section in {get(section, "Y", 0) * 16: section for section in sections}.items():
        if "Blocks" in section:
            raise Unreadable(
                "it has chunks from before 1.13. In a newer Minecraft, choose Edit and Optimize World first."
            )
        states = child(section, "block_states")
        entries = get(states, "palette", list[Any]()) or get(section, "Palette", list[Any]())
        if len(entries) > _SECTION:
            raise damaged("a section's palette is longer than the section")
        names = [palette_entry(entry) for entry in entries]
        if all(name in ("minecraft:air", "air") for name in names):
            continue
        if low.y <= y < low.y + height:
            indexes = _indexes(states.get("data", section.get("BlockStates")), len(names))
            boxes.append(Box(low._replace(y=y), indexes, palette.numbers(names, version)))
        elif any(split(name)[0] not in AIRS for name in names):
            left_out["chunk sections beyond the world's height"] += 1
    if not boxes and get(chunk, "Status", "").removeprefix("minecraft:") not in _FINISHED:
        return []
    return [Box(low, _uniform(height), palette.numbers(["air"], version)), *boxes]


def _indexes(longs: Any, palette_size: int) -> Indexes:
    if palette_size == 1:
        return _uniform(16)
    if not isinstance(longs, np.ndarray):
        raise damaged("a section has no block data")
    bits = max(4, (palette_size - 1).bit_length())
    # Before 1.16 no bit was wasted, so the length tells the two layouts apart.
    indexes = from_longs(longs, bits, _SECTION, spanning=len(longs) * 64 == bits * _SECTION)
    check_indexes(indexes, palette_size)
    return indexes.reshape(16, 16, 16)


def _uniform(height: int) -> Indexes:
    return np.broadcast_to(np.uint8(0), (height, 16, 16))
