"""What the busy player sends, as (packet id, body), in the driver's protocol."""

import math

from benchmarks.driver import OURS, Dialect
from tests.clients.strict.codec import pack, position, string, varint

_EYE_ABOVE_BOARD = 1.852
_ID = OURS.outgoing

DIALECT = Dialect(
    OURS.protocol,
    OURS.incoming
    | {0x02: "swing", 0x04: "ack", 0x08: "block", 0x0F: "suggestions", 0x12: "window", 0x14: "slot"}
    | {0x3B: "open", 0x3F: "ghost", 0x46: "listing", 0x4A: "recipes", 0x4D: "remove", 0x53: "head"}
    | {0x57: "hint", 0x63: "appearance", 0x66: "equipment", 0x6B: "ride", 0x7C: "pick_up"},
    OURS.outgoing,
)

PICK, QUICK_MOVE, SWAP, CLONE, THROW, DRAG, GATHER = range(7)
OUTSIDE = -999

TICK_END = _ID["tick"], b""
SWING = _ID["swing"], b"\0"


def _action(kind, pos=(0, 0, 0)):
    return 0x29, varint(kind) + position(*pos) + b"\1\0"


DROP_ONE = _action(4)
SWAP_HANDS = _action(6)


def dig(pos):
    return _action(2, pos)


def use(pos):
    """A right click on the top of a block."""
    return _ID["use_block"], b"\0" + position(*pos) + b"\1" + pack("fff??B", 0.5, 1, 0.5, False, False, 0)


def use_item(sequence=0, hand=0):
    return 0x43, varint(hand) + varint(sequence) + pack("ff", 0, 0)


def use_entity(entity):
    return 0x1A, varint(entity) + bytes(3)


def attack(entity):
    return _ID["attack"], varint(entity)


def confirm_teleport(number):
    return 0x00, varint(number)


def ask_statistics():
    return _ID["client_command"], b"\1"


def pong(number):
    return _ID["pong"], pack("i", number)


def chunks_received(per_tick):
    return _ID["batch"], pack("f", per_tick)


def move(x, y, z):
    return _ID["position"], pack("dddB", x, y, z, 1)


def look(yaw, pitch=0):
    return _ID["look"], pack("ffB", yaw, pitch, 1)


def look_at(column, row):
    """At a pixel of the open board, from the south chair."""
    across, ahead = column / 128 - 1.5, 3.5 - row / 128
    pitch = math.atan2(_EYE_ABOVE_BOARD, math.hypot(across, ahead))
    return look(180 + math.degrees(math.atan2(across, ahead)), math.degrees(pitch))


def sneak(down):
    return 0x2B, bytes([0x20 * down])


def select(slot):
    return 0x35, pack("h", slot)


def preferences(locale="en_us", flipped=False):
    """`flipped` changes every field but the language."""
    fields = [2, 1, 0, 0, 0, 1, 0, 2] if flipped else [12, 0, 1, 127, 1, 0, 1, 0]
    return 0x0E, string(locale) + bytes(fields)


def click(window, mode, slot, button=0):
    """With a stale state number, which also asks for the whole window again."""
    return 0x12, varint(window) + varint(0) + pack("hb", slot, button) + varint(mode) + bytes(2)


def close(window):
    return 0x13, varint(window)


def fill_recipe(window, number):
    return 0x27, varint(window) + varint(number) + b"\1"


def say(text):
    return 0x09, string(text) + bytes(22)


def command(line):
    return _ID["command"], string(line)


def complete(line):
    return 0x0F, varint(1) + string(f"/{line}")
