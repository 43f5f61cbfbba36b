"""Clicks on entities: a body, or a screen, where they hit whatever that player was last sent."""

import math
from functools import partial

from cardroom.api import BodyClicked, Box, Hotspot, ScreenClicked
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.core.sight import Sight
from cardroom.entities.props import Props
from cardroom.players.seating import SEATS, Seating
from cardroom.protocol import intents
from cardroom.screens.painting import Screens
from cardroom.screens.surface import REACH, Viewing

_FRAME_CENTRE = 1 / 32


class Pointing:
    def __init__(
        self, engine: Engine, screens: Screens, props: Props, sight: Sight, seating: Seating
    ) -> None:
        self._engine = engine
        self._screens = screens
        self._props = props
        self._sight = sight
        self._attacked: dict[Player, Viewing] = {}
        self._look_due: set[Player] = set()  # riders who attacked, and have ended no tick since
        self._pressed: dict[Player, Box | None] = {}  # what each one's last right click began on
        self._seating = seating
        hooks = engine.hooks
        hooks.intent(intents.UseEntity, self.on_use)
        hooks.intent(intents.Attack, self.on_attack)
        hooks.intent(intents.Move, self.on_move)
        hooks.intent(intents.Aim, self.on_look)
        hooks.intent(intents.TickEnd, self.on_tick_end)
        hooks.left.append(self.remove)

    def remove(self, player: Player) -> None:
        self._attacked.pop(player, None)
        self._look_due.discard(player)
        self._pressed.pop(player, None)

    def on_move(self, player: Player, move: intents.Move) -> None:
        if player.seat_y is None and self._screens.is_in_the_way(player):
            self._engine.run(partial(self._seating.step_down, player), player)
        if move.yaw is not None:
            self.on_look(player, move)

    def on_tick_end(self, player: Player, tick_end: intents.TickEnd) -> None:
        """A rider sends a look in every tick, so one tick end ahead of it is passed over.

        Clients before 1.21.2 end no ticks. ViaBackwards does so for them by its own clock, which can fall
        between an attack and its look.
        """
        if player in self._look_due:
            self._look_due.remove(player)
        else:
            self.on_look(player, tick_end)

    def on_look(self, player: Player, _: intents.Intent) -> None:
        """A left click has no position of its own: it is wherever the look of the same tick points."""
        self._screens.aiming[player] = None
        self._look_due.discard(player)
        viewing = self._attacked.pop(player, None)
        if viewing and viewing.side is not None:
            self._click(viewing, viewing.hit(player.gaze), right=False, repeat=False)

    def on_attack(self, player: Player, attack: intents.Attack) -> None:
        if viewing := self._within_reach(player, attack.id):
            self._attacked[player] = viewing
            if player.seat_y is not None:
                self._look_due.add(player)
        else:
            self._click_body(player, attack.id)

    def on_use(self, player: Player, use: intents.UseEntity) -> None:
        viewing = self._within_reach(player, use.id)
        repeat = player.repeats_use(self._engine.clock())
        if viewing is None:
            if self._pressed.pop(player, None) or not repeat:  # a hold that is not yet on this body
                self._click_body(player, use.id)
            return
        (x, y, z), (eye_x, eye_y, eye_z) = self._screens.frames[use.id][1], player.eye
        direction = x + 0.5 + use.x - eye_x, y + _FRAME_CENTRE + use.y - eye_y, z + 0.5 + use.z - eye_z
        if max(abs(use.x), abs(use.y), abs(use.z)) > 1:
            direction = player.gaze  # Geyser reports a position that is nowhere near the frame
        pressed, pixel = self._pressed.get(player), viewing.pixel(direction)
        if repeat and pixel and pressed and pressed.contains(*pixel):
            return
        spot = viewing.hit(direction)
        self._pressed[player] = (
            spot.box if spot else pixel and Box(int(pixel[0]) - 4, int(pixel[1]) - 4, 9, 9)
        )
        self._click(viewing, spot, right=True, repeat=repeat)

    def _click_body(self, player: Player, entity: int) -> None:
        pos = self._props.figures.get(entity)
        for other in self._sight.near(player.x, player.z, REACH):
            if other.entity == entity and (seat := self._engine.state.get(SEATS, other.id)):
                pos = seat.chair
        if pos and math.dist(player.pos, pos) <= REACH:
            self._engine.act(partial(self._engine.publish, BodyClicked(player, pos)), player)

    def _within_reach(self, player: Player, frame: int) -> Viewing | None:
        if frame not in self._screens.frames:
            return None
        surface, (x, y, z) = self._screens.frames[frame]
        near = math.dist(player.eye, (x + 0.5, y, z + 0.5)) <= REACH
        return surface.followers.get(player) if near else None

    def _click(self, viewing: Viewing, spot: Hotspot | None, *, right: bool, repeat: bool) -> None:
        surface = viewing.surface
        event = ScreenClicked(viewing.player, surface.pos, spot and spot.target, right, repeat)
        self._engine.act(partial(surface.painter.click, surface.tx, event), viewing.player)
