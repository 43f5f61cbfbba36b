"""Where there is room to stand, where things come to rest, and what shuts a place in."""

from collections.abc import Callable, Iterable
from functools import cache
from heapq import heappop, heappush
from itertools import product
from typing import NamedTuple

from cardroom.api import Pos, Side
from cardroom.blocks.doors import opens
from cardroom.blocks.terrain import Terrain
from cardroom.protocol.block_states import facts
from cardroom.protocol.column import LOWEST

_UNDERFOOT = 3 / 16  # carpets and closed trapdoors are stood on, and leave room for a player in two blocks
_NEAREST_FIRST = sorted(
    product(range(-3, 4), range(-2, 3), range(-3, 4)), key=lambda step: sum(part * part for part in step)
)
_FACES = _NEAREST_FIRST[1:7]
_WIDEST_PEN = 24  # blocks from its middle
_LARGEST_PEN = 1024  # places to stand


@cache
def height(block: str) -> float:
    """How high a block reaches where someone in its middle would be. A door or a ladder is beside them."""
    boxes = facts(block).boxes
    return max((y for x0, _, z0, x1, y, z1 in boxes if max(x0, z0) < 0.8 and min(x1, z1) > 0.2), default=0)


def passable(terrain: Terrain, pos: Pos) -> bool:
    return height(terrain.block(pos)) <= _UNDERFOOT


def has_headroom(terrain: Terrain, pos: Pos) -> bool:
    return terrain.contains(pos) and passable(terrain, pos) and passable(terrain, pos.offset(y=1))


def free_ground(terrain: Terrain, near: Pos, start: Pos | None = None) -> Pos:
    """The nearest place to stand that no wall or floor parts from `start`, which is `near` or next to it.

    Failing that, it is the first room straight above.
    """
    if _is_standing_room(terrain, near):
        return near
    places = [near.offset(*step) for step in _NEAREST_FIRST]
    same_room = _joined(terrain, start or near, set(places))
    for pos in sorted(places, key=lambda pos: pos not in same_room):
        if _is_standing_room(terrain, pos):
            return pos
    while not (passable(terrain, near) and passable(terrain, near.offset(y=1))):
        near = near.offset(y=1)
    return near


def resting_place(terrain: Terrain, pos: Pos) -> Pos | None:
    """Where something let go at `pos` ends up: pushed out of any block, then fallen or afloat.

    None if it falls out of the world.
    """
    while not passable(terrain, pos):
        pos = pos.offset(y=1)
    while pos.y >= LOWEST:
        block, below = terrain.block(pos), pos.offset(y=-1)
        if height(block) or facts(block).is_wet or not passable(terrain, below):
            return pos
        pos = below
    return None


class Pen(NamedTuple):
    walls: set[Pos]
    places: int  # to stand


def pen_around(
    terrain: Terrain, places: Iterable[Pos], removable: Callable[[Pos], bool], drop: int
) -> Pen | None:
    """What stops a walk away from these places, or None if there is a way out.

    The walker can jump, climb, swim, fall `drop` blocks, and clear away what is `removable`.
    """
    walls: set[Pos] = set()

    def is_open(*cells: Pos) -> bool:
        solid = (cell for cell in cells if not passable(terrain, cell))
        shut = [cell for cell in solid if not (opens(terrain.block(cell)) or removable(cell))]
        walls.update(shut)
        return not shut

    def holds(pos: Pos) -> bool:
        block = terrain.block(pos)
        return facts(block).is_wet or facts(block).climbable

    def steps(pos: Pos) -> Iterable[Pos]:
        can_rise = is_open(pos.offset(y=2))
        if holds(pos) and can_rise:
            yield pos.offset(y=1)
        if holds(pos.offset(y=-1)) and passable(terrain, pos.offset(y=-1)):
            yield pos.offset(y=-1)
        for ahead in map(pos.towards, Side):
            if is_open(ahead, ahead.offset(y=1)):
                for fallen in (ahead.offset(y=-y) for y in range(drop + 1)):
                    below = fallen.offset(y=-1)
                    if holds(fallen) or holds(below) or height(terrain.block(below)):
                        yield fallen
                        break
            is_step = can_rise and 0 < height(terrain.block(ahead)) <= 1
            if is_step and is_open(ahead.offset(y=1), ahead.offset(y=2)):
                yield ahead.offset(y=1)

    seen = set(places)
    middle = min(seen)
    queue = [(0, pos) for pos in sorted(seen)]  # the farthest first, so that open ground is soon left
    while queue:
        for pos in steps(heappop(queue)[1]):
            if pos not in seen and terrain.contains(pos):
                distance = max(abs(pos.x - middle.x), abs(pos.z - middle.z))
                if distance > _WIDEST_PEN or len(seen) > _LARGEST_PEN:
                    return None
                seen.add(pos)
                heappush(queue, (-distance, pos))
    return Pen(walls, len(seen))


def _is_standing_room(terrain: Terrain, pos: Pos) -> bool:
    """On a whole block, or on a slab or stair of the scenery. Others may be furniture."""
    if not has_headroom(terrain, pos):
        return False
    below = pos.offset(y=-1)
    floor = terrain.block(below)
    return facts(floor).is_cube or (_UNDERFOOT < height(floor) <= 1 and terrain.is_scenery(below))


def _joined(terrain: Terrain, start: Pos, within: set[Pos]) -> set[Pos]:
    found, waiting = set(), [start]
    while waiting:
        pos = waiting.pop()
        if pos in within and pos not in found and passable(terrain, pos):
            found.add(pos)
            waiting += (pos.offset(*face) for face in _FACES)
    return found
