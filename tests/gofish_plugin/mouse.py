"""A board as one guest's client would show it, and their mouse. The geometry here is the client's own."""

import math

import numpy as np

from cardroom.api import Side, compose
from cardroom.protocol import intents, messages
from gofish_plugin.board.drawing import layout
from gofish_plugin.board.viewing import BoardPainter

PICTURE_HEIGHT, FRAME_TOP, FRAME_CENTRE = 1 / 128, 1 / 16, 1 / 32


def turned(rotation, u, v):
    """From fractions across and down a picture to fractions east and south."""
    return ((u, v), (1 - v, u), (1 - u, 1 - v), (v, 1 - u))[rotation]


def _cells(rotation, size):
    """For each pixel of a square picture, its row and column on the ground."""
    v, u = (np.indices((size, size)) + 0.5) / size
    x, z = turned(rotation, u, v)
    return (z * size).astype(int), (x * size).astype(int)


class Board:
    def __init__(self, guest, table, side=Side.SOUTH):
        self.guest, self.table, self.side = guest, table, side
        self.room = guest.room

    def _latest(self, kinds, entity):
        return next(
            one for one in reversed(self.guest.received) if isinstance(one, kinds) and one.id == entity
        )

    @property
    def eye(self):
        if self.guest.vehicle:
            seat = self._latest((messages.AddSeat, messages.Reposition), self.guest.vehicle)
            return seat.x, seat.y + 1.02, seat.z
        x, y, z = self.guest.position
        return x, y + (1.27 if self._player.sneaking else 1.62), z

    @property
    def lifted(self):
        return self.eye[1] > self.table.y + 2

    @property
    def _player(self):
        return self.room.door.engine.players[self.guest.identity.uuid]

    def _frame(self, x, z):
        pos = (math.floor(x), self.table.y + 1, math.floor(z))
        return next(frame for frame in self.guest.seen(messages.AddFrame) if frame.pos == pos)

    def pixels(self):
        """What they see from their side, made of nothing but the frames and maps that they were sent."""
        maps = {}
        for patch in self.guest.received:
            if isinstance(patch, messages.MapPatch):
                tile = maps.setdefault(patch.map_id, np.zeros((128, 128), np.uint8))
                area = tile[patch.y : patch.y + patch.height, patch.x : patch.x + patch.width]
                area[:] = np.frombuffer(patch.pixels, np.uint8).reshape(area.shape)
        ground = np.zeros((384, 384), np.uint8)
        for row, column in np.ndindex(3, 3):
            frame = self._frame(self.table.x + column - 1, self.table.z + row - 1)
            shown = self._latest(messages.FrameMap, frame.id)
            ground[128 * row :, 128 * column :][_cells(shown.rotation, 128)] = maps[shown.map_id]
        return ground[_cells(self.side, 384)]

    def scene(self):
        """A look behind the scenes: what the plugin draws for them, with nothing hovered."""
        world, screen = self.room.tx, self.table.offset(y=1)
        return BoardPainter().paint(world, screen, self._player, self.side, None)

    def at_rest(self):
        """The pixels once they look away and all has stopped moving; they must be the whole scene."""
        self.guest.do(intents.Aim(0, -90))
        self.room.now += 1
        for _ in range(100):
            self.room.wait(0.1, step=0.05)
            if not self.scene().moving:
                break
        self.room.wait(0.1, step=0.05)
        pixels = self.pixels()
        assert np.array_equal(pixels, compose(self.scene().picture))
        return pixels

    def targets(self):
        return [spot.target for spot in self._own_hotspots()]

    def _own_hotspots(self):
        """Without the prompt, which stands in for the button that it names."""
        return [spot for spot in self.scene().hotspots if spot.box != layout.PROMPT]

    def _point(self, x, y):
        east, south = turned(self.side, x / 384, y / 384)
        return self.table.x - 1 + 3 * east, self.table.y + 1 + PICTURE_HEIGHT, self.table.z - 1 + 3 * south

    def _hit(self, x, y):
        """The frame whose box the line of sight enters, and where; None if it misses the tops of all."""
        eye, point = np.array(self.eye), np.array(self._point(x, y))
        hit = eye + (point - eye) * (eye[1] - self.table.y - 1 - FRAME_TOP) / (eye[1] - point[1])
        frame = self._frame(hit[0], hit[2])
        return frame.id, (hit - frame.pos - (0.5, FRAME_CENTRE, 0.5)).tolist()

    def _aim(self, x, y):
        east, up, south = np.subtract(self._point(x, y), self.eye).tolist()
        yaw, pitch = math.atan2(-east, south), -math.atan2(up, math.hypot(east, south))
        return intents.Aim(math.degrees(yaw), math.degrees(pitch))

    def right_click(self, x, y, after=0.35):
        self.room.now += after
        frame, offset = self._hit(x, y)
        return self.guest.do(intents.UseEntity(frame, *offset))

    def left_click(self, x, y):
        """The attack comes before that tick's look."""
        return self.guest.do(intents.Attack(self._hit(x, y)[0]), self._aim(x, y))

    def centre(self, target):
        (box,) = (spot.box for spot in self._own_hotspots() if spot.target == target)
        return box.x + box.width / 2, box.y + box.height / 2

    def press(self, *targets):
        return "\n".join(self.right_click(*self.centre(target)) for target in targets)

    def hover(self, target):
        self.guest.do(self._aim(*self.centre(target)))
        self.room.wait(0.05)

    def open(self):
        self.right_click(192, 130)
        return self
