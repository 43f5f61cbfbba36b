"""The ground: a level valley among hills, with the lake in its south and the meadows in its north."""

from itertools import pairwise, product
from random import Random

import numpy as np
from numpy.typing import NDArray

from tools.lake.canvas import BOTTOM, FLOOR, HIGH, LOW, RADIUS, WATER, Canvas

Field = NDArray[np.float64]  # a value for each column, indexed [z, x]
Z, X = np.mgrid[-RADIUS:RADIUS, -RADIUS:RADIUS]
# The middle, the radii and the height of each cliff. The waterfall comes down the first.
_CRAGS = ((0, 108, 24, 14, 17), (80, 52, 10, 17, 11), (-82, 26, 10, 15, 12), (26, -102, 20, 11, 13))


def noise(seed: int, size: int) -> Field:
    """Smooth values from -1 to 1, in patches about `size` blocks across."""
    random, count = Random(seed), 2 * RADIUS // size + 2
    knots = np.array([[random.uniform(-1, 1) for _ in range(count)] for _ in range(count)])
    cell, part = np.divmod(np.arange(2 * RADIUS), size)
    ease = _ease(part / size)
    rows = knots[cell] * (1 - ease[:, None]) + knots[cell + 1] * ease[:, None]
    return rows[:, cell] * (1 - ease) + rows[:, cell + 1] * ease


def _ease(part: Field) -> Field:
    part = part.clip(0, 1)
    return part * part * (3 - 2 * part)


def oval(x: int, z: int, wide: int, long: int) -> Field:
    """Roughly how far each column is outside an oval; negative inside it."""
    across, along = (X - x + 0.01) / wide, (Z - z) / long
    size = np.sqrt(across * across + along * along)
    return (size - 1) * size / np.sqrt((across / wide) ** 2 + (along / long) ** 2)


def _outside(west: int, north: int, east: int, south: int) -> Field:
    return np.maximum.reduce([west - X, X - east, north - Z, Z - south]) - 0.5


def near_line(*points: tuple[int, int]) -> Field:
    """How far each column is from a line through these points, with its corners rounded."""
    line = np.array(points, float)
    for _ in range(2):
        cut = [(a * share + b * (1 - share)) for a, b in pairwise(line) for share in (0.75, 0.25)]
        line = np.array([line[0], *cut, line[-1]])
    nearest = np.full(X.shape, np.inf)
    for (x, z), (to_x, to_z) in pairwise(line):
        dx, dz = to_x - x, to_z - z
        part = (((X - x) * dx + (Z - z) * dz) / (dx * dx + dz * dz)).clip(0, 1)
        nearest = np.minimum(nearest, (X - x - part * dx) ** 2 + (Z - z - part * dz) ** 2)
    return np.sqrt(nearest)


class Land:
    def __init__(self) -> None:
        lake = oval(0, 48, 55, 31) + 3.5 * noise(1, 17) + noise(2, 6)
        headland = np.minimum(oval(-21, 58, 9, 8), oval(-43, 58, 22, 5)) + noise(3, 5)
        islet = oval(24, 62, 6, 5) + noise(3, 5)
        harbour = _outside(-12, 16, 38, 40)
        pool = np.minimum(oval(0, 91, 6, 4), near_line((2, 74), (0, 82), (0, 90)) - 2.6)
        # How far each column is from the water; negative in it.
        self.shore = np.minimum.reduce([np.maximum.reduce([lake, -headland, -islet]), harbour, pool])
        self.meadow = oval(0, -48, 54, 30) < 0
        valley = np.minimum.reduce([oval(0, -47, 61, 38), oval(0, 8, 70, 42), oval(0, 47, 67, 40)])
        self.wild = valley + 2 * noise(4, 19)  # how far into the hills
        crest = 31 + 10 * noise(5, 41) - 13 * abs(noise(6, 27))
        hills = _ease((self.wild + 3) / 48) * crest + _ease(self.wild / 14) * 2 * noise(7, 13)
        for x, z, wide, long, tall in _CRAGS:
            inside = -oval(x, z, wide, long) + 1.3 * noise(11, 4)
            hills = np.maximum(hills, np.minimum(inside * 4.5, tall + inside * 0.4))
        self.top = FLOOR - 1 + hills.clip(0).astype(int)  # the height of the highest block of ground
        self.top[self.shore < 2.2] = WATER  # a beach level with the water, so that a swimmer can walk out
        depth = (1 - self.shore * 0.42).clip(1, 6).astype(int)
        self.top = np.where(self.shore < 0, WATER - depth, self.top)
        self.taken = self.meadow.copy()  # where nothing may grow

    def level(self, outside: Field) -> None:
        """Cut a plot out of the hillside. Its bank is gentle at first, and soon too steep to cut anything."""
        bank = outside.clip(0) * 0.7 + (outside - 4).clip(0) ** 2
        self.top = np.minimum(self.top, FLOOR - 1 + bank.astype(int))

    def lay(self, canvas: Canvas) -> None:
        number, top = canvas.number, self.top
        around = np.pad(top, 1, mode="edge")
        drop = top - np.minimum.reduce(
            [around[2:, 1:-1], around[:-2, 1:-1], around[1:-1, 2:], around[1:-1, :-2]]
        )
        patches = noise(8, 6)
        rocky = (top > FLOOR + 3) & ((drop > 2) | (top + 5 * patches > 97))
        kinds = {
            "andesite": rocky & (patches > 0.3),
            "stone": rocky,
            "clay": (top < WATER - 3) & (patches > 0.2),
            "gravel": (top < WATER - 2) | ((top <= WATER) & (patches > 0.55)),
            "sand": (top < WATER) | ((top == WATER) & (noise(9, 14) > -0.2)),
            "moss_block": (top >= FLOOR) & (drop > 0),  # green on its sides too, unlike grass
        }
        surface = np.select(list(kinds.values()), list(map(number, kinds)), number("grass_block"))
        for y in range(LOW.y, HIGH.y + 1):
            above = number("water" if y <= WATER else "air")
            bared = (y < top) & (y > top - drop) & (drop > 2)
            stratum = np.where((y + 3 * patches) % 7 < 2.5, number("tuff"), number("andesite"))
            layers = [stratum, number("stone"), surface]
            canvas.cells[y - BOTTOM] = np.select([bared, y < top, y == top], layers, above)
        canvas.cells[LOW.y - BOTTOM] = number("bedrock")

    def waterfall(self, canvas: Canvas) -> None:
        """A stream that comes north over the cliff behind the pool."""
        for x, z in product((-1, 0, 1), range(92, 103)):
            foot, lip = self.height(x, z), self.height(x, z + 1) - 1
            if foot > WATER:
                canvas[x, foot - 1, z] = "water"
            for y in range(max(foot, WATER + 1), lip + 1):
                canvas[x, y, z] = "water[level=8]"
        self.taken |= near_line((0, 70), (0, 102)) < 5

    def path(self, canvas: Canvas, width: float, *points: tuple[int, int]) -> None:
        distance = near_line(*points) + 0.4 * noise(10, 3)
        self.taken |= distance < width / 2 + 0.5
        for z, x in np.argwhere((distance < width / 2) & (self.shore > 0)).tolist():
            canvas[x - RADIUS, self.top[z, x], z - RADIUS] = "dirt_path"

    def is_wild(self, x: int, z: int) -> bool:
        return bool(self.wild[z + RADIUS, x + RADIUS] > 0)

    def height(self, x: int, z: int) -> int:
        """Where someone would stand on the bare ground."""
        return int(self.top[z + RADIUS, x + RADIUS]) + 1
