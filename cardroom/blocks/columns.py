"""Reading and combining the blocks of one chunk. No column is ever changed: each result is a new one."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from cardroom.api import Pos
from cardroom.builds import VOID
from cardroom.builds.cells import counted, renumbered
from cardroom.core.sight import ChunkKey
from cardroom.protocol.catalogue import block_name
from cardroom.protocol.column import Column

EMPTY = Column(("air",), 0, np.zeros((0, 16, 16), np.uint16), {})


def within_chunk(pos: Pos) -> Pos:
    return Pos(pos.x & 15, pos.y, pos.z & 15)


def in_world(key: ChunkKey, pos: Pos) -> Pos:
    return pos.offset(key[0] * 16, 0, key[1] * 16)


def block_in(column: Column, pos: Pos, outside: str = "air") -> str:
    height = pos.y - column.bottom
    if 0 <= height < len(column.cells):
        return column.palette[column.cells.item(height, pos.z & 15, pos.x & 15)]
    return outside


def places_of(column: Column, key: ChunkKey, name: str) -> Iterator[Pos]:
    wanted = np.array([block_name(block) == name for block in column.palette])
    for y, z, x in np.argwhere(wanted[column.cells]).tolist() if wanted.any() else ():
        yield in_world(key, Pos(x, column.bottom + y, z))


def with_blocks(column: Column, blocks: Mapping[Pos, str]) -> Column:
    if not blocks:
        return column
    heights = [pos.y for pos in blocks]
    bottom, cells = _stretched(column, min(heights), max(heights))
    places = {block: place for place, block in enumerate(column.palette)}
    palette, details = list(column.palette), dict(column.details)
    for pos, block in blocks.items():
        if block not in places:
            places[block] = len(palette)
            palette.append(block)
        cells[pos.y - bottom, pos.z & 15, pos.x & 15] = places[block]
        if details and block_name(block) != block_name(block_in(column, pos)):
            details.pop(within_chunk(pos), None)
    return Column(tuple(palette), bottom, cells, details)


def covered(under: Column, over: Column) -> Column:
    """`over`, with `under` in its gaps. Empty sections at either end and unused blocks are dropped."""
    bottom, cells = _stretched(under, over.bottom, over.bottom + len(over.cells) - 1)
    start = over.bottom - bottom
    solid = over.cells != over.palette.index(VOID) if VOID in over.palette else True
    np.copyto(cells[start : start + len(over.cells)], over.cells + np.uint16(len(under.palette)), where=solid)
    blocks, places = under.palette + over.palette, {"air": 0}
    place_of = np.zeros(len(blocks), np.uint16)
    for used in counted(cells):
        place_of[used] = places.setdefault(blocks[used], len(places))
    cells = renumbered(cells, place_of)
    filled = np.flatnonzero(cells.reshape(-1, 4096).max(axis=1)).tolist()
    if not filled:
        return EMPTY
    details = {pos: detail for pos, detail in under.details.items() if block_in(over, pos, VOID) == VOID}
    first, end = filled[0] * 16, filled[-1] * 16 + 16
    return Column(tuple(places), bottom + first, cells[first:end], {**details, **over.details})


def _stretched(column: Column, low: int, high: int) -> tuple[int, NDArray[np.uint16]]:
    """The bottom and a copy of the cells, with enough air added to reach these heights."""
    height = len(column.cells)
    if height:
        low, high = min(low, column.bottom), max(high, column.bottom + height - 1)
    bottom = low & ~15
    cells = np.zeros(((high | 15) + 1 - bottom, 16, 16), np.uint16)
    if height:
        cells[column.bottom - bottom :][:height] = column.cells
    return bottom, cells
