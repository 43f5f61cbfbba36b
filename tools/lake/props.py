"""Small things: the floors of tables, lamps, decks, boats, stalls and clutter."""

from itertools import product
from random import Random

from tools.lake.canvas import FLOOR, WATER, Pen

HANGING = "lantern[hanging=true]"
LEAVES = "flowering_azalea_leaves[persistent=true]"


def table(pen: Pen, inner: str = "spruce_planks", rim: str = "dark_oak_planks") -> None:
    """The marker of a public table, on a floor with lamps set into it."""
    pen.put((-3, 3), -1, (-3, 3), rim)
    pen.put((-2, 2), -1, (-2, 2), inner)
    for turns in range(4):
        pen.at(0, 0, 0, turns).put(2, -1, 2, "waxed_copper_bulb[lit=true]")
    pen.marker("[gofish]")


def lamp(pen: Pen) -> None:
    """A post with a lantern on an arm to the south."""
    pen.put(0, 0, 0, "mossy_stone_brick_wall")
    pen.put(0, (1, 3), 0, "spruce_fence")
    pen.put(0, 4, (0, 1), "spruce_slab")
    pen.put(0, 3, 1, HANGING)


def bollard(pen: Pen) -> None:
    pen.put(0, (0, 1), 0, "spruce_fence")
    pen.put(0, 2, 0, "lantern")


def pile(pen: Pen, x: int, z: int, top: int = -1) -> None:
    """A post from the lake's bed up to `top`."""
    pen.put(x, (-8, top), z, "spruce_log", over=("air", "water"))
    pen.put(x, top, z, "spruce_log")


def deck(pen: Pen, west: int, north: int, east: int, south: int) -> None:
    """Boards on piles."""
    for z in range(north, south + 1):
        pen.put((west, east), -1, z, "spruce_planks" if z % 3 else "stripped_spruce_wood[axis=x]")
        for x in range(west, east + 1):
            edge = x in (west, east) or z in (north, south)
            if edge and (x == east or (x - west) % 5 == 0) and (z - north) % 5 == 0:
                pile(pen, x, z)


def ladder(pen: Pen) -> None:
    """A way out of the water on the south side of this spot of a deck."""
    pile(pen, 0, 0)
    pen.put(0, -1, 1, "ladder[facing=south]")
    pen.put(0, (-3, -2), 1, "ladder[facing=south,waterlogged=true]", over=("water",))


def bench(pen: Pen) -> None:
    pen.put((-1, 1), 0, 0, "spruce_stairs[facing=north]")
    pen.put(-2, 0, 0, "spruce_trapdoor[facing=west,open=true]")
    pen.put(2, 0, 0, "spruce_trapdoor[facing=east,open=true]")


def rowing_boat(pen: Pen, wood: str) -> None:
    pen = pen.at(0, WATER - FLOOR, 0)
    pen.put((-1, 1), 0, (-2, 2), f"{wood}_slab[type=top,waterlogged=true]")
    pen.put(0, 0, (-3, 3), "spruce_planks")
    pen.put(-1, 1, (-2, 2), f"{wood}_slab")
    pen.put(1, 1, (-2, 2), f"{wood}_slab")
    pen.put(0, 1, 0, "spruce_slab")
    pen.put(0, 1, -3, f"{wood}_slab")
    pen.put(0, 1, 3, f"{wood}_stairs[facing=south]")
    pen.put(0, 2, 3, "lantern")


def sailing_boat(pen: Pen, stripe: str) -> None:
    pen = pen.at(0, WATER - FLOOR, 0)
    for z, half in enumerate((1, 2, 2, 2, 2, 2, 2, 2, 1, 1, 0), -5):
        pen.put((-half, half), 0, z, "dark_oak_planks")
        pen.put((-half, half), 1, z, "oak_slab" if -5 < z < 5 else "spruce_planks")
        if half:
            pen.put(-half, 1, z, "spruce_stairs[facing=east,half=top]")
            pen.put(half, 1, z, "spruce_stairs[facing=west,half=top]")
    pen.put(0, 1, 6, "spruce_stairs[facing=north,half=top]")
    pen.put(0, 2, (6, 7), "spruce_slab")
    pen.put(0, 2, -5, "lantern")
    pen.put(0, 1, 1, "spruce_log")
    pen.put(0, (2, 13), 1, "spruce_fence")
    for y, length in enumerate((6, 6, 5, 5, 4, 3, 3, 2, 2), 4):
        pen.put(0, y, (1 - length, 0), f"{stripe}_wool" if y in (6, 7) else "white_wool")
    for y, length in enumerate((5, 4, 3, 3, 2, 1, 1), 3):
        pen.put(0, y, (2, 1 + length), "white_wool")


def stall(pen: Pen, colour: str, *wares: str) -> None:
    """A striped awning, open to the south, over a row of three things."""
    for x in range(-2, 3):
        wool = f"{colour if x % 2 == 0 else 'white'}_wool"
        pen.put(x, 3, (0, 1), wool)
        pen.put(x, 4, (-1, 0), wool.replace("wool", "carpet"))
        pen.put(x, 3, -1, wool)
    for x in (-2, 2):
        pen.put(x, (0, 2), -1, "spruce_fence")
        pen.put(x, (0, 2), 1, "spruce_fence")
    for x, ware in enumerate(wares, -1):
        pen.put(x, 0, 0, ware)
    pen.put(0, 2, -1, HANGING)


def awning(pen: Pen, colour: str) -> None:
    """A striped tent roof, high enough for a table."""
    for turns in range(4):
        side = pen.at(0, 0, 0, turns)
        side.put(4, (0, 4), 4, "spruce_fence")
        side.put(0, 4, 4, HANGING)
    for x, z in product(range(-4, 5), repeat=2):
        wool, out = colour if min(abs(x), abs(z)) % 2 == 0 else "white", max(abs(x), abs(z))
        pen.put(x, 5 if out > 2 else 6, z, f"{wool}_wool")
        if out in (0, 1, 3):
            pen.put(x, 6 if out > 2 else 7, z, f"{wool}_carpet")


def planter(pen: Pen) -> None:
    pen.put(0, 0, 0, "composter[level=8]")
    pen.put(0, 1, 0, LEAVES)


def pergola(pen: Pen, random: Random) -> None:
    for turns in range(4):
        side = pen.at(0, 0, 0, turns)
        side.put(4, (0, 4), 4, "stripped_oak_log")
        side.put((-5, 5), 5, 4, "oak_slab")
        side.put(3, 4, 4, "oak_stairs[facing=east,half=top]")
        side.put(-3, 4, 4, "oak_stairs[facing=west,half=top]")
        side.put(0, 4, 4, HANGING)
        side.put((random.randint(-2, 1), 5), 5, 5, LEAVES)
        side.put((random.randint(1, 3), 4), 5, (3, 4), LEAVES)
        side.put(4, 6, (3, 4), LEAVES)
        side.put(4, (3, 4), 5, LEAVES)
    for x in (-2, 0, 2):
        pen.add(x, 5, (-5, 5), "oak_slab")


def net_rack(pen: Pen) -> None:
    for x in (-2, 2):
        pen.put(x, (0, 2), 0, "spruce_fence")
    pen.put((-2, 2), 3, 0, "spruce_slab")
    pen.put((-1, 1), 2, 0, "cobweb")


def footbridge(pen: Pen) -> None:
    for x in range(-7, 8):
        rise = min(7 - abs(x), 3)
        y = (rise - 1) // 2
        pen.put(x, y, (-2, 2), "spruce_slab" if rise % 2 else "spruce_slab[type=top]")
        for z in (-2, 2):
            pen.put(x, y, z, "spruce_planks")
            pen.put(x, y + 1, z, "spruce_fence")
            if abs(x) == 4:
                pile(pen, x, z, y)
                pen.put(x, y + 2, z, "lantern")


def gateway(pen: Pen) -> None:
    """An arch overgrown with flowers, across a path that runs north and south."""
    for half in (pen, pen.at(0, 0, 0, 2)):
        half.put(3, (0, 4), 0, "stripped_oak_log")
        half.put(2, 4, 0, "oak_stairs[facing=east,half=top]")
        half.put((0, 4), 5, 0, "oak_slab")
        half.put(4, 4, 0, HANGING)
        half.put((4, 8), 0, 0, LEAVES)
        half.put(4, 1, 0, LEAVES)
        half.put((1, 3), 5, 1, LEAVES)
        half.put(3, (3, 4), 1, LEAVES)
    pen.put(0, 4, 0, HANGING)


def haystack(pen: Pen) -> None:
    pen.put((0, 2), (-1, 0), (0, 1), "hay_block[axis=x]")
    pen.put((0, 1), 1, 0, "hay_block[axis=z]")
    pen.put(2, 1, 1, "lantern")


def boulder(pen: Pen, random: Random) -> None:
    size = random.uniform(1.2, 2.4)
    for x, y, z in product(range(-2, 3), repeat=3):
        if x * x + 1.5 * y * y + z * z < size * size * random.uniform(0.7, 1.1):
            pen.put(x, y, z, random.choice(("mossy_cobblestone", "andesite", "stone")))


def garden(pen: Pen, crop: str) -> None:
    pen.put((-4, 4), -1, (-3, 3), "stripped_spruce_wood")
    pen.put((-3, 3), -1, (-2, 2), "farmland[moisture=7]")
    pen.put((-3, 3), 0, (-2, 2), f"{crop}[age=7]")
    pen.put(4, 0, 3, "composter[level=8]")
    pen.put(-4, 0, -3, "hay_block")
    pen.put(-4, 1, -3, "lantern")
