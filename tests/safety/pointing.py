"""Aims a guest at what is on their own board."""

import math
from collections import namedtuple

from cardroom.api import TILE
from cardroom.entities.props import PROPS
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from gofish_plugin.board.input import BOARD

StandIn = namedtuple("StandIn", "paint is_bystander from_afar click")


class Sketchbook:
    """Stands in for a started room's painter, to know where each player's targets are.

    Without `pixels` it sends blank pictures, which saves time.
    """

    def __init__(self, door, pixels=True):
        self._pixels = pixels
        self._door = door
        self._scenes = {}
        self._stand_in = StandIn(self.paint, self.is_bystander, BOARD.from_afar, BOARD.click)
        self.painting_for = None
        self._take_over()
        door.engine.watch(PROPS, self._take_over)

    def _take_over(self, *change):
        for surface in self._door.features.screens.surfaces.values():
            surface.painter = self._stand_in

    def paint(self, world, screen, player, side, hovered):
        self.painting_for = player
        scene = BOARD.paint(world, screen, player, side, hovered)
        self._scenes[player.name, screen] = side, scene
        return scene if self._pixels else scene._replace(picture=())

    def is_bystander(self, world, screen, player):
        if self._pixels and BOARD.is_bystander(world, screen, player):
            self._scenes.pop((player.name, screen), None)  # their picture may be someone else's
            return True
        return False

    def targets(self, guest, screen):
        """The middle pixel of each target."""
        _, scene = self._scenes.get((guest.name, screen), (None, None))
        spots = scene.hotspots if scene else ()
        return {target: (x + width / 2, y + height / 2) for (x, y, width, height), target in spots}

    def look(self, guest, screen, pixel):
        x, y, z = self._line_of_sight(guest, screen, pixel)
        return intents.Aim(math.degrees(math.atan2(-x, z)), math.degrees(math.atan2(-y, math.hypot(x, z))))

    def click(self, guest, screen, pixel, right=False):
        """The intents of one click; none if the guest has no such board."""
        frames = {frame.pos: frame.id for frame in guest.seen(m.AddFrame)}
        x, z = self._offset(guest, screen, pixel)
        frame = frames.get(screen.offset(round(x), 0, round(z)))
        if frame is None:
            return []
        look = self.look(guest, screen, pixel)
        if right:
            return [look, intents.UseEntity(frame, x - round(x), 1 / 128 - 1 / 32, z - round(z))]
        return [intents.Attack(frame), look]

    def _offset(self, guest, screen, pixel):
        side, _ = self._scenes.get((guest.name, screen), (0, None))
        x, z = (part / TILE - 1.5 for part in pixel)
        for _ in range(side):
            x, z = -z, x
        return x, z

    def _line_of_sight(self, guest, screen, pixel):
        x, z = self._offset(guest, screen, pixel)
        point = screen.x + 0.5 + x, screen.y + 1 / 128, screen.z + 0.5 + z
        eye = self._door.engine.players[guest.identity.uuid].eye
        return [end - start for start, end in zip(eye, point, strict=True)]
