"""Moves, looks and tick ends. These come twenty times a second, so they do without a `Reader`."""

from math import isfinite
from struct import Struct, error

from cardroom.protocol.intents import Aim, ConfirmTeleport, Keys, Move, TickEnd
from cardroom.protocol.wire.primitives import Malformed, Reader

# Each starts with the packet's id.
_MOVE = Struct(">x3dB").unpack
_MOVE_AND_AIM = Struct(">x3d2fB").unpack
_AIM = Struct(">x2fx").unpack
_ECHO = Struct(">3d2f")

_ON_GROUND, _SNEAK = 0x01, 0x20
_FURTHEST = 3e7
_STEEPEST = 90.5  # bots round their way a little past straight down
_TICK_END = TickEnd()

_BAD_SIZE = "a move has the wrong size"


def tick_end(packet: bytes) -> TickEnd:
    if len(packet) != 1:
        raise Malformed("a tick end has a body")
    return _TICK_END


def aim(packet: bytes) -> Aim:
    try:
        yaw, pitch = _AIM(packet)
    except error:
        raise Malformed(_BAD_SIZE) from None
    check_look(yaw, pitch)
    return Aim(yaw, pitch)


def move(packet: bytes) -> Move:
    try:
        x, y, z, flags = _MOVE(packet)
    except error:
        raise Malformed(_BAD_SIZE) from None
    check_place(x, y, z)
    return Move(x, y, z, flags & _ON_GROUND != 0)


def move_and_aim(packet: bytes) -> Move:
    try:
        x, y, z, yaw, pitch, flags = _MOVE_AND_AIM(packet)
    except error:
        raise Malformed(_BAD_SIZE) from None
    check_place(x, y, z)
    check_look(yaw, pitch)
    return Move(x, y, z, flags & _ON_GROUND != 0, yaw, pitch)


def check_place(x: float, y: float, z: float) -> None:
    # Every comparison with NaN is false.
    if not (abs(x) <= _FURTHEST and abs(y) <= _FURTHEST and abs(z) <= _FURTHEST):
        raise Malformed("a position is out of range")


def check_look(yaw: float, pitch: float) -> None:
    # A client never wraps its yaw.
    if not (isfinite(yaw) and abs(pitch) <= _STEEPEST):
        raise Malformed("a look is out of range")


def confirmed_teleport(reader: Reader) -> ConfirmTeleport:
    return ConfirmTeleport(reader.varint())


def echoed_teleport(reader: Reader) -> ConfirmTeleport:
    confirmation = confirmed_teleport(reader)
    x, y, z, yaw, pitch = reader.unpack(_ECHO)
    check_place(x, y, z)
    check_look(yaw, pitch)
    return confirmation


def keys(reader: Reader) -> Keys:
    return Keys(reader.byte() & _SNEAK != 0)
