import struct

import pytest

from cardroom.api import Pos
from cardroom.builds import VOID, nbt, read_build
from cardroom.protocol.block_states import canonical
from tests.cardroom.builds import files
from tests.cardroom.builds.files import as_folder, as_zip, blocks_of, chunk, entry, level, packed, regions

# 26 kinds take five bits, which do not divide a long.
NOTES = {(n % 16, n % 7, n % 5): canonical(f"note_block[note={n}]") for n in range(25)}
STONE = packed(chunk({(1, 2, 3): "stone"}))


def moved(blocks, *by):
    return {Pos(*pos).offset(*by): block for pos, block in blocks.items()}


@pytest.mark.parametrize("store", [as_folder, as_zip])
@pytest.mark.parametrize(("version", "bottom", "height"), [(1631, 0, 256), (2586, 0, 256), (4671, -64, 384)])
def test_chunks_of_each_layout(tmp_path, store, version, bottom, height):
    sign = {(-1, 47, 16): {"Text1": '"Hi"'}}
    blocks = NOTES | {(15, 15, 0): canonical("oak_sign")}
    world = regions(
        {(-1, 1): packed(chunk(blocks, sign, version, y=32)), (0, 0): packed(chunk({}, (), version))}
    )
    build = read_build(store(tmp_path, world | level(SpawnX=2, SpawnY=40, SpawnZ=3)))
    assert (build.corner, build.size, build.origin) == (
        (-16, bottom, 0),
        (32, height, 32),
        (18, 40 - bottom, 3),
    )
    for shift in [(0, 0, 0), (5, 3, -9)]:
        found, details = blocks_of(build, build.corner.offset(*shift))
        assert found == moved(moved(blocks, -16, 32, 16), *shift)
        assert details[Pos(-1, 47, 16).offset(*shift)].front.lines[0][0].text == "Hi"


@pytest.mark.parametrize("own_file", [False, True])
@pytest.mark.parametrize("method", [files.GZIP, files.ZLIB, files.PLAIN, files.LZ4])
def test_each_way_of_packing_a_chunk(tmp_path, method, own_file):
    data = packed(chunk(NOTES), method)
    world = regions({(-2, 3): bytes([method | 128]) if own_file else data})
    world |= {"region/c.-2.3.mcc": data[1:]} if own_file else {}
    assert blocks_of(read_build(as_folder(tmp_path, world)))[0] == moved(NOTES, -32, 0, 48)


@pytest.mark.parametrize(
    "spell",
    [str, lambda block: entry(block, "id", "properties") if "[" in block else {"": f"minecraft:{block}"}],
)
def test_the_newest_folders_and_palettes(tmp_path, spell):
    blocks = {(0, 0, 0): "stone", (1, 0, 0): "oak_log[axis=x]"}
    world = regions({(0, 0): packed(chunk(blocks, spell=spell))}, "dimensions/minecraft/overworld/region")
    for other in ("region", "DIM-1/region", "dimensions/minecraft/the_end/region"):
        world |= regions({(0, 0): STONE}, other)
    world |= level(spawn={"pos": Pos(1, 2, 3)})
    for path in (as_folder(tmp_path / "world", world), tmp_path, as_zip(tmp_path, world)):
        build = read_build(path)
        assert (blocks_of(build)[0], build.origin) == (blocks, (1, 66, 3))


def test_region_files_alone_are_enough(tmp_path):
    as_folder(tmp_path, regions({(900, -900): STONE}) | {"region/r.28.-28.mca": b""})
    for path in (tmp_path, tmp_path / "region", tmp_path / "region/r.28.-29.mca"):
        assert blocks_of(read_build(path))[0] == {(14401, 2, -14397): "stone"}


def test_an_area_or_the_spawn_chooses_the_blocks(tmp_path):
    world = regions({(0, 0): packed(chunk(NOTES)), (100, 0): STONE, (131, 0): STONE, (132, 0): STONE})
    path = as_folder(tmp_path, world | level(SpawnX=1600, SpawnY=0, SpawnZ=0))
    build = read_build(path)
    assert blocks_of(build)[0] == {(1601, 2, 3): "stone", (2097, 2, 3): "stone"}
    assert list(build.left_out.values()) == [2]
    build = read_build(path, (8, 3, 2, 1))
    assert (build.corner, build.size) == ((2, -64, 1), (7, 384, 3))
    assert blocks_of(build)[0] == {
        pos: b for pos, b in NOTES.items() if 2 <= pos[0] <= 8 and 1 <= pos[2] <= 3
    }


def test_a_chunk_that_was_barely_begun_covers_nothing(tmp_path):
    begun = {"DataVersion": 4671, "Status": "minecraft:structure_starts"}
    world = regions({(0, 0): packed(begun), (1, 0): packed(chunk({})), (3, 0): packed(chunk(NOTES) | begun)})
    build = read_build(as_folder(tmp_path, world))
    columns = dict(build.columns(build.corner))
    assert list(columns) == [(1, 0), (3, 0)]
    assert columns[1, 0].palette == ("air",) and VOID not in columns[3, 0].palette


def test_entities_and_heights_beyond_ours_are_counted(tmp_path):
    def doubles(x):
        return bytes([nbt.LIST, 0, 3]) + b"Pos" + struct.pack(">Bi3d", nbt.DOUBLE, 3, x, 0, 0) + b"\0"

    entities = b"\3\x0a\0\0\x09\0\x08Entities\x0a\0\0\0\2" + doubles(1.5) + doubles(12) + b"\0"
    world = regions({(0, 0): packed(chunk(NOTES, y=320))}) | regions({(0, 0): entities}, "entities")
    build = read_build(as_folder(tmp_path, world), (0, 0, 9, 9))
    assert blocks_of(build, Pos(11, -64, 11))[0] == {}
    assert build.left_out == {"entities": 1, "chunk sections beyond the world's height": 1}
