"""NBT as plain Python values, read from a stream within limits that are checked before anything is held.

A byte array is a bytearray, a long array is a numpy array, and an int array is a list.
"""

import gzip
import io
import struct
from typing import IO, Any, TypeVar

import numpy as np

from cardroom.api import Pos
from cardroom.builds.limits import MAX_DEPTH, damaged, too_big

Compound = dict[str, Any]
T = TypeVar("T")

END, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, BYTES, STRING, LIST, COMPOUND, INTS, LONGS = range(13)
_NUMBERS = {kind: struct.Struct(f">{code}") for kind, code in enumerate("bhiqfd", BYTE)}
_PIECE = 1 << 20


def inflated(stream: IO[bytes]) -> IO[bytes]:
    return io.BufferedReader(gzip.GzipFile(fileobj=stream))


def read(stream: IO[bytes], max_bytes: int, max_tags: int) -> Compound:
    reader = _Reader(stream, max_bytes, max_tags)
    if reader.take(1)[0] != COMPOUND:
        raise damaged("it does not start as NBT does")
    reader.string()
    root: Compound = reader.value(COMPOUND, 0)
    stream.read(1)  # at its end, gzip compares its checksum
    return root


class _Reader:
    def __init__(self, stream: IO[bytes], max_bytes: int, max_tags: int) -> None:
        self._read = stream.read
        self._bytes_left = self._max_bytes = max_bytes
        self._tags_left = self._max_tags = max_tags

    def take(self, size: int) -> bytes:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise self._overflow()
        data = self._read(size)
        if len(data) < size:
            raise EOFError
        return data

    def string(self) -> str:
        """Most of a chunk is strings, so this does without `take`. None is longer than 64 KiB."""
        size = int.from_bytes(head := self._read(2))
        data = self._read(size)
        self._bytes_left -= 2 + size
        if self._bytes_left < 0:
            raise self._overflow()
        if len(head) + len(data) < 2 + size:
            raise EOFError
        try:
            return data.decode()
        except UnicodeDecodeError:
            return _from_java(data)

    def value(self, kind: int, depth: int) -> Any:
        if kind == STRING:
            return self.string()
        if number := _NUMBERS.get(kind):
            return number.unpack(self.take(number.size))[0]
        if depth > MAX_DEPTH:
            raise damaged(f"its tags are nested more than {MAX_DEPTH} deep")
        if kind == COMPOUND:
            compound = {}
            while inner := self.take(1)[0]:
                self._count(1)
                name = self.string()
                compound[name] = self.string() if inner == STRING else self.value(inner, depth + 1)
            return compound
        if kind in (LIST, INTS):
            inner, length = INT if kind == INTS else self.take(1)[0], self._length()
            self._count(length)
            if number := _NUMBERS.get(inner):
                return [each for (each,) in number.iter_unpack(self.take(length * number.size))]
            return [self.value(inner, depth + 1) for _ in range(length)]
        if kind == BYTES:
            return self._array(self._length())
        if kind == LONGS:
            return np.frombuffer(self._array(self._length() * 8), ">u8")
        raise damaged(f"it has a tag of the unknown type {kind}")

    def _length(self) -> int:
        return int.from_bytes(self.take(4))

    def _count(self, tags: int) -> None:
        self._tags_left -= tags
        if self._tags_left < 0:
            raise too_big(f"it has more than {self._max_tags:,} tags")

    def _overflow(self) -> Exception:
        return too_big(f"it unpacks to more than {self._max_bytes >> 20:,} MiB")

    def _array(self, size: int) -> bytearray:
        if size > self._bytes_left:
            raise self._overflow()
        data = bytearray()
        while len(data) < size:
            data += self.take(min(size - len(data), _PIECE))
        return data


def _from_java(data: bytes) -> str:
    """Java's UTF-8 spells a character beyond 16 bits as two surrogates, and zero as two bytes."""
    try:
        halves = data.replace(b"\xc0\x80", b"\0").decode(errors="surrogatepass")
    except UnicodeDecodeError:
        return data.decode(errors="replace")
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def need(tag: Compound, name: str, kind: type[T]) -> T:
    if not isinstance(value := tag.get(name), kind):
        raise damaged(f"its {name} tag is missing or of the wrong type")
    return value


def get(tag: Compound, name: str, default: T) -> T:
    """The default also stands in for a value of another type."""
    value = tag.get(name)
    return value if isinstance(value, type(default)) else default


def child(tag: Compound, *names: str) -> Compound:
    """The compound at the end of a path, or an empty one."""
    for name in names:
        tag = get(tag, name, {})
    return tag


def children(tag: Compound, name: str) -> list[Compound]:
    return [each for each in get(tag, name, list[Any]()) if isinstance(each, dict)]


def position(tag: Compound, *names: str) -> Pos | None:
    """From one tag that lists three whole numbers, or from three tags."""
    parts = tag.get(names[0]) if len(names) == 1 else [tag.get(name) for name in names]
    if isinstance(parts, list) and len(parts) == 3 and all(isinstance(part, int) for part in parts):
        return Pos(*parts)
    return None


def encode(root: Compound) -> bytes:
    """Types follow the values: bool is a byte, np.int16 a short, and Pos an int array."""
    return bytes([COMPOUND, 0, 0]) + _encode(root)[1]


def _encode(value: Any) -> tuple[int, bytes]:
    match value:
        case bool():
            return BYTE, bytes([value])
        case np.signedinteger():
            return SHORT, _NUMBERS[SHORT].pack(value)
        case int():
            return INT, _NUMBERS[INT].pack(value)
        case str():
            units = np.frombuffer(value.encode("utf-16-be"), ">u2").tolist()
            data = "".join(map(chr, units)).encode(errors="surrogatepass").replace(b"\0", b"\xc0\x80")
            return STRING, len(data).to_bytes(2) + data
        case bytes():
            return BYTES, len(value).to_bytes(4) + value
        case np.ndarray():
            return LONGS, len(value).to_bytes(4) + value.astype(">u8").tobytes()
        case Pos():
            return INTS, struct.pack(">4i", 3, *value)
        case list():
            items = [_encode(each) for each in value]
            head = bytes([items[0][0] if items else END]) + len(items).to_bytes(4)
            return LIST, head + b"".join(body for _, body in items)
    parts = []
    for name, inner in value.items():
        kind, body = _encode(inner)
        parts += [bytes([kind]), _encode(name)[1], body]
    return COMPOUND, b"".join([*parts, bytes([END])])
