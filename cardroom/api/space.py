"""Places and directions."""

from enum import IntEnum
from typing import NamedTuple

GROUND = 64  # the y of someone who stands on the lawn


class Side(IntEnum):
    """A compass direction, clockwise from above. The value is the map rotation that is upright from there."""

    SOUTH = 0
    WEST = 1
    NORTH = 2
    EAST = 3

    @classmethod
    def of_yaw(cls, yaw: float) -> "Side":
        """The way that someone with this yaw faces."""
        return cls(round(yaw / 90) % 4)

    @property
    def yaw(self) -> float:
        """In degrees, as Minecraft counts them."""
        return self * 90.0

    def turned(self, quarters: int) -> "Side":
        """So many quarter turns clockwise."""
        return _SIDES[(self + quarters) % 4]

    @property
    def opposite(self) -> "Side":
        """Half a turn away."""
        return self.turned(2)


_SIDES = tuple(Side)
_STEPS = ((0, 1), (-1, 0), (0, -1), (1, 0))


class Pos(NamedTuple):
    """A block's coordinates."""

    x: int
    y: int
    z: int

    def __str__(self) -> str:
        return f"{self.x} {self.y} {self.z}"

    def offset(self, x: int = 0, y: int = 0, z: int = 0) -> "Pos":
        """So many blocks further along each axis."""
        return Pos(self.x + x, self.y + y, self.z + z)

    def towards(self, side: Side, blocks: int = 1) -> "Pos":
        """So many blocks further in one direction."""
        x, z = _STEPS[side]
        return Pos(self.x + x * blocks, self.y, self.z + z * blocks)

    @property
    def chunk(self) -> tuple[int, int]:
        """The x and z of the chunk that it is in."""
        return self.x >> 4, self.z >> 4
