import gzip
import io
import json
import random

import numpy as np
import pytest
from pynbt import NBTFile

from cardroom.api import Pos, Span
from cardroom.builds import VOID, packing, read_build, write_schem
from cardroom.protocol.block_states import canonical, names, properties
from cardroom.protocol.column import Banner, Head, Sign, SignSide
from tests.cardroom.builds import files
from tests.cardroom.builds.files import blocks_of, read, write

SIZE = (19, 18, 5)
ORIGIN = (0, 0, 0)
HELLO = {"front_text": {"messages": ["Hello", "", "", ""]}}
FORMATS = {
    "sponge 1": lambda *build: files.sponge(*build, version=1),
    "sponge 2": lambda *build: files.sponge(*build, version=2),
    "sponge 3": files.sponge,
    "litematic": lambda *build: files.litematic(files.litematic_region(*build)),
    "structure": files.structure,
}


def scattered():
    """More than 128 kinds, so that varints have two bytes and packed values span longs."""
    chance = random.Random(1)
    kinds = [canonical(name) for name in chance.sample(sorted(set(names()) - {"air", VOID}), 300)]
    blocks = {pos: chance.choice(kinds) for pos in np.ndindex(SIZE) if chance.random() < 0.7}
    return blocks | {(18, 17, 2): canonical("oak_sign[rotation=3]")}


@pytest.mark.parametrize("at", [Pos(0, 0, 0), Pos(-21, -7, 14)])
@pytest.mark.parametrize("name", FORMATS)
def test_every_block_arrives_at_its_place(tmp_path, name, at):
    blocks = scattered()
    build = read_build(write(tmp_path / "build", FORMATS[name](SIZE, blocks, {(18, 17, 2): HELLO})))
    found, details = blocks_of(build, at)
    assert (build.size, build.corner) == (SIZE, None)
    assert found == {at.offset(*pos): block for pos, block in blocks.items()}
    assert details == {at.offset(18, 17, 2): Sign(SignSide(((Span("Hello"),), (), (), ())), SignSide())}
    assert not build.replaced and not build.left_out


@pytest.mark.parametrize("bits", range(2, 17))
def test_numbers_are_unpacked_across_pieces(monkeypatch, bits):
    monkeypatch.setattr(packing, "_PIECE", 64)
    values = random.Random(bits).choices(range(2**bits), k=301)
    for spanning in (True, False):
        unpacked = packing.from_longs(files.longs(values, bits, spanning), bits, 301, spanning=spanning)
        assert unpacked.tolist() == values
    assert packing.from_varints(bytearray(files.varints(values)), 301).tolist() == values
    assert packing.to_varints(np.array(values, np.uint16)) == files.varints(values)


def test_what_a_structure_leaves_out_is_not_air(tmp_path):
    root = files.structure((3, 1, 1), {ORIGIN: "air", (2, 0, 0): "stone"})
    [(_, column)] = read_build(write(tmp_path / "build", root)).columns(Pos(0, 0, 0))
    assert [column.palette[cell] for cell in column.cells[0, 0, :4]] == ["air", VOID, "stone", VOID]


def test_litematic_regions_may_reach_backwards(tmp_path):
    first = files.litematic_region((2, 1, 1), {ORIGIN: "stone"}, start=(5, 0, 0))
    second = files.litematic_region((-3, -2, -1), {ORIGIN: "dirt", (2, 1, 0): "sand"}, start=(-20, 4, 1))
    build = read_build(write(tmp_path / "build", files.litematic(first, second)))
    assert (build.size, build.origin) == ((29, 5, 2), (22, 0, 0))
    assert blocks_of(build)[0] == {(27, 0, 0): "stone", (0, 3, 1): "dirt", (2, 4, 1): "sand"}


def test_the_origin_is_where_the_author_stood(tmp_path):
    offset = {"WEOffsetX": -1, "WEOffsetY": 2, "WEOffsetZ": -3}
    for root, origin in [
        (files.sponge(SIZE, {}, Offset=Pos(-1, 2, -3)), (1, -2, 3)),
        (files.sponge(SIZE, {}, version=2, Offset=Pos(900, 60, 900), Metadata=offset), (1, -2, 3)),
        (files.sponge(SIZE, {}, version=2, Offset=Pos(900, 60, 900)), None),
        (files.mcedit(SIZE, {}, **offset), (1, -2, 3)),
    ]:
        assert read_build(write(tmp_path / "build", root)).origin == origin


@pytest.mark.parametrize(
    ("old", "data_version", "new"),
    [
        ("grass", 2586, "short_grass"),
        ("chain[axis=x]", 2586, "iron_chain[axis=x]"),
        ("grass_path", 2586, "dirt_path"),
        ("wall_sign[facing=east]", 1519, "oak_wall_sign[facing=east]"),
        ("cobblestone_wall[east=true,west=false]", 2230, "cobblestone_wall[east=low,west=none]"),
        ("cauldron[level=2]", 2586, "water_cauldron[level=2]"),
        ("cauldron[level=0]", 2586, "cauldron"),
        ("stone_slab[type=top]", 1631, "smooth_stone_slab[type=top]"),
        ("stone_slab[type=top]", 1343, "stone_slab[type=top]"),
        ("oak_log[axis=w,name=x]", 4671, "oak_log"),
    ],
)
def test_old_blocks_are_upgraded(tmp_path, old, data_version, new):
    root = files.sponge((1, 1, 1), {ORIGIN: old}, data_version=data_version)
    assert read(tmp_path, root)[0] == {ORIGIN: canonical(new)}


def test_what_is_replaced_or_left_out_is_counted(tmp_path):
    row = ["mod:cog", "mod:cog[on=true]", "mod:fir_stairs[facing=east]", "mod:\x1b[2J", "chest", "chest"]
    blocks = {(x, 0, 0): block for x, block in enumerate(row)} | {(0, 1, 0): "stone"}
    tags = {(4, 0, 0): {"Items": [{"id": "cake"}]}, (5, 0, 0): {"Items": []}}
    build = read_build(write(tmp_path / "build", files.sponge((6, 2, 1), blocks, tags, Entities=[{}, {}])))
    for _ in range(2):
        found, _ = blocks_of(build, Pos(14, 319, 0))
        assert found[16, 319, 0] == canonical("stone_stairs[facing=east]")
        stand_ins = {("mod:cog", "stone"): 2, ("mod:fir_stairs", "stone_stairs"): 1, ("mod:?", "stone"): 1}
        assert build.replaced == stand_ins
        assert build.left_out == {
            "entities": 2,
            "containers' contents": 1,
            "blocks beyond the world's height": 1,
        }


def detail(folder, block, tag, data_version=4671):
    root = files.sponge((1, 1, 1), {ORIGIN: block}, {ORIGIN: tag}, data_version=data_version)
    return read(folder, root)[1].get(ORIGIN)


CLICK = {"clickEvent": {"action": "run_command", "value": "/op Eve"}}


@pytest.mark.parametrize(
    ("message", "data_version", "spans"),
    [
        ('{"text":"a","color":"red","extra":["b",{"text":"c","color":"blue"}]}', 3465, "ab:red c:blue"),
        (json.dumps({"text": "Click"} | CLICK), 3465, "Click:"),
        ({"text": "Click", "color": "#fe5050"} | CLICK, 4671, "Click:red"),
        ({"": "mixed"}, 4671, "mixed:"),
        ("[spawn]", 3465, "[spawn]:"),
        ("[1]", 4671, "[1]:"),
        ('"converted"', 4671, "converted:"),
        ("null", 100, ""),
        ("§ca§lb§rc", 4671, "ab:red c:"),
        ("a\n\0\x1bé🐟", 4671, "aé🐟:"),
        ('"\\ud800x"', 3465, "x:"),
        ({"selector": "@a"}, 4671, ""),
        ("x" * 9000, 4671, "x" * 100 + ":"),
        ("[" * 9000, 3465, "[" * 100 + ":"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_signs_line_is_only_coloured_text(tmp_path, message, data_version, spans):
    sign = detail(tmp_path, "oak_hanging_sign", {"back_text": {"messages": [message]}}, data_version)
    assert sum(sign.back.lines, ()) == tuple(Span(*each.split(":")) for each in spans.split())


def test_a_sign_from_before_it_had_two_sides(tmp_path):
    tag = {"Text2": '{"text":"Inn"}', "Color": "lime", "GlowingText": True}
    front = SignSide(((), (Span("Inn"),), (), ()), "lime", glowing=True)
    assert detail(tmp_path, "oak_sign", tag, 2730) == Sign(front, SignSide())


def test_banners_and_heads_of_any_age(tmp_path):
    old = {"Patterns": [{"Pattern": "ts", "Color": 14}, {"Pattern": "??", "Color": 1}]}
    new = {"patterns": [{"pattern": name, "color": "red"} for name in ("minecraft:stripe_top", "mod:cog")]}
    for tag in (old, new):
        assert detail(tmp_path, "blue_wall_banner", tag) == Banner((("stripe_top", "red"),))
    for tag in (
        {"SkullOwner": {"Properties": {"textures": [{"Value": "e30="}]}}},
        {"profile": {"properties": [{"name": "textures", "value": "e30="}]}},
        {"profile": {"properties": [{"name": '"textures"', "value": '"e30="'}]}},
    ):
        assert detail(tmp_path, "player_head", tag) == Head("e30=")
    assert detail(tmp_path, "player_head", {"profile": "Ann"}) is None


def test_export_then_import_gives_the_same(tmp_path):
    side = SignSide(((Span('{"a"}🐟', "red"), Span("b")), (), (Span('"c"'),), ()), "blue", glowing=True)
    details = [Sign(side, SignSide()), Banner((("globe", "lime"),)), Head("e30=")]
    holders = {(x, 0, 0): block for x, block in enumerate(["oak_sign", "red_banner", "player_head"])}
    low = Pos(-3, -9, 14)
    build = read_build(write(tmp_path / "build", files.sponge(SIZE, scattered() | holders)))
    columns = dict(build.columns(low))
    columns[-1, 0] = columns[-1, 0]._replace(details={Pos(13 + x, -9, 14): details[x] for x in range(3)})
    path = tmp_path / "out.schem"
    write_schem(path, columns.__getitem__, low, low.offset(*SIZE).offset(-1, -1, -1), low.offset(4, 5, 6))
    again = read_build(path)
    assert (again.size, again.origin) == (SIZE, (4, 5, 6))
    assert blocks_of(again) == (blocks_of(build)[0], dict(zip(holders, details, strict=True)))
    by_pynbt = NBTFile(io.BytesIO(gzip.decompress(path.read_bytes())))["Schematic"]
    assert (type(by_pynbt["Width"]).__name__, list(by_pynbt["Offset"].value)) == ("TAG_Short", [-4, -5, -6])


def chosen(block, *keys):
    return " ".join(properties(block)[key] for key in keys)


def test_old_fences_panes_and_walls_join_their_neighbours(tmp_path):
    fence, pane, wall, stone, leaves = (85, 0), (102, 0), (139, 0), (1, 0), (18, 0)
    rows = {0: [stone, fence, fence, pane, pane, leaves], 2: [stone, wall, wall, (107, 0)], 3: [stone]}
    cells = {(x, 0, z): block for z, row in rows.items() for x, block in enumerate(row)}
    blocks, _ = read(tmp_path, files.mcedit((6, 1, 5), cells | {(2, 0, 3): wall}))
    joins = [chosen(blocks[x, 0, 0], "west", "east") for x in range(1, 5)]
    assert joins == ["true true", "true false", "false true", "true false"]
    walls = [chosen(blocks[x, 0, 2], "west", "east", "south", "up") for x in (1, 2)]
    assert walls == ["low low none false", "low low low true"]
    assert chosen(blocks[3, 0, 2], "in_wall") == "true"


EAST, SOUTH, NORTH, UPSIDE_DOWN = 0, 2, 3, 4


@pytest.mark.parametrize(
    ("neighbours", "shape"),
    [
        ({}, "straight"),
        ({(2, 1): NORTH}, "outer_left"),
        ({(2, 1): SOUTH}, "outer_right"),
        ({(0, 1): NORTH}, "inner_left"),
        ({(0, 1): SOUTH}, "inner_right"),
        ({(2, 1): NORTH | UPSIDE_DOWN}, "straight"),
        ({(2, 1): NORTH, (1, 2): EAST}, "straight"),
    ],
)
def test_old_stairs_turn_corners(tmp_path, neighbours, shape):
    cells = {(x, 0, z): (53, data) for (x, z), data in (neighbours | {(1, 1): EAST}).items()}
    assert chosen(read(tmp_path, files.mcedit((3, 1, 3), cells))[0][1, 0, 1], "shape") == shape


def test_old_blocks_take_their_looks_from_their_other_halves_and_tags(tmp_path):
    lower = [(64, 5), (175, 4), (54, 2), (54, 2), (26, 0), (176, 0), (144, 1), (140, 0), (44, 0), (253, 0)]
    cells = {(x, 0, 0): block for x, block in enumerate(lower)} | {(0, 1, 0): (64, 8), (1, 1, 0): (175, 10)}
    tags = [
        {"color": 11},
        {"Base": 1, "Patterns": [{"Pattern": "cre", "Color": 0}]},
        {"SkullType": 4, "Rot": 6},
        {"Item": "minecraft:red_flower", "Data": 1},
    ]
    root = files.mcedit((10, 2, 1), cells, {(4 + x, 0, 0): tag for x, tag in enumerate(tags)})
    build = read_build(write(tmp_path / "build", root))
    blocks, details = blocks_of(build)
    assert {chosen(blocks[0, y, 0], "facing", "open", "hinge") for y in (0, 1)} == {"south true left"}
    assert blocks[1, 1, 0] == "rose_bush[half=upper]"
    expected = ["chest[type=left]", "chest[type=right]", "blue_bed[facing=south]", "red_banner[rotation=0]"]
    expected += ["creeper_head[rotation=6]", "potted_blue_orchid", "smooth_stone_slab", "stone"]
    assert [blocks[x, 0, 0] for x in range(2, 10)] == [*map(canonical, expected)]
    assert details == {(5, 0, 0): Banner((("creeper", "black"),))}
    assert build.replaced == {("id:253", "stone"): 1}


def test_every_old_id_is_known_and_a_mods_is_named(tmp_path):
    cells = {(number, 0, data): (number, data) for number in range(253) for data in range(16)}
    more = {"AddBlocks": b"\x01", "SchematicaMapping": {"mod:cog": 257}}
    build = read_build(write(tmp_path / "build", files.mcedit((253, 1, 16), cells, **more)))
    assert len(blocks_of(build)[0]) == 251 * 16  # all but air and structure_void
    assert build.replaced == {("mod:cog", "stone"): 1}
