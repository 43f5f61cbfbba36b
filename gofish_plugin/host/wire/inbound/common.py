"""What configuration and play share: the dispatch table, and the packets that both accept."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec import Struct

from gofish_plugin.host.intents import Preferences
from gofish_plugin.host.wire.primitives import LONG, Malformed, Reader
from gofish_plugin.host.wire.version import Packets

T = TypeVar("T")
Decoder = Callable[[bytes], T | None]


class KeepAlive(Struct, frozen=True, gc=False):
    number: int


def table(packets: Packets, decoders: Mapping[str, Decoder[T]]) -> list[Decoder[T]]:
    """A decoder for each first byte of a packet: every id that a client sends fits in one."""
    by_id: list[Decoder[T]] = [
        _unused if number < packets.serverbound_count else _unknown for number in range(256)
    ]
    for name, number in packets.serverbound.items():
        by_id[number] = decoders[name]
    return by_id


def _unused(packet: bytes) -> None:
    return None


def _unknown(packet: bytes) -> None:
    raise Malformed(f"no packet has the id {Reader(packet).varint()}")


def whole(read: Callable[[Reader], T | None]) -> Decoder[T]:
    """A decoder from a function that must read the whole body."""

    def decode(packet: bytes) -> T | None:
        reader = Reader(packet, 1)
        value = read(reader)
        reader.end()
        return value

    return decode


def keep_alive(reader: Reader) -> KeepAlive:
    return KeepAlive(*reader.unpack(LONG))


def preferences(reader: Reader) -> Preferences:
    locale = reader.string(16)
    reader.byte()  # view distance
    reader.choice(3)  # which chat is shown
    reader.flag()  # chat colours
    skin_parts = reader.byte() & 0x7F
    left_handed = reader.choice(2) == 0
    reader.take(2)  # text filtering, server listings
    reader.choice(3)  # particles
    return Preferences(locale, skin_parts, left_handed)
