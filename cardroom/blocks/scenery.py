"""The blocks under every edit: one saved row for each chunk of a build, read only while it is needed."""

import logging
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import product
from typing import NamedTuple

import msgspec
import numpy as np

from cardroom.api import GROUND, OwnerError, Pos
from cardroom.blocks.columns import EMPTY, with_blocks
from cardroom.blocks.layout import Layout
from cardroom.blocks.light import light_of
from cardroom.core.engine import Engine
from cardroom.core.rows import SCENERY_PREFIX, Row
from cardroom.core.sight import ChunkKey, chunks_around
from cardroom.core.state import key_text
from cardroom.protocol.column import Column, Detail, Light

log = logging.getLogger(__name__)

KIND = "scenery"
LAWN = {GROUND - 4: "bedrock", GROUND - 3: "dirt", GROUND - 2: "dirt", GROUND - 1: "grass_block"}
_COMPRESSION = 1  # zlib's fastest level: higher ones save little and double the time of an import
_COLUMN = msgspec.msgpack.Decoder(tuple[tuple[str, ...], int, bytes, list[tuple[Pos, Detail]]])
_LIGHT = msgspec.msgpack.Decoder(tuple[int, bytes])


class Lit(NamedTuple):
    column: Column
    light: Light


def pack_column(column: Column) -> bytes:
    cells = column.cells.astype("u1" if len(column.palette) <= 256 else "<u2").tobytes()
    fields = column.palette, column.bottom, cells, list(column.details.items())
    return zlib.compress(msgspec.msgpack.encode(fields), _COMPRESSION)


def unpack_column(data: bytes) -> Column:
    palette, bottom, packed, details = _COLUMN.decode(zlib.decompress(data))
    cells = np.frombuffer(packed, "u1" if len(palette) <= 256 else "<u2").astype(np.uint16)
    return Column(palette, bottom, cells.reshape(-1, 16, 16), dict(details))


def row_data(packed_column: bytes, light: Light) -> str:
    levels = (light.sky << 4 | light.block).tobytes()
    packed_light = zlib.compress(msgspec.msgpack.encode((light.bottom, levels)), _COMPRESSION)
    return f'["{b64encode(packed_column).decode()}","{b64encode(packed_light).decode()}"]'


def _from_row(data: str) -> Lit:
    column, light = map(b64decode, msgspec.json.decode(data, type=tuple[str, str]))
    bottom, packed = _LIGHT.decode(zlib.decompress(light))
    levels = np.frombuffer(packed, np.uint8).reshape(-1, 16, 16)
    return Lit(unpack_column(column), Light(bottom, np.right_shift(levels, 4), np.bitwise_and(levels, 15)))


@cache
def _base(void: bool) -> Lit:
    places = product(range(16), () if void else LAWN, range(16))
    column = with_blocks(EMPTY, {Pos(x, y, z): LAWN[y] for x, y, z in places})
    return Lit(column, light_of(dict.fromkeys(chunks_around((0, 0), 1), column), [(0, 0)])[0, 0])


class Scenery:
    def __init__(self, engine: Engine, layout: Callable[[], Layout]) -> None:
        self._engine = engine
        self._layout = layout
        self._holder = SCENERY_PREFIX + engine.settings.room
        self._asked: set[ChunkKey] = set()
        self.loaded: dict[ChunkKey, Lit] = {}

    def row(self, key: ChunkKey, data: str) -> Row:
        return Row(self._holder, KIND, key_text(key), data)

    def get(self, key: ChunkKey) -> Lit:
        """Waits for the database if the chunk has not been read ahead."""
        if key not in self.loaded:
            self.loaded[key] = self.read(key)
        return self.loaded[key]

    def read(self, key: ChunkKey) -> Lit:
        """Read a chunk now, and do not keep it."""
        found: dict[str, str | None] = {key_text(key): None}
        if self._is_saved(key):
            self._engine.journal.read(self._holder, KIND, found, lambda: None)
            self._engine.journal.wait()
        return self._decode(key, found)

    def at_hand(self, keys: Iterable[ChunkKey]) -> bool:
        """Whether `get` has all of these without waiting. If not, they are asked for."""
        missing = [key for key in keys if key not in self.loaded and self._is_saved(key)]
        if wanted := [key for key in missing if key not in self._asked]:
            self._asked.update(wanted)
            found: dict[str, str | None] = dict.fromkeys(map(key_text, wanted))
            self._engine.journal.read(self._holder, KIND, found, partial(self._take_in, wanted, found))
        return not missing

    def _is_saved(self, key: ChunkKey) -> bool:
        return any(box.lights(key) for box in self._layout().builds)

    def _take_in(self, keys: list[ChunkKey], found: dict[str, str | None]) -> None:
        for key in keys:
            try:
                self.loaded[key] = self._decode(key, found)
            except OwnerError as error:  # the rest of the world can still be played in
                log.error("%s", error)
                self.loaded[key] = _base(void=False)
        self._asked.difference_update(keys)

    def _decode(self, key: ChunkKey, found: dict[str, str | None]) -> Lit:
        data = found[key_text(key)]
        try:
            return _from_row(data) if data else _base(void=self._layout().preset == "empty")
        except (ValueError, zlib.error, msgspec.DecodeError) as error:
            raise OwnerError(
                f"The save is damaged: the chunk {key_text(key)} cannot be read ({error}). Restore a backup."
            ) from None
