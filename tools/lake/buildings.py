"""The inn with its boathouse, the cottages, the lighthouse and the windmill. Each faces south."""

from itertools import product

from tools.lake import props
from tools.lake.canvas import Pen
from tools.lake.props import HANGING, LEAVES


def roof(pen: Pen, long: int, wide: int, eaves: int, tiles: str, trim: str = "spruce") -> None:
    """A gable roof with its ridge along x, reaching `long` and `wide` from the middle."""
    for side, z, x in product((pen, pen.at(0, 0, 0, 2)), range(1, wide + 1), range(-long, long + 1)):
        y, edge = eaves + wide - z, abs(x) == long
        side.put(x, y, z, f"{trim if edge else tiles}_stairs[facing=north]")
        if edge:
            side.put(x, y, z - 1, f"{trim}_stairs[facing=south,half=top]" if z > 1 else f"{trim}_planks")
    pen.put((1 - long, long - 1), eaves + wide - 1, 0, "stripped_spruce_log[axis=x]")
    pen.put((-long, long), eaves + wide, 0, f"{trim}_slab")
    pen.put(long, eaves + wide, 0, f"{trim}_stairs[facing=east]")
    pen.put(-long, eaves + wide, 0, f"{trim}_stairs[facing=west]")


def _cross_gable(pen: Pen, reach: int, wide: int, eaves: int, tiles: str, plaster: str) -> None:
    """A gable that comes south out of a roof, to a wall at z = `reach`."""
    for x in range(-wide, wide + 1):
        y, facing = eaves + wide - abs(x), "east" if x < 0 else "west"
        for z in range(reach + 1, 0, -1):
            if pen.get(x, y, z) != "air" and z < reach:
                break
            for below in range(eaves, y):
                if z < reach and "_stairs" in pen.get(x, below, z):
                    pen.put(x, below, z, "air")
            material = "spruce" if z > reach else tiles
            pen.put(x, y, z, f"{material}_stairs[facing={facing}]" if x else f"{material}_slab")
        if abs(x) < wide:
            pen.put(x, (eaves, y - 1), reach, plaster)
            if x:
                pen.put(x, y - 1, reach + 1, f"spruce_stairs[facing={'west' if x < 0 else 'east'},half=top]")
    pen.put(0, eaves + wide - 1, reach + 1, "spruce_planks")


def _window(pen: Pen, tall: int, half: int = 0) -> None:
    pen.put((-half, half), (0, tall - 1), 0, "glass_pane")
    pen.put((-half, half), -1, 1, LEAVES)
    if not half:
        for x in (-1, 1):
            pen.put(x, (0, tall - 1), 1, "spruce_trapdoor[facing=south,open=true]")


def _door(pen: Pen) -> None:
    pen.put(0, 0, 0, "spruce_door[facing=north,half=lower]")
    pen.put(0, 1, 0, "spruce_door[facing=north,half=upper]")


def _shell(pen: Pen, long: int, wide: int, tall: int, plaster: str, tiles: str) -> None:
    """Timber-framed walls on a stone footing, with their gables, roof and floor."""
    pen.put((-long, long), (-3, 0), (-wide, wide), "cobblestone")
    pen.put((-long, long), (1, tall), (-wide, wide), plaster)
    pen.put((1 - long, long - 1), (0, tall), (1 - wide, wide - 1), "air")
    pen.put((1 - long, long - 1), -1, (1 - wide, wide - 1), "oak_planks")
    for side in (pen, pen.at(0, 0, 0, 2)):
        for z in range(-wide, wide + 1):
            side.put(long, (tall, tall + wide - abs(z)), z, plaster)
        side.put((-long, long), tall, wide, "stripped_spruce_log[axis=x]")
        side.put(long, tall, (-wide, wide), "stripped_spruce_log[axis=z]")
        for x in (-long, long):
            side.put(x, (0, tall), wide, "spruce_log")
    roof(pen, long + 1, wide + 1, tall, tiles)


def _chimney(pen: Pen, tall: int) -> None:
    pen.put(0, (0, tall), 0, "bricks")
    pen.put(0, tall + 1, 0, "campfire[lit=true]")


def cottage(pen: Pen, plaster: str, tiles: str, bed: str, long: int = 5) -> None:
    _shell(pen, long, 3, 4, plaster, tiles)
    _cross_gable(pen, 3, 3, 5, tiles, plaster)
    pen.put(0, 6, 3, "glass_pane")
    for side in (pen, pen.at(0, 0, 0, 2)):
        for x in (2 - long, long - 2):
            _window(side.at(x, 1, 3), 2)
        _window(side.at(long, 1, 0, -1), 2)
        side.put(long, 5, 0, "glass_pane")
        side.put(2, 6, 0, "dark_oak_fence")
        side.put(2, 5, 0, HANGING)
    _door(pen.at(0, 0, 3))
    pen.put((-1, 1), 3, 4, "spruce_slab[type=top]")
    pen.put(1, 2, 4, HANGING)
    pen.put(0, -1, (4, 5), "cobblestone")
    _chimney(pen.at(long - 1, 0, -2), 8)
    pen.put(long - 2, 0, -2, "smoker[facing=south,lit=true]")
    pen.put(1 - long, 0, -2, f"{bed}_bed[facing=north,part=head]")
    pen.put(1 - long, 0, -1, f"{bed}_bed[facing=north,part=foot]")
    pen.put(2 - long, 0, -2, "bookshelf")
    pen.put(2 - long, 1, -2, "lantern")
    pen.put((-1, 1), 0, (-1, 1), f"{bed}_carpet")


def inn(pen: Pen) -> None:
    """One hall, open to the rafters, with two tables. Its east end stands in the lake."""
    plaster, tiles = "mushroom_stem", "dark_prismarine"
    _shell(pen, 12, 6, 7, plaster, tiles)
    pen.put((-12, 12), (-9, -2), (-6, 6), "stone_bricks", over=("water",))
    for side in (pen, pen.at(0, 0, 0, 2)):
        side.put((-11, 11), 4, 6, "stripped_spruce_log[axis=x]")
        side.put(12, 4, (-5, 5), "stripped_spruce_log[axis=z]")
        for x in (-8, -4, 4, 8):
            side.put(x, (0, 7), 6, "spruce_log")
            side.put(x, 7, (-5, 5), "stripped_spruce_log[axis=z]")
            side.put(x, 6, 7, "spruce_stairs[facing=north,half=top]")
            side.put(x, 4, 5, "spruce_stairs[facing=south,half=top]")
            side.put(x, 3, 5, HANGING)
            side.put(x, 4, 7, "spruce_fence")
            side.put(x, 3, 7, HANGING)
            side.put(x, 8, 3, "lantern")
        for x in (-10, -6, 6, 10):
            _window(side.at(x, 1, 6), 2, 1)
            side.put(x, (5, 6), 6, "glass_pane")
        for z in (-2, 2):
            side.put(12, (0, 11), z, "spruce_log")
            side.put(12, (1, 2), (2 * z - 1, 2 * z + 1), "glass_pane")
            side.put(12, (5, 6), 2 * z, "glass_pane")
        side.put(12, (8, 10), (-1, 1), "glass_pane")
        side.put(12, (5, 6), (-1, 1), "glass_pane")
        side.put(13, 12, 0, HANGING)
        side.put(12, (0, 2), (-1, 1), "air")
        side.put(12, -1, (-1, 1), "spruce_planks")
        side.put((4, 8), 7, 0, "stripped_spruce_log[axis=x]")
        side.put(6, 6, 0, "dark_oak_fence")
        side.put(6, 5, 0, HANGING)
        props.table(side.at(6, 0, 0), "stripped_spruce_wood")
        for x in (-8, 8):
            _cross_gable(side.at(x, 0, 0), 5, 2, 9, tiles, plaster)
            side.put(x, 9, 5, "glass_pane")
        _cross_gable(side, 6, 5, 8, tiles, plaster)
        side.put((-1, 1), (8, 9), 6, "glass_pane")
        side.put((-4, 4), 7, 7, "air")
        side.put((-2, 2), (5, 6), 6, "glass_pane")
        for z in (-5, 5):
            side.put(11, 0, z, "bookshelf")
            side.put(11, 1, z, "potted_fern")
    _porch(pen.at(0, 0, 6), tiles)
    _hearth(pen.at(0, 0, -6))
    _furnishings(pen)


def _furnishings(pen: Pen) -> None:
    """A rug under a chandelier, a bar, shelves, and benches for those who watch."""
    pen.put((-1, 1), 0, (-3, 4), "red_carpet")
    pen.put(0, 0, (-2, 3), "orange_carpet")
    pen.put(0, (8, 12), 0, "dark_oak_fence")
    pen.put((-1, 1), 7, 0, "dark_oak_fence")
    pen.put(0, 7, (-1, 1), "dark_oak_fence")
    for turns in range(4):
        pen.at(0, 0, 0, turns).put(1, 6, 0, HANGING)
    for x in (-6, 6):
        props.bench(pen.at(x, 0, 5, 2))
    pen.put((-9, -4), 0, -5, "dark_oak_stairs[facing=north,half=top]")
    for x, thing in ((-9, "potted_red_tulip"), (-7, "cake"), (-5, "candle[candles=2,lit=true]")):
        pen.put(x, 1, -5, thing)
    props.bench(pen.at(6, 0, -5))
    for x in (-3, 3):
        pen.put(x, (0, 2), -5, "bookshelf")
        pen.put(x, 3, 5, "cyan_wall_banner[facing=north]")


def _porch(pen: Pen, tiles: str) -> None:
    pen.put((-1, 1), (0, 2), 0, "air")
    pen.put((-1, 1), -1, 0, "spruce_planks")
    pen.put((-3, 3), 4, 1, f"{tiles}_slab")
    pen.put((-3, 3), 3, 2, f"{tiles}_slab[type=top]")
    for x in (-2, 2):
        pen.put(x, (0, 3), 0, "spruce_log")
        pen.put(x, 2, 2, HANGING)


def _hearth(pen: Pen) -> None:
    pen.put((-2, 2), (-3, 3), (-1, 1), "bricks")
    pen.put((-1, 1), (4, 15), (-1, 0), "bricks")
    pen.put((-1, 1), 4, 1, "brick_stairs[facing=north]")
    pen.put((-1, 1), (0, 1), (0, 1), "air")
    pen.put((-1, 1), 0, 0, "campfire[lit=true]")
    pen.put((-1, 1), (0, 1), 1, "glass_pane")
    pen.put((-1, 1), 16, (-1, 0), "brick_slab")
    pen.put(0, 16, 0, "campfire[lit=true]")
    for x in (-2, 2):
        pen.put(x, 4, 1, "candle[candles=3,lit=true]")


def boathouse(pen: Pen) -> None:
    """A roof on piles over a berth, open to the south."""
    for x in (-4, 4):
        pen.put((x, x - x // 4), -1, (-7, 6), "spruce_planks")
        pen.put(x, 0, (-6, 6), "spruce_fence")
        pen.put(x, 3, (-6, 6), "stripped_spruce_log[axis=z]")
        for z in (-6, -2, 2, 6):
            props.pile(pen, x, z, 3)
    for z, x in product((-6, 6), range(-4, 5)):
        pen.put(x, (4, 8 - abs(x)), z, "oak_planks" if x % 2 else "stripped_spruce_log")
    roof(pen.at(0, 0, 0, 1), 7, 5, 4, "dark_prismarine")
    for x, z in product((-2, 2), (-6, 6)):
        pen.put(x, 3, z, HANGING)
    props.rowing_boat(pen.at(0, 0, 3), "birch")


def _disc(pen: Pen, y: int, radius: float, block: str, hollow: float = 0) -> None:
    for x, z in product(range(-6, 7), repeat=2):
        if hollow * hollow <= x * x + z * z <= radius * radius:
            pen.put(x, y, z, block)


def lighthouse(pen: Pen) -> None:
    for y in range(-3, 18):
        band = "red_concrete" if (y - 3) // 3 % 2 else "white_concrete"
        _disc(pen, y, 3.7 if y < 3 else 3.2 if y < 9 else 2.3, "stone_bricks" if y < 3 else band)
    _disc(pen, 18, 3.7, "dark_oak_planks")
    _disc(pen, 19, 3.7, "dark_oak_fence", 2.5)
    for y in (19, 20, 21):
        _disc(pen, y, 1.5, "glass")
    pen.put((-1, 1), 20, (-1, 1), "ochre_froglight")
    for turns in range(4):
        side = pen.at(0, 0, 0, turns)
        side.put((-2, 2), 22, 2, "dark_prismarine_stairs[facing=north]")
        side.put((-1, 1), 23, 1, "dark_prismarine_stairs[facing=north]")
        side.put((-1, 1), 17, 3, "dark_oak_stairs[facing=north,half=top]")
        side.put(0, (10, 11), 2, "yellow_stained_glass")
        side.put(0, (10, 11), 1, "glowstone")
        side.put(2, 20, 3, "lantern")
        side.put(2, 3, 3, "lantern")
    pen.put((-1, 1), 22, (-1, 1), "dark_prismarine")
    pen.put(0, (23, 24), 0, "dark_prismarine")
    pen.put(0, 25, 0, "lightning_rod")
    pen.put((-1, 1), (0, 2), (-1, 2), "air")
    pen.put(0, 0, -1, "lantern")
    _door(pen.at(0, 0, 3))


def windmill(pen: Pen) -> None:
    for y in range(-4, 13):
        block = "cobblestone" if y < 3 else "stripped_spruce_wood" if y in (3, 8) else "calcite"
        _disc(pen, y, 3.7 if y < 4 else 3.2 if y < 9 else 2.3, block)
    for y, radius in enumerate((3.2, 2.9, 2.3, 1.5, 1), 13):
        _disc(pen, y, radius, "dark_oak_planks")
    pen.put(0, 12, (2, 4), "spruce_log[axis=z]")
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        for out in range(1, 9):
            pen.put(x * out, 12 + y * out, 4, "stripped_spruce_wood")
            if out > 2:
                for across in (1, 2):
                    pen.put(x * out - y * across, 12 + y * out + x * across, 4, "white_wool")
    pen.put((-1, 1), (0, 2), (-1, 2), "air")
    pen.put((-1, 1), 0, -1, "hay_block")
    pen.put(0, 1, -1, "lantern")
    _door(pen.at(0, 0, 3))
