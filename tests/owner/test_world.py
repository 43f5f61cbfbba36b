"""`gofish world import` and `export`, with the real command and real databases."""

import subprocess
import sys
from itertools import product

import pytest
import yaml

from cardroom.api import Pos, Span
from cardroom.blocks.columns import EMPTY, block_in, with_blocks, within_chunk
from cardroom.blocks.imports.markers import markers_in
from cardroom.builds import read_build, write_schem
from cardroom.protocol.block_states import canonical
from cardroom.protocol.column import Sign, SignSide
from tests.clients.server import ServerProcess
from tests.clients.strict import Client
from tests.clients.strict.routines import take_seat
from tests.owner.support import gofish, posix_only, refusal, success

FLOOR = {Pos(x, 63, z): "quartz_block" for x, z in product(range(-10, 30), range(-10, 10))}
HALL = FLOOR | {Pos(20, 64, 5): "lantern", Pos(3, 64, 3): "barrel", Pos(0, 67, 0): "glass"}
SIGNS = {Pos(5, 64, 0): "[Spawn]", Pos(12, 64, 0): "[gofish]", Pos(8, 64, 8): "Welcome"}

# It dies once the first rows of scenery are written, in the middle of the transaction.
KILLED_MIDWAY = """
import os, signal
from cardroom.blocks.imports.draft import Draft
from gofish_plugin.cli import app

def rows(draft, whole=Draft.__iter__):
    for count, row in enumerate(whole(draft)):
        if count == 40:
            os.kill(os.getpid(), signal.SIGKILL)
        yield row

Draft.__iter__ = rows
app()
"""


def schematic(path, blocks, signs=None):
    signs = signs or {}
    blocks = blocks | dict.fromkeys(signs, "oak_sign[rotation=12]")

    def column_at(key):
        column = with_blocks(EMPTY, {pos: block for pos, block in blocks.items() if pos.chunk == key})
        fronts = {pos: SignSide(((Span(text),),)) for pos, text in signs.items() if pos.chunk == key}
        return column._replace(
            details={within_chunk(at): Sign(one, SignSide()) for at, one in fronts.items()}
        )

    low, high = (Pos(*map(end, zip(*blocks, strict=True))) for end in (min, max))
    write_schem(path, column_at, low, high, Pos(0, 64, 0))
    return path


def exported(data, *options):
    """Every block but air and the sign at the spawn."""
    file = data / "export.schem"
    file.unlink(missing_ok=True)
    success("world", "export", file, "--data", data, *options)
    build = read_build(file)
    low = Pos(-build.origin.x, 64 - build.origin.y, -build.origin.z)
    columns = dict(build.columns(low))
    places = (low.offset(*step) for step in product(*map(range, build.size)))
    marks = {pos for key, column in columns.items() for pos, _, _ in markers_in(column, key)}
    blocks = {pos: block_in(columns[pos.chunk], pos) for pos in places if pos not in marks}
    return {pos: block for pos, block in blocks.items() if block != "air"}


def spelled_out(blocks):
    return {pos: canonical(block) for pos, block in blocks.items()}


def configure(data, **settings):
    data.mkdir(exist_ok=True)
    (data / "server.yml").write_text(yaml.safe_dump(settings))
    return data


@pytest.fixture(params=["sqlite", "postgres"])
def data(request, tmp_path):
    database = request.getfixturevalue("cluster").fresh_database() if request.param == "postgres" else ""
    return configure(tmp_path / "data", database=database)


def test_a_build_becomes_the_world_with_its_spawn_and_table(data, tmp_path):
    summary = success("world", "import", schematic(tmp_path / "hall.schem", HALL, SIGNS), "--data", data)
    assert f"Lighting: 100%\nMade a new world in {data}." in summary
    assert "Marker: [gofish] at 12,64,0" in summary
    with ServerProcess(data) as server, Client(server.port, "Ann") as ann:
        assert ann.position == (5.5, 64, 0.5)
        ann.wait_until(lambda: ann.block(20, 64, 5) == "lantern", "the lantern")
        seen = [ann.block(*pos) for pos in (*SIGNS, (14, 64, 0), (0, 62, 0))]
        assert seen == ["air", "oak_slab", "oak_sign", "oak_stairs", "air"]
        assert "Stop" in refusal("world", "import", tmp_path / "hall.schem", "--data", data)
    assert "The audit passed" in success("audit", "--data", data)

    before = exported(data)
    unmarked = schematic(tmp_path / "unmarked.schem", HALL)
    line = refusal_after_progress("world", "import", unmarked, "--data", data)
    assert line.startswith("The build would cover these tables: 12,64,0 (public).")
    success("world", "import", data / "export.schem", "--data", data)  # it leaves the table as it is
    assert exported(data) == before
    success("world", "import", data / "export.schem", "--data", tmp_path / "copy")
    assert exported(tmp_path / "copy") == before


def test_a_new_version_of_a_build_keeps_the_table_that_it_still_marks(tmp_path):
    data = configure(tmp_path / "data")
    hall = HALL | {Pos(13, 64, 0): "red_carpet", Pos(13, 65, 0): "lantern"}  # the table clears these away
    success("world", "import", schematic(tmp_path / "first.schem", hall, SIGNS), "--data", data)
    with ServerProcess(data):
        pass
    before, added = exported(data), {Pos(25, 64, 0): "gold_block"}
    second = schematic(tmp_path / "second.schem", hall | added, SIGNS)
    assert "Covered" not in success("world", "import", second, "--data", data)
    with ServerProcess(data) as server, Client(server.port, "Ann") as ann:
        take_seat(server, ann, (12, 64, 0), 0)
        ann.wait_for_line("You have joined the table")
    assert "No table was made" not in server.output
    assert exported(data) == before | added
    assert "The audit passed" in success("audit", "--data", data)


def test_an_export_carries_the_spawn_and_only_a_whole_world_gets_advice(tmp_path):
    file, first, second = tmp_path / "export.schem", tmp_path / "first", tmp_path / "second"
    success("world", "import", schematic(tmp_path / "hall.schem", HALL, SIGNS), "--data", first)
    success("world", "export", file, "--data", first)
    summary = success("world", "import", file, "--data", second)
    assert "The spawn is at 5,64,0" in summary and "marks no tables" in summary
    assert "marks no tables" not in success("world", "import", file, "--data", first)


def refusal_after_progress(*arguments):
    done = gofish(*arguments)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def test_at_adds_to_the_preset_names_what_it_covers_and_widens_the_border(tmp_path):
    data = configure(tmp_path / "data", world={"preset": "lawn"})
    file = schematic(tmp_path / "gold.schem", {Pos(0, 0, 0): "gold_block", Pos(1, 0, 0): "gold_block"})
    summary = success("world", "import", file, "--data", data, "--at", "2,64,7")
    assert "Covered 1 placed block(s), between 2,64,7 and 2,64,7" in summary
    assert "The spawn is at 0,64,0" in summary
    assert "border 302 blocks" in success("world", "import", file, "--data", data, "--at", "300,63,0")
    row = ["grass_block", "gold_block", "gold_block", "grass_block"]
    found = exported(data, "--area", "302,0,299,0")
    assert [found[x, 63, 0] for x in range(299, 303)] == [*map(canonical, row)]
    assert exported(data, "--area", "2,7,2,7")[2, 64, 7] == "gold_block"


def test_with_no_marker_the_spawn_is_safe_ground(tmp_path):
    file = schematic(tmp_path / "isle.schem", {Pos(0, 60, 0): "lava", Pos(6, 70, 0): "stone"})
    summary = success("world", "import", file, "--data", tmp_path / "data")
    assert "The spawn is at 6,71,0" in summary
    assert "[gofish]" in summary


@pytest.mark.parametrize("at", ["1,2", "a,b,c", "0,318,0", "5000,64,0"])
def test_a_bad_place_is_refused_before_a_save_is_made(tmp_path, at):
    file = schematic(tmp_path / "hall.schem", HALL)
    assert "--at" in refusal("world", "import", file, "--data", tmp_path / "data", "--at", at)
    assert not (tmp_path / "data" / "gofish.db").exists()


@posix_only
def test_a_kill_in_the_middle_of_an_import_leaves_the_old_world(data, tmp_path):
    success("world", "import", schematic(tmp_path / "hall.schem", HALL), "--data", data)
    wide = schematic(
        tmp_path / "wide.schem", {Pos(-20, 63, -20): "gold_block", Pos(70, 63, 70): "gold_block"}
    )
    arguments = "world", "import", wide, "--data", data
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_MIDWAY, *arguments], capture_output=True, timeout=30
    )
    assert killed.returncode == -9
    assert exported(data) == spelled_out(HALL)
    success(*arguments)
    assert sorted(exported(data).values()) == [
        "barrel[facing=north,open=false]",
        "glass",
        *["gold_block"] * 2,
        canonical("lantern"),
    ]


def test_scenery_follows_a_backup_a_new_room_name_and_a_move_to_postgres(tmp_path, cluster):
    first, second = tmp_path / "first", configure(tmp_path / "second", room="east")
    success("world", "import", schematic(tmp_path / "hall.schem", HALL), "--data", first)
    success("backup", tmp_path / "backup.db", "--data", first)
    success("restore", tmp_path / "backup.db", "--data", second)
    assert exported(second) == spelled_out(HALL)
    configure(second, room="west", database=cluster.fresh_database())
    success("move-to-postgres", "--data", second)
    assert exported(second) == spelled_out(HALL)


def test_a_sign_keeps_its_text_when_someone_tries_to_break_it(tmp_path):
    sign, data = Pos(1, 64, 1), tmp_path / "data"
    file = schematic(tmp_path / "hall.schem", HALL, {sign: "Welcome"})
    success("world", "import", file, "--data", data)
    with ServerProcess(data) as server, Client(server.port, "Ann") as ann:
        for _ in range(2):
            assert ann.terrain.block_entity(*sign)["front_text"]["messages"][0] == "Welcome"
            ann.dig(*sign)


def test_on_a_small_island_only_a_real_pen_may_be_broken(tmp_path):
    island = {Pos(x, 63, z): "quartz_block" for x, z in product(range(-4, 5), repeat=2)}
    success("world", "import", schematic(tmp_path / "island.schem", island), "--data", tmp_path)
    with (
        ServerProcess(tmp_path, settings={"world": {"protected_radius": 0}}) as server,
        Client(server.port, "Ann") as ann,
        Client(server.port, "Bo") as bo,
    ):
        server.console("tp Bo -4 64 -4")
        bo.wait_until(lambda: bo.position == (-3.5, 64, -3.5), "the corner")
        ann.walk_to(-1.5, -1.5)
        ann.select("oak_planks")
        for (x, z), left in ((-3, -4), "oak_planks"), ((-4, -3), "air"):
            ann.use_block(x, 63, z)
            ann.use_block(x, 64, z)
            bo.sync()
            bo.dig(x, 65, z)
            assert bo.block(x, 65, z) == left
