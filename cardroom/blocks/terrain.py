"""The blocks: scenery, and whatever has been changed on top of it."""

import math
from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from cardroom.api import GROUND, Collection, Pos, Refusal, Scope, SpawnMoved
from cardroom.blocks.columns import block_in, places_of, with_blocks, within_chunk
from cardroom.blocks.layout import LAYOUT, MARKERS, WORLD, Layout
from cardroom.blocks.light import light_of
from cardroom.blocks.scenery import Scenery
from cardroom.core.engine import Engine
from cardroom.core.player import Place
from cardroom.core.sight import ChunkKey, chunks_around
from cardroom.protocol.block_states import canonical, facts
from cardroom.protocol.catalogue import block_name
from cardroom.protocol.column import HIGHEST, LOWEST, Column, Detail
from cardroom.protocol.messages import Chunk, Shared

BLOCKS = Collection[Pos, str]("blocks", Scope.ROOM, Pos, str, index=lambda pos, _: (pos.chunk,))

FLOOR = GROUND - 3  # the lowest that anyone can stand on the lawn
CEILING = GROUND + 64  # the highest that anyone can build on it
_ABOVE_A_BUILD = 16  # blocks of room
_LANDMARK_REACH = 24
_SWEEP_TICKS = 200
_LIGHTING = attrgetter("emission", "opacity", "light_faces")
_FIRST_LAWN = Layout()


def _light_alike(one: str, other: str) -> bool:
    """As a door is, open or shut."""
    return _LIGHTING(facts(one)) == _LIGHTING(facts(other))


class Terrain:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._changed = engine.state.records(BLOCKS)
        self._layouts = engine.state.records(LAYOUT)
        self._chunks: dict[ChunkKey, Shared] = {}
        self.scenery = Scenery(engine, lambda: self.layout)
        self.on_change: list[Callable[[Pos], None]] = []  # called inside the transaction
        engine.state.keep(BLOCKS, LAYOUT, MARKERS)
        engine.watch(BLOCKS, self._forget_around)
        engine.hooks.every(_SWEEP_TICKS, self._drop_far_chunks, offset=7)

    @property
    def layout(self) -> Layout:
        return self._layouts.get(WORLD, _FIRST_LAWN)

    @property
    def spawn(self) -> Place:
        x, y, z = self.layout.spawn
        return Place(x + 0.5, y, z + 0.5, self.layout.yaw)

    def move_spawn(self, pos: Pos, yaw: float) -> None:
        self._engine.state.put(LAYOUT, WORLD, replace(self.layout, spawn=pos, yaw=yaw))
        self._engine.publish(SpawnMoved())

    @property
    def radius(self) -> int:
        """The border's: `world.radius`, or what the builds need."""
        return max([self._engine.settings.world.radius, *(box.radius for box in self.layout.builds)])

    @property
    def floor(self) -> int:
        """The lowest height that is part of the world."""
        return min([FLOOR, *(box.low.y for box in self.layout.builds)])

    @property
    def ceiling(self) -> int:
        return min(HIGHEST, max([CEILING, *(box.high.y + _ABOVE_A_BUILD for box in self.layout.builds)]))

    def check_unprotected(self, pos: Pos) -> None:
        """Refuses a place in the village or near the spawn."""
        spawn, village = self.layout.spawn, self.layout.village
        if radius := self._engine.settings.world.protected_radius:
            if village and village.has(pos):
                raise Refusal("build.village")
            if max(abs(pos.x - spawn.x), abs(pos.z - spawn.z)) <= radius:
                raise Refusal("build.spawn", count=radius)

    def contains(self, pos: Pos) -> bool:
        """Inside the border, and between the floor and the height limit."""
        radius = self.radius
        return -radius <= pos.x < radius and -radius <= pos.z < radius and self.floor <= pos.y <= self.ceiling

    def block(self, pos: Pos) -> str:
        return self._changed.get(pos) or self._unedited(pos)

    def detail(self, pos: Pos) -> Detail | None:
        """What is on the sign, banner or head there."""
        detail = self.scenery.get(pos.chunk).column.details.get(within_chunk(pos))
        return detail if detail and self.is_scenery(pos) else None

    def is_scenery(self, pos: Pos) -> bool:
        """Whether the block comes from a build, and no edit has made it another kind of block."""
        if not any(box.has(pos) for box in self.layout.builds):
            return False
        return block_name(self.block(pos)) == block_name(self._unedited(pos)) != "air"

    def set_block(self, pos: Pos, block: str) -> None:
        canonical(block)
        if not LOWEST <= pos.y <= HIGHEST:
            raise ValueError(f"no block can be at {pos}")
        self._engine.state.put(BLOCKS, pos, None if block == self._unedited(pos) else block)
        for listener in self.on_change:
            listener(pos)

    def edits(self, key: ChunkKey) -> dict[Pos, str]:
        return {pos: self._changed[pos] for pos in sorted(self._engine.state.find(BLOCKS, key))}

    def near_spawn(self, name: str) -> Pos | None:
        spawn = self.layout.spawn
        found = [
            pos
            for key in chunks_around(spawn.chunk, math.ceil(_LANDMARK_REACH / 16))
            for pos in places_of(self._column(key), key, name)
            if math.dist(pos, spawn) <= _LANDMARK_REACH and self.block(pos.offset(y=1)) == "air"
        ]
        return min(found, key=lambda pos: math.dist(pos, spawn), default=None)

    def chunk(self, key: ChunkKey) -> Shared | None:
        """The chunk as clients get it. None while it is being read, so ask again later."""
        if key not in self._chunks:
            around = chunks_around(key, 1)
            if not self.scenery.at_hand(around):
                return None
            column, light = self.scenery.get(key)
            edited = (pos for near in around for pos in self._engine.state.find(BLOCKS, near))
            if not all(_light_alike(self._changed[pos], self._unedited(pos)) for pos in edited):
                columns = {near: self._column(near) for near in around}
                column, light = columns[key], light_of(columns, [key])[key]
            elif self._engine.state.find(BLOCKS, key):
                column = self._column(key)
            self._chunks[key] = Shared([Chunk(*key, column, light)])
        return self._chunks[key]

    def _unedited(self, pos: Pos) -> str:
        return block_in(self.scenery.get(pos.chunk).column, pos)

    def _column(self, key: ChunkKey) -> Column:
        return with_blocks(self.scenery.get(key).column, self.edits(key))

    def _forget_around(self, pos: Pos, old: str | None, new: str | None) -> None:
        is_read = pos.chunk in self.scenery.loaded  # a start shows every edit, and must not read their chunks
        alike = is_read and _light_alike(old or self._unedited(pos), new or self._unedited(pos))
        for key in chunks_around(pos.chunk, 0 if alike else 1):  # light reaches into the next chunk
            self._chunks.pop(key, None)

    def _drop_far_chunks(self) -> None:
        """Those around the spawn stay, as every newcomer needs them."""
        centres = {player.pos.chunk for player in self._engine.players.values()} | {self.layout.spawn.chunk}
        reach = self._engine.settings.world.view_distance + 2  # the ring that is sent, and its light
        near = {key for centre in centres for key in chunks_around(centre, reach)}
        for kept in self._chunks, self.scenery.loaded:
            for key in kept.keys() - near:
                del kept[key]
