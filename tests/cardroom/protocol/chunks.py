"""Columns and chunk messages, from a few layers and blocks."""

import numpy as np

from cardroom.api import Pos
from cardroom.blocks.light import light_of
from cardroom.protocol import messages as m
from cardroom.protocol.column import Column


def column_of(layers=(), blocks=(), details=()):
    """Takes pairs of (y, block), of (position, block) and of (position, detail)."""
    heights = [y for y, _ in layers] + [pos.y for pos, _ in blocks] or [0]
    bottom = min(heights) & -16
    cells = np.zeros(((max(heights) | 15) + 1 - bottom, 16, 16), np.uint16)
    palette = {"air": 0}
    for y, block in layers:
        cells[y - bottom] = palette.setdefault(block, len(palette))
    for (x, y, z), block in blocks:
        cells[y - bottom, z & 15, x & 15] = palette.setdefault(block, len(palette))
    within = {Pos(x & 15, y, z & 15): detail for (x, y, z), detail in details}
    return Column(tuple(palette), bottom, cells, within)


def chunk_of(x, z, layers=(), blocks=(), details=()):
    """Lit as if it had only air around it."""
    column = column_of(layers, blocks, details)
    return m.Chunk(x, z, column, light_of({(x, z): column}, [(x, z)])[x, z])
