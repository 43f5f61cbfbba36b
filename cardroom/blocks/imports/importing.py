"""Puts a build into the world, in one transaction. Nobody may be playing."""

from collections.abc import Callable
from functools import partial
from tempfile import TemporaryFile
from typing import NamedTuple

from msgspec.structs import replace

from cardroom.api import GROUND, Importing, OwnerError, Pos
from cardroom.blocks.columns import block_in, covered, with_blocks
from cardroom.blocks.imports.draft import Draft
from cardroom.blocks.imports.markers import can_stand, markers_in, open_ground
from cardroom.blocks.layout import LAYOUT, MARKERS, WORLD, Box, Layout, Marker
from cardroom.blocks.terrain import BLOCKS, Terrain
from cardroom.builds import VOID, Build
from cardroom.core.engine import Engine
from cardroom.core.sight import ChunkKey
from cardroom.core.state import Change
from cardroom.protocol.block_states import canonical, facts
from cardroom.protocol.column import HIGHEST, LOWEST, Column

ORIGIN = Pos(0, GROUND, 0)
LARGEST_RADIUS = 4096  # as for `world.radius`

Progress = Callable[[str, float], None]  # a stage's name, and the share of it that is done


class Imported(NamedTuple):
    box: Box
    markers: dict[Pos, Marker]
    buried: list[Pos]  # the placed blocks that it replaced


def box_for(build: Build, at: Pos | None) -> Box:
    """With no `at`, a world keeps its coordinates and a file's origin goes to ours, if they then fit."""
    width, height, length = build.size

    def box(low: Pos) -> Box:
        return Box(low, low.offset(width - 1, height - 1, length - 1))

    if at is None:
        at = Pos(-(width // 2), GROUND, -(length // 2))
        wanted = build.corner or (build.origin and ORIGIN.offset(*(-part for part in build.origin)))
        if wanted:
            at = wanted if box(wanted).radius <= LARGEST_RADIUS else at._replace(y=wanted.y)
        at = at._replace(y=max(LOWEST, min(at.y, HIGHEST + 1 - height)))
    if not LOWEST <= at.y <= HIGHEST + 1 - height:
        raise OwnerError(
            f"The build is {height} blocks high, so --at needs a Y from {LOWEST} to {HIGHEST + 1 - height}."
        )
    if box(at).radius > LARGEST_RADIUS:
        raise OwnerError(f"The build would reach past {LARGEST_RADIUS} blocks from 0,0. Give a nearer --at.")
    return box(at)


def put_build(
    engine: Engine, terrain: Terrain, build: Build, box: Box, layout: Layout, progress: Progress
) -> Imported:
    """`layout` is the world's without this build. Raises OwnerError, and then nothing has changed."""
    # Only in memory for now: it says what lies under the build.
    engine.state.load([engine.state.row(Change(LAYOUT, WORLD, None, layout))])
    with TemporaryFile() as file:
        work = _Import(engine, terrain, Draft(terrain.scenery, file))
        (west, north), (east, south) = box.low.chunk, box.high.chunk
        for count, (key, column) in enumerate(build.columns(box.low), 1):
            work.add(key, column)
            progress("Reading", count / ((east - west + 1) * (south - north + 1)))
        for share in work.draft.light():
            progress("Lighting", share)
        origin = box.low.offset(*(build.origin or (build.size.x // 2, 0, build.size.z // 2)))
        placed = [pos for pos in work.replaced if terrain.block(pos) != "air" and not terrain.is_scenery(pos)]
        engine.run_or_stop(partial(work.commit, box, origin), "The build cannot be imported.")
        engine.journal.wait()
    terrain.scenery.loaded.clear()
    return Imported(box, work.markers, [pos for pos in placed if pos in work.replaced])


class _Import:
    def __init__(self, engine: Engine, terrain: Terrain, draft: Draft) -> None:
        self._engine = engine
        self._terrain = terrain
        self._spawn: tuple[Pos, float] | None = None
        self._old_markers: set[Pos] = set()
        self.draft = draft
        self.markers: dict[Pos, Marker] = {}
        self.replaced: set[Pos] = set()  # edits

    def add(self, key: ChunkKey, column: Column) -> None:
        instead = {}
        for pos, marker, yaw in markers_in(column, key):
            instead[pos] = "water[level=0]" if facts(block_in(column, pos)).is_wet else "air"
            self.markers[pos] = marker
            if marker.word == "spawn":
                self._spawn = self._spawn or (pos, yaw)
        for pos in self._engine.state.records(MARKERS):
            if pos.chunk == key and block_in(column, pos, VOID) != VOID:
                self._old_markers.add(pos)
        for pos, block in self._terrain.edits(key).items():
            incoming = block_in(column, pos, VOID)
            if incoming == canonical(block):  # as after an export: it stays an edit, and its owner's
                instead[pos] = VOID
            elif incoming != VOID:
                self.replaced.add(pos)
        self.draft.put(key, covered(self._terrain.scenery.read(key).column, with_blocks(column, instead)))

    def commit(self, box: Box, origin: Pos) -> None:
        engine, state, layout = self._engine, self._engine.state, self._terrain.layout
        words = {pos: marker.word for pos, marker in self.markers.items()}
        engine.publish(Importing(self._changes, words, self.replaced.discard))
        for pos in self.replaced:
            state.put(BLOCKS, pos, None)
        for pos in self._old_markers:
            state.put(MARKERS, pos, None)
        for pos, marker in self.markers.items():
            if marker.word != "spawn":
                state.put(MARKERS, pos, marker)
        spawn, yaw = self._spawn or (self._unmarked_spawn(box, origin), layout.yaw)
        builds = (*(old for old in layout.builds if not (box.has(old.low) and box.has(old.high))), box)
        state.put(LAYOUT, WORLD, replace(layout, builds=builds, spawn=spawn, yaw=yaw))
        engine.save_too(self.draft)

    def _changes(self, pos: Pos) -> bool:
        return canonical(self._block(pos)) != canonical(self._terrain.block(pos))

    def _block(self, pos: Pos) -> str:
        """As it will be."""
        edit = None if pos in self.replaced else self._engine.state.get(BLOCKS, pos)
        return edit or block_in(self.draft.column(pos.chunk), pos)

    def _unmarked_spawn(self, box: Box, origin: Pos) -> Pos:
        layout = self._terrain.layout
        near = origin if layout.preset == "empty" and not layout.builds else layout.spawn
        if can_stand(self._block, near) or (near == layout.spawn and layout.builds and not box.has(near)):
            return near
        if ground := open_ground(self.draft.column, self.draft.columns, near):
            return ground
        perch = Pos(box.low.x, min(box.high.y + 1, HIGHEST - 2), box.low.z)  # the build has no ground at all
        self._engine.state.put(BLOCKS, perch, "bedrock")
        return perch.offset(y=1)
