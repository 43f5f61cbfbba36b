"""The ways in which files pack palette indexes. Long runs are taken in pieces, to need little memory."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardroom.builds.limits import MAX_STATES, damaged

Indexes = NDArray[np.unsignedinteger[Any]]
_PIECE = 1 << 18
_MISMATCH = "its block data does not match its size"


def from_varints(data: bytearray, count: int) -> Indexes:
    raw = np.frombuffer(data, np.uint8)
    if len(raw) < count or raw[-1] > 127:
        raise damaged(_MISMATCH)
    if len(raw) == count and raw.max() < 128:
        return raw
    values: Indexes = np.empty(count, np.uint16)
    start = done = 0
    while start < len(raw):
        piece = raw[start : start + _PIECE]
        ends = np.flatnonzero(piece < 128)
        lengths = np.diff(ends, prepend=-1)
        if not 0 < len(ends) <= count - done or lengths.max() > 3:
            raise damaged(_MISMATCH)
        found = piece[ends].astype(np.uint32)
        for back in (1, 2):
            longer = np.flatnonzero(lengths > back)
            found[longer] = found[longer] << 7 | piece[ends[longer] - back] & 127
        values[done : done + len(ends)] = np.minimum(found, MAX_STATES)
        start, done = start + int(ends[-1]) + 1, done + len(ends)
    if done < count:
        raise damaged(_MISMATCH)
    return values


def to_varints(values: Indexes) -> bytes:
    flat = values.ravel()
    groups = np.stack([flat & 127 | (flat > 127) << 7, flat >> 7 & 127 | (flat > 16383) << 7, flat >> 14], 1)
    used = np.stack([np.ones(len(flat), bool), flat > 127, flat > 16383], 1)
    return np.asarray(groups[used], np.uint8).tobytes()


def from_longs(longs: NDArray[np.uint64], bits: int, count: int, *, spanning: bool) -> Indexes:
    """With `spanning`, a value may start in one long and end in the next. Without, longs are padded."""
    per_long = 64 // bits
    if len(longs) < (-(-count * bits // 64) if spanning else -(-count // per_long)):
        raise damaged(_MISMATCH)
    mask = np.uint64((1 << bits) - 1)
    if not spanning or (64 % bits == 0 and count <= _PIECE):
        shifts = np.arange(per_long, dtype=np.uint64) * np.uint64(bits)
        return (longs[: -(-count // per_long), None] >> shifts & mask).astype(np.uint16).ravel()[:count]
    values: Indexes = np.empty(count, np.uint8 if bits <= 8 else np.uint16)
    for start in range(0, count, _PIECE):
        length = min(_PIECE, count - start)
        first = start * bits // 64
        data = longs[first : first + _PIECE * bits // 64].astype("<u8").tobytes() + bytes(3)
        # The 32 bits that start at each byte hold any value that starts in that byte.
        windows = np.ndarray(len(data) - 3, "<u4", data, strides=(1,))
        at = np.arange(0, length * bits, bits, dtype=np.uint32)
        values[start : start + length] = windows[at >> 3] >> (at & 7) & int(mask)
    return values
