"""Presets, scenery that comes and goes, the spawn and the time."""

from random import Random

import numpy as np
import pytest

from cardroom.api import GROUND, Pos
from cardroom.blocks.layout import LAYOUT, MARKERS
from cardroom.blocks.light import light_of
from cardroom.core.sight import chunks_around
from cardroom.protocol import messages as m
from cardroom.testing.client import plain
from gofish_plugin.state.records import TABLES
from tests.cardroom.visitor import LAWN

MEADOW = Pos(10, GROUND, -45)


@pytest.fixture
def lake(make_room):
    return make_room(world={"preset": "lake"})


def terrain_of(room):
    return room.door.features.terrain


def chunk_of(room, key):
    terrain_of(room).chunk(key)
    room.settle()
    (chunk,) = terrain_of(room).chunk(key).messages
    return chunk


def labels(guest):
    return {plain(label.text): (label.x, label.z) for label in guest.seen(m.AddLabel)}


def test_a_lake_save_reopens_the_same_whatever_the_preset_says(lake):
    saved, tables, before = dict(lake.disk.data), [*lake.tx.records(TABLES)], chunk_of(lake, (0, 1))
    assert len(tables) >= 8
    lake.restart_with(world={"preset": "empty"})
    after = chunk_of(lake, (0, 1))
    assert (lake.disk.data, sorted(lake.tx.records(TABLES))) == (saved, sorted(tables))
    assert after.column.palette == before.column.palette
    assert np.array_equal(after.column.cells, before.column.cells)
    assert np.array_equal(after.light.block, before.light.block)


def test_a_save_from_before_presets_is_the_lawn(room):
    room.disk.data = {key: data for key, data in room.disk.data.items() if key[1] != LAYOUT.kind}
    saved = dict(room.disk.data)
    room.restart_with(world={"preset": "lake"})
    assert room.disk.data == saved
    assert room.tx.block(Pos(0, GROUND - 1, 40)) == "grass_block"


def test_the_empty_preset_is_a_platform_in_the_void(make_room):
    room = make_room(world={"preset": "empty"})
    ann = room.join("Ann")
    assert (ann.position, ann.block(Pos(0, GROUND - 1, 0))) == ((0.5, GROUND, 0.5), "bedrock")
    assert room.tx.block(Pos(9, GROUND - 1, 0)) == "air"
    assert not room.tx.records(TABLES)


def test_markers_are_offered_once_and_only_a_gofish_with_room_becomes_a_table(room, caplog):
    before = {*room.tx.records(TABLES)}
    for x, word in (40, "gofish"), (43, "gofish"), (60, "chess"), (127, "gofish"):
        room.disk.data["room:main", MARKERS.kind, f"[{x},64,40]"] = f'["{word}",0,[]]'
    room.restart()
    room.restart()
    assert room.tx.records(TABLES).keys() - before == {Pos(40, GROUND, 40)}
    assert caplog.text.count("No table was made") == 2


def test_the_village_is_protected_and_the_meadows_are_free(lake):
    ann = lake.join("Ann")
    assert "meadows" in "".join(ann.chat)
    for table in lake.tx.records(TABLES):
        ann.go_to(table.offset(x=3))
        lake.ticks()
        assert "village is protected" in ann.dig(table.offset(4, -1, 0))
    ann.go_to(MEADOW.offset(x=2))
    lake.ticks()
    assert ann.place("oak_planks", MEADOW) == ""
    assert (ann.block(MEADOW), terrain_of(lake).is_scenery(MEADOW)) == ("oak_planks", False)
    assert terrain_of(lake).is_scenery(MEADOW.offset(y=-1))


def test_chunks_are_read_when_someone_is_near_and_dropped_when_they_go(lake):
    lake.restart()
    loaded, far = terrain_of(lake).scenery.loaded, Pos(120, 110, -120)
    assert len(loaded) <= 25
    ann = lake.join("Ann")
    ann.go_to(far)
    lake.ticks(200)
    assert far.chunk in ann.chunks
    assert far.chunk in loaded
    ann.quit()
    lake.ticks(200)
    assert far.chunk not in loaded


def test_saved_light_is_that_of_the_blocks_and_follows_an_edit_in_the_next_chunk(lake):
    def check(key):
        columns = {near: chunk_of(lake, near).column for near in chunks_around(key, 1)}
        fresh, sent = light_of(columns, [key])[key], chunk_of(lake, key).light
        start, rows = GROUND - fresh.bottom, GROUND - sent.bottom
        assert np.array_equal(fresh.sky[start], sent.sky[rows])
        assert np.array_equal(fresh.block[start], sent.block[rows])
        return sent.block[rows, 3, 0]

    before = check((0, -3))
    lake.set_blocks("glowstone", Pos(-1, GROUND, -45))
    assert before < check((0, -3)) == 14


def test_light_after_random_edits_is_as_if_computed_afresh(lake):
    random, keys = Random(1), chunks_around((0, 0), 1)
    for _ in range(12):
        for key in keys:
            chunk_of(lake, key)  # so that a stale one would be at hand
        pos = Pos(random.randrange(-18, 34), random.randrange(58, 100), random.randrange(-18, 34))
        lake.set_blocks(
            random.choice(["glowstone", "stone", "air", "oak_slab", "water"]), pos, pos.offset(y=1)
        )
        columns = {key: chunk_of(lake, key).column for key in chunks_around((0, 0), 2)}
        for key, fresh in light_of(columns, keys).items():
            assert all(map(np.array_equal, fresh, chunk_of(lake, key).light))


def test_a_damaged_chunk_is_logged_and_the_rest_still_arrives(lake, caplog):
    lake.disk.data["scenery:main", "scenery", "[4,0]"] = '["AAAA","AAAA"]'
    lake.restart()
    ann = lake.join("Ann")
    lake.ticks(20)
    assert {(4, 0), (5, 0)} <= ann.chunks.keys()
    assert "the chunk [4,0] cannot be read" in caplog.text


def test_the_spawn_moves_with_its_protection_and_labels_and_is_saved(room, ann):
    assert (2.5, 7.5) in labels(room.join("Cy")).values()
    room.set_blocks("barrel", LAWN.offset(z=5))
    assert "permission" in ann.command("setworldspawn")
    assert "Nobody can stand" in room.console(f"setworldspawn {LAWN.x} 80 {LAWN.z}")
    assert room.console(f"setworldspawn {LAWN} 90") == f"Set the spawn to {LAWN}"
    assert (LAWN.x + 0.5, LAWN.z + 5.5) in labels(ann).values()
    room.restart()
    bo = room.join("Bo")
    assert (bo.position, bo.player.yaw) == ((LAWN.x + 0.5, GROUND, LAWN.z + 0.5), 90)
    assert bo.got(m.Join)[0].spawn == LAWN
    bo.dig(LAWN.offset(1, -1, 0))
    assert bo.block(LAWN.offset(1, -1, 0)) == "grass_block"


def test_a_chosen_time_is_shown_and_saved_until_the_setting_changes(room, ann):
    assert ann.got(m.Join)[0].time == 6000
    assert "permission" in ann.command("time set night")
    assert "midnight" in room.console("time set teatime")
    room.console("time set midnight")
    room.console("time set 24100")
    assert [told.ticks for told in ann.got(m.SetTime)] == [18_000, 100]
    room.restart()
    assert room.join("Ann").got(m.Join)[0].time == 100
    room.restart_with(world={"time": "dusk"})
    assert room.join("Ann").got(m.Join)[0].time == 12_500
