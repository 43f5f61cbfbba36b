"""Chunks and the blocks in them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from struct import pack

import numpy as np
from numpy.typing import NDArray

from cardroom.protocol import messages as m
from cardroom.protocol.catalogue import block_name
from cardroom.protocol.wire.outbound.dispatch import encodes
from cardroom.protocol.wire.primitives import array, position, sized, varint
from cardroom.protocol.wire.version import Version

_SECTIONS = range(-64 // 16, 320 // 16)
_ONE_VALUE = b"\0"  # a palette of no bits
_PLAINS = _ONE_VALUE + varint(0)  # the first biome that we list
_DAYLIGHT = sized(b"\xff" * 2048)
_NONE = array([])

# Blocks by their place in one section: a layer's height, or a cell's index.
Placed = Sequence[tuple[int, str]]


@encodes
def chunk(version: Version, message: m.Chunk) -> list[bytes]:
    layers: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    blocks: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    for y, block in message.layers:
        layers[y >> 4].append((y & 15, block))
    for (x, y, z), block in message.blocks:
        blocks[y >> 4].append(((y & 15) << 8 | (z & 15) << 4 | x & 15, block))
    sections = b"".join(
        _section(version, layers.get(index, ()), blocks[index])
        if index in blocks
        else _flat_section(version, tuple(layers.get(index, ())))
        for index in _SECTIONS
    )
    # The client needs heightmaps only for rain, and none of our blocks is drawn by a block entity.
    heightmaps = block_entities = _NONE
    body = heightmaps + sized(sections) + block_entities + _light(version, [*layers, *blocks])
    return [version.packet["level_chunk_with_light"] + pack(">ii", message.x, message.z) + body]


@lru_cache(maxsize=64)
def _flat_section(version: Version, layers: tuple[tuple[int, str], ...]) -> bytes:
    return _section(version, layers, ())


def _section(version: Version, layers: Placed, blocks: Placed) -> bytes:
    palette = {"air": 0}
    cells = np.zeros(4096, np.uint16)
    for height, block in layers:
        cells.reshape(16, 256)[height] = palette.setdefault(block, len(palette))
    one_by_one = cells.data  # several times quicker than indexing the array
    for index, block in blocks:
        one_by_one[index] = palette.setdefault(block, len(palette))
    counts = dict(zip(palette, np.bincount(cells, minlength=len(palette)).tolist(), strict=True))
    head = pack(">h", 4096 - counts["air"])
    if version.counts_fluids:
        head += pack(">h", sum(count for block, count in counts.items() if _is_wet(block)))
    return head + _paletted(version, [version.state(block) for block in palette], cells) + _PLAINS


def _is_wet(block: str) -> bool:
    return block_name(block) == "water" or "waterlogged=true" in block


def _paletted(version: Version, states: list[int], cells: NDArray[np.uint16]) -> bytes:
    if cells.min() == cells.max():
        return _ONE_VALUE + varint(states[cells[0]])
    if len(states) <= 256:
        bits = 4 if len(states) <= 16 else 8  # whole bytes deflate better than 5 to 7 bits
        return bytes([bits]) + array(map(varint, states)) + _packed(cells, bits)
    bits = (version.data.state_count - 1).bit_length()
    return bytes([bits]) + _packed(np.array(states, np.uint16)[cells], bits)


def _packed(cells: NDArray[np.uint16], bits: int) -> bytes:
    """Longs with the first cell in the lowest bits. At 4, 8, 15 or 16 bits, the last long is full."""
    shifts = np.arange(64 // bits, dtype=np.uint64) * np.uint64(bits)
    longs = (cells.reshape(-1, len(shifts)) << shifts).sum(axis=1)
    return bytes(longs.astype(">u8").tobytes())


def _light(version: Version, filled: list[int]) -> bytes:
    """Daylight in and next to the filled sections. Above those, the client assumes it."""
    # Bit 0 is the section below the world.
    lit = range(min(filled) - _SECTIONS.start, max(filled) - _SECTIONS.start + 3) if filled else range(0)
    sky = sum(1 << bit for bit in lit)
    masks = (sky, 0, 0, sky)  # sky light, block light, no sky light, no block light
    return b"".join(_mask(version, mask) for mask in masks) + array([_DAYLIGHT] * len(lit)) + _NONE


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
