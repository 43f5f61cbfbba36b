"""Where there is room to stand, and where things come to rest."""

from itertools import product

from cardroom.api import Pos
from cardroom.blocks.terrain import Terrain
from cardroom.protocol.catalogue import PASSABLE_BLOCKS

_NEAREST_FIRST = sorted(
    product(range(-3, 4), range(-2, 3), range(-3, 4)), key=lambda step: sum(part * part for part in step)
)


def passable(terrain: Terrain, pos: Pos) -> bool:
    return terrain.block(pos) in PASSABLE_BLOCKS


def has_headroom(terrain: Terrain, pos: Pos) -> bool:
    return terrain.contains(pos) and passable(terrain, pos) and passable(terrain, pos.offset(y=1))


def free_ground(terrain: Terrain, near: Pos) -> Pos:
    """The nearest place to stand, or failing that the first one straight above."""
    for step in _NEAREST_FIRST:
        pos = near.offset(*step)
        below = terrain.block(pos.offset(y=-1))
        # Not on furniture or fences, which are all written with properties.
        if has_headroom(terrain, pos) and below not in PASSABLE_BLOCKS and "[" not in below:
            return pos
    while not (passable(terrain, near) and passable(terrain, near.offset(y=1))):
        near = near.offset(y=1)
    return near


def resting_place(terrain: Terrain, pos: Pos) -> Pos:
    """Where something let go at `pos` ends up: pushed out of any block, then fallen."""
    while not passable(terrain, pos):
        pos = pos.offset(y=1)
    while passable(terrain, pos.offset(y=-1)):
        pos = pos.offset(y=-1)
    return pos
