"""Packets to frames and back. A frame is a length, then (once compression is on) an inflated size or 0."""

import zlib
from collections.abc import Iterable, Iterator

from cardroom.protocol.wire.primitives import Malformed, Reader, sized, varint

THRESHOLD = 256  # packets of this many bytes or more are deflated
LEVEL = 3  # on map tiles and chunks, 4 takes two to three times as long to save a fifth of the bytes
_LENGTH_BYTES = 3
_VARINT_BYTES = 5


def compressed_frame(packet: bytes) -> bytes:
    size = len(packet)
    if size < THRESHOLD:
        return varint(size + 1) + b"\0" + packet
    return sized(varint(size) + zlib.compress(packet, LEVEL))


def compressed_frames(packets: Iterable[bytes]) -> bytes:
    return b"".join(map(compressed_frame, packets))


def openings(frames: bytes) -> Iterator[bytes]:
    """The first bytes of each packet in the output of `compressed_frames`: enough to read its id."""
    stream = Reader(frames)
    while stream.at < len(frames):
        frame = Reader(stream.sized(len(frames)))
        deflated = frame.varint()
        body = frame.rest()
        yield zlib.decompressobj().decompress(body, _VARINT_BYTES) if deflated else body[:_VARINT_BYTES]


class Splitter:
    """Cuts a client's bytes into packets. `limit` and `compressed` may change between two packets."""

    __slots__ = ("_needed", "compressed", "limit", "pending")

    def __init__(self, limit: int) -> None:
        self.limit = limit  # for a frame, and for what it inflates to
        self.compressed = False
        self.pending = bytearray()
        self._needed = 0

    def feed(self, data: bytes) -> Iterator[bytes]:
        """Yield each packet that `data` completes. A frame over the limit is refused by its length alone."""
        if self.pending:
            self.pending += data
            if len(self.pending) < self._needed:
                return
            data = bytes(self.pending)
            self.pending.clear()
        at, size = 0, len(data)
        while at < size:
            length, start = data[at], at + 1
            if length > 127:
                length, start = _long_length(data, at)
            if not 0 < length <= self.limit:
                raise Malformed(f"a frame of {length} bytes is not from 1 to {self.limit}")
            end = start + length
            if end > size:
                self.pending += data[at:]
                self._needed = end - at
                return
            at = end
            if not self.compressed:
                yield data[start:end]
            elif data[start] == 0 and length > 1:
                yield data[start + 1 : end]
            else:
                yield self._inflate(Reader(data[start:end]))

    def _inflate(self, frame: Reader) -> bytes:
        claimed = frame.varint()
        if not 0 < claimed <= self.limit:
            raise Malformed(f"an inflated size of {claimed} bytes is not from 1 to {self.limit}")
        inflater = zlib.decompressobj()
        try:
            packet = inflater.decompress(frame.rest(), claimed + 1)
        except zlib.error:
            raise Malformed("a compressed packet is not zlib data") from None
        if len(packet) != claimed or not inflater.eof or inflater.unused_data:
            raise Malformed(f"a compressed packet does not inflate to the {claimed} bytes that it claims")
        return packet


def _long_length(data: bytes, at: int) -> tuple[int, int]:
    """A frame's length and where its body starts. A length that is cut short asks for one more byte."""
    length = 0
    for index, byte in enumerate(data[at : at + _LENGTH_BYTES]):
        length |= (byte & 127) << 7 * index
        if byte < 128:
            return length, at + index + 1
    if len(data) - at >= _LENGTH_BYTES:
        raise Malformed("a frame's length is longer than three bytes")
    return 1, len(data)
