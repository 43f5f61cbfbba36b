"""Chunks and the blocks in them."""

from functools import lru_cache
from struct import pack

import numpy as np
from numpy.typing import NDArray

from cardroom.protocol import messages as m
from cardroom.protocol.block_states import facts
from cardroom.protocol.column import HIGHEST, LOWEST, Column, Light
from cardroom.protocol.wire.outbound.block_entities import block_entities
from cardroom.protocol.wire.outbound.dispatch import encodes
from cardroom.protocol.wire.primitives import array, position, sized, varint
from cardroom.protocol.wire.version import Version

_SECTIONS = (HIGHEST + 1 - LOWEST) // 16
_ONE_VALUE = b"\0"  # a palette of no bits
_PLAINS = _ONE_VALUE + varint(0)  # the first biome that we list
_NO_HEIGHTMAPS = array([])  # the client needs them only for rain


@encodes
def chunk(version: Version, message: m.Chunk) -> list[bytes]:
    head = version.packet["level_chunk_with_light"] + pack(">ii", message.x, message.z) + _NO_HEIGHTMAPS
    blocks = sized(_sections(version, message.column)) + block_entities(version, message.column)
    return [head + blocks + _light(version, message.light)]


def _sections(version: Version, column: Column) -> bytes:
    states, solid, wet = np.array([_described(version, block) for block in column.palette]).T
    sections = [
        _section_head(version, 0, 0) + _ONE_VALUE + varint(version.state("air")) + _PLAINS
    ] * _SECTIONS
    for index, cells in enumerate(column.cells.reshape(-1, 4096), (column.bottom - LOWEST) // 16):
        counts = np.bincount(cells, minlength=len(states))
        head = _section_head(version, counts @ solid, counts @ wet)
        sections[index] = head + _paletted(version, states, counts > 0, cells) + _PLAINS
    return b"".join(sections)


@lru_cache(maxsize=8192)
def _described(version: Version, block: str) -> tuple[int, bool, bool]:
    return version.state(block), not facts(block).is_air, facts(block).is_wet


def _section_head(version: Version, blocks: int, fluids: int) -> bytes:
    return pack(">hh", blocks, fluids) if version.counts_fluids else pack(">h", blocks)


def _paletted(
    version: Version, states: NDArray[np.int_], used: NDArray[np.bool_], cells: NDArray[np.uint16]
) -> bytes:
    # Two names can be one state, and a client's palette must not list it twice.
    listed = list(dict.fromkeys(states[used].tolist()))
    if len(listed) == 1:
        return _ONE_VALUE + varint(listed[0])
    if len(listed) > 256:
        bits = (version.data.state_count - 1).bit_length()
        return bytes([bits]) + _packed(states.astype(np.uint16).take(cells), bits)
    places = np.zeros(len(states), np.uint8)
    places[used] = [listed.index(state) for state in states[used].tolist()]
    small = places.take(cells)
    # Whole bytes deflate better than 5 to 7 bits.
    bits, packed = (4, _nibbles(small)) if len(listed) <= 16 else (8, small)
    return bytes([bits]) + array(map(varint, listed)) + packed.view("<u8").astype(">u8").tobytes()


def _nibbles(values: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Two to a byte, the first in its low half."""
    pairs = values.ravel().view("<u2")
    return np.asarray(pairs | pairs >> 4, np.uint8)


def _packed(cells: NDArray[np.uint16], bits: int) -> bytes:
    """Longs with the first cell in the lowest bits. At 15 or 16 bits, the last long is full."""
    shifts = np.arange(64 // bits, dtype=np.uint64) * np.uint64(bits)
    longs = (cells.reshape(-1, len(shifts)) << shifts).sum(axis=1)
    return bytes(longs.astype(">u8").tobytes())


def _light(version: Version, light: Light) -> bytes:
    """A client takes a section that is in neither mask to be as bright as the one above it."""
    first = (light.bottom - LOWEST) // 16 + 1  # bit 0 is the section below the world
    lit, dark, arrays = [], [], []
    for levels in (light.sky, light.block):
        sections = _nibbles(levels).reshape(-1, 2048)
        (bright,) = sections.max(axis=1).nonzero()
        lit.append(sum(1 << first + index for index in bright.tolist()))
        dark.append(((1 << len(sections)) - 1 << first) - lit[-1])
        arrays.append(array(sized(sections[index].tobytes()) for index in bright))
    return b"".join(_mask(version, mask) for mask in lit + dark) + b"".join(arrays)


def _mask(version: Version, bits: int) -> bytes:
    if version.byte_masks:
        return sized(bits.to_bytes((bits.bit_length() + 7) // 8, "little"))
    return array([pack(">q", bits)] if bits else [])


@encodes
def forget_chunk(version: Version, message: m.ForgetChunk) -> list[bytes]:
    return [version.packet["forget_level_chunk"] + pack(">ii", message.z, message.x)]


@encodes
def centre_chunk(version: Version, message: m.CentreChunk) -> list[bytes]:
    return [version.packet["set_chunk_cache_center"] + varint(message.x) + varint(message.z)]


@encodes
def batch_start(version: Version, message: m.BatchStart) -> list[bytes]:
    return [version.packet["chunk_batch_start"]]


@encodes
def batch_end(version: Version, message: m.BatchEnd) -> list[bytes]:
    return [version.packet["chunk_batch_finished"] + varint(message.chunks)]


@encodes
def set_block(version: Version, message: m.SetBlock) -> list[bytes]:
    return [version.packet["block_update"] + position(message.pos) + varint(version.state(message.block))]


@encodes
def ack_blocks(version: Version, message: m.AckBlocks) -> list[bytes]:
    return [version.packet["block_changed_ack"] + varint(message.sequence)]
