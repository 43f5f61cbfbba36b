"""The plan of the village. The spawn looks south, over the square to the lake."""

from itertools import product
from math import ceil
from random import Random

from cardroom.api import Pos
from tools.lake import buildings, plants, props
from tools.lake.canvas import FLOOR, Canvas, Pen
from tools.lake.joins import join
from tools.lake.land import Land, near_line, oval
from tools.lake.walks import Walks

SPAWN = Pos(0, FLOOR + 3, -1)
_COTTAGES = (  # x, z, quarter turns, plaster, tiles, bed, half its length
    (-21, -10, 0, "calcite", "brick", "red", 5),
    (19, -9, 0, "smooth_sandstone", "deepslate_tile", "blue", 5),
    (-39, -6, 0, "smooth_sandstone", "dark_oak", "green", 6),
    (-53, 9, 3, "calcite", "deepslate_tile", "yellow", 5),
    (41, -5, 0, "calcite", "brick", "cyan", 6),
    (56, 13, 1, "white_terracotta", "dark_oak", "orange", 5),
    (27, 86, 2, "calcite", "brick", "red", 5),
)
_SHORE_WALK = (
    (-12, 1), (-30, 0), (-44, 4), (-47, 20), (-61, 34), (-62, 58), (-48, 76), (-20, 82), (4, 82),
    (30, 80), (54, 70), (63, 48), (58, 28), (46, 18), (46, 3), (26, 0), (12, 1),
)  # fmt: skip
_LAMPS = (
    (-27, -3, 0), (-46, 0, 0), (-53, 21, 3), (-64, 40, 3), (-59, 68, 3), (-33, 83, 2), (-14, 85, 2),
    (16, 85, 2), (46, 78, 2), (64, 58, 1), (63, 34, 1), (49, 4, 1), (31, -3, 0), (3, -12, 1),
    (-24, -20, 2), (24, -20, 2), (47, -31, 1), (56, -50, 1), (42, -69, 0), (14, -79, 0), (-14, -79, 0),
    (-42, -69, 0), (-56, -50, 3), (-40, 56, 0),
)  # fmt: skip


_BOULDERS = ((-13, 55), (-16, 52), (-14, 63), (-24, 51), (-38, 25), (50, 35), (20, 59), (-6, 91), (6, 92))


def build() -> Canvas:
    canvas, land, random = Canvas(), Land(), Random(14)
    for x, z, *_ in _COTTAGES:
        land.level(oval(x, z, 7, 7))
    land.level(near_line(*_SHORE_WALK) - 2)
    land.lay(canvas)
    land.path(canvas, 3, *_SHORE_WALK)
    land.path(canvas, 3.4, (0, -8), (0, -20), (1, -27))
    land.path(canvas, 2.4, (-62, 54), (-52, 58), (-25, 58))
    land.path(canvas, 2.4, (-21, -5), (-21, 0))
    land.path(canvas, 2.4, (19, -4), (19, 0), (24, 1), (24, 3))
    land.path(canvas, 2.4, (41, 0), (41, 2))
    land.waterfall(canvas)
    bare = canvas.cells.copy()
    pen = Pen(canvas, Pos(0, FLOOR, 0))
    _square(pen, random)
    _lookout(pen.at(SPAWN.x, 0, SPAWN.z))
    _pier(pen)
    _inn(pen)
    _gardens(pen, random)
    props.footbridge(pen.at(0, 0, 82))
    props.gateway(pen.at(0, 0, -17))
    for x, z in ((-43, -19), (37, -23), (-16, -18)):
        props.haystack(pen.at(x, land.height(x, z) - FLOOR, z))
    for x, z in _BOULDERS:
        props.boulder(pen.at(x, land.height(x, z) - FLOOR, z), random)
    for x, z, turns, *looks in _COTTAGES:
        buildings.cottage(pen.at(x, 0, z, turns), *looks)
    buildings.lighthouse(pen.at(-20, 0, 58, 1))
    buildings.windmill(pen.at(-50, land.height(-50, -24) - FLOOR, -24, 3))
    for x, z, turns in _LAMPS:
        props.lamp(pen.at(x, land.height(x, z) - FLOOR, z, turns))
    props.sailing_boat(pen.at(11, 0, 52, 1), "red")
    props.sailing_boat(pen.at(-33, 0, 40, 3), "light_blue")
    for x, z, turns, wood in ((-6, 22, 0, "oak"), (6, 23, 2, "mangrove"), (40, 50, 1, "oak")):
        props.rowing_boat(pen.at(x, 0, z, turns), wood)
    land.taken |= (canvas.cells != bare).any(axis=0)
    plants.great_tree(pen.at(24, -1, 62), random, "oak", weeping=True)
    plants.great_tree(pen.at(-38, 0, 8), random, "cherry")
    plants.petals(pen.at(-38, 0, 8), random)
    plants.great_tree(pen.at(-10, 0, -13), random, "oak")
    plants.birch(pen.at(9, 0, -14), random)
    plants.forest(canvas, land, random)
    plants.undergrowth(canvas, land, random)
    _fill_hollows(canvas, land)
    join(canvas)
    return canvas


def _fill_hollows(canvas: Canvas, land: Land) -> None:
    """Trees and rocks leave a few deep pockets in the hills by chance. Bushes grow in them."""
    while hollows := [gap for gap in Walks(canvas).traps(SPAWN) if land.is_wild(gap.x, gap.z)]:
        for gap in hollows:
            canvas[gap.x, ceil(gap.floor), gap.z] = "spruce_leaves[persistent=true]"


def _square(pen: Pen, random: Random) -> None:
    stones = ("stone_bricks", "andesite", "polished_andesite", "cobblestone")
    for x, z in product(range(-13, 18), range(-8, 16)):
        if z > 1 or x * x / 170 + (z - 2) ** 2 / 100 < 1:
            pen.put(x, (-3, -2), z, "mossy_stone_bricks")
            pen.put(x, -1, z, random.choices(stones, (8, 2, 2, 1))[0])
    pen.put((-1, 1), -1, (-9, 15), "mud_bricks")
    for side in (-1, 1):
        props.table(pen.at(5 * side, 0, 9))
        props.bollard(pen.at(12 * side, 0, 15))
        props.bench(pen.at(11 * side, 0, 10, side))
    props.stall(pen.at(-11, 0, 4, 3), "red", "crafting_table", "air", "barrel[facing=south]")
    props.stall(pen.at(11, 0, 4, 1), "blue", "dried_kelp_block", "melon", "pumpkin")


def _lookout(pen: Pen) -> None:
    """The spawn is three steps up, or the tables would hide the lake."""
    pen.put((-5, 5), (0, 1), (-2, 2), "mossy_stone_bricks")
    pen.put((-3, 3), (0, 2), (-2, 2), "stone_bricks")
    pen.put((-2, 2), 2, (-1, 1), "mud_bricks")
    pen.put(0, 2, 0, "chiseled_stone_bricks")
    for half in (pen, pen.at(0, 0, 0, 2)):
        for step in range(3):
            half.put((-3, 3), (-1, 2 - step), 2 + step, "stone_bricks")
            half.put((-2, 2), 2 - step, 2 + step, "stone_brick_stairs[facing=north]")
        half.put(3, 3, (-1, 1), "spruce_fence")
        half.put((4, 5), 2, (-2, 2), props.LEAVES)
        for x in (-3, 3):
            half.put(x, 1, 4, "lantern")
            half.put(x, 3, 2, "lantern")
            half.put((x + x // 3, x + 2 * x // 3), 0, 3, props.LEAVES)
    pen.at(0, 3, 0).marker("[spawn]")


def _pier(pen: Pen) -> None:
    props.deck(pen, -10, 30, 10, 40)
    props.deck(pen, -2, 16, 2, 29)
    for x in (-5, 5):
        props.table(pen.at(x, 0, 35), "birch_planks")
    for x, z in (*product((-10, 10), (30, 40)), *product((-2, 2), (16, 26))):
        props.bollard(pen.at(x, 0, z))
    for x in (-5, 5):
        props.bench(pen.at(x, 0, 40, 2))
    for x, z, turns in ((0, 40, 0), (-2, 18, 1), (2, 18, 3), (-10, 33, 1), (10, 33, 3)):
        props.ladder(pen.at(x, 0, z, turns))


def _inn(pen: Pen) -> None:
    props.deck(pen, 14, 15, 29, 40)
    pen.put(29, 0, (29, 40), "spruce_fence")
    pen.put((19, 29), 0, 40, "spruce_fence")
    buildings.inn(pen.at(24, 0, 16, 1))
    buildings.boathouse(pen.at(36, 0, 22))
    pen.put((31, 41), (-3, -1), (13, 15), "stone_bricks")
    props.table(pen.at(24, 0, 35), "birch_planks")
    props.awning(pen.at(24, 0, 35), "red")
    for x, z in ((14, 20), (14, 30), (14, 40)):
        props.bollard(pen.at(x, 0, z))
    props.bench(pen.at(16, 0, 35, 3))
    for x, z in ((17, 2), (18, 29), (29, 29), (21, 3), (27, 3)):
        props.planter(pen.at(x, 0, z))
    props.ladder(pen.at(16, 0, 40))


def _gardens(pen: Pen, random: Random) -> None:
    pen.put((-25, -14), (-3, -1), (4, 14), "mud_bricks")
    props.table(pen.at(-20, 0, 9))
    props.pergola(pen.at(-20, 0, 9), random)
    props.table(pen.at(-32, 0, 9), "birch_planks", "stripped_oak_wood")
    props.garden(pen.at(-32, 0, -16), "wheat")
    props.garden(pen.at(31, 0, -14), "carrots")
    props.net_rack(pen.at(38, 0, 9))
