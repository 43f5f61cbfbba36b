"""Small builds for tests, as a file or imported into a room."""

from pathlib import Path
from tempfile import TemporaryDirectory

from cardroom.api import Pos
from cardroom.blocks.columns import EMPTY, with_blocks
from cardroom.blocks.imports.importing import box_for, put_build
from cardroom.builds import read_build, write_schem


def filled(block, low, high):
    spans = [range(start, end + 1) for start, end in zip(low, high, strict=True)]
    return {Pos(x, y, z): block for x in spans[0] for y in spans[1] for z in spans[2]}


def door(pos, wood="oak", facing="south"):
    return {
        pos: f"{wood}_door[facing={facing},half=lower]",
        pos.offset(y=1): f"{wood}_door[facing={facing},half=upper]",
    }


def write_build(path, blocks):
    """The rest of their box is air. Returns its lowest north-west corner."""
    low, high = (Pos(*map(end, zip(*blocks, strict=True))) for end in (min, max))

    def column_at(key):
        return with_blocks(EMPTY, {pos: block for pos, block in blocks.items() if pos.chunk == key})

    write_schem(path, column_at, low, high, low)
    return low


def import_blocks(room, blocks):
    """The room restarts, so guests must join afterwards."""
    terrain = room.door.features.terrain
    with TemporaryDirectory() as folder:
        low = write_build(path := Path(folder, "build.schem"), blocks)
        build = read_build(path)
        put_build(room.door.engine, terrain, build, box_for(build, low), terrain.layout, lambda *_: None)
    room.restart()
