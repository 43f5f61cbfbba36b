"""One version's configuration and play phases. A packet here is its id and body, with no frame."""

from functools import cache
from typing import Literal

from cardroom.protocol.intents import Intent
from cardroom.protocol.messages import Message
from cardroom.protocol.wire.configuration import Configuration, FinishConfiguration, KnownPacks
from cardroom.protocol.wire.inbound import play_decoders
from cardroom.protocol.wire.inbound.common import KeepAlive, naming_packet
from cardroom.protocol.wire.outbound import ENCODERS
from cardroom.protocol.wire.primitives import LONG, Malformed, Reader
from cardroom.protocol.wire.version import RELEASES, version_of

__all__ = ["RELEASES", "Codec", "FinishConfiguration", "KeepAlive", "KnownPacks", "codec_for"]


class Codec:
    def __init__(self, protocol: int) -> None:
        self.protocol = protocol
        self._version = version_of(protocol)
        self._decoders = play_decoders(self._version)
        self.configuration = Configuration(self._version)

    def encode(self, message: Message) -> list[bytes]:
        return ENCODERS[type(message)](self._version, message)

    def decode(self, packet: bytes) -> Intent | KeepAlive | None:
        """Read one play packet, or skip an unused one and return None. Raises only `Malformed`."""
        if not packet:
            raise Malformed("the packet is empty")
        try:
            return self._decoders[packet[0]](packet)
        except Malformed as error:
            raise naming_packet(error, self._version.data.play, packet) from None

    def keep_alive(self, number: int) -> bytes:
        return self._version.packet["keep_alive"] + LONG.pack(number)

    def packet_name(self, phase: Literal["configuration", "play"], packet: bytes) -> str:
        """Mojang's name for a packet that we sent."""
        data = self._version.data
        sent = (data.play if phase == "play" else data.configuration).clientbound
        number = Reader(packet).varint()
        return next((name for name in sent if sent[name] == number), f"0x{number:02x}")


@cache
def codec_for(protocol: int) -> Codec:
    return Codec(protocol)
