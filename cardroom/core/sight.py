"""Who sees which entities. Both are filed by chunk."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Protocol

from cardroom.core.player import Player
from cardroom.protocol.messages import Message, Shared

ChunkKey = tuple[int, int]

RADIUS = 2  # in chunks: at least 32 blocks


def chunks_around(centre: ChunkKey | None, radius: int) -> list[ChunkKey]:
    if centre is None:
        return []
    span = range(-radius, radius + 1)
    return [(centre[0] + x, centre[1] + z) for x in span for z in span]


@lru_cache(maxsize=1024)
def chunks_gained(
    old: ChunkKey | None, new: ChunkKey | None, old_radius: int = RADIUS, radius: int = RADIUS
) -> tuple[ChunkKey, ...]:
    """The chunks in range of `new` but not of `old`, nearest first."""
    had = set(chunks_around(old, old_radius))
    gained = (chunk for chunk in chunks_around(new, radius) if chunk not in had)
    return tuple(sorted(gained, key=lambda chunk: math.dist(chunk, new or chunk)))


class Thing(Protocol):
    def show(self, viewer: Player) -> None: ...

    def hide(self, viewer: Player) -> None: ...


class Sight:
    def __init__(self) -> None:
        self._things: defaultdict[ChunkKey, dict[Thing, None]] = defaultdict(dict)
        self._viewers: defaultdict[ChunkKey, dict[Player, None]] = defaultdict(dict)
        self._residents: defaultdict[ChunkKey, dict[Player, None]] = defaultdict(dict)
        self._chunk_of: dict[Thing | Player, ChunkKey] = {}

    def viewers(self, chunk: ChunkKey) -> Collection[Player]:
        return self._viewers.get(chunk, ())

    def broadcast(self, chunk: ChunkKey, *messages: Message, but: Player | None = None) -> None:
        shared = Shared(messages)
        for viewer in self.viewers(chunk):
            if viewer is not but:
                viewer.send(shared)

    def near(self, x: float, z: float, blocks: int) -> Iterator[Player]:
        """Players within a square around this spot."""
        column, row = math.floor(x), math.floor(z)
        for chunk_x in range((column - blocks) >> 4, ((column + blocks) >> 4) + 1):
            for chunk_z in range((row - blocks) >> 4, ((row + blocks) >> 4) + 1):
                for player in self._residents.get((chunk_x, chunk_z), ()):
                    if abs(player.x - x) <= blocks and abs(player.z - z) <= blocks:
                        yield player

    def place(self, thing: Thing, chunk: ChunkKey | None) -> None:
        """Put a thing in a chunk, or with None take it away."""
        old = self._chunk_of.pop(thing, None)
        before = self._viewers[old] if old else {}
        after = self._viewers[chunk] if chunk else {}
        if old:
            del self._things[old][thing]
        if chunk:
            self._chunk_of[thing] = chunk
            self._things[chunk][thing] = None
        for viewer in before:
            if viewer not in after:
                thing.hide(viewer)
        for viewer in after:
            if viewer not in before:
                thing.show(viewer)

    def look_from(self, viewer: Player, chunk: ChunkKey | None) -> None:
        old = self._chunk_of.pop(viewer, None)
        if old:
            del self._residents[old][viewer]
        if chunk:
            self._chunk_of[viewer] = chunk
            self._residents[chunk][viewer] = None
        for lost in chunks_gained(chunk, old):
            del self._viewers[lost][viewer]
            for thing in self._things.get(lost, ()):
                thing.hide(viewer)
        for gained in chunks_gained(old, chunk):
            self._viewers[gained][viewer] = None
            for thing in self._things.get(gained, ()):
                thing.show(viewer)
