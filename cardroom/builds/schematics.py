"""The formats that hold a whole build in one NBT file: Sponge, Litematica, structures and MCEdit."""

from collections import defaultdict
from collections.abc import Iterable
from math import prod
from typing import Any

import numpy as np

from cardroom.api import Pos
from cardroom.builds import legacy
from cardroom.builds.build import (
    VOID,
    Box,
    Key,
    Palette,
    Source,
    Tile,
    check_indexes,
    check_states,
    difference,
)
from cardroom.builds.limits import BEDROCK, MAX_REGIONS, Unreadable, check_size, damaged, too_big
from cardroom.builds.nbt import Compound, child, children, get, need, position
from cardroom.builds.neighbours import connect
from cardroom.builds.packing import Indexes, from_longs, from_varints
from cardroom.builds.upgrade import palette_entry

ZERO = Pos(0, 0, 0)


def sponge(root: Compound) -> Source:
    version = get(root, "Version", 1)
    if version > 3:
        raise Unreadable(f"it is a Sponge schematic of version {version}. Save it as version 2 or 3.")
    size = _dimensions(root)
    blocks = need(root, "Blocks", dict) if version == 3 else root
    by_index = {
        index: name for name, index in need(blocks, "Palette", dict).items() if isinstance(index, int)
    }
    check_states(max(by_index, default=0) + 1)
    names = [by_index.get(index, "air") for index in range(max(by_index, default=-1) + 1)]
    indexes = from_varints(need(blocks, "Data" if version == 3 else "BlockData", bytearray), prod(size))
    tags = children(blocks, "BlockEntities") or children(blocks, "TileEntities")
    block_entities = ((position(tag, "Pos"), child(tag, "Data") or tag) for tag in tags)
    # Before version 3, Offset is where the build lay in its world, and says nothing of its author.
    offset = position(root, "Offset") if version == 3 else _worldedit_offset(child(root, "Metadata"))
    whole = _Whole(get(root, "DataVersion", 0))
    whole.add(ZERO, size, indexes, names, block_entities, len(children(root, "Entities")))
    return whole.source(offset and difference(ZERO, offset))


def litematic(root: Compound) -> Source:
    regions = [region for region in need(root, "Regions", dict).values() if isinstance(region, dict)]
    if len(regions) > MAX_REGIONS:
        raise too_big(f"it has more than {MAX_REGIONS:,} regions")
    whole = _Whole(get(root, "MinecraftDataVersion", 0))
    volume = 0
    for region in regions:
        start, reach = (position(child(region, name), "x", "y", "z") for name in ("Position", "Size"))
        if start is None or reach is None:
            raise damaged("a region has no position or size")
        # A negative size reaches back from the position, but the blocks still start at the lowest corner.
        low, size = start.offset(*(min(side + 1, 0) for side in reach)), Pos(*map(abs, reach))
        check_size(size, volume := volume + prod(size))
        names = _names(need(region, "BlockStatePalette", list))
        bits = max(2, (len(names) - 1).bit_length())
        indexes = from_longs(need(region, "BlockStates", np.ndarray), bits, prod(size), spanning=True)
        block_entities = ((position(tag, "x", "y", "z"), tag) for tag in children(region, "TileEntities"))
        whole.add(low, size, indexes, names, block_entities, len(children(region, "Entities")))
    return whole.source(ZERO)


def structure(root: Compound) -> Source:
    if (size := position(root, "size")) is None:
        raise damaged("it has no size")
    check_size(size, prod(size))
    # A shipwreck, for one, has several palettes to choose from.
    variants = {"palette": next(iter(get(root, "palettes", list[Any]())), None)}
    names = [VOID, *_names(need(root if "palette" in root else variants, "palette", list))]
    indexes = np.zeros((size.y, size.z, size.x), np.uint16)
    block_entities = []
    for block in children(root, "blocks"):
        pos, state = position(block, "pos"), need(block, "state", int)
        if pos is None or not _is_within(pos, size) or not 0 <= state < len(names) - 1:
            raise damaged("a block is outside its size or its palette")
        indexes[pos.y, pos.z, pos.x] = state + 1
        if tag := child(block, "nbt"):
            block_entities.append((pos, tag))
    whole = _Whole(get(root, "DataVersion", 0))
    whole.add(ZERO, size, indexes, names, block_entities, len(children(root, "entities")))
    return whole.source(None)


def mcedit(root: Compound) -> Source:
    if get(root, "Materials", "") == "Pocket":
        raise Unreadable(BEDROCK)
    size = _dimensions(root)
    found = ((position(tag, "x", "y", "z"), tag) for tag in children(root, "TileEntities"))
    block_entities = [(pos, tag) for pos, tag in found if pos and _is_within(pos, size)]
    grid = legacy.grid(root, size, block_entities)
    connect(grid)
    whole = _Whole(legacy.DATA_VERSION)
    whole.add(ZERO, size, grid.cells, grid.names, block_entities, len(children(root, "Entities")))
    offset = _worldedit_offset(root)
    return whole.source(offset and difference(ZERO, offset))


def _dimensions(root: Compound) -> Pos:
    size = Pos(*(need(root, name, int) & 0xFFFF for name in ("Width", "Height", "Length")))
    check_size(size, prod(size))
    return size


def _worldedit_offset(tag: Compound) -> Pos | None:
    return position(tag, "WEOffsetX", "WEOffsetY", "WEOffsetZ")


def _names(palette: list[Any]) -> list[str]:
    check_states(len(palette))
    return [palette_entry(entry) for entry in palette]


def _is_within(pos: Pos, size: Pos) -> bool:
    return 0 <= pos.x < size.x and 0 <= pos.y < size.y and 0 <= pos.z < size.z


class _Whole:
    """Gathers the boxes of a file that is held in memory."""

    def __init__(self, data_version: int) -> None:
        self._data_version = data_version
        self._palette = Palette()
        self._boxes: list[Box] = []
        self._corners: list[Pos] = []
        self._block_entities: defaultdict[Key, dict[Pos, Compound]] = defaultdict(dict)
        self._entities = 0

    def add(
        self,
        low: Pos,
        size: Pos,
        indexes: Indexes,
        names: list[str],
        block_entities: Iterable[tuple[Pos | None, Compound]],
        entities: int,
    ) -> None:
        check_indexes(indexes, len(names))
        numbers = self._palette.numbers(names, self._data_version)
        self._boxes.append(Box(low, indexes.reshape(size.y, size.z, size.x), numbers))
        self._corners += [low, low.offset(*size)]
        self._entities += entities
        for pos, tag in block_entities:
            if pos and _is_within(pos, size):
                placed = pos.offset(*low)
                self._block_entities[placed.chunk][placed] = tag

    def source(self, origin: Pos | None) -> Source:
        axes = list(zip(*self._corners or [ZERO], strict=True))
        low = Pos(*map(min, axes))
        size = difference(Pos(*map(max, axes)), low)
        check_size(size)

        def tile(key: Key) -> Tile:
            left_out = {"entities": self._entities} if key == low.chunk else {}
            return Tile(self._boxes, self._block_entities.get(key, {}), self._data_version, left_out)

        return Source(low, size, origin, self._palette, tile)
