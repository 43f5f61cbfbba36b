"""Checks each move that a client reports."""

from functools import cache, cached_property
from itertools import product
from math import ceil, dist, floor, hypot

from cardroom.api import Pos
from cardroom.blocks.doors import opens
from cardroom.blocks.terrain import Terrain
from cardroom.core.engine import Engine
from cardroom.core.player import Player, Point
from cardroom.players.avatars import Avatars
from cardroom.players.seating import Seating
from cardroom.protocol import intents
from cardroom.protocol.block_states import facts
from cardroom.protocol.catalogue import block_name
from cardroom.protocol.column import LOWEST

_LONGEST_MOVE = 10
_HIGHEST_JUMP = 2  # a jump is 1.25, and can end in a step up of 0.6
_HIGHEST_SPOUT = 17  # a bubble column throws at up to 1.8 blocks a tick
_FASTEST_STEP = 0.6  # in a tick; only ice keeps anyone faster for long, and no wall is thinner
_ICE_PACE = 3
_OUT_OF_THE_WORLD = LOWEST - 8
_WAIST = 0.5  # inside the body even when it swims
_GIRTH = 0.25  # a little less than half its width
_AROUND = tuple(product((-1, 0), (0, -1, 1), (0, -1, 1)))
# Their shapes depend on who touches them, or on where they are.
_SHIFTING = ("scaffolding", "powder_snow", "bamboo", "pointed_dripstone", "sulfur_spike", "moving_piston")


@cache
def _obstacles(block: str) -> tuple[tuple[float, ...], ...]:
    """Where in a block no waist can be. A door may be shut on someone who still sees it open."""
    boxes = () if opens(block) or block_name(block) in _SHIFTING else facts(block).boxes
    return tuple(
        (x0 - _GIRTH, y0, z0 - _GIRTH, x1 + _GIRTH, y1, z1 + _GIRTH) for x0, y0, z0, x1, y1, z1 in boxes
    )


class Walking:
    def __init__(self, engine: Engine, terrain: Terrain, avatars: Avatars, seating: Seating) -> None:
        self._engine = engine
        self._clock = engine.clock
        self._terrain = terrain
        self._avatars = avatars
        self._seating = seating
        engine.hooks.intent(intents.ConfirmTeleport, self.on_confirm)
        engine.hooks.intent(intents.Aim, self.on_aim)
        engine.hooks.intent(intents.Move, self.on_move)

    @cached_property
    def _radius(self) -> int:
        """The border moves only while nobody is playing."""
        return self._terrain.radius

    def on_confirm(self, player: Player, confirm: intents.ConfirmTeleport) -> None:
        if confirm.number == player.teleports_sent:
            player.teleports_confirmed, player.open_cell = confirm.number, None
            player.jump_limit = min(player.jump_limit, player.y + _HIGHEST_JUMP)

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
            if move.y < _OUT_OF_THE_WORLD:
                self._engine.run(lambda: self._seating.teleport(player, self._seating.at_spawn()), player)
        else:
            player.send_to(player.place)

    def _possible(self, player: Player, move: intents.Move) -> bool:
        x, y, z, radius = move.x, move.y, move.z, self._radius
        rise, distance = y - player.y, hypot(x - player.x, z - player.z)
        if distance > _LONGEST_MOVE or abs(rise) > _LONGEST_MOVE or abs(x) > radius or abs(z) > radius:
            return False
        on_ice = distance > _FASTEST_STEP and self._is_over_ice(player.pos)
        if not player.stride.spend(self._clock(), distance / _ICE_PACE if on_ice else distance):
            return False
        cell = floor(x), floor(y + _WAIST), floor(z)
        if distance > _FASTEST_STEP or not -1 <= rise <= 1:
            blocked, player.open_cell = self._passes_a_block(player, move), None
        elif cell == player.open_cell:  # most steps stay within one block of air
            blocked = False
        else:
            is_open = self._terrain.block(Pos(*cell)) == "air"
            blocked, player.open_cell = not is_open and self._in_block(x, y, z), cell if is_open else None
        # Someone who is already in a block may go anywhere, or they could never get out.
        if blocked and not self._in_block(player.x, player.y, player.z):
            return False
        if rise > 0:
            player.jump_limit = max(player.jump_limit, self._highest_leap(player))
            player.fallen = 0
            return y <= player.jump_limit
        player.fallen -= rise
        if player.jump_limit > y + _HIGHEST_JUMP:
            player.jump_limit = y + _HIGHEST_JUMP
        return True

    def _in_block(self, x: float, y: float, z: float) -> bool:
        y += _WAIST
        pos = Pos(floor(x), floor(y), floor(z))
        block = self._terrain.block(pos)
        return block != "air" and any(
            x0 < x - pos.x < x1 and y0 <= y - pos.y < y1 and z0 < z - pos.z < z1
            for x0, y0, z0, x1, y1, z1 in _obstacles(block)
        )

    def _passes_a_block(self, player: Player, move: intents.Move) -> bool:
        """A client moves along one axis at a time: up or down first, then the other two in either order."""
        start, level, end = (
            (player.x, player.y, player.z),
            (player.x, move.y, player.z),
            (move.x, move.y, move.z),
        )
        corners = (move.x, move.y, player.z), (player.x, move.y, move.z)
        return self._is_barred(start, level) or all(
            self._is_barred(level, corner) or self._is_barred(corner, end) for corner in corners
        )

    def _is_barred(self, start: Point, end: Point) -> bool:
        (x, y, z), (to_x, to_y, to_z) = start, end
        steps = ceil(dist(start, end) / _FASTEST_STEP)
        shares = (step / steps for step in range(1, steps + 1))
        return any(self._in_block(x + (to_x - x) * s, y + (to_y - y) * s, z + (to_z - z) * s) for s in shares)

    def _is_over_ice(self, feet: Pos) -> bool:
        return any(block_name(self._terrain.block(feet.offset(y=-y))).endswith("ice") for y in (1, 2))

    def _highest_leap(self, player: Player) -> float:
        """How high they can get from here. A client can still jump just past an edge, so neighbours count.

        Anything but air is a foothold: ground, water, a ladder, a vine or a cobweb.
        """
        feet, block = player.pos, self._terrain.block
        x, y, z = feet
        around = (block(Pos(x + east, y + up, z + south)) for up, east, south in _AROUND)
        first = next((one for one in around if one != "air" and not facts(one).is_air), None)
        if first is None:
            return LOWEST
        leap: float = _HIGHEST_JUMP
        # The rest is looked at only after a fall or in water, to keep a plain jump cheap.
        if player.fallen > 1 or facts(first).is_wet or facts(block(feet)).is_wet:
            names = {block_name(one) for one in (first, *around)}
            if "bubble_column" in names:
                leap = _HIGHEST_SPOUT
            elif any(name == "slime_block" or name.endswith(("_bed", "shelf_mushroom")) for name in names):
                leap += player.fallen
        return player.y + leap
