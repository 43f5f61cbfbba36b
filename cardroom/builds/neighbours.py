"""Works out the properties that were not saved before 1.13, because they followed from the neighbours."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardroom.api import Pos, Side
from cardroom.builds.build import check_states
from cardroom.builds.cells import Cells
from cardroom.builds.upgrade import spell, split, upgrade
from cardroom.protocol.block_states import facts

_HERE = Pos(0, 0, 0)
_AROUND = [_HERE.towards(side) for side in Side]
_ABOVE, _BELOW = Pos(0, 1, 0), Pos(0, -1, 0)
_NEVER_JOINED = ("_leaves", "barrier", "pumpkin", "jack_o_lantern", "melon", "shulker_box")
_PANES = ("_pane", "iron_bars")
_TALL_PLANTS = ("sunflower", "lilac", "tall_grass", "large_fern", "rose_bush", "peony")
_PIECE = 1 << 20


class Block(NamedTuple):
    name: str
    properties: dict[str, str]
    is_cube: bool

    @property
    def facing(self) -> Side:
        return Side[self.properties["facing"].upper()]

    def changed(self, **changes: str) -> str:
        return spell(self.name, self.properties | changes)


class Grid:
    """Blocks by their place in `names`."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.names = ["air"]
        self._places = {"air": 0}

    def place(self, block: str) -> int:
        if block not in self._places:
            check_states(len(self.names) + 1)
            self._places[block] = len(self.names)
            self.names.append(block)
        return self._places[block]

    def restyle(self, endings: tuple[str, ...], offsets: Sequence[Pos], rule: Callable[..., str]) -> None:
        """Calls `rule(block, *neighbours)` once for each arrangement around a block whose name ends so."""
        height, length, width = self.cells.shape
        flat = self.cells.reshape(-1)
        # An unknown block is left as it is, so that it is still counted as replaced.
        chosen = np.array([_parsed(name).name.endswith(endings) and _is_known(name) for name in self.names])
        for start in range(0, len(flat) if chosen.any() else 0, _PIECE):
            at = start + np.flatnonzero(chosen.take(flat[start : start + _PIECE]))
            ys, zs, xs = np.unravel_index(at, self.cells.shape)
            rows = [flat[at]]
            for offset in offsets:
                x, y, z = xs + offset.x, ys + offset.y, zs + offset.z
                inside = (x >= 0) & (x < width) & (y >= 0) & (y < height) & (z >= 0) & (z < length)
                rows.append(self.cells[y * inside, z * inside, x * inside] * inside)
            kinds, kind_at = np.unique(np.stack(rows, 1), axis=0, return_inverse=True)
            made = [
                self.place(rule(*(_parsed(self.names[each]) for each in kind))) for kind in kinds.tolist()
            ]
            flat[at] = np.array(made, np.uint16)[kind_at.ravel()]


@lru_cache(4096)
def _parsed(block: str) -> Block:
    today = upgrade(block, 0).block
    return Block(*split(today), facts(today).is_cube)


def _is_known(block: str) -> bool:
    return upgrade(block, 0).replaced is None


def connect(grid: Grid) -> None:
    grid.restyle(("_stairs",), _AROUND, _stairs)
    grid.restyle(("_fence", *_PANES), _AROUND, _fence)
    grid.restyle(("_wall",), [_ABOVE, *_AROUND], _wall)
    grid.restyle(("_fence_gate",), _AROUND, _gate)
    grid.restyle(("_door",), [_ABOVE, _BELOW], _door)
    grid.restyle(("chest",), _AROUND, _chest)
    grid.restyle(_TALL_PLANTS, [_BELOW], _tall_plant)
    grid.restyle(("grass_block", "podzol", "mycelium"), [_ABOVE], _soil)


def _is_across(a: Side, b: Side) -> bool:
    return a % 2 != b % 2


def _stairs(block: Block, *around: Block) -> str:
    def facing_at(side: Side) -> Side | None:
        other = around[side]
        is_level = other.name.endswith("_stairs") and other.properties["half"] == block.properties["half"]
        return other.facing if is_level else None

    facing = block.facing
    for corner, side in (("outer", facing), ("inner", facing.opposite)):
        turn = facing_at(side)
        # A flight that goes on past the corner stays straight.
        if turn is not None and _is_across(turn, facing):
            beside = turn.opposite if corner == "outer" else turn
            if facing_at(beside) != facing:
                return block.changed(shape=f"{corner}_{'left' if turn == facing.turned(-1) else 'right'}")
    return block.changed(shape="straight")


def _joins(block: Block, side: Side, other: Block) -> bool:
    if other.name.endswith("_fence_gate"):
        return not block.name.endswith(_PANES) and _is_across(other.facing, side)
    if other.name.endswith("_fence"):
        return block.name.endswith("_fence") and ("nether" in block.name) == ("nether" in other.name)
    if other.name.endswith(("_wall", *_PANES)):
        return not block.name.endswith("_fence")
    if other.name.endswith("_stairs"):
        return other.facing == side.opposite
    return other.is_cube and not other.name.endswith(_NEVER_JOINED)


def _fence(block: Block, *around: Block) -> str:
    return block.changed(
        **{side.name.lower(): str(_joins(block, side, around[side])).lower() for side in Side}
    )


def _wall(block: Block, above: Block, *around: Block) -> str:
    joined = [_joins(block, side, around[side]) for side in Side]
    is_straight = joined in ([True, False, True, False], [False, True, False, True])
    is_covered = above.is_cube or above.name.endswith("_wall")
    height = "tall" if is_covered else "low"
    sides = {side.name.lower(): height if joined[side] else "none" for side in Side}
    return block.changed(up=str(not is_straight or above.name != "air").lower(), **sides)


def _gate(block: Block, *around: Block) -> str:
    in_wall = any(around[block.facing.turned(turn)].name.endswith("_wall") for turn in (1, -1))
    return block.changed(in_wall=str(in_wall).lower())


def _door(block: Block, above: Block, below: Block) -> str:
    """The lower half knew which way it faced and whether it was open, and the upper half the rest."""
    is_lower = block.properties["half"] == "lower"
    other, taken = (above, ("hinge", "powered")) if is_lower else (below, ("facing", "open"))
    return block.changed(**{key: other.properties[key] for key in taken if other.name == block.name})


def _chest(block: Block, *around: Block) -> str:
    for half, turn in (("left", 1), ("right", -1)):
        other = around[block.facing.turned(turn)]
        if other.name == block.name != "ender_chest" and other.facing == block.facing:
            return block.changed(type=half)
    return block.changed()


def _tall_plant(block: Block, below: Block) -> str:
    is_top = block.properties["half"] == "upper" and below.name in _TALL_PLANTS
    return (below if is_top else block).changed(half=block.properties["half"])


def _soil(block: Block, above: Block) -> str:
    return block.changed(snowy=str(above.name in ("snow", "snow_block")).lower())
