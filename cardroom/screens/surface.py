"""A screen's nine frames, and the geometry of one player's sight of them."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

from cardroom.api import TILE, Hotspot, Scene, Screen, Side, Transaction
from cardroom.core.player import Player, Point
from cardroom.entities.props import SCREEN_CELLS
from cardroom.protocol import messages
from cardroom.protocol.messages import Shared

REACH = 7
_PICTURE_HEIGHT = 1 / 128


def upright(side: Side, x: float, z: float) -> tuple[float, float]:
    """Turn an offset from a screen's centre into (across, down) as seen from `side`."""
    return ((x, z), (z, -x), (-x, -z), (-z, x))[side]


@dataclass(eq=False)
class Viewing:
    """One player's sight of one screen."""

    surface: "Surface"
    player: Player
    side: Side | None = None  # None while they are too far away to follow it
    first_map: int = 0  # of the nine that show it while they follow it
    framed: tuple[int, Side] | None = None  # the maps and rotation that their frames have
    scene: Scene | None = None
    hovered: Hashable = None

    def pixel(self, direction: Point) -> tuple[float, float] | None:
        """Where a line from the eye meets the picture, which lies below the top of the frames' boxes."""
        (eye_x, eye_y, eye_z), (dx, dy, dz), centre = self.player.eye, direction, self.surface.pos
        height = eye_y - centre.y - _PICTURE_HEIGHT
        if self.side is None or height <= 0 or dy > -1e-6:
            return None
        scale = height / -dy
        if scale * math.hypot(dx, dy, dz) > REACH:
            return None
        x, z = eye_x + dx * scale - centre.x - 0.5, eye_z + dz * scale - centre.z - 0.5
        across, down = upright(self.side, x, z)
        return (across + 1.5) * TILE, (down + 1.5) * TILE

    def hit(self, direction: Point) -> Hotspot | None:
        pixel = self.pixel(direction)
        return self.scene.hit(*pixel) if pixel and self.scene else None


class Audience(Protocol):
    def gain(self, viewing: Viewing) -> None: ...

    def lose(self, surface: "Surface", player: Player) -> None: ...


class Surface:
    def __init__(self, audience: Audience, screen: Screen, tx: Transaction, frames: list[int]) -> None:
        self._audience = audience
        self.pos = pos = screen.pos
        self.painter = screen.painter
        self.tx = tx  # of the plugin that shows it
        self.frames = frames
        self.followers: dict[Player, Viewing] = {}
        self._appear = Shared(
            [
                messages.AddFrame(frame, pos.offset(x, 0, z))
                for frame, (x, z) in zip(frames, SCREEN_CELLS, strict=True)
            ]
        )
        self._framings: dict[tuple[int, Side], Shared] = {}

    def show(self, viewer: Player) -> None:
        viewer.send(self._appear)
        self._audience.gain(Viewing(self, viewer))

    def hide(self, viewer: Player) -> None:
        viewer.send(messages.Remove(tuple(self.frames)))
        self._audience.lose(self, viewer)

    def framing(self, first_map: int, side: Side) -> Shared:
        """Which map goes in which frame, and how it is turned, for someone on this side."""
        if (first_map, side) not in self._framings:
            tiles = (upright(side, x, z) for x, z in SCREEN_CELLS)
            self._framings[first_map, side] = Shared(
                [
                    messages.FrameMap(frame, first_map + int(3 * (down + 1) + across + 1), side)
                    for frame, (across, down) in zip(self.frames, tiles, strict=True)
                ]
            )
        return self._framings[first_map, side]
