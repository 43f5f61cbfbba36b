"""The protocol's basic types, read with bounds."""

from collections.abc import Iterable
from struct import Struct
from typing import Any

from cardroom.api import Pos

FALSE, TRUE = b"\0", b"\1"
LONG = Struct(">q")


class Malformed(Exception):
    """The client sent invalid bytes. Its connection ends, with one log line."""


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


def identifier(name: str) -> bytes:
    return string(f"minecraft:{name}")


def flag(value: bool) -> bytes:
    return TRUE if value else FALSE


def array(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return varint(len(listed)) + b"".join(listed)


def position(pos: Pos) -> bytes:
    return LONG.pack(pos.x << 38 | (pos.z & 0x3FFFFFF) << 12 | pos.y & 0xFFF)


def uuid_bytes(dashed: str) -> bytes:
    return bytes.fromhex(dashed.replace("-", ""))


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
        if self.at >= len(self.data):
            raise Malformed("the packet ends too early")
        self.at += 1
        return self.data[self.at - 1]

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

    def choice(self, count: int) -> int:
        """One of an enumeration's `count` values."""
        value = self.varint()
        if not 0 <= value < count:
            raise Malformed(f"{value} is not one of {count} choices")
        return value

    def position(self) -> Pos:
        (packed,) = self.unpack(LONG)
        y, z = packed & 0xFFF, packed >> 12 & 0x3FFFFFF
        return Pos(packed >> 38, (y ^ 0x800) - 0x800, (z ^ 0x2000000) - 0x2000000)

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
