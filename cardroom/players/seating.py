"""Sitting, standing, teleports, and where a player will be when they come back."""

from functools import partial

from cardroom.api import Collection, Left, Phrase, Pos, Refusal, Scope, Seat, Sneaked, Stood
from cardroom.blocks.ground import free_ground, has_headroom, height, passable
from cardroom.blocks.terrain import Terrain
from cardroom.core.budgets import TRAVEL
from cardroom.core.engine import Engine
from cardroom.core.player import LIFTED_HEIGHT, SEAT_HEIGHT, Place, Player
from cardroom.players.avatars import Avatars
from cardroom.protocol import intents, messages

SEATS = Collection[str, Seat]("seats", Scope.MEMORY, index=lambda _, seat: (seat.chair,))
PLACES = Collection[str, dict[str, Place]]("places", Scope.PLAYER, str, dict[str, Place])  # by room

_SAVE_PLACES_TICKS = 600
_SEATED_REACH = 6.0  # the far corner of a table is 4.2 away
_STANDING_REACH = 3.0
_SEATED_PITCH = 20
_LIFTED_PITCH = 48
_FEET_BELOW_SEAT = 0.6
_ROOM_ABOVE_SEAT = 1.27  # to the eye, and enough beyond it not to see into a roof
_LIFTED_HEAD = 3  # blocks above the chair


class Seating:
    def __init__(self, engine: Engine, terrain: Terrain, avatars: Avatars) -> None:
        self._engine = engine
        self._state = engine.state
        self._terrain = terrain
        self._avatars = avatars
        engine.state.keep(PLACES)
        engine.watch(SEATS, self._show)
        terrain.on_change.append(self._on_block_changed)
        engine.listen(Left, self._on_left)
        hooks = engine.hooks
        hooks.intent(intents.Keys, self.on_keys)
        hooks.joined.append(lambda player: avatars.add(player, self.last_place(player)))
        hooks.left.append(self._free_chair)
        hooks.every(
            _SAVE_PLACES_TICKS, lambda: engine.run(partial(self.remember_places, *engine.players.values()))
        )

    def sitter(self, chair: Pos) -> Player | None:
        return next((self._engine.players[sitter] for sitter in self._state.find(SEATS, chair)), None)

    def sit(self, player: Player, seat: Seat) -> None:
        if self.sitter(seat.chair) not in (None, player):
            raise Refusal("seat.taken")
        if not passable(self._terrain, seat.chair.offset(y=1)):
            raise Refusal("seat.no_headroom")
        old = self._state.get(SEATS, player.id)
        if old and old.chair != seat.chair:
            self._vacate(player, old)
        self._state.put(SEATS, player.id, seat)
        if not old or old.chair != seat.chair:
            self._engine.spend(TRAVEL)
            self._remember(player, self._beside(seat))

    def stand(self, player: Player) -> None:
        if seat := self._state.get(SEATS, player.id):
            self.teleport(player, self._beside(seat))

    def teleport(self, player: Player, place: Place) -> None:
        if seat := self._state.get(SEATS, player.id):
            self._vacate(player, seat)
        self._remember(player, place)
        self._engine.after(self._arrive, player, place)

    def step_down(self, player: Player) -> None:
        self.teleport(player, self.ground_near(player.pos, player.yaw))
        self._engine.reply(Phrase("seat.off_the_table"), "gold")

    def ground_near(self, pos: Pos, yaw: float = 0, start: Pos | None = None) -> Place:
        pos = pos if self._terrain.contains(pos) else self._terrain.spawn.block
        x, y, z = free_ground(self._terrain, pos, start)
        return Place(x + 0.5, y + height(self._terrain.block(Pos(x, y, z))), z + 0.5, yaw)

    def at_spawn(self) -> Place:
        return self.ground_near(self._terrain.spawn.block, self._terrain.spawn.yaw)

    def last_place(self, player: Player) -> Place:
        place = (self._state.get(PLACES, player.id) or {}).get(self._engine.settings.room)
        if place is None:
            return self.at_spawn()
        return place if has_headroom(self._terrain, place.block) else self.ground_near(place.block, place.yaw)

    def remember_places(self, *players: Player) -> None:
        for player in players:
            if not self._state.get(SEATS, player.id):
                self._remember(player, player.place)

    def on_keys(self, player: Player, keys: intents.Keys) -> None:
        if keys.sneak == player.sneaking:
            return
        player.sneaking = keys.sneak
        if keys.sneak and player.seat_y is not None:
            self._engine.act(partial(self._shift, player), player)
        elif player.seat_y is not None:  # with its feet in a block, a client cannot straighten up by itself
            player.send(self._avatars.of[player].appearance)
        self._avatars.touch(player)

    def _on_left(self, _: Left) -> None:
        self.remember_places(self._engine.player)
        self.stand(self._engine.player)

    def _free_chair(self, player: Player) -> None:
        """Free a leaver's chair, in case a plugin's error undid the transaction that should have."""
        if self._state.get(SEATS, player.id):
            self._engine.run(partial(self._state.put, SEATS, player.id, None))

    def _shift(self, player: Player) -> None:
        if not self._engine.publish(Sneaked(player)):
            self.stand(player)

    def _on_block_changed(self, pos: Pos) -> None:
        for below in range(1, _LIFTED_HEAD + 1):
            if sitter := self.sitter(pos.offset(y=-below)):
                self._engine.at_end((SEATS, sitter), partial(self._check_headroom, sitter))

    def _check_headroom(self, player: Player) -> None:
        seat = self._state.get(SEATS, player.id)
        if seat and not passable(self._terrain, seat.chair.offset(y=1)):
            self.stand(player)
            self._engine.after(player.tell, Phrase("seat.no_headroom"), "gold")
        elif seat and player.seat_y != self._height(seat):
            self._engine.after(self._show, player.id, seat, seat)

    def _height(self, seat: Seat) -> float:
        """The height of their seat. Under a low roof it is raised only as far as there is room."""
        if not seat.lifted:
            return seat.chair.y + SEAT_HEIGHT
        roofs = (y for y in range(2, _LIFTED_HEAD + 1) if not passable(self._terrain, seat.chair.offset(y=y)))
        return seat.chair.y + min([LIFTED_HEIGHT, *(y - _ROOM_ABOVE_SEAT for y in roofs)])

    def _arrive(self, player: Player, place: Place) -> None:
        if player.seat_y is None:  # unless the same action went on to seat them
            self._avatars.teleport(player, place)

    def _beside(self, seat: Seat) -> Place:
        return self.ground_near(
            seat.chair.towards(seat.facing.opposite), seat.facing.yaw, seat.chair.offset(y=1)
        )

    def _vacate(self, player: Player, seat: Seat) -> None:
        self._state.put(SEATS, player.id, None)
        self._engine.emit(Stood(player, seat.chair))

    def _remember(self, player: Player, place: Place) -> None:
        places = self._state.get(PLACES, player.id) or {}
        self._state.put(PLACES, player.id, places | {self._engine.settings.room: place})

    def _show(self, player_id: str, old: Seat | None, new: Seat | None) -> None:
        player = self._engine.players[player_id]
        avatar = self._avatars.of[player]
        self._avatars.touch(player)
        vehicle = avatar.seat_entity
        moved = not (old and new and old.chair == new.chair)
        if old and moved:
            dismount = messages.Ride(vehicle, ()), messages.Remove((vehicle,))
            self._avatars.tell_others(player, *dismount)
            player.send(*dismount, messages.Reach(player.entity, _STANDING_REACH))
            avatar.seat, player.seat_y = [], None
        if new is None:
            return
        x, y, z, yaw = new.chair.x + 0.5, new.chair.y, new.chair.z + 0.5, new.facing.yaw
        if not moved and player.seat_y == self._height(new):
            return
        player.seat_y = self._height(new)
        lifted = player.seat_y > y + SEAT_HEIGHT
        if moved:
            self._avatars.put(player, Place(x, y + SEAT_HEIGHT - _FEET_BELOW_SEAT, z, yaw, _SEATED_PITCH))
            avatar.seat = [
                messages.AddSeat(vehicle, x, y + SEAT_HEIGHT, z, yaw),
                messages.Ride(vehicle, (player.entity,)),
            ]
            self._avatars.tell_others(player, *avatar.seat)
            player.send(*avatar.seat, messages.Reach(player.entity, _SEATED_REACH))
        if lifted or not moved:
            player.send(messages.Reposition(vehicle, x, player.seat_y, z, yaw, 0))
        share = (player.seat_y - y - SEAT_HEIGHT) / (LIFTED_HEIGHT - SEAT_HEIGHT)
        player.yaw, player.pitch = yaw, round(_SEATED_PITCH + share * (_LIFTED_PITCH - _SEATED_PITCH))
        player.send(messages.Turn(player.yaw, player.pitch))
