"""Digging, using and attacking blocks, items and entities."""

from struct import Struct

from cardroom.api import Pos
from cardroom.protocol.intents import (
    Attack,
    Dig,
    DropHeld,
    Intent,
    SwapHands,
    SwingArm,
    UseBlock,
    UseEntity,
    UseItem,
)
from cardroom.protocol.wire.inbound.movement import check_look, check_place
from cardroom.protocol.wire.primitives import Malformed, Reader
from cardroom.protocol.wire.version import Version

_POINT = Struct(">3f")
_LOOK = Struct(">2f")
_PACKED_REST = Struct(">BI")
_FACES = (Pos(0, -1, 0), Pos(0, 1, 0), Pos(0, 0, -1), Pos(0, 0, 1), Pos(-1, 0, 0), Pos(1, 0, 0))
_ACTIONS = ("start", "cancel", "finish", "drop stack", "drop one", "release", "swap hands", "stab")
_ACTIONS_WITH_FACE = ("start", "change face", *_ACTIONS[1:])
_USE, _ATTACK, _USE_AT = range(3)


def _main_hand(reader: Reader) -> bool:
    return reader.choice(2) == 0


def _sequence(reader: Reader) -> int:
    sequence = reader.varint()
    if sequence < 0:
        raise Malformed("a sequence number is negative")
    return sequence


def _point(reader: Reader) -> tuple[float, float, float]:
    x, y, z = reader.unpack(_POINT)
    check_place(x, y, z)
    return x, y, z


def _packed_point(reader: Reader) -> tuple[float, float, float]:
    """Three 15-bit fractions of a scale, above the scale's two low bits and a flag for more of it."""
    first = reader.byte()
    if not first:
        return 0.0, 0.0, 0.0
    second, high = reader.unpack(_PACKED_REST)
    bits = high << 16 | second << 8 | first
    scale = first & 3 | ((reader.varint() & 0xFFFFFFFF) << 2 if first & 4 else 0)
    x, y, z = ((min(bits >> shift & 0x7FFF, 32766) / 16383 - 1) * scale for shift in (3, 18, 33))
    check_place(x, y, z)
    return x, y, z


def punch(reader: Reader) -> SwingArm:
    return SwingArm()


def swing(reader: Reader) -> SwingArm | None:
    return SwingArm() if _main_hand(reader) else None


def player_action(version: Version, reader: Reader) -> Intent | None:
    actions = _ACTIONS_WITH_FACE if version.dig_changes_face else _ACTIONS
    action = actions[reader.choice(len(actions))]
    pos = reader.position()
    reader.byte()  # face
    sequence = _sequence(reader)
    match action:
        case "start" | "change face" | "cancel" | "finish":
            return Dig(pos, action == "finish", sequence)
        case "drop stack" | "drop one":
            return DropHeld(action == "drop stack")
        case "swap hands":
            return SwapHands()
    return None


def use_block(reader: Reader) -> UseBlock:
    main_hand, pos, face = _main_hand(reader), reader.position(), _FACES[reader.choice(len(_FACES))]
    _, height, _ = _point(reader)
    reader.take(2)  # inside the block, against the border
    return UseBlock(pos, face, main_hand, _sequence(reader), height)


def use_item(reader: Reader) -> UseItem:
    main_hand, sequence = _main_hand(reader), _sequence(reader)
    check_look(*reader.unpack(_LOOK))
    return UseItem(main_hand, sequence)


def attack(reader: Reader) -> Attack:
    return Attack(reader.varint())


def packed_interact(reader: Reader) -> UseEntity | None:
    entity, main_hand, point = reader.varint(), _main_hand(reader), _packed_point(reader)
    reader.flag()  # sneaking
    return UseEntity(entity, *point) if main_hand else None


def interact_or_attack(reader: Reader) -> Intent | None:
    """A click on an entity. A right click is sent with its point and again without; that one is dropped."""
    entity, kind = reader.varint(), reader.choice(3)
    point = _point(reader) if kind == _USE_AT else None
    main_hand = kind != _ATTACK and _main_hand(reader)
    reader.flag()  # sneaking
    if kind == _ATTACK:
        return Attack(entity)
    return UseEntity(entity, *point) if point and main_hand else None
