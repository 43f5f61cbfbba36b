"""Chunks and blocks."""

from functools import cache, lru_cache

import numpy as np

from .codec import Reader
from .errors import demand
from .text import read_nbt, text_of

LOWEST_Y = -64
SECTIONS = 24
_HEIGHTMAP_LONGS = 37  # 256 heights of 9 bits, 7 to a long
_DYES = (
    "white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
    "light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
)  # fmt: skip


class Terrain:
    def __init__(self, session):
        self.chunks = {}  # (x, z): for each section, 4096 states in y, z, x order
        self.view_distance = 0
        self._tags = {}  # chunk: {position within it: a block entity's NBT}
        self._light = {}  # chunk: for sky and block light, {section: its array}
        self.sequence = 0
        self.acknowledged = 0
        self._session = session
        self._centre = (0, 0)
        self._changes = {}  # chunk: {position: block}
        self._predictions = {}  # position: (sequence, block)
        self._batch = None

    def block(self, x, y, z):
        """With its properties, or None where no chunk is loaded. One that ids.py lacks reads "#1234"."""
        chunk = (x >> 4, z >> 4)
        if chunk not in self.chunks:
            return None
        if (x, y, z) in self._predictions:
            return self._predictions[x, y, z][1]
        if (x, y, z) in self._changes[chunk]:
            return self._changes[chunk][x, y, z]
        section = self.chunks[chunk][(y - LOWEST_Y) >> 4]
        return _name(self._session.ids, section[(y & 15) << 8 | (z & 15) << 4 | x & 15])

    def block_entity(self, x, y, z):
        """Its NBT, with a sign's lines as plain words, or None if there is none."""
        return self._tags[x >> 4, z >> 4].get((x & 15, y, z & 15))

    def light(self, x, y, z):
        """Sky and block light as they came with the chunk. Each is None if the server did not say."""
        place, section = (y & 15) << 8 | (z & 15) << 4 | x & 15, (y - LOWEST_Y >> 4) + 1
        arrays = (kind.get(section) for kind in self._light[x >> 4, z >> 4])
        return tuple(array and array[place // 2] >> place % 2 * 4 & 15 for array in arrays)

    def next_sequence(self):
        self.sequence += 1
        return self.sequence

    def predict(self, position, block):
        """Shows a block until the server acknowledges the latest sequence number."""
        self._predictions[position] = (self.sequence, block)

    def on_block_changed_ack(self, reader):
        self.acknowledged = max(self.acknowledged, reader.up_to(self.sequence, "acknowledged sequence"))
        for (x, y, z), (sequence, _) in self._predictions.items():
            if sequence <= self.acknowledged and self._tags.get((x >> 4, z >> 4), {}).get(
                (x & 15, y, z & 15)
            ):
                self._tags[x >> 4, z >> 4][x & 15, y, z & 15] = {}  # a block that is put back is blank
        self._predictions = {
            position: guess for position, guess in self._predictions.items() if guess[0] > self.acknowledged
        }

    def on_block_update(self, reader):
        x, y, z = reader.position()
        reader.within(y, LOWEST_Y, LOWEST_Y + 16 * SECTIONS - 1, "block height")
        state = reader.up_to(reader.ids.sizes["block_state"] - 1, "block state")
        self._changes.get((x >> 4, z >> 4), {})[x, y, z] = _name(reader.ids, state)

    def on_block_entity_data(self, reader):
        x, y, z = reader.position()
        tag = _read_block_entity(reader, self.block(x, y, z) or "nothing", self._patterns)
        self._tags[x >> 4, z >> 4][x & 15, y, z & 15] = tag

    @property
    def _patterns(self):
        return tuple(self._session.registries.entries["banner_pattern"])

    def on_set_chunk_cache_center(self, reader):
        self._centre = (reader.varint(), reader.varint())

    def on_chunk_batch_start(self, reader):
        demand(self._batch is None, "a chunk batch starts inside another")
        self._batch = 0

    def on_chunk_batch_finished(self, reader):
        size = reader.varint()
        demand(size == self._batch, f"a batch of {self._batch} chunks claims {size}")
        self._batch = None
        self._session.connection.send("chunk_batch_received", b"\x41\x48\0\0")  # 12.5 chunks a tick

    def on_level_chunk_with_light(self, reader):
        chunk = reader.unpack("ii")
        distance = max(abs(a - b) for a, b in zip(chunk, self._centre, strict=True))
        demand(distance <= self.view_distance + 3, f"chunk {chunk} is out of range of {self._centre}")
        biomes = len(self._session.registries.entries["worldgen/biome"])
        self.chunks[chunk], tags, self._light[chunk] = _read_chunk(
            reader.rest(), reader.ids, biomes, self._patterns
        )
        self._tags[chunk] = dict(tags)
        self._changes[chunk] = {}
        if self._batch is not None:
            self._batch += 1

    def on_forget_level_chunk(self, reader):
        z, x = reader.unpack("ii")
        demand((x, z) in self.chunks, f"chunk {x}, {z} is forgotten but was not loaded")
        del self.chunks[x, z], self._changes[x, z], self._tags[x, z], self._light[x, z]


def _name(ids, state):
    return ids.states.get(state) or f"#{state}"


@lru_cache(maxsize=64)  # most of a flat world is one chunk, many times over
def _read_chunk(data, ids, biomes, patterns):
    reader = Reader(data, ids)
    reader.list(lambda: _read_heightmap(reader))
    inner = Reader(reader.bytes(), ids)
    sections = [_read_section(inner, biomes) for _ in range(SECTIONS)]
    inner.finish()
    tags = {}
    for _ in range(reader.varint()):
        xz, y = reader.unpack("Bh")
        x, z = divmod(xz, 16)
        reader.within(y, LOWEST_Y, LOWEST_Y + 16 * SECTIONS - 1, "block entity height")
        block = _name(ids, sections[y - LOWEST_Y >> 4][(y & 15) << 8 | z << 4 | x])
        tags[x, y, z] = _read_block_entity(reader, block, patterns)
    for number, section in enumerate(sections):
        for place in np.flatnonzero(_needs_block_entity(ids)[section]).tolist():
            pos = place & 15, LOWEST_Y + 16 * number + (place >> 8), place >> 4 & 15
            demand(pos in tags, f"{ids.states[section[place]]} has no block entity")
    light = _read_light(reader)
    reader.finish()
    return sections, tags, light


@cache
def _needs_block_entity(ids):
    names = (_name(ids, state).partition("[")[0] for state in range(ids.sizes["block_state"]))
    return np.array([name in ids.block_entities for name in names])


def _read_block_entity(reader, block, patterns):
    kind, name = reader.up_to(48, "block entity"), block.partition("[")[0]
    demand(name[0] == "#" or reader.ids.block_entities.get(name) == kind, f"{name} has block entity {kind}")
    tag = read_nbt(reader) if any(reader.data[reader.at : reader.at + 1]) else reader.byte() or {}
    demand(isinstance(tag, dict), "a block entity is not a compound")
    for side in (tag[key] for key in ("front_text", "back_text") if key in tag):
        side["messages"] = [text_of(line) for line in side["messages"]]
        demand(len(side["messages"]) == 4, "a sign has other than four lines")
        demand(side["color"] in _DYES, f"unknown dye {side['color']}")
    for layer in tag.get("patterns", ()):
        demand(layer["pattern"].removeprefix("minecraft:") in patterns, f"unknown pattern in {layer}")
        demand(layer["color"] in _DYES, f"unknown dye in {layer}")
    return tag


def _read_heightmap(reader):
    reader.up_to(5, "heightmap kind")
    longs = reader.varint()
    demand(longs == _HEIGHTMAP_LONGS, f"a heightmap has {longs} longs")
    reader.take(8 * longs)


def _read_section(reader, biomes):
    ids = reader.ids
    blocks = reader.one("h")
    fluids = reader.one("h") if ids.version >= 775 else None
    states = _read_palette(reader, 4096, range(4, 9), ids.sizes["block_state"])
    counts = {_name(ids, state): n for state, n in zip(*np.unique(states, return_counts=True), strict=True)}
    unknown = sum(n for block, n in counts.items() if block[0] == "#")  # which may be air, or wet
    solid = 4096 - counts.get("air", 0)
    wet = sum(n for block, n in counts.items() if block.startswith("water") or "waterlogged=true" in block)
    demand(solid - unknown <= blocks <= solid, f"a section of {solid} blocks claims {blocks}")
    demand(fluids is None or wet <= fluids <= wet + unknown, f"a section of {wet} fluids claims {fluids}")
    _read_palette(reader, 64, range(1, 4), biomes)
    return states


def _read_palette(reader, size, listed_widths, known):
    bits = reader.byte()
    if bits == 0:
        return np.broadcast_to(reader.up_to(known - 1, "palette entry"), size)
    palette = None
    if bits in listed_widths:
        palette = np.array(reader.list(lambda: reader.up_to(known - 1, "palette entry")))
        reader.within(len(palette), 1, 1 << bits, "palette length")
    else:
        demand(bits == (known - 1).bit_length(), f"a palette cannot have {bits} bits")
    per_long = 64 // bits
    longs = np.frombuffer(reader.take(8 * -(-size // per_long)), ">u8")
    shifts = np.arange(per_long, dtype=np.uint64) * np.uint64(bits)
    values = (longs[:, None] >> shifts & np.uint64((1 << bits) - 1)).ravel()[:size].astype(int)
    demand(values.max() < (known if palette is None else len(palette)), "an index is outside its palette")
    return values if palette is None else palette[values]


def _read_light(reader):
    sky, block, no_sky, no_block = (_read_mask(reader) for _ in range(4))
    kinds = []
    for present, absent in ((sky, no_sky), (block, no_block)):
        demand(not present & absent, "a light section is both sent and empty")
        arrays = reader.list(reader.bytes)
        demand(len(arrays) == present.bit_count(), "the light arrays do not match their mask")
        demand(all(len(array) == 2048 for array in arrays), "a light array is not 2048 bytes")
        lit, dark = ([bit for bit in range(SECTIONS + 2) if mask >> bit & 1] for mask in (present, absent))
        kinds.append(dict.fromkeys(dark, bytes(2048)) | dict(zip(lit, arrays, strict=True)))
    return kinds


def _read_mask(reader):
    if reader.ids.version >= 777:
        mask = int.from_bytes(reader.bytes(), "little")
    else:
        mask = sum(word << 64 * index for index, word in enumerate(reader.list(lambda: reader.one("Q"))))
    demand(mask < 1 << SECTIONS + 2, "a light mask has too many sections")
    return mask
