"""The blocks: a flat lawn, and whatever has been changed on it."""

from collections import OrderedDict
from collections.abc import Callable
from itertools import product

import numpy as np

from cardroom.api import GROUND, Collection, Pos, Scope, Started
from cardroom.blocks.lawn import first_blocks
from cardroom.blocks.light import light_of
from cardroom.core.engine import Engine
from cardroom.core.sight import ChunkKey
from cardroom.protocol.block_states import canonical
from cardroom.protocol.column import Column
from cardroom.protocol.messages import Chunk, Shared

BLOCKS = Collection[Pos, str]("blocks", Scope.ROOM, Pos, str, index=lambda pos, _: (pos.chunk,))

FLOOR = GROUND - 3  # the lowest that anyone can stand
CEILING = GROUND + 64  # the highest that anyone can build
_LAYERS = {FLOOR - 1: "bedrock", FLOOR: "dirt", FLOOR + 1: "dirt", GROUND - 1: "grass_block"}
_CACHED_CHUNKS = 2048


def _lawn_with(edits: dict[Pos, str]) -> Column:
    heights = [*_LAYERS, *(pos.y for pos in edits)]
    bottom = min(heights) & -16
    cells = np.zeros(((max(heights) | 15) + 1 - bottom, 16, 16), np.uint16)
    palette = {"air": 0}
    for y, block in _LAYERS.items():
        cells[y - bottom] = palette.setdefault(block, len(palette))
    for (x, y, z), block in edits.items():
        cells[y - bottom, z & 15, x & 15] = palette.setdefault(block, len(palette))
    return Column(tuple(palette), bottom, cells, {})


_LAWN = _lawn_with({})


class Terrain:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._changed = engine.state.records(BLOCKS)
        self._chunks: OrderedDict[ChunkKey, Shared] = OrderedDict()
        self.on_change: list[Callable[[Pos], None]] = []  # called inside the transaction
        self.radius = engine.settings.world.radius
        engine.state.keep(BLOCKS)
        engine.watch(BLOCKS, self._drop_chunks)
        engine.listen(Started, self._on_started)

    def block(self, pos: Pos) -> str:
        return self._changed.get(pos) or _LAYERS.get(pos.y, "air")

    def set_block(self, pos: Pos, block: str) -> None:
        canonical(block)
        self._engine.state.put(BLOCKS, pos, None if block == _LAYERS.get(pos.y, "air") else block)
        for listener in self.on_change:
            listener(pos)

    def contains(self, pos: Pos) -> bool:
        """Inside the border, and between the bedrock and the height limit."""
        radius = self.radius
        return -radius <= pos.x < radius and -radius <= pos.z < radius and FLOOR <= pos.y <= CEILING

    def _on_started(self, event: Started) -> None:
        for pos, block in first_blocks().items() if event.new_world else ():
            self.set_block(pos, block)

    def chunk(self, key: ChunkKey) -> Shared | None:
        if key not in self._chunks:
            x, z = key
            columns = {near: self._column(near) for near in product((x - 1, x, x + 1), (z - 1, z, z + 1))}
            self._chunks[key] = Shared([Chunk(*key, columns[key], light_of(columns, [key])[key])])
            if len(self._chunks) > _CACHED_CHUNKS:
                self._chunks.popitem(last=False)
        self._chunks.move_to_end(key)
        return self._chunks[key]

    def _column(self, key: ChunkKey) -> Column:
        edits = sorted(self._engine.state.find(BLOCKS, key))
        return _lawn_with({pos: self._changed[pos] for pos in edits}) if edits else _LAWN

    def _drop_chunks(self, pos: Pos, old: str | None, new: str | None) -> None:
        x, z = pos.chunk
        for near in product((x - 1, x, x + 1), (z - 1, z, z + 1)):
            self._chunks.pop(near, None)
