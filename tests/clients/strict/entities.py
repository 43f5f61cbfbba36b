"""Entities, the player list and maps."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

import numpy as np

from .errors import demand
from .items import read_stack
from .text import read_text

MAP_SIZE = 128
_MAP_COLOURS = 62 * 4
_SMALL, _MARKER = 0x01, 0x10
UP = 1

_READERS = {
    "byte": lambda reader: reader.byte(),
    "varint": lambda reader: reader.varint(),
    "float": lambda reader: reader.one("f"),
    "bool": lambda reader: reader.bool(),
    "text": read_text,
    "optional_text": lambda reader: reader.optional(lambda: read_text(reader)),
    "stack": read_stack,
    "direction": lambda reader: reader.up_to(5, "direction"),
    "pose": lambda reader: reader.up_to(17, "pose"),
    "vector": lambda reader: reader.unpack("3f"),
    "quaternion": lambda reader: reader.unpack("4f"),
    "arm": lambda reader: reader.up_to(1, "arm"),
}


def _fields(first, words):
    return {index: tuple(word.split(":")) for index, word in enumerate(words.split(), first)}


_ANY = _fields(
    0,
    "flags:byte air:varint name:optional_text named:bool silent:bool floats:bool pose:pose frozen:varint",
)
_DISPLAY = _ANY | _fields(
    8,
    """delay:varint morph_ticks:varint glide_ticks:varint translation:vector scale:vector left:quaternion
    right:quaternion billboard:byte brightness:varint view_range:float shadow_radius:float
    shadow_strength:float width:float height:float glow:varint""",
)
_LIVING = _ANY | _fields(8, "hands:byte health:float")
_METADATA = {
    "armor_stand": _LIVING | _fields(15, "stand_flags:byte"),
    "glow_item_frame": _ANY | _fields(8, "facing:direction item:stack rotation:varint"),
    "item": _ANY | _fields(8, "item:stack"),
    "item_display": _DISPLAY | _fields(23, "item:stack mode:byte"),
    "text_display": _DISPLAY
    | _fields(23, "text:text line_width:varint background:varint opacity:byte style:byte"),
    "player": _LIVING | _fields(15, "main_arm:arm skin_parts:byte"),
}


@dataclass
class Entity:
    id: int
    uuid: UUID
    kind: str
    position: tuple
    yaw: float = 0.0
    pitch: float = 0.0
    head_yaw: float = 0.0
    data: dict = field(default_factory=dict)  # metadata, by the names above
    equipment: dict = field(default_factory=dict)  # 0 is the main hand, 1 the off hand
    attributes: dict = field(default_factory=dict)
    riders: tuple = ()
    swings: int = 0

    @property
    def rider_position(self):
        """Where a passenger's feet are: 0.6 below the top. A display or a marker has no height."""
        x, y, z = self.position
        flags = self.data.get("stand_flags", 0)
        if self.kind == "armor_stand" and not flags & _MARKER:
            y += 1.975 / 2 if flags & _SMALL else 1.975
        return x, y - 0.6, z


class Profile(NamedTuple):
    name: str
    properties: list
    listed: bool = False
    latency: int = 0
    hat: bool = False


class Entities:
    def __init__(self, session):
        self.by_id = {}  # the client's own player too
        self.profiles = {}  # by UUID
        self.maps = {}  # map id: 128 rows of 128 colours
        self.me = None
        self._session = session

    def add_self(self, number):
        self.me = self._add(Entity(number, self._session.uuid, "player", (0.0, 0.0, 0.0)))

    def of_kind(self, kind):
        return [entity for entity in self.by_id.values() if entity.kind == kind and entity is not self.me]

    def vehicle_of(self, rider):
        return next((entity for entity in self.by_id.values() if rider.id in entity.riders), None)

    def _add(self, entity):
        demand(entity.id > 0, f"entity id {entity.id} cannot be used")
        demand(entity.id not in self.by_id, f"entity {entity.id} is added twice")
        demand(all(other.uuid != entity.uuid for other in self.by_id.values()), "two entities share a UUID")
        self.by_id[entity.id] = entity
        return entity

    def _any(self, reader):
        return reader.named(self.by_id, "entity")

    def _other(self, reader):
        entity = self._any(reader)
        demand(entity is not self.me, "a packet for other entities names the client's own player")
        return entity

    def _living(self, reader):
        entity = self._any(reader)
        demand(
            entity.kind in ("armor_stand", "player"),
            f"entity {entity.id} ({entity.kind}) is not a living one",
        )
        return entity

    def on_player_info_update(self, reader):
        actions = reader.byte()
        demand(not actions & 0x02, "a chat session is listed")
        for _ in range(reader.varint()):
            uuid = reader.uuid()
            if actions & 0x01:  # a profile that is already there is kept
                self.profiles.setdefault(uuid, Profile(reader.string(16), reader.properties()))
            demand(uuid in self.profiles, f"player {uuid} is updated before being added")
            if actions & 0x04:
                reader.up_to(3, "game mode")
            if actions & 0x08:
                self.profiles[uuid] = self.profiles[uuid]._replace(listed=reader.bool())
            if actions & 0x10:
                self.profiles[uuid] = self.profiles[uuid]._replace(latency=reader.varint())
            for bit, kind in (0x20, "optional_text"), (0x40, "varint"):
                if actions & bit:
                    _READERS[kind](reader)
            if actions & 0x80:
                self.profiles[uuid] = self.profiles[uuid]._replace(hat=reader.bool())

    def on_player_info_remove(self, reader):
        for uuid in reader.list(reader.uuid):
            demand(self.profiles.pop(uuid, None), f"player {uuid} is removed but was not listed")

    def on_add_entity(self, reader):
        number, uuid, kind = reader.varint(), reader.uuid(), reader.named(reader.ids.entities, "entity type")
        entity = Entity(number, uuid, kind, reader.unpack("3d"))
        demand(reader.byte() == 0, "a new entity is not at rest")
        entity.pitch, entity.yaw, entity.head_yaw = reader.angle(), reader.angle(), reader.angle()
        data = reader.varint()
        demand(kind != "player" or uuid in self.profiles, f"player {uuid} appears before being listed")
        if kind == "glow_item_frame":
            demand(data == UP, "a frame does not face up")
            x, y, z = map(math.floor, entity.position)
            entity.position = (x + 0.5, y + 1 / 32, z + 0.5)
        self._add(entity)

    def on_remove_entities(self, reader):
        for _ in range(reader.varint()):
            gone = self.by_id.pop(self._other(reader).id)
            self._unseat(gone)

    def _unseat(self, rider):
        if vehicle := self.vehicle_of(rider):
            vehicle.riders = tuple(number for number in vehicle.riders if number != rider.id)

    def on_set_entity_data(self, reader):
        entity = self._any(reader)
        while (index := reader.byte()) != 0xFF:
            demand(index in _METADATA[entity.kind], f"{entity.kind} has no metadata {index}")
            name, expected = _METADATA[entity.kind][index]
            kind = reader.named(reader.ids.serializers, "metadata type")
            demand(kind == expected, f"metadata {index} of {entity.kind} is a {expected}, not a {kind}")
            entity.data[name] = _READERS[kind](reader)
        if entity.kind == "glow_item_frame":
            demand(entity.data.get("facing", UP) == UP, "a frame does not face up")
            reader.within(entity.data.get("rotation", 0), 0, 7, "frame rotation")
            if (shown := entity.data.get("item")) and shown.item == "filled_map":
                demand(shown.map_id in self.maps, f"a frame shows map {shown.map_id}, which has no pixels")

    def on_set_equipment(self, reader):
        entity, more = self._living(reader), True
        while more:
            more, slot = divmod(reader.byte(), 0x80)
            entity.equipment[reader.within(slot, 0, 7, "equipment slot")] = read_stack(reader)

    def on_update_attributes(self, reader):
        entity = self._living(reader)
        for _ in range(reader.varint()):
            name = reader.named(reader.ids.attributes, "attribute")
            entity.attributes[name] = reader.within(reader.one("d"), 0, 64, name)
            demand(reader.varint() == 0, f"{name} has modifiers")

    def on_set_passengers(self, reader):
        vehicle = self._any(reader)
        riders = reader.list(lambda: self._any(reader))
        demand(vehicle not in riders, "an entity rides itself")
        if self.me in riders and self.me.id not in vehicle.riders:
            self._session.hud.action_bars.append("Press Left Shift to Dismount")
        for rider in riders:
            self._unseat(rider)
        vehicle.riders = tuple(rider.id for rider in riders)

    def on_animate(self, reader):
        entity = self._living(reader)
        animation = reader.byte()
        demand(reader.ids.version < 777 and animation in (0, 3), f"animation {animation} is not a swing")
        entity.swings += 1

    def on_swing_animation(self, reader):
        self._living(reader).swings += 1
        reader.up_to(1, "hand")
        reader.up_to(2, "swing style")
        reader.within(reader.varint(), 1, 100, "swing length")

    def on_take_item_entity(self, reader):
        item, _ = self._any(reader), self._living(reader)
        demand(item.kind == "item", f"entity {item.id} ({item.kind}) cannot be picked up")
        reader.within(reader.varint(), 1, item.data["item"].count, "the amount picked up")

    def on_rotate_head(self, reader):
        entity = self._other(reader)
        entity.head_yaw = reader.angle()

    def on_move_entity_pos(self, reader):
        self._step(reader, turns=False)

    def on_move_entity_pos_rot(self, reader):
        self._step(reader, turns=True)

    def _step(self, reader, *, turns):
        entity = self._other(reader)
        if reader.ids.version >= 777 and (steps := reader.varint() >> 1):
            deltas = [(reader.up_to(100, "step ticks"), reader.unpack("3h"))[1] for _ in range(steps)]
        else:
            deltas = [reader.unpack("3h")]
        for delta in deltas:
            entity.position = tuple(
                (math.floor(at * 4096 + 0.5) + by) / 4096 if by else at
                for at, by in zip(entity.position, delta, strict=True)
            )
        if turns:
            entity.yaw, entity.pitch = reader.angle(), reader.angle()
        if reader.ids.version < 777:
            reader.bool()

    def on_move_entity_rot(self, reader):
        entity = self._other(reader)
        if reader.ids.version >= 777:
            reader.bool()
        entity.yaw, entity.pitch = reader.angle(), reader.angle()
        if reader.ids.version < 777:
            reader.bool()

    def on_entity_position_sync(self, reader):
        entity = self._other(reader)
        if reader.ids.version >= 777:
            reader.up_to(0, "path kind")
        entity.position = reader.unpack("3d")
        if reader.ids.version < 777:
            reader.unpack("3d")
        entity.yaw, entity.pitch = reader.unpack("ff")
        reader.bool()

    def on_map_item_data(self, reader):
        number = reader.varint()
        reader.within(reader.byte(), 0, 4, "map scale")
        reader.bool()
        demand(not reader.optional(reader.varint), "a map has icons")
        pixels = self.maps.setdefault(number, np.zeros((MAP_SIZE, MAP_SIZE), np.uint8))
        if width := reader.byte():
            height, x, y = reader.unpack("3B")
            patch = np.frombuffer(reader.bytes(), np.uint8)
            demand(max(x + width, y + height) <= MAP_SIZE, "a map patch runs over the edge")
            demand(0 < len(patch) == width * height, f"a {width}x{height} map patch has {len(patch)} pixels")
            demand(patch.max() < _MAP_COLOURS, f"unknown map colour {patch.max()}")
            pixels[y : y + height, x : x + width] = patch.reshape(height, width)
