"""The box of blocks that the village is built in, and a pen that builds in a turned frame."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from cardroom.api import Pos, Span
from cardroom.protocol.column import Column, Sign, SignSide

RADIUS = 128
LOW, HIGH = Pos(-RADIUS, 55, -RADIUS), Pos(RADIUS - 1, 111, RADIUS - 1)
BOTTOM = 48  # the height of cells[0]: the foot of the lowest section
FLOOR = 64  # where the village is walked on
WATER = 62  # the lake's highest block
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}  # clockwise

Extent = int | tuple[int, int]  # one coordinate, or a range with both its ends


def parse(block: str) -> tuple[str, dict[str, str]]:
    name, _, rest = block.rstrip("]").partition("[")
    return name, dict(pair.split("=") for pair in rest.split(",") if pair)


def spell(name: str, properties: dict[str, str]) -> str:
    pairs = ",".join(f"{key}={value}" for key, value in sorted(properties.items()))
    return f"{name}[{pairs}]" if pairs else name


def turned(side: str, turns: int) -> str:
    sides = list(STEPS)
    return sides[(sides.index(side) + turns) % 4]


class Canvas:
    def __init__(self) -> None:
        self.palette = ["air"]
        self.cells = np.zeros((HIGH.y + 1 - BOTTOM, 2 * RADIUS, 2 * RADIUS), np.uint16)
        self.signs: dict[Pos, str] = {}
        self._numbers = {"air": 0}

    def number(self, block: str) -> int:
        if block not in self._numbers:
            self._numbers[block] = len(self.palette)
            self.palette.append(block)
        return self._numbers[block]

    def __contains__(self, pos: tuple[int, int, int]) -> bool:
        x, y, z = pos
        return -RADIUS <= x < RADIUS and -RADIUS <= z < RADIUS and LOW.y <= y <= HIGH.y

    def __getitem__(self, pos: tuple[int, int, int]) -> str:
        x, y, z = pos
        return self.palette[self.cells[y - BOTTOM, z + RADIUS, x + RADIUS]] if pos in self else "air"

    def __setitem__(self, pos: tuple[int, int, int], block: str) -> None:
        x, y, z = pos
        if pos in self:
            self.cells[y - BOTTOM, z + RADIUS, x + RADIUS] = self.number(block)

    def find(self, *endings: str) -> Iterator[Pos]:
        """Every place whose block's name ends in one of these ways."""
        wanted = np.array([parse(block)[0].endswith(endings) for block in self.palette])
        for y, z, x in np.argwhere(wanted[self.cells]).tolist():
            yield Pos(x - RADIUS, y + BOTTOM, z - RADIUS)

    def column(self, key: tuple[int, int]) -> Column:
        x, z = (16 * part + RADIUS for part in key)
        signs = {
            Pos(pos.x % 16, pos.y, pos.z % 16): Sign(SignSide(((Span(line),),)), SignSide())
            for pos, line in self.signs.items()
            if (pos.x // 16, pos.z // 16) == key
        }
        return Column(tuple(self.palette), BOTTOM, self.cells[:, z : z + 16, x : x + 16], signs)


@dataclass(frozen=True)
class Pen:
    """Builds around a point, as if facing south; each of `turns` is a quarter turn clockwise."""

    canvas: Canvas
    origin: Pos
    turns: int = 0

    def world(self, x: int, y: int, z: int) -> Pos:
        for _ in range(self.turns % 4):
            x, z = -z, x
        return self.origin.offset(x, y, z)

    def at(self, x: int, y: int, z: int, turns: int = 0) -> "Pen":
        return Pen(self.canvas, self.world(x, y, z), self.turns + turns)

    def get(self, x: int, y: int, z: int) -> str:
        return self.canvas[self.world(x, y, z)]

    def put(self, x: Extent, y: Extent, z: Extent, block: str, *, over: tuple[str, ...] = ()) -> None:
        """Fill a box. With `over`, only those blocks are replaced."""
        name, properties = parse(block)
        if "facing" in properties:
            properties["facing"] = turned(properties["facing"], self.turns)
        if self.turns % 2 and properties.get("axis") in ("x", "z"):
            properties["axis"] = "z" if properties["axis"] == "x" else "x"
        block = spell(name, properties)
        for place in product(*map(_along, (x, y, z))):
            pos = self.world(*place)
            if not over or self.canvas[pos] in over:
                self.canvas[pos] = block

    def add(self, x: Extent, y: Extent, z: Extent, block: str) -> None:
        self.put(x, y, z, block, over=("air",))

    def marker(self, line: str) -> None:
        self.put(0, 0, 0, f"oak_sign[rotation={self.turns % 4 * 4}]")
        self.canvas.signs[self.origin] = line


def _along(span: Extent) -> range:
    return range(span, span + 1) if isinstance(span, int) else range(min(span), max(span) + 1)
