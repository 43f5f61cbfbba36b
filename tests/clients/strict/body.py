"""The client's own player: how play starts, where it stands, and what it reports on each tick."""

import math

from .codec import pack, varint
from .errors import demand

SNEAK = 0x20
_WAIT_FOR_CHUNKS = 13
_STANDING, _CROUCHING = 0, 5


class Body:
    def __init__(self, session):
        self.position = None
        self.yaw = self.pitch = 0.0
        self.keys = 0
        self.teleports = 0
        self.loaded = False
        self.border = None  # the width of the world
        self._session = session
        self._send = session.connection.send
        self._waits_for_chunks = False
        self._sent_keys = 0
        self._sent_position = self._sent_look = None
        self._ticks_still = 0

    @property
    def vehicle(self):
        entities = self._session.entities
        return entities.vehicle_of(entities.me)

    @property
    def crouching(self):
        return self._session.entities.me.data.get("pose") == _CROUCHING

    @property
    def eye(self):
        vehicle = self.vehicle
        x, y, z = vehicle.rider_position if vehicle else self.position
        return x, y + (1.27 if self.crouching else 1.62), z

    def look_at(self, point):
        dx, dy, dz = (to - at for to, at in zip(point, self.eye, strict=True))
        # The client never wraps its yaw: it turns the short way from where it was.
        self.yaw += (math.degrees(math.atan2(-dx, dz)) - self.yaw + 180) % 360 - 180
        self.pitch = math.degrees(math.atan2(-dy, math.hypot(dx, dz)))

    def tick(self):
        if self.loaded:
            self._take_pose()
            self._report()
        elif (
            self._waits_for_chunks
            and self.position
            and self._session.terrain.block(*map(math.floor, self.position))
        ):
            self.loaded = True
            self._send("player_loaded")
        self._send("client_tick_end")

    def _take_pose(self):
        """A rider crouches too. But with its feet in a block, as in a chair, it keeps its pose."""
        sneaking = bool(self.keys & SNEAK)
        if sneaking == self.crouching:
            return
        if not self.vehicle or self._session.terrain.block(*map(math.floor, self.position)) == "air":
            self._session.entities.me.data["pose"] = _CROUCHING if sneaking else _STANDING

    def _report(self):
        if self.keys != self._sent_keys:
            self._sent_keys = self.keys
            self._send("player_input", bytes([self.keys]))
        look = pack("ff", self.yaw, self.pitch)
        if vehicle := self.vehicle:
            self.position = vehicle.rider_position
            self._send("move_player_rot", look, b"\0")
            return
        self._ticks_still += 1
        moved = self.position != self._sent_position or self._ticks_still >= 20
        turned = look != self._sent_look
        if moved:
            self._ticks_still = 0
            name = "move_player_pos_rot" if turned else "move_player_pos"
            self._send(name, pack("3d", *self.position), look if turned else b"", b"\1")
        elif turned:
            self._send("move_player_rot", look, b"\1")
        self._sent_position, self._sent_look = self.position, look

    def on_login(self, reader):
        session = self._session
        demand(not session.entities.me, "play starts twice")
        session.entities.add_self(reader.one("i"))
        reader.bool()
        worlds = reader.list(reader.identifier)
        reader.varint()
        session.terrain.view_distance = reader.within(reader.varint(), 2, 32, "view distance")
        reader.up_to(32, "simulation distance")
        reader.bool(), reader.bool(), reader.bool()
        dimension = reader.named(
            dict(enumerate(session.registries.entries["dimension_type"])), "dimension type"
        )
        demand(dimension == "overworld", f"the dimension type is {dimension}")
        demand(reader.identifier() in worlds, "the player's world is not among the worlds")
        reader.one("q")
        if session.version >= 777:
            reader.up_to(3, "game mode")
            reader.up_to(4, "previous game mode")
        else:
            reader.within(reader.byte(), 0, 3, "game mode")
            reader.within(reader.one("b"), -1, 3, "previous game mode")
        demand(not reader.bool(), "the world is a debug world")
        reader.bool()
        reader.optional(lambda: (reader.identifier(), reader.position()))
        reader.varint(), reader.varint()
        if session.version >= 776:
            reader.bool()
        reader.bool()

    def on_player_position(self, reader):
        number, position, _velocity = reader.varint(), reader.unpack("3d"), reader.unpack("3d")
        yaw, pitch, relative = reader.unpack("ffi")
        demand(relative == 0, "a teleport is relative")
        if not self.vehicle:  # a rider confirms a teleport but stays where it is
            self.position, self.yaw, self.pitch = position, yaw, reader.within(pitch, -90, 90, "pitch")
        self.teleports += 1
        place = pack("3dff", *self.position, self.yaw, self.pitch)
        if self._session.version >= 777:
            self._send("accept_teleportation", varint(number), place)
        else:
            self._send("accept_teleportation", varint(number))
            self._send("move_player_pos_rot", place, b"\0")

    def on_player_rotation(self, reader):
        self.yaw = reader.one("f") + self.yaw * reader.bool()
        self.pitch = reader.within(reader.one("f") + self.pitch * reader.bool(), -90, 90, "pitch")
        self._send("move_player_rot", pack("ff", self.yaw, self.pitch), b"\0")

    def on_game_event(self, reader):
        event, _value = reader.unpack("Bf")
        self._waits_for_chunks |= reader.within(event, 0, 13, "game event") == _WAIT_FOR_CHUNKS

    def on_set_default_spawn_position(self, reader):
        reader.identifier(), reader.position(), reader.unpack("ff")

    def on_set_health(self, reader):
        demand(reader.one("f") > 0, "the player is dead")
        reader.up_to(20, "food")
        reader.one("f")

    def on_initialize_border(self, reader):
        self.border = reader.unpack("4d")[3]
        reader.varint(64), reader.varint(), reader.varint(), reader.varint()

    def on_set_time(self, reader):
        reader.one("q")
        if self._session.version < 775:
            reader.one("q"), reader.bool()
            return
        clocks = dict(enumerate(self._session.registries.entries["world_clock"]))
        reader.list(lambda: (reader.named(clocks, "clock"), reader.varint(64), reader.unpack("ff")))
