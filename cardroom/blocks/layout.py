"""What a room's world is made of, where its spawn is, and the markers that wait for its plugins."""

from typing import NamedTuple

from msgspec import Struct

from cardroom.api import GROUND, Collection, Pos, Scope, Side
from cardroom.api.settings import Preset
from cardroom.core.sight import ChunkKey


class Box(NamedTuple):
    """Both corners are inside it."""

    low: Pos
    high: Pos

    def has(self, pos: Pos) -> bool:
        low, high = self
        return low.x <= pos.x <= high.x and low.y <= pos.y <= high.y and low.z <= pos.z <= high.z

    def lights(self, key: ChunkKey) -> bool:
        """Whether it is in this chunk or in one beside it."""
        (west, north), (east, south) = self.low.chunk, self.high.chunk
        return west - 1 <= key[0] <= east + 1 and north - 1 <= key[1] <= south + 1

    @property
    def radius(self) -> int:
        """That of the smallest border around it."""
        return max(-self.low.x, -self.low.z, self.high.x + 1, self.high.z + 1)


class Layout(Struct, frozen=True):
    """The defaults describe a save that has no such record: the lawn."""

    preset: Preset = "lawn"
    builds: tuple[Box, ...] = ()  # where there is scenery
    spawn: Pos = Pos(0, GROUND, 0)
    yaw: float = 0
    village: Box | None = None  # it is protected, as the ground around the spawn is
    unopened: bool = False  # no server has started on it yet


class Marker(NamedTuple):
    word: str
    facing: Side
    lines: tuple[str, ...]


LAYOUT = Collection[str, Layout]("layout", Scope.ROOM, str, Layout)  # one record, under WORLD
WORLD = "world"
MARKERS = Collection[Pos, Marker]("markers", Scope.ROOM, Pos, Marker)
