"""The lake: its file is what the script makes, its markers have room, and it can be walked."""

from itertools import combinations, product
from math import dist
from pathlib import Path

import numpy as np
import pytest

from cardroom.api import Pos
from cardroom.blocks.light import light_of
from cardroom.builds import read_build
from cardroom.protocol.block_states import canonical, facts, properties
from cardroom.protocol.wire.version import RELEASES, version_of
from tools.lake.canvas import BOTTOM, FLOOR, HIGH, LOW, RADIUS, STEPS, Canvas, Pen
from tools.lake.joins import join
from tools.lake.village import build
from tools.lake.walks import Walks

FILE = Path(__file__).parents[2] / "cardroom/blocks/lake.schem"


@pytest.fixture(scope="module")
def lake():
    return build()


def marked(lake, line):
    return [pos for pos, text in lake.signs.items() if text == line]


def test_the_file_has_the_blocks_and_markers_that_the_script_makes(lake):
    saved, names = read_build(FILE), [canonical(block) for block in lake.palette]
    assert LOW.offset(*saved.origin) == Pos(0, FLOOR, 0)
    assert LOW.offset(*saved.size) == HIGH.offset(1, 1, 1)
    for key, column in saved.columns(LOW):
        made, box = lake.column(key), np.s_[LOW.y - BOTTOM :]
        same = np.array(column.palette)[:, None] == np.array(names)
        assert same[column.cells[box], made.cells[box]].all(), "run python -m tools.lake"
        assert {pos: sign.front.lines[0] for pos, sign in column.details.items()} == {
            pos: sign.front.lines[0] for pos, sign in made.details.items()
        }
    assert FILE.stat().st_size < 150_000


def test_the_oldest_version_has_every_block_and_no_leaf_would_wither(lake):
    oldest = version_of(min(RELEASES))
    states = {canonical(block) for block in lake.palette}
    assert {block.partition("[")[0] for block in states} <= oldest.data.ids["first_state"].keys()
    assert {properties(block)["persistent"] for block in states if "_leaves" in block} == {"true"}


def test_every_table_has_a_level_floor_room_and_lamplight(lake):
    tables = marked(lake, "[gofish]")
    assert len(tables) >= 8
    assert all(max(abs(a.x - b.x), abs(a.z - b.z)) >= 9 for a, b in combinations(tables, 2))
    keys = {table.chunk for table in tables}
    around = {(x + east, z + south) for x, z in keys for east, south in product((-1, 0, 1), repeat=2)}
    lights = light_of({key: lake.column(key) for key in around}, keys)
    for table in tables:
        square = [table.offset(x, 0, z) for x, z in product(range(-3, 4), repeat=2)]
        assert all(facts(lake[pos.offset(y=-1)]).is_cube for pos in square)
        room = [pos.offset(y=y) for pos in square for y in range(5)]
        assert [pos for pos in room if lake[pos] != "air"] == [table]
        light = lights[table.chunk]
        assert light.block[table.y + 1 - light.bottom, table.z % 16, table.x % 16] >= 9


def test_the_spawn_looks_at_tables_and_has_its_workplaces_beside_it(lake):
    (spawn,) = marked(lake, "[spawn]")
    assert dist(spawn, (0, FLOOR, 0)) < 4
    assert properties(lake[spawn])["rotation"] == "0"  # south
    assert sum(abs(pos.x - spawn.x) < pos.z - spawn.z < 12 for pos in marked(lake, "[gofish]")) == 2
    for name in ("crafting_table", "barrel"):
        (pos,) = lake.find(name)
        assert 4 < dist(pos, spawn) < 16


def test_the_meadows_have_bare_plots_for_dozens_of_tables(lake):
    grass = lake.cells[FLOOR - 1 - BOTTOM] == lake.number("grass_block")
    bare = grass & ~lake.cells[FLOOR - BOTTOM :].any(axis=0)
    plots = product(range(0, 2 * RADIUS - 9, 9), range(0, RADIUS - 16 - 9, 9))
    assert sum(bare[z : z + 9, x : x + 9].all() for x, z in plots) >= 36


def test_everything_can_be_reached_with_dry_feet_and_nobody_gets_stuck(lake):
    (spawn,), walks = marked(lake, "[spawn]"), Walks(lake)
    reached = walks.reached_dry_from(spawn)
    doors = [pos for pos in lake.find("_door") if properties(lake[pos])["half"] == "lower"]
    for pos in (*marked(lake, "[gofish]"), *doors, Pos(0, FLOOR, -48)):
        assert walks.at(pos) in reached, pos
    floors = {(gap.x, gap.floor, gap.z) for gap in reached}
    for pos in lake.find("crafting_table", "barrel"):
        assert any(pos.offset(x, 0, z) in floors for x, z in STEPS.values())
    assert walks.traps(spawn) == set()


def test_a_pit_and_a_pool_with_high_banks_are_traps_but_not_with_a_ladder():
    canvas = Canvas()
    canvas.cells[LOW.y - BOTTOM : FLOOR - BOTTOM] = canvas.number("stone")
    pen = Pen(canvas, Pos(0, FLOOR, 0))
    pen.put(2, (-2, -1), 0, "air")
    pen.put(4, -1, 0, "air")
    pen.put(4, (-4, -2), 0, "water")
    pen.put(6, (-4, -1), 0, "ladder[facing=south]")
    assert {gap.x for gap in Walks(canvas).traps(pen.origin)} == {2, 4}


def test_fences_and_stairs_are_joined():
    canvas = Canvas()
    pen = Pen(canvas, Pos(0, FLOOR, 0))
    pen.put((0, 1), 0, 0, "oak_fence")
    pen.put(0, 0, 1, "oak_planks")
    pen.put(5, 0, 0, "oak_stairs[facing=north]")
    pen.put(5, 0, -1, "oak_stairs[facing=west]")
    join(canvas)
    assert pen.get(0, 0, 0) == "oak_fence[east=true,south=true]"
    assert pen.get(5, 0, 0) == "oak_stairs[facing=north,shape=outer_left]"
