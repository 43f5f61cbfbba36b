"""Making a new world, and opening one."""

from functools import partial
from itertools import product
from pathlib import Path

from msgspec.structs import replace

from cardroom.api import GROUND, Marked, Pos, Started
from cardroom.blocks.imports.importing import box_for, put_build
from cardroom.blocks.lawn import first_blocks
from cardroom.blocks.layout import LAYOUT, MARKERS, WORLD, Box, Layout
from cardroom.blocks.terrain import Terrain
from cardroom.builds import read_build
from cardroom.core.engine import Engine
from cardroom.protocol.column import HIGHEST, LOWEST

LAKE = Path(__file__).with_name("lake.schem")
VILLAGE = Box(Pos(-72, LOWEST, -17), Pos(71, HIGHEST, 99))  # the meadows lie to its north


def make_world(engine: Engine, terrain: Terrain) -> None:
    layout = Layout(engine.settings.world.preset, unopened=True)
    if layout.preset == "lake":
        lake = read_build(LAKE)
        put_build(
            engine, terrain, lake, box_for(lake, None), replace(layout, village=VILLAGE), lambda *_: None
        )
    else:
        engine.run_or_stop(partial(_lay_out, engine, terrain, layout), "The world cannot be made.")


def _lay_out(engine: Engine, terrain: Terrain, layout: Layout) -> None:
    engine.state.put(LAYOUT, WORLD, layout)
    platform = {Pos(x, GROUND - 1, z): "bedrock" for x, z in product(range(-2, 3), repeat=2)}
    for pos, block in (first_blocks() if layout.preset == "lawn" else platform).items():
        terrain.set_block(pos, block)


def open_world(engine: Engine, terrain: Terrain) -> None:
    """The first transaction of each start."""
    for pos, marker in sorted(engine.state.records(MARKERS).items()):
        engine.state.put(MARKERS, pos, None)
        engine.publish(Marked(marker.word, pos, marker.facing, marker.lines))
    if new_world := terrain.layout.unopened:
        engine.state.put(LAYOUT, WORLD, replace(terrain.layout, unopened=False))
    engine.publish(Started(new_world))
