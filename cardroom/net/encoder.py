"""Turns messages into frames for one protocol version. One that many clients get is encoded only once."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import Literal

from cardroom.protocol.messages import AllBut, Message, Shared
from cardroom.protocol.wire.codec import codec_for
from cardroom.protocol.wire.framing import compressed_frames, openings


class Encoder:
    def __init__(self, protocol: int) -> None:
        self.codec = codec_for(protocol)
        self.greeting = compressed_frames(self.codec.configuration.greeting())
        self._protocol = protocol
        self.registries = cache(lambda known: compressed_frames(self.codec.configuration.registries(known)))

    def message(self, message: Message) -> bytes:
        return compressed_frames(self.codec.encode(message))

    def shared(self, shared: Shared) -> tuple[bytes, list[int]]:
        encoded = shared.encoded.get(self._protocol)
        if encoded is None:
            parts = [self.message(message) for message in shared.messages]
            encoded = shared.encoded[self._protocol] = b"".join(parts), [0, *accumulate(map(len, parts))]
        return encoded

    def all_but(self, part: AllBut) -> bytes:
        frames, starts = self.shared(part.shared)
        return frames[: starts[part.skip]] + frames[starts[part.skip + 1] :]

    def names(self, phase: Literal["configuration", "play"], frames: bytes) -> Iterator[str]:
        for opening in openings(frames):
            yield self.codec.packet_name(phase, opening)


encoder_for = cache(Encoder)
