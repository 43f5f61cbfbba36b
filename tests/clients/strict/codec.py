"""The protocol's plain types: a reader that forgives nothing, and a few writers."""

import math
import re
import struct
from uuid import UUID

from .errors import Rejected, demand

_IDENTIFIER = re.compile(r"(?:([a-z0-9_.-]+):)?([a-z0-9_./-]+)")


class Reader:
    def __init__(self, data, ids=None):
        self.data = data
        self.at = 0
        self.ids = ids

    def take(self, size):
        end = self.at + size
        if not self.at <= end <= len(self.data):
            raise Rejected(f"missing bytes: {size} wanted at {self.at} of {len(self.data)}")
        self.at = end
        return self.data[end - size : end]

    def rest(self):
        return self.take(len(self.data) - self.at)

    def finish(self):
        demand(self.at == len(self.data), f"{len(self.data) - self.at} trailing bytes")

    def unpack(self, layout):
        values = struct.unpack(f">{layout}", self.take(struct.calcsize(f">{layout}")))
        demand(all(map(math.isfinite, values)), "a number is not finite")
        return values

    def one(self, layout):
        return self.unpack(layout)[0]

    def byte(self):
        return self.take(1)[0]

    def bool(self):
        return bool(self.within(self.byte(), 0, 1, "bool"))

    def varint(self, bits=32):
        value = 0
        for shift in range(0, bits, 7):
            byte = self.byte()
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return _signed(value, bits)
        raise Rejected("a VarInt is too long")

    def up_to(self, highest, what):
        return self.within(self.varint(), 0, highest, what)

    @staticmethod
    def within(value, lowest, highest, what):
        if not lowest <= value <= highest:
            raise Rejected(f"{what} {value} is outside {lowest} to {highest}")
        return value

    def named(self, names, what):
        number = self.varint()
        demand(number in names, f"unknown {what} id {number}")
        return names[number]

    def list(self, read):
        return [read() for _ in range(self.up_to(len(self.data), "list length"))]

    def optional(self, read):
        return read() if self.bool() else None

    def bytes(self):
        return self.take(self.varint())

    def string(self, longest=32767):
        try:
            text = self.bytes().decode()
        except UnicodeDecodeError as error:
            raise Rejected(f"a string is not UTF-8: {error}") from None
        self.within(java_length(text), 0, longest, "string length")
        return text

    def identifier(self):
        return identifier(self.string())

    def uuid(self):
        return UUID(bytes=self.take(16))

    def angle(self):
        return self.one("b") * 360 / 256

    def position(self):
        packed = self.one("Q")
        return _signed(packed >> 38, 26), _signed(packed, 12), _signed(packed >> 12, 26)

    def properties(self):
        """A profile's (name, value, signature) triples."""
        found = self.list(lambda: (self.string(64), self.string(), self.optional(lambda: self.string(1024))))
        self.within(len(found), 0, 16, "property count")
        return found


def _signed(value, bits):
    value &= (1 << bits) - 1
    return value - (value >> (bits - 1) << bits)


def java_length(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def identifier(text):
    """Without its namespace, if that is `minecraft`."""
    match = _IDENTIFIER.fullmatch(text)
    demand(match, f"{text!r} is not an identifier")
    return match[2] if match[1] in (None, "minecraft") else text


def pack(layout, *values):
    return struct.pack(f">{layout}", *values)


def varint(value):
    value &= 0xFFFFFFFF
    out = bytearray()
    while value > 0x7F:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes([*out, value])


def sized(data):
    return varint(len(data)) + data


def string(text):
    return sized(text.encode())


def listed(parts):
    return varint(len(parts)) + b"".join(parts)


def position(x, y, z):
    return pack("Q", (x & 0x3FFFFFF) << 38 | (z & 0x3FFFFFF) << 12 | y & 0xFFF)


def packed_vector(vector):
    """Fifteen bits for each part, after a scale. Parts must be within 3 of zero."""
    longest = max(map(abs, vector))
    if longest < 1 / 32766:
        return b"\0"
    bits = scale = math.ceil(longest)
    for shift, part in zip((3, 18, 33), vector, strict=True):
        bits |= round((part / scale + 1) / 2 * 32766) << shift
    return pack("BBI", bits & 0xFF, bits >> 8 & 0xFF, bits >> 16)
