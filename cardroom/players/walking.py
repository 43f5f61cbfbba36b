"""Checks each move that a client reports."""

from itertools import product
from math import floor, hypot, inf

from cardroom.api import Pos
from cardroom.blocks.terrain import Terrain
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.players.avatars import Avatars
from cardroom.protocol import intents
from cardroom.protocol.catalogue import BUILDING_BLOCKS, block_name

_LONGEST_MOVE = 10
_HIGHEST_JUMP = 2  # a jump is 1.25, and can end in a step up of 0.6
_WAIST = 0.5  # inside the body even when it swims
_AROUND = tuple(product((0, -1, 1), repeat=2))


class Walking:
    def __init__(self, engine: Engine, terrain: Terrain, avatars: Avatars) -> None:
        self._clock = engine.clock
        self._terrain = terrain
        self._avatars = avatars
        engine.hooks.intent(intents.ConfirmTeleport, self.on_confirm)
        engine.hooks.intent(intents.Aim, self.on_aim)
        engine.hooks.intent(intents.Move, self.on_move)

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
            player.send_to(player.place)

    def _possible(self, player: Player, move: intents.Move) -> bool:
        x, y, z, terrain = move.x, move.y, move.z, self._terrain
        rise = y - player.y
        distance = hypot(x - player.x, max(rise, 0), z - player.z)
        if (
            distance > _LONGEST_MOVE
            or y < terrain.floor
            or abs(x) > terrain.radius
            or abs(z) > terrain.radius
        ):
            return False
        if not player.stride.spend(self._clock(), distance):
            return False
        # Someone who is already in a block may go anywhere, or they could never get out.
        if self._in_block(x, y, z) and not self._in_block(player.x, player.y, player.z):
            return False
        if rise > 0 and self._has_footing(player.pos):
            player.jump_limit = inf
        player.jump_limit = min(player.jump_limit, player.y + _HIGHEST_JUMP)
        return rise <= 0 or y <= player.jump_limit

    def _in_block(self, x: float, y: float, z: float) -> bool:
        block = self._terrain.block(Pos(floor(x), floor(y + _WAIST), floor(z)))
        return block != "air" and block_name(block) in BUILDING_BLOCKS

    def _has_footing(self, feet: Pos) -> bool:
        """Whether they can jump from here. A client still can just past an edge, so neighbours count."""
        return any(self._terrain.block(feet.offset(x, y, z)) != "air" for y in (-1, 0) for x, z in _AROUND)
