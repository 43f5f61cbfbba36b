"""What a new world has around its spawn. It is saved like anything else that is built."""

from collections.abc import Iterator
from itertools import product

from cardroom.api import GROUND, Pos

CRAFTING_TABLE = Pos(-2, GROUND, 7)
BARREL = Pos(2, GROUND, 7)

_POND = Pos(0, GROUND - 1, 12)
_TREES = ((-8, 15, "cherry"), (8, 15, "cherry"), (-13, -3, "oak"), (13, -4, "oak"), (-5, -12, "cherry"))
_LAMPS = ((-10, 5), (10, 5), (-10, 11), (10, 11), (-4, 11), (4, 11))
FLOWERS = ("poppy", "dandelion", "cornflower")


def first_blocks() -> dict[Pos, str]:
    blocks = dict([*_paving(), *_pond(), *_lamps(), *_trees()])
    for x, z in product(range(-15, 16), repeat=2):
        pos = Pos(x, GROUND, z)
        scatter = (x * x * 31 + z * z * 17 + x * z * 7 + x * 13 + z * 5) % 33
        if scatter < 3 and x * x + z * z > 49 and pos not in blocks and pos.offset(y=-1) not in blocks:
            blocks[pos] = FLOWERS[scatter]
    return blocks | {CRAFTING_TABLE: "crafting_table", BARREL: "barrel[facing=up]"}


def _paving() -> Iterator[tuple[Pos, str]]:
    for x, z in product(range(-3, 4), range(-3, 11)):
        if x * x + z * z <= 6 or (z > 0 and abs(x) <= 1) or z >= 5:
            yield Pos(x, GROUND - 1, z), "stone_bricks"


def _pond() -> Iterator[tuple[Pos, str]]:
    for x, z in product(range(-4, 5), range(-3, 4)):
        distance = x * x / 12 + z * z / 7
        if distance <= 1:
            yield _POND.offset(x, 0, z), "water"
            yield _POND.offset(x, -1, z), "sand"
        elif distance <= 1.9 and (abs(x) < 4 or z > -1):
            yield _POND.offset(x, 0, z), "sand"
    for x, z in ((-2, 1), (1, -1), (2, 1)):
        yield _POND.offset(x, 1, z), "lily_pad"


def _lamps() -> Iterator[tuple[Pos, str]]:
    for x, z in _LAMPS:
        yield Pos(x, GROUND, z), "oak_fence[waterlogged=false]"
        yield Pos(x, GROUND + 1, z), "oak_fence[waterlogged=false]"
        yield Pos(x, GROUND + 2, z), "lantern[hanging=false]"


def _trees() -> Iterator[tuple[Pos, str]]:
    for x, z, wood in _TREES:
        crown = Pos(x, GROUND + 4, z)
        for step in product(range(-2, 3), range(-1, 3), range(-2, 3)):
            if sum(part * part for part in step) <= 6:
                yield crown.offset(*step), f"{wood}_leaves[persistent=true]"
        for y in range(GROUND, crown.y + 1):
            yield Pos(x, y, z), f"{wood}_log"
