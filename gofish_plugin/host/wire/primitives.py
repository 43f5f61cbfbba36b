"""The protocol's basic types, read with bounds."""

from struct import Struct
from typing import Any


class Malformed(Exception):
    """The client's fault: it ends that connection, with one log line."""


_SMALL = [bytes([value]) for value in range(128)]


def varint(value: int) -> bytes:
    if 0 <= value < 128:
        return _SMALL[value]
    value &= 0xFFFFFFFF
    out = bytearray()
    while value > 127:
        out.append(value & 127 | 128)
        value >>= 7
    out.append(value)
    return bytes(out)


def sized(data: bytes) -> bytes:
    return varint(len(data)) + data


def string(text: str) -> bytes:
    return sized(text.encode())


class Reader:
    """Reads one packet. Anything missing, left over or out of range is `Malformed`."""

    __slots__ = ("at", "data")

    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data = data
        self.at = at

    def take(self, size: int) -> bytes:
        end = self.at + size
        if size < 0 or end > len(self.data):
            raise Malformed("the packet ends too early")
        taken, self.at = self.data[self.at : end], end
        return taken

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.at)

    def unpack(self, layout: Struct) -> tuple[Any, ...]:
        return layout.unpack(self.take(layout.size))

    def byte(self) -> int:
        return self.take(1)[0]

    def flag(self) -> bool:
        return self.byte() != 0

    def varint(self) -> int:
        value = 0
        for shift in range(0, 35, 7):
            byte = self.byte()
            value |= (byte & 127) << shift
            if byte < 128:
                value &= 0xFFFFFFFF
                return value - (1 << 32) if value >> 31 else value
        raise Malformed("a VarInt is longer than five bytes")

    def length(self, limit: int) -> int:
        value = self.varint()
        if not 0 <= value <= limit:
            raise Malformed(f"a length of {value} is not from 0 to {limit}")
        return value

    def sized(self, limit: int) -> bytes:
        return self.take(self.length(limit))

    def string(self, limit: int) -> str:
        try:
            text = self.sized(limit * 3).decode()
        except UnicodeDecodeError:
            raise Malformed("a string is not UTF-8") from None
        if len(text) > limit:
            raise Malformed(f"a string is longer than {limit} characters")
        return text

    def end(self) -> None:
        if self.at != len(self.data):
            raise Malformed(f"{len(self.data) - self.at} bytes are left over")
