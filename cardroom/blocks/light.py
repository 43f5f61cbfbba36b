"""Sky light and block light, flooded outwards one level at a time.

Light loses one level with each step, so only the 3 by 3 columns around a chunk can light it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from cardroom.core.sight import ChunkKey
from cardroom.protocol.block_states import DOWN, UP, facts
from cardroom.protocol.column import Column, Light

Levels = NDArray[np.uint8]
Places = NDArray[np.intp]  # in a flattened array

_BATCH = 8  # chunks along each side of the square that shares one array
_FULL = 15
_LEVEL = np.uint8(15)  # its bits in a cell
_OPAQUE = 16  # added to a level, so that no flood ever raises it
_DIMS = 64  # as water and leaves do, which daylight does not fall straight through
_AROUND = tuple(product((-1, 0, 1), (-1, 0, 1)))
_OPEN_AIR = Light(0, np.zeros((0, 16, 16), np.uint8), np.zeros((0, 16, 16), np.uint8))


def light_of(columns: Mapping[ChunkKey, Column], keys: Iterable[ChunkKey]) -> dict[ChunkKey, Light]:
    """`columns` has those chunks and their neighbours. A missing one is air."""
    lights = {}
    batches = defaultdict(list)
    for x, z in keys:
        column = columns.get((x, z))
        if column and all(columns.get((x + east, z + south)) is column for east, south in _AROUND):
            lights[x, z] = _light_of_repeated(column.palette, column.bottom, column.cells.tobytes())
        else:
            batches[x // _BATCH, z // _BATCH].append((x, z))
    for batch in batches.values():
        lights |= _light_of_batch(columns, batch)
    return lights


@lru_cache(maxsize=4)
def _light_of_repeated(palette: tuple[str, ...], bottom: int, cells: bytes) -> Light:
    """For a column with copies of itself on all sides, such as the plain lawn."""
    column = Column(palette, bottom, np.frombuffer(cells, np.uint16).reshape(-1, 16, 16), {})
    return _light_of_batch(dict.fromkeys(_AROUND, column), [(0, 0)])[0, 0]


def _light_of_batch(columns: Mapping[ChunkKey, Column], keys: list[ChunkKey]) -> dict[ChunkKey, Light]:
    near = {(x + east, z + south) for x, z in keys for east, south in _AROUND}
    filled = {key: column for key in near if key in columns and (column := _trimmed(columns[key]))}
    lights = dict.fromkeys(keys, _OPEN_AIR)
    if not filled:
        return lights
    xs, zs = zip(*near, strict=True)
    west, north = min(xs), min(zs)
    low, high = _lit_heights(filled.values())

    def place(key: ChunkKey, bottom: int, top: int) -> tuple[slice, slice, slice]:
        x, z = 16 * (key[0] - west), 16 * (key[1] - north)
        return slice(bottom - low + 1, top - low + 1), slice(z, z + 16), slice(x, x + 16)

    # One more layer above and below, for the wall that keeps the floods inside the arrays.
    shape = high - low + 2, 16 * (max(zs) - north + 1), 16 * (max(xs) - west + 1)
    block, shapes = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
    for key, column in filled.items():
        traits = np.fromiter(map(_traits, column.palette), np.uint16).take(column.cells)
        where = place(key, column.bottom, column.bottom + len(column.cells))
        block[where], shapes[where] = traits, traits >> 8
    block[[0, -1]] = block[:, [0, -1]] = block[:, :, [0, -1]] = _OPAQUE

    sky = _sky_light(block & ~_LEVEL, shapes)
    _spread_block_light(block, shapes)
    for x, z in keys:
        if around := [filled[key] for east, south in _AROUND if (key := (x + east, z + south)) in filled]:
            bottom, top = _lit_heights(around)
            where = place((x, z), bottom, top)
            lights[x, z] = Light(bottom, sky[where] & _LEVEL, block[where] & _LEVEL)
    return lights


def _trimmed(column: Column) -> Column | None:
    """Without the sections of air at its ends, or None if it is all air."""
    (used,) = column.cells.reshape(-1, 4096).max(axis=1).nonzero()
    if not len(used):
        return None
    start, end = 16 * int(used[0]), 16 * int(used[-1]) + 16
    return Column(column.palette, column.bottom + start, column.cells[start:end], column.details)


def _lit_heights(columns: Iterable[Column]) -> tuple[int, int]:
    """A client keeps light for each section that has blocks in it or beside it."""
    bottoms, tops = zip(*((c.bottom, c.bottom + len(c.cells)) for c in columns), strict=True)
    return min(bottoms) - 16, max(tops) + 16


@lru_cache(maxsize=8192)
def _traits(block: str) -> int:
    """The low byte is its own light, and the high byte its shape. Every opacity is 0, 1 or 15."""
    known = facts(block)
    if known.opacity == _FULL:
        return _DIMS << 8 | _OPAQUE | known.emission
    return (known.light_faces | _DIMS * known.opacity) << 8 | known.emission


def _sky_light(levels: Levels, shapes: Levels) -> Levels:
    """Daylight falls undimmed to the first thing in its way, and spreads from there."""
    height, depth, width = levels.shape
    stops = (shapes[:-1] & (_DIMS | UP) | shapes[1:] & DOWN) != 0
    stops[0] = True
    heights = np.arange(height, dtype=np.uint16)[:, None, None]
    lowest = (stops * heights[1:]).max(axis=0)  # where daylight ends, in each shaft
    levels |= (heights >= lowest) * np.uint8(_FULL)

    # It can spread only from the foot of a shaft, and from where the next shaft is in shade.
    feet = lowest[1:-1, 1:-1].astype(np.intp)
    beside = lowest[:-2, 1:-1], lowest[2:, 1:-1], lowest[1:-1, :-2], lowest[1:-1, 2:]
    counts = (np.maximum.reduce([*beside, feet + 1]) - feet).ravel()
    layer = depth * width
    starts = (feet * layer + np.arange(layer).reshape(depth, width)[1:-1, 1:-1]).ravel()
    sources = np.repeat(starts - (counts.cumsum() - counts) * layer, counts) + np.arange(counts.sum()) * layer
    _flood(levels, shapes, {_FULL: sources})
    return levels


def _spread_block_light(levels: Levels, shapes: Levels) -> None:
    sources = np.flatnonzero((levels & _LEVEL) != 0)
    strengths = levels.take(sources) & _LEVEL
    _flood(levels, shapes, {level: sources[strengths == level] for level in set(strengths.tolist())})


def _flood(levels: Levels, shapes: Levels, sources: Mapping[int, Places]) -> None:
    """Spreads from the sources of each level, brightest first, so that no cell is written twice."""
    _, depth, width = levels.shape
    steps = -depth * width, depth * width, -width, width, -1, 1  # in the order of the faces' bits
    flat = levels.ravel()
    reached: list[Places] = []
    for level in range(_FULL, 1, -1):
        if level in sources:
            reached.append(sources[level])
        if not reached:
            continue
        frontier = np.concatenate(reached)
        exits = shapes.take(frontier)
        reached = []
        for face, step in enumerate(steps):
            ahead = frontier + step
            (darker,) = (flat.take(ahead) < level - 1).nonzero()
            if len(darker):
                ahead = ahead.take(darker)
                shut = exits.take(darker) & 1 << face | shapes.take(ahead) & 1 << (face ^ 1)
                ahead = ahead[shut == 0]
                flat[ahead] = level - 1
                reached.append(ahead)
