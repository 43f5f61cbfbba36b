"""What configuration and play share: the dispatch table, and the packets that both accept."""

from collections.abc import Callable, Mapping
from struct import unpack
from typing import TypeVar

from msgspec import Struct

from cardroom.protocol.intents import AskStatistics, ChatMode, ChunksReceived, Pong, Preferences
from cardroom.protocol.wire.primitives import LONG, Malformed, Reader
from cardroom.protocol.wire.version import Packets

T = TypeVar("T")
Decoder = Callable[[bytes], T | None]

_CHAT_MODES: tuple[ChatMode, ...] = ("shown", "commands", "hidden")

_REQUEST_STATISTICS = 1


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


def naming_packet(error: Malformed, packets: Packets, packet: bytes) -> Malformed:
    """The same error, with Mojang's name for the packet, so that the log says which one was wrong."""
    names = [name for name, number in packets.serverbound.items() if number == packet[0]]
    return Malformed(f"{error}, in {names[0]}") if names else error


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
    view_distance = int.from_bytes(reader.take(1), signed=True)
    chat = _CHAT_MODES[reader.choice(3)]
    reader.flag()  # chat colours, which the client removes itself
    skin_parts = reader.byte() & 0x7F
    left_handed = reader.choice(2) == 0
    reader.flag()  # text filtering: like vanilla without a filter service, we have none to apply
    in_server_list = reader.flag()
    reader.choice(3)  # particles, of which we send none
    return Preferences(locale, skin_parts, left_handed, view_distance, chat, in_server_list)


def client_command(reader: Reader) -> AskStatistics | None:
    """Its other actions, such as to respawn, never apply here."""
    return AskStatistics() if reader.varint() == _REQUEST_STATISTICS else None


def pong(reader: Reader) -> Pong:
    return Pong(int.from_bytes(reader.take(4), signed=True))


def chunks_received(reader: Reader) -> ChunksReceived:
    (wish,) = unpack(">f", reader.take(4))
    return ChunksReceived(int(min(wish, 64)) if wish >= 1 else 1)  # NaN fails the comparison
