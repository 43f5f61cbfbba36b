"""Checks each move that a client reports."""

from math import floor, hypot

from gofish_plugin.api.space import Pos
from gofish_plugin.host import intents
from gofish_plugin.host.catalogue import BUILDING_BLOCKS
from gofish_plugin.host.world.avatars import Avatars
from gofish_plugin.host.world.engine import Engine
from gofish_plugin.host.world.player import Player
from gofish_plugin.host.world.terrain import FLOOR, Terrain

_LONGEST_MOVE = 10
_HALF_WIDTH = 0.31
_HIGHEST_JUMP = 2  # blocks between the feet and what they sprang from, which may be a tall fence


class Walking:
    def __init__(self, engine: Engine, terrain: Terrain, avatars: Avatars) -> None:
        self._clock = engine.clock
        self._terrain = terrain
        self._avatars = avatars

    def on_confirm(self, player: Player, confirm: intents.ConfirmTeleport) -> None:
        if confirm.number == player.teleports_sent:
            player.teleports_confirmed = confirm.number

    def on_aim(self, player: Player, aim: intents.Aim) -> None:
        player.yaw, player.pitch = aim.yaw % 360, max(-90, min(90, aim.pitch))
        (self._avatars.moved if player.seat_y is None else self._avatars.turned_in_seat)[player] = None

    def on_move(self, player: Player, move: intents.Move) -> None:
        if move.yaw is not None:
            self.on_aim(player, intents.Aim(move.yaw, move.pitch))
        if player.seat_y is not None or player.teleports_confirmed != player.teleports_sent:
            return
        if self._possible(player, move):
            player.x, player.y, player.z, player.on_ground = move.x, move.y, move.z, move.on_ground
            self._avatars.moved[player] = None
        else:
            self._avatars.teleport(player, player.place)

    def _possible(self, player: Player, move: intents.Move) -> bool:
        x, y, z, terrain = move.x, move.y, move.z, self._terrain
        rise = y - player.y
        distance = hypot(x - player.x, max(rise, 0), z - player.z)
        if distance > _LONGEST_MOVE or y < FLOOR or abs(x) > terrain.radius or abs(z) > terrain.radius:
            return False
        if not player.stride.spend(self._clock(), distance):
            return False
        waist = Pos(floor(x), floor(y + 0.6), floor(z))
        if terrain.block(waist) in BUILDING_BLOCKS and waist != player.pos:
            return False
        return rise <= 0 or self._has_footing(x, y, z)

    def _has_footing(self, x: float, y: float, z: float) -> bool:
        # A running jump carries a player about two blocks before it stops rising.
        spread = 2 + _HALF_WIDTH
        return any(
            self._terrain.block(Pos(column, level, row)) != "air"
            for level in range(floor(y) - _HIGHEST_JUMP - 1, floor(y) + 1)
            for column in range(floor(x - spread), floor(x + spread) + 1)
            for row in range(floor(z - spread), floor(z + spread) + 1)
        )
