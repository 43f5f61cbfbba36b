"""What `gofish world import` and `gofish world export` do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardroom.api import OwnerError, Pos
from cardroom.assembly import assemble
from cardroom.blocks.columns import with_blocks
from cardroom.blocks.imports.importing import ORIGIN, Imported, Progress, box_for, put_build
from cardroom.blocks.imports.markers import with_spawn_sign
from cardroom.blocks.layout import Box, Layout
from cardroom.blocks.terrain import BLOCKS, FLOOR
from cardroom.builds import Area, Build, write_schem
from cardroom.config.load import Config
from cardroom.core.rows import SHARED
from cardroom.protocol.column import Column
from cardroom.room import Room
from cardroom.storage.folder import explained
from cardroom.storage.journal import alone_with_save
from cardroom.storage.schema import room_holder


@contextmanager
def _stopped_room(config: Config, data: Path, *, create: bool) -> Iterator[tuple[Room, bool]]:
    """The room with its save loaded, and whether it has a world yet."""
    room = assemble(config, data)
    engine, own = room.engine, room_holder(config.settings.room)
    with alone_with_save(config.settings, data, engine.state.kinds, create=create) as (engine.journal, rows):
        engine.state.load(row for row in rows if row.holder in (own, SHARED))
        yield room, any(row.holder == own for row in rows)


def import_build(config: Config, data: Path, build: Build, at: Pos | None, progress: Progress) -> list[str]:
    """Returns the summary."""
    box = box_for(build, at)
    with explained(f"import into {data}"), _stopped_room(config, data, create=True) as (room, has_world):
        terrain = room.features.terrain
        if at and not has_world:
            room.open(has_world=False)
        layout = terrain.layout if at or has_world else Layout("empty", unopened=True)
        imported = put_build(room.engine, terrain, build, box, layout, progress)
        size, spawn = " by ".join(map(str, build.size)), _typed(terrain.layout.spawn)
        return [
            f"{'Changed the' if has_world else 'Made a new'} world in {data}.",
            f"Imported {size} blocks, from {_typed(box.low)} to {_typed(box.high)}.",
            f"The spawn is at {spawn}, and the border {terrain.radius} blocks from 0,0.",
            *([] if at or has_world else _advice(imported)),
            *_summary(build, imported),
        ]


def _advice(imported: Imported) -> Iterator[str]:
    """What a build lacks to be a whole world."""
    words = {marker.word for marker in imported.markers.values()}
    if "spawn" not in words:
        yield "The build has no [spawn] sign. An operator can move the spawn with /setworldspawn."
    if words <= {"spawn"}:
        yield (
            "It marks no tables. To add one, put a sign that reads [gofish] where its middle goes and import "
            "again, or build one in the game and use /gofish admin public."
        )


def _summary(build: Build, imported: Imported) -> Iterator[str]:
    for pos, marker in imported.markers.items():
        yield f"Marker: [{marker.word}] at {_typed(pos)}"
    if buried := imported.buried:
        low, high = _bounds(buried)
        yield f"Covered {len(buried)} placed block(s), between {_typed(low)} and {_typed(high)}."
    for (old, new), count in build.replaced.most_common():
        yield f"Replaced: {count} x {old} with {new}"
    for what, count in build.left_out.most_common():
        yield f"Left out: {count} x {what}"
    if not build.replaced and not build.left_out:
        yield "No block was replaced, and nothing was left out."


def export_world(config: Config, data: Path, file: Path, area: Area | None) -> str:
    if file.suffix != ".schem":
        raise OwnerError(f"An export is a Sponge schematic. Give it a name such as {file.stem}.schem.")
    if file.exists():
        raise OwnerError(f"{file} already exists. Give the export a new file name.")
    with _stopped_room(config, data, create=False) as (room, has_world):
        if not has_world:
            raise OwnerError(f"The room {config.settings.room} has no world yet. Start the server once.")
        terrain = room.features.terrain
        corners = [*(pos for box in terrain.layout.builds for pos in box), *room.engine.state.records(BLOCKS)]
        if terrain.layout.preset != "empty":
            corners += [ORIGIN, ORIGIN._replace(y=FLOOR - 1)]
        low, high = _bounds(corners)
        if area:
            low, high = Pos(area[0], low.y, area[1]), Pos(area[2], high.y, area[3])

        def column_at(key: tuple[int, int]) -> Column:
            column = with_blocks(terrain.scenery.read(key).column, terrain.edits(key))
            spawn = terrain.layout.spawn
            return with_spawn_sign(column, spawn, terrain.layout.yaw) if key == spawn.chunk else column

        with explained(f"write {file}"):
            write_schem(file, column_at, low, high, ORIGIN)
    return f"Exported the blocks from {_typed(low)} to {_typed(high)} as {file}."


def _bounds(places: list[Pos]) -> Box:
    axes = list(zip(*places, strict=True))
    return Box(Pos(*map(min, axes)), Pos(*map(max, axes)))


def _typed(pos: Pos) -> str:
    return ",".join(map(str, pos))
