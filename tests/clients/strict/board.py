"""Nine framed maps as one picture, and where its pixels lie in the world."""

import math

import numpy as np

from .entities import MAP_SIZE

BOARD_SIZE = 3 * MAP_SIZE
_PICTURE_HEIGHT = 1 / 128  # above the floor of an invisible frame's block
_BOX_HEIGHT = 1 / 16


def _tile(frame):
    return tuple(map(math.floor, frame.position))


class Board:
    """The board nearest to an eye, seen from the side of the table that the eye is on."""

    def __init__(self, entities, eye):
        frames = {
            _tile(frame): frame for frame in entities.of_kind("glow_item_frame") if frame.data.get("item")
        }
        around = [(dx, dz) for dz in (-1, 0, 1) for dx in (-1, 0, 1)]
        centres = [(x, y, z) for x, y, z in frames if all((x + dx, y, z + dz) in frames for dx, dz in around)]
        if not centres:
            raise LookupError("no whole board is in sight")
        self.centre = x, y, z = min(centres, key=lambda centre: math.dist(frames[centre].position, eye))
        self.frames = {(dx, dz): frames[x + dx, y, z + dz] for dx, dz in around}
        # South is 0, then clockwise from above.
        self.side = round(math.atan2(x + 0.5 - eye[0], eye[2] - z - 0.5) / (math.pi / 2)) % 4
        self._maps = entities.maps
        self._eye = eye

    @property
    def pixels(self):
        """384 rows of 384 map colours. Row 0 is the far edge, and column 0 is on the left."""

        def from_above(frame):
            return np.rot90(self._maps[frame.data["item"].map_id], -frame.data.get("rotation", 0))

        north_up = np.block([[from_above(self.frames[dx, dz]) for dx in (-1, 0, 1)] for dz in (-1, 0, 1)])
        return np.rot90(north_up, self.side)

    def point(self, column, row):
        """Where the middle of a pixel is drawn."""
        dx, dz = ((value + 0.5 - BOARD_SIZE / 2) / MAP_SIZE for value in (column, row))
        for _ in range(self.side):
            dx, dz = -dz, dx
        x, y, z = self.centre
        return x + 0.5 + dx, y + _PICTURE_HEIGHT, z + 0.5 + dz

    def hit(self, column, row):
        """The frame that the crosshair meets when it is on a pixel, and where it enters that frame's box."""
        eye, point = self._eye, self.point(column, row)
        x, y, z = self.centre
        low, high = (x - 1, y, z - 1), (x + 2, y + _BOX_HEIGHT, z + 2)
        entry = max(
            min((a - start) / (end - start), (b - start) / (end - start))
            for start, end, a, b in zip(eye, point, low, high, strict=True)
            if end != start
        )
        hit = tuple(start + (end - start) * entry for start, end in zip(eye, point, strict=True))
        return min(self.frames.values(), key=lambda frame: math.dist(frame.position, hit)), hit
