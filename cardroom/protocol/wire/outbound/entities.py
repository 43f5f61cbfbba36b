"""Other players, seats, frames with their maps, dropped items and labels."""

from struct import Struct, pack

from cardroom.protocol import messages as m
from cardroom.protocol.wire.nbt import component
from cardroom.protocol.wire.outbound.dispatch import encodes
from cardroom.protocol.wire.outbound.stacks import filled_map, stack
from cardroom.protocol.wire.primitives import FALSE, TRUE, array, flag, sized, uuid_bytes, varint
from cardroom.protocol.wire.version import Version

# Entity data is a list of (index, serializer, value). These are each field's first two bytes.
_BYTE, _VARINT, _TEXT, _STACK, _BOOL, _DIRECTION, _POSE = 0, 1, 5, 7, 8, 12, 20
_FLAGS = bytes([0, _BYTE])
_NO_GRAVITY = bytes([5, _BOOL])
_BODY_POSE = bytes([6, _POSE])
_DROPPED_STACK = bytes([8, _STACK])
_FRAME_DIRECTION = bytes([8, _DIRECTION])
_FRAME_STACK = bytes([9, _STACK])
_FRAME_ROTATION = bytes([10, _VARINT])
_STAND_FLAGS = bytes([15, _BYTE])
_BILLBOARD = bytes([15, _BYTE])
_MAIN_ARM = bytes([15])  # its serializer differs between versions
_SKIN_PARTS = bytes([16, _BYTE])
_LABEL_TEXT = bytes([23, _TEXT])

_SNEAKING, _INVISIBLE = b"\x02", b"\x20"
_STANDING, _CROUCHING = varint(0), varint(5)
_SMALL_MARKER = b"\x11"
_FACES_VIEWER = b"\x03"
_UP = 1

_STEP_TICKS = 2
_DELTA = Struct(">3h")
_ONE_STEP = Struct(">BB3h")  # the number of steps above the on-ground bit, then the step's ticks


def _angle(degrees: float) -> int:
    return round(degrees * 256 / 360) & 255


def _spawn(
    version: Version,
    kind: str,
    entity: int,
    place: tuple[float, float, float],
    yaw: float = 0,
    pitch: float = 0,
    uuid: bytes = b"",
    data: int = 0,
) -> bytes:
    # No account has a UUID of version 0, so one made from the entity's id is never a player's.
    who = varint(entity) + (uuid or pack(">12xi", entity)) + version.id("entity_type", kind)
    where = pack(">3dx3B", *place, _angle(pitch), _angle(yaw), _angle(yaw))  # the padding is no velocity
    return version.packet["add_entity"] + who + where + varint(data)


def _data(version: Version, entity: int, *fields: bytes) -> bytes:
    return version.packet["set_entity_data"] + varint(entity) + b"".join(fields) + b"\xff"


def _attribute(version: Version, entity: int, name: str, value: float) -> bytes:
    unmodified = version.id("attribute", name) + pack(">d", value) + array([])
    return version.packet["update_attributes"] + varint(entity) + array([unmodified])


def _head(version: Version, entity: bytes, yaw: int) -> bytes:
    return version.packet["rotate_head"] + entity + yaw.to_bytes()


@encodes
def add_player(version: Version, message: m.AddPlayer) -> list[bytes]:
    place = message.x, message.y, message.z
    return [
        _spawn(version, "player", message.id, place, message.yaw, message.pitch, uuid_bytes(message.uuid))
    ]


@encodes
def appearance(version: Version, message: m.Appearance) -> list[bytes]:
    fields = (
        _FLAGS + (_SNEAKING if message.crouching else b"\0"),
        _BODY_POSE + (_CROUCHING if message.crouching else _STANDING),
        _MAIN_ARM + version.id("entity_data_serializer", "humanoid_arm") + flag(not message.left_handed),
        _SKIN_PARTS + message.skin_parts.to_bytes(),
    )
    return [_data(version, message.id, *fields)]


@encodes
def hold(version: Version, message: m.Hold) -> list[bytes]:
    # The top bit of a slot says that another follows.
    hands = b"\x80" + stack(version, message.main_hand) + b"\x01" + stack(version, message.off_hand)
    return [version.packet["set_equipment"] + varint(message.id) + hands]


@encodes
def pick_up(version: Version, message: m.PickUp) -> list[bytes]:
    fields = message.item, message.player, message.amount
    return [version.packet["take_item_entity"] + b"".join(map(varint, fields))]


@encodes
def swing(version: Version, message: m.Swing) -> list[bytes]:
    main_hand, whack, ticks = 0, 1, 6
    if "swing_animation" in version.packet:
        return [version.packet["swing_animation"] + varint(message.id) + bytes([main_hand, whack, ticks])]
    return [version.packet["animate"] + varint(message.id) + bytes([main_hand])]


@encodes
def step(version: Version, message: m.Step) -> list[bytes]:
    entity = varint(message.id)
    delta = message.dx, message.dy, message.dz
    angles = b"" if message.yaw is None else bytes([_angle(message.yaw), _angle(message.pitch)])
    if version.stepped_moves:
        move = _ONE_STEP.pack(1 << 1 | message.on_ground, _STEP_TICKS, *delta) + angles
    else:
        move = _DELTA.pack(*delta) + angles + flag(message.on_ground)
    if not angles:
        return [version.packet["move_entity_pos"] + entity + move]
    return [version.packet["move_entity_pos_rot"] + entity + move, _head(version, entity, angles[0])]


@encodes
def face(version: Version, message: m.Face) -> list[bytes]:
    entity, on_ground = varint(message.id), TRUE
    angles = bytes([_angle(message.yaw), _angle(message.pitch)])
    turn = on_ground + angles if version.stepped_moves else angles + on_ground
    return [version.packet["move_entity_rot"] + entity + turn, _head(version, entity, angles[0])]


@encodes
def reposition(version: Version, message: m.Reposition) -> list[bytes]:
    entity, on_ground = varint(message.id), True
    # The padding is a path of the straight kind, or else no velocity.
    layout = ">x3d2f?" if version.stepped_moves else ">3d24x2f?"
    place = pack(layout, message.x, message.y, message.z, message.yaw, message.pitch, on_ground)
    return [
        version.packet["entity_position_sync"] + entity + place,
        _head(version, entity, _angle(message.yaw)),
    ]


@encodes
def remove(version: Version, message: m.Remove) -> list[bytes]:
    return [version.packet["remove_entities"] + array(map(varint, message.ids))]


@encodes
def add_seat(version: Version, message: m.AddSeat) -> list[bytes]:
    return [
        _spawn(version, "armor_stand", message.id, (message.x, message.y, message.z), message.yaw),
        _data(version, message.id, _FLAGS + _INVISIBLE, _NO_GRAVITY + TRUE, _STAND_FLAGS + _SMALL_MARKER),
        _attribute(version, message.id, "max_health", 1),  # or the rider is shown the seat's hearts
    ]


@encodes
def ride(version: Version, message: m.Ride) -> list[bytes]:
    return [version.packet["set_passengers"] + varint(message.vehicle) + array(map(varint, message.riders))]


@encodes
def reach(version: Version, message: m.Reach) -> list[bytes]:
    return [_attribute(version, message.id, "entity_interaction_range", message.blocks)]


@encodes
def add_frame(version: Version, message: m.AddFrame) -> list[bytes]:
    return [
        _spawn(version, "glow_item_frame", message.id, message.pos, pitch=-90, data=_UP),
        _data(version, message.id, _FLAGS + _INVISIBLE, _FRAME_DIRECTION + varint(_UP)),
    ]


@encodes
def frame_map(version: Version, message: m.FrameMap) -> list[bytes]:
    held = _FRAME_STACK + filled_map(version, message.map_id)
    return [_data(version, message.id, held, _FRAME_ROTATION + varint(message.rotation))]


@encodes
def map_patch(version: Version, message: m.MapPatch) -> list[bytes]:
    scale, locked, icons = b"\0", TRUE, FALSE
    patch = bytes([message.width, message.height, message.x, message.y]) + sized(message.pixels)
    return [version.packet["map_item_data"] + varint(message.map_id) + scale + locked + icons + patch]


@encodes
def add_item(version: Version, message: m.AddItem) -> list[bytes]:
    # Without gravity the client draws it where the server has it.
    return [
        _spawn(version, "item", message.id, (message.x, message.y, message.z)),
        _data(version, message.id, _NO_GRAVITY + TRUE, _DROPPED_STACK + stack(version, message.look)),
    ]


@encodes
def add_label(version: Version, message: m.AddLabel) -> list[bytes]:
    return [
        _spawn(version, "text_display", message.id, (message.x, message.y, message.z)),
        _data(version, message.id, _BILLBOARD + _FACES_VIEWER, _LABEL_TEXT + component(message.text)),
    ]
