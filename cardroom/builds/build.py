"""A build, whatever file it came from, and how it is cut into the chunks of the place where it goes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardroom.api import Pos
from cardroom.builds.cells import Cells, counted, renumbered
from cardroom.builds.details import detail_of, has_contents
from cardroom.builds.limits import MAX_STATES, damaged, refusing, too_big
from cardroom.builds.nbt import Compound
from cardroom.builds.packing import Indexes
from cardroom.builds.upgrade import Upgraded, upgrade
from cardroom.protocol.column import HIGHEST, LOWEST, Column, Detail

VOID = "structure_void"  # a cell that the file does not cover
AIRS = ("air", "cave_air", "void_air")
Area = tuple[int, int, int, int]  # x1, z1, x2, z2, with both corners included
Key = tuple[int, int]


class Palette:
    """Numbers the blocks of one build. Number 0 is VOID."""

    def __init__(self) -> None:
        self.entries = [Upgraded(VOID, None)]
        self._numbers = {self.entries[0]: 0}
        self._number = lru_cache(MAX_STATES)(self._add)

    def numbers(self, blocks: Iterable[str], data_version: int) -> Cells:
        return np.array([self._number(block, data_version) for block in blocks], np.uint16)

    def _add(self, block: str, data_version: int) -> int:
        entry = upgrade(block, data_version)
        if entry not in self._numbers:
            check_states(len(self.entries) + 1)
            self._numbers[entry] = len(self.entries)
            self.entries.append(entry)
        return self._numbers[entry]


def check_states(count: int) -> None:
    if count > MAX_STATES:
        raise too_big(f"it has more than {MAX_STATES:,} kinds of block")


def check_indexes(indexes: Indexes, palette_size: int) -> None:
    if indexes.max() >= palette_size:
        raise damaged("a block is not in its palette")


class Box(NamedTuple):
    """Blocks at a place in the file's own coordinates."""

    low: Pos
    indexes: Indexes  # [y, z, x]
    numbers: Cells  # each index's number in the Palette


class Tile(NamedTuple):
    """What lies in one chunk of the file's own coordinates. Boxes may reach beyond it."""

    boxes: list[Box]
    block_entities: Mapping[Pos, Compound]
    data_version: int
    left_out: Mapping[str, int]


class Source(NamedTuple):
    low: Pos
    size: Pos
    origin: Pos | None
    palette: Palette
    tile: Callable[[Key], Tile]
    is_world: bool = False


def difference(a: Pos, b: Pos) -> Pos:
    return Pos(a.x - b.x, a.y - b.y, a.z - b.z)


class Build:
    def __init__(self, path: Path, source: Source) -> None:
        self.size = source.size
        self.corner = source.low if source.is_world else None  # where it lay in the world that it came from
        self.origin = source.origin and difference(source.origin, source.low)  # counted from the corner
        # Complete once `columns` is exhausted.
        self.replaced: Counter[tuple[str, str]] = Counter()  # blocks, by unknown name and stand-in
        self.left_out: Counter[str] = Counter()  # by a plural, such as "entities"
        self._path = path
        self._source = source

    def columns(self, at: Pos) -> Iterator[tuple[Key, Column]]:
        """Row by row, with the lowest north-west corner at `at`. Damage may show only now, as OwnerError.

        A chunk that the file does not cover at all is skipped. Any other cell that it does not cover,
        within a column's array, is VOID.
        """
        self.replaced.clear()
        self.left_out.clear()
        (west, north), (east, south) = at.chunk, at.offset(*self.size).offset(-1, 0, -1).chunk
        # A chunk draws on up to four tiles. With two rows of them kept, each is read once.
        tile = lru_cache(2 * (east - west + 3))(self._read_tile)
        with refusing(self._path):
            for z, x in product(range(north, south + 1), range(west, east + 1)):
                if column := self._column((x, z), at, tile):
                    yield (x, z), column

    def _read_tile(self, key: Key) -> Tile:
        with refusing(self._path, f"near {key[0] * 16},{key[1] * 16} "):
            tile = self._source.tile(key)
        self.left_out += Counter(tile.left_out)
        return tile

    def _column(self, key: Key, at: Pos, tile_at: Callable[[Key], Tile]) -> Column | None:
        source = self._source
        bottom = at.y & -16
        cells = np.zeros((at.y + self.size.y - bottom + 15 & -16, 16, 16), np.uint16)
        # In the file's coordinates: cells[0, 0, 0], and the part of the build that lies in this chunk.
        base = difference(Pos(key[0] * 16, bottom, key[1] * 16), at).offset(*source.low)
        low = Pos(*map(max, base, source.low))
        end = Pos(*map(min, base.offset(16, len(cells), 16), source.low.offset(*source.size)))
        keys = product({low.x >> 4, end.x - 1 >> 4}, {low.z >> 4, end.z - 1 >> 4})
        tiles = {each: tile_at(each) for each in keys}
        for (x, z), tile in tiles.items():
            tile_low = Pos(max(low.x, x * 16), low.y, max(low.z, z * 16))
            tile_end = Pos(min(end.x, x * 16 + 16), end.y, min(end.z, z * 16 + 16))
            for box in tile.boxes:
                _copy(box, tile_low, tile_end, cells, base)
        details: dict[Pos, Detail] = {}
        for tile in tiles.values():
            for pos, tag in tile.block_entities.items():
                if low.x <= pos.x < end.x and low.y <= pos.y < end.y and low.z <= pos.z < end.z:
                    x, y, z = difference(pos, base)
                    if has_contents(tag):
                        self.left_out["containers' contents"] += 1
                    block = source.palette.entries[cells[y, z, x]].block
                    detail = detail_of(block, tag, tile.data_version)
                    if detail and LOWEST <= bottom + y <= HIGHEST:
                        details[Pos(x, bottom + y, z)] = detail
        return self._finished(cells, bottom, details)

    def _finished(self, cells: Cells, bottom: int, details: dict[Pos, Detail]) -> Column | None:
        """Cut to the world's height, and with a palette of its own."""
        entries = self._source.palette.entries
        first, end = max(LOWEST - bottom, 0), max(HIGHEST + 1 - bottom, 0)
        for beyond in (cells[:first], cells[end:]):
            for number, count in counted(beyond).items():
                if entries[number].block not in (*AIRS, VOID):
                    self.left_out["blocks beyond the world's height"] += count
        cells = cells[first:end]
        counts = counted(cells)
        if not any(counts):  # all VOID
            return None
        places = {"air": 0}
        place_of = np.zeros(len(entries), np.uint16)
        for number, count in counts.items():
            block, replaced = entries[number]
            place_of[number] = places.setdefault(block, len(places))
            if replaced:
                self.replaced[replaced] += count
        return Column(tuple(places), bottom + first, renumbered(cells, place_of), details)


def _copy(box: Box, low: Pos, end: Pos, cells: Cells, base: Pos) -> None:
    """The part of a box from `low` up to `end`, into an array that starts at `base`."""
    height, length, width = box.indexes.shape
    x0, y0, z0 = map(max, low, box.low)
    x1, y1, z1 = map(min, end, box.low.offset(width, height, length))
    if x0 < x1 and y0 < y1 and z0 < z1:
        into, out_of = (
            np.s_[y0 - y : y1 - y, z0 - z : z1 - z, x0 - x : x1 - x] for x, y, z in (base, box.low)
        )
        cells[into] = box.numbers.take(box.indexes[out_of]) if len(box.numbers) > 1 else box.numbers[0]
