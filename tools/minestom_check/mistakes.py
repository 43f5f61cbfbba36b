"""Deliberately wrong packets, made from the recorded ones. Each run proves that they are refused."""

from typing import NamedTuple

from tests.clients.strict import Packet
from tests.clients.strict.codec import Reader, sized, string


class Mistake(NamedTuple):
    what: str
    packet: Packet
    reason: str  # a part of the refusal, so that it is not refused for something else


def _swap(old, new):
    return lambda body: body.replace(old, new, 1)


def _in_sections(change):
    def edit(body):
        reader = Reader(body)
        place_and_no_heightmaps = reader.take(9)
        return place_and_no_heightmaps + sized(change(reader.bytes())) + reader.rest()

    return edit


_DAYLIGHT = b"\xff" * 2048
_LABEL = b"\x0f\x00\x03\x17\x05"  # facing the viewer, then the text's index and serializer

# What is wrong, the packet, the edit, and the reason. Each is made from the first packet that it changes.
_WRONG_FIELDS = (
    ("a dimension with no height", "registry_data", _swap(b"\0\6height", b"\0\6weight"), "key: height"),
    ("a biome with no downfall", "registry_data", _swap(b"downfall", b"snowfall"), "key: downfall"),
    (
        "an entry that is not in the pack",
        "registry_data",
        _swap(string("minecraft:plains") + b"\0", string("minecraft:planes") + b"\0"),
        "the core pack lacks it",
    ),
    ("a version with no protocol", "status_response", _swap(b'"protocol"', b'"protocal"'), "key: protocol"),
    ("an unknown colour in chat", "system_chat", _swap(b"yellow", b"yellov"), "Unknown color"),
    ("an unknown colour in an item's lore", "container_set_slot", _swap(b"gray", b"grey"), "Unknown color"),
    ("an unknown game event", "game_event", lambda body: b"\x7f" + body[1:], "127"),
    ("entity data at a wrong index", "set_entity_data", _swap(_LABEL, b"\x10" + _LABEL[1:]), "no field 16"),
    ("a byte after the sections", "level_chunk_with_light", _in_sections(lambda s: s + b"\0"), "left over"),
    ("a wrong block count", "level_chunk_with_light", _in_sections(lambda s: b"\x7f" + s[1:]), "miscounts"),
    ("short light", "level_chunk_with_light", _swap(sized(_DAYLIGHT), sized(_DAYLIGHT[1:])), "2047 bytes"),
    ("a wrong map height", "map_item_data", _swap(b"\x80\x80\0\0", b"\x80\x7f\0\0"), "miscounts"),
)


def with_mistakes(connections):
    """The same connections, with each `Mistake` put just before the packet that it was made from."""
    wrong_fields, kinds, result = list(_WRONG_FIELDS), set(), []
    for connection in connections:
        result.append(mixed := [])
        for packet in connection:
            if (kind := (packet.phase, packet.name)) not in kinds:
                kinds.add(kind)
                mixed += _wrong_lengths(packet)
            for row in [row for row in wrong_fields if row[1] == packet.name]:
                what, _, edit, reason = row
                if (body := edit(packet.body)) != packet.body:
                    mixed.append(Mistake(what, packet._replace(body=body), reason))
                    wrong_fields.remove(row)
            mixed.append(packet)
    if wrong_fields:
        raise SystemExit(f"No packet could be given {wrong_fields[0][0]}. Bring mistakes.py up to date.")
    return result


def _wrong_lengths(packet):
    yield Mistake("one byte extra", packet._replace(body=packet.body + b"\0"), "1 bytes are left over")
    if packet.body:
        yield Mistake("one byte short", packet._replace(body=packet.body[:-1]), "")
