"""The chunks of an import until they are committed. They wait in a temporary file, not in memory."""

import os
from collections.abc import Iterator
from functools import lru_cache
from typing import IO

from cardroom.blocks.light import light_of
from cardroom.blocks.scenery import Scenery, pack_column, row_data, unpack_column
from cardroom.core.rows import Row
from cardroom.core.sight import ChunkKey, chunks_around
from cardroom.protocol.column import Column

_PATCH = 8  # chunks each way that are lit in one go

Span = tuple[int, int]  # where something starts in the file, and its length


class Draft:
    """Iterating gives the rows, once `light` has run to its end."""

    def __init__(self, scenery: Scenery, file: IO[bytes]) -> None:
        self._scenery = scenery
        self._file = file
        self._rows: dict[ChunkKey, Span] = {}
        self.columns: dict[ChunkKey, Span] = {}
        self.column = lru_cache(maxsize=16)(self._column)  # only for use after the last `put`

    def put(self, key: ChunkKey, column: Column) -> None:
        self.columns[key] = self._append(pack_column(column))

    def light(self) -> Iterator[float]:
        """Light the new chunks and those beside them. Yields the share that is done."""
        keys = {near for key in self.columns for near in chunks_around(key, 1)}
        patches: dict[ChunkKey, list[ChunkKey]] = {}
        for x, z in sorted(keys):
            patches.setdefault((x // _PATCH, z // _PATCH), []).append((x, z))
        for patch in patches.values():
            around = {near for key in patch for near in chunks_around(key, 1)}
            columns = {key: self._column(key) for key in around}
            for key, light in light_of(columns, patch).items():
                packed = self._read(self.columns[key]) if key in self.columns else pack_column(columns[key])
                self._rows[key] = self._append(row_data(packed, light).encode())
            yield len(self._rows) / len(keys)

    def __iter__(self) -> Iterator[Row]:
        return (self._scenery.row(key, self._read(span).decode()) for key, span in self._rows.items())

    def _column(self, key: ChunkKey) -> Column:
        if key in self.columns:
            return unpack_column(self._read(self.columns[key]))
        return self._scenery.read(key).column

    def _append(self, data: bytes) -> Span:
        return self._file.seek(0, os.SEEK_END), self._file.write(data)

    def _read(self, span: Span) -> bytes:
        self._file.seek(span[0])
        return self._file.read(span[1])
