"""Trees, flowers, reeds and what grows in the lake."""

from itertools import product
from random import Random

import numpy as np

from cardroom.api import Pos
from tools.lake.canvas import RADIUS, STEPS, WATER, Canvas, Pen
from tools.lake.land import Land, noise

_FLOWERS = ("poppy", "oxeye_daisy", "cornflower", "dandelion", "allium", "azure_bluet")
_TALL_FLOWERS = ("rose_bush", "peony", "lilac")


def _crown(pen: Pen, random: Random, wood: str, wide: float, tall: float) -> None:
    reach, leaves = int(wide), f"{wood}_leaves[persistent=true]"
    for x, y, z in product(range(-reach, reach + 1), range(-1, int(tall) + 1), range(-reach, reach + 1)):
        if (x * x + z * z) / (wide * wide) + y * y / (tall * tall) < random.uniform(0.8, 1.05):
            pos = pen.origin.offset(x, y, z)
            if pen.canvas[pos] == "air":
                pen.canvas[pos] = leaves


def oak(pen: Pen, random: Random) -> None:
    tall = random.randint(4, 6)
    pen.put(0, (0, tall), 0, "oak_log")
    _crown(pen.at(0, tall, 0), random, "oak", random.uniform(3, 4.2), 3.2)


def birch(pen: Pen, random: Random) -> None:
    tall = random.randint(5, 7)
    pen.put(0, (0, tall + 1), 0, "birch_log")
    _crown(pen.at(0, tall, 0), random, "birch", 2.6, 4.3)


def spruce(pen: Pen, random: Random) -> None:
    tiers = (0, 0, 1, 0, 1.5, 1, 2.3, 1.5, 2.9, 2, 3.3)[: random.choice((7, 9, 9, 11))]
    pen.put(0, (0, len(tiers)), 0, "spruce_log")
    for down, radius in enumerate(tiers):
        for x, z in product(range(-3, 4), repeat=2):
            pos = pen.origin.offset(x, len(tiers) + 2 - down, z)
            if x * x + z * z <= radius * radius and pen.canvas[pos] == "air":
                pen.canvas[pos] = "spruce_leaves[persistent=true]"


def great_tree(pen: Pen, random: Random, wood: str, *, weeping: bool = False) -> None:
    """A tree with four boughs and lanterns, high enough for a table to stand under it."""
    pen.put(0, (-1, 9), 0, f"{wood}_log")
    for turns in range(4):
        bough, y, out = pen.at(0, 0, 0, turns), 5 + turns % 2, random.randint(3, 4)
        bough.put(0, (-1, random.randint(-1, 0)), 1, f"{wood}_wood")
        bough.put(0, y, (1, out), f"{wood}_wood[axis=z]")
        bough.put(0, (y + 1, y + 2), out, f"{wood}_log")
        _crown(bough.at(random.randint(-1, 1), y + 2, out + 1), random, wood, 3.9, 2.5)
        if turns % 2:
            bough.put(0, y - 1, out, "lantern[hanging=true]")
    _crown(pen.at(0, 10, 0), random, wood, 4.4, 2.6)
    leaves = f"{wood}_leaves[persistent=true]"
    for x, z in product(range(-8, 9), repeat=2) if weeping else ():
        if x * x + z * z > 26 and pen.get(x, 7, z) == leaves and random.random() < 0.4:
            pen.add(x, (random.randint(3, 5), 6), z, leaves)


def forest(canvas: Canvas, land: Land, random: Random) -> None:
    """Broad leaves in the valley and spruces higher up, with clearings."""
    thick, birches = noise(20, 23), noise(21, 27)
    for row, column in product(range(5, 2 * RADIUS - 9, 7), repeat=2):
        z, x = row + random.randrange(5), column + random.randrange(5)
        wild, top = land.wild[z, x], int(land.top[z, x])
        pen = Pen(canvas, Pos(x - RADIUS, top + 1, z - RADIUS))
        chance = 0.55 if wild < 3 else 0.08 if wild > 44 else 0.85 + 0.55 * thick[z, x]
        crowded = land.taken[z - 3 : z + 4, x - 3 : x + 4].any() or land.shore[z, x] < 8 or top > 97
        if crowded or random.random() > chance or pen.get(0, -1, 0) not in ("grass_block", "moss_block"):
            continue
        pen.put(0, -1, 0, "dirt")
        if wild > random.uniform(2, 20):
            spruce(pen, random)
        else:
            (birch if birches[z, x] > 0.1 else oak)(pen, random)


def petals(pen: Pen, random: Random) -> None:
    for x, z in product(range(-7, 8), repeat=2):
        if x * x + z * z < 55 * random.random() and pen.get(x, -1, z) == "grass_block":
            amount, facing = random.randint(1, 4), random.choice(list(STEPS))
            pen.add(x, 0, z, f"pink_petals[facing={facing},flower_amount={amount}]")


def undergrowth(canvas: Canvas, land: Land, random: Random) -> None:
    beds, kinds, marsh = noise(22, 7), noise(23, 13), noise(24, 9)
    for z, x in np.argwhere(~land.taken & (land.wild < 7)).tolist():
        pen = Pen(canvas, Pos(x - RADIUS, int(land.top[z, x]) + 1, z - RADIUS))
        ground, here, luck = pen.get(0, -1, 0), pen.get(0, 0, 0), random.random()
        if here == "water":
            _in_water(pen, luck, marsh[z, x])
        elif here != "air" or ground not in ("grass_block", "sand"):
            continue
        elif marsh[z, x] > 0 and luck < 0.7 and any(pen.get(a, -1, b) == "water" for a, b in STEPS.values()):
            pen.add(0, (0, random.randint(1, 2)), 0, "sugar_cane")
        elif ground == "grass_block":
            _on_grass(pen, luck, beds[z, x], _FLOWERS[int((kinds[z, x] + 1) * 6) % len(_FLOWERS)])


def _in_water(pen: Pen, luck: float, marsh: float) -> None:
    depth = WATER + 1 - pen.origin.y
    if depth <= 2 and marsh > 0.1 and luck < 0.14:
        pen.add(0, depth, 0, "lily_pad")
    elif depth <= 4 and marsh > -0.1 and luck > 0.84:
        pen.put(0, 0, 0, "seagrass")


def _on_grass(pen: Pen, luck: float, bed: float, flower: str) -> None:
    if bed > 0.6 and luck < 0.08 and pen.get(0, 1, 0) == "air":
        tall = _TALL_FLOWERS[_FLOWERS.index(flower) % len(_TALL_FLOWERS)]
        pen.put(0, 0, 0, f"{tall}[half=lower]")
        pen.put(0, 1, 0, f"{tall}[half=upper]")
    elif bed > 0.35 and luck < 0.35:
        pen.put(0, 0, 0, flower)
    elif luck > 0.992:
        pen.put(0, 0, 0, "firefly_bush" if pen.origin.y == WATER + 1 else "flowering_azalea")
    elif bed < 0 and luck < 0.18:
        pen.put(0, 0, 0, "fern" if luck < 0.04 else "short_grass")
