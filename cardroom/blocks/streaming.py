"""Who has which chunk, and what each is sent next: nearest first, at the pace of their client."""

import math
from collections import deque
from collections.abc import Iterable
from functools import lru_cache

from cardroom.api import Pos
from cardroom.blocks.terrain import BLOCKS, Terrain
from cardroom.core.engine import Engine
from cardroom.core.player import Place, Player
from cardroom.core.sight import RADIUS, ChunkKey, chunks_gained
from cardroom.protocol import intents
from cardroom.protocol.messages import BatchEnd, BatchStart, CentreChunk, ForgetChunk, SetBlock, Shared

BYTES_IN_FLIGHT = 16 * 1024  # to one player, whose every other packet may have to wait behind them
PATIENCE_SECONDS = 0.5  # for a bot that has never acknowledged a batch
ROOM_SECONDS_PER_TICK = 0.010  # for lighting, encoding and compressing
ROOM_BYTES_PER_TICK = 256 * 1024  # which are encrypted later, out of the clock's sight
_READ_AHEAD = 32  # chunks that one player may be waiting for the disk to give
_HALF_WIDTH = 0.3  # of a player


@lru_cache(maxsize=1024)
def _forgetting(chunk: ChunkKey) -> Shared:
    return Shared([ForgetChunk(*chunk)])


def _chunk_at(x: float, z: float) -> ChunkKey:
    return math.floor(x) >> 4, math.floor(z) >> 4


class _View:
    def __init__(self) -> None:
        self.centre: ChunkKey | None = None
        self.distance = 0
        self.has: set[ChunkKey] = set()
        self.lacks: dict[ChunkKey, None] = {}  # nearest first
        self.arrival: Place | None = None  # a teleport that waits for its ground
        self.batches: deque[tuple[float, int]] = deque()  # when each was sent, and its bytes
        self.bytes_in_flight = 0
        self.written_off = 0  # batches that are no longer waited for
        self.chunks_per_tick = math.inf  # until the client says

    def retire_batch(self) -> None:
        self.bytes_in_flight -= self.batches.popleft()[1]


class Streaming:
    def __init__(self, engine: Engine, terrain: Terrain) -> None:
        self._clock = engine.clock
        self._terrain = terrain
        self._distance = engine.settings.world.view_distance
        self._views: dict[Player, _View] = {}
        self._waiting: dict[Player, _View] = {}  # those who lack chunks, in the order of their turns
        self._seconds_left, self._bytes_left = ROOM_SECONDS_PER_TICK, ROOM_BYTES_PER_TICK
        engine.watch(BLOCKS, self._show_block)
        hooks = engine.hooks
        hooks.intent(intents.ChunksReceived, self._on_received)
        hooks.every(1, self._on_tick)
        hooks.preferences_changed.append(lambda player: self.follow(player, _chunk_at(player.x, player.z)))
        hooks.left.append(self._forget)

    def follow(self, player: Player, centre: ChunkKey) -> None:
        """Keep the chunks around `centre` loaded on their client."""
        if self._recentre(player, centre):
            self._take_turn(player)

    def teleport(self, player: Player, place: Place) -> None:
        """A client sinks through ground that it does not have, so the ground goes first, out of turn."""
        moved = self._recentre(player, _chunk_at(place.x, place.z))
        self._views[player].arrival = place
        self._land(player)
        if self._views[player].arrival:
            player.teleports_sent += 1  # so that their moves are ignored meanwhile
        elif moved:
            self._take_turn(player)

    def _recentre(self, player: Player, centre: ChunkKey) -> bool:
        view = self._views.get(player) or self._views.setdefault(player, _View())
        # One ring more than they can see, as a client draws a chunk only once it has its neighbours.
        distance = min(self._distance, max(RADIUS, player.preferences.view_distance)) + 1
        if (centre, distance) == (view.centre, view.distance):
            return False
        lost = [key for key in chunks_gained(centre, view.centre, distance, view.distance) if key in view.has]
        player.send(CentreChunk(*centre), *map(_forgetting, lost))
        view.has.difference_update(lost)
        old = None if view.lacks else view.centre
        gained = chunks_gained(old, centre, view.distance, distance)
        view.lacks = {key: None for key in gained if key not in view.has}
        view.centre, view.distance = centre, distance
        self._waiting[player] = view
        return True

    def _land(self, player: Player) -> None:
        view = self._views[player]
        if place := view.arrival:
            sides = -_HALF_WIDTH, _HALF_WIDTH
            under = sorted({_chunk_at(place.x + east, place.z + south) for east in sides for south in sides})
            self._send_batch(player, [key for key in under if key in view.lacks], urgent=True)
            if not any(key in view.lacks for key in under):
                view.arrival = None
                player.send_to(place)

    def _on_tick(self) -> None:
        # What one slow chunk overspent is paid back, so that the average holds.
        self._seconds_left = min(self._seconds_left, 0) + ROOM_SECONDS_PER_TICK
        self._bytes_left = min(self._bytes_left, 0) + ROOM_BYTES_PER_TICK
        for player in list(self._waiting):
            self._land(player)
            self._take_turn(player)

    def _take_turn(self, player: Player) -> None:
        view = self._views[player]
        if view.arrival or self._seconds_left <= 0 or self._bytes_left <= 0:
            return
        if view.chunks_per_tick == math.inf:
            while view.batches and view.batches[0][0] + PATIENCE_SECONDS <= self._clock():
                view.retire_batch()
                view.written_off += 1
        self._send_batch(player, view.lacks)
        del self._waiting[player]
        if view.lacks:
            self._waiting[player] = view

    def _send_batch(self, player: Player, keys: Iterable[ChunkKey], urgent: bool = False) -> None:
        view, began = self._views[player], self._clock()
        room = min(BYTES_IN_FLIGHT - view.bytes_in_flight, self._bytes_left)
        batch: dict[ChunkKey, Shared] = {}
        size = unread = 0
        for key in keys:
            full = size >= room or len(batch) >= view.chunks_per_tick or unread >= _READ_AHEAD
            if not urgent and (full or self._clock() - began >= self._seconds_left):
                break
            if chunk := self._terrain.chunk(key):
                batch[key] = chunk
                size += player.client.size_of(chunk)
            else:
                unread += 1
        self._seconds_left -= self._clock() - began
        if batch:
            player.send(BatchStart(), *batch.values(), BatchEnd(len(batch)))
            view.has.update(batch)
            for key in batch:
                del view.lacks[key]
            view.batches.append((began, size))
            view.bytes_in_flight += size
            self._bytes_left -= size

    def _on_received(self, player: Player, received: intents.ChunksReceived) -> None:
        view = self._views[player]
        if view.written_off:
            view.written_off -= 1
        elif view.batches:
            view.retire_batch()
        else:
            return
        view.chunks_per_tick = received.chunks_per_tick

    def _show_block(self, pos: Pos, old: str | None, new: str | None) -> None:
        """Whoever lacks the chunk will find the block in it."""
        chunk, update = pos.chunk, Shared([SetBlock(pos, self._terrain.block(pos))])
        for player, view in self._views.items():
            if chunk in view.has:
                player.send(update)

    def _forget(self, player: Player) -> None:
        self._views.pop(player, None)
        self._waiting.pop(player, None)
