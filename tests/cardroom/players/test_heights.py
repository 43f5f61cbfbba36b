"""Climbing, bouncing, sliding and falling, by vanilla's figures for each tick; and life indoors."""

import pytest

from cardroom.api import Pos, Side
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from tests.cardroom.visitor import LAWN
from tests.room.scenery import filled, import_blocks

X, Z = 40.5, 40.5


def flight(y, speed, landing):
    """Returns the heights, and the speed at the end."""
    heights = []
    while speed > 0 or y > landing:
        y = y + speed if speed > 0 else max(y + speed, landing)
        heights.append(y)
        speed = (speed - 0.08) * 0.98
    return heights, speed


def upright(heights):
    return [(X, y, Z) for y in heights]


def tower(room, block, height):
    room.set_blocks(block, *(LAWN.offset(y=y) for y in range(height)))


@pytest.mark.parametrize(
    "block", ["ladder", "vine[north=true]", "scaffolding", "water", "twisting_vines_plant"]
)
def test_climbing_up_and_down_but_not_beyond(room, ann, block):
    tower(room, block, 20)
    heights = [64 + step / 8 for step in range(161)]
    assert ann.walk(upright(heights + heights[::-1] + heights))
    assert not ann.walk(upright(84 + step / 8 for step in range(40)))


def test_a_bubble_column_throws_a_swimmer_clear(room, ann):
    tower(room, "bubble_column[drag=false]", 28)
    assert ann.walk(upright([*(64 + 0.7 * step for step in range(40)), *flight(91.3, 0.9, 92)[0]]))


@pytest.mark.parametrize(
    ("block", "top", "spring"), [("slime_block", 64, 1), ("red_bed", 63.5625, 0.66), ("stone", 64, 1)]
)
def test_only_slime_and_beds_bounce(room, ann, block, top, spring):
    room.set_blocks(block, LAWN.offset(y=-1))
    ann.go_to(LAWN.offset(y=60))
    fall, speed = flight(124, 0, top)
    assert ann.walk(upright(fall))
    bounce, speed = flight(top, -speed * spring, top)
    assert ann.walk(upright(bounce + flight(top, -speed * spring, top)[0])) == (block != "stone")


@pytest.mark.parametrize("floor", ["blue_ice", "stone"])
def test_only_ice_keeps_a_runner_at_twenty_blocks_a_second(room, ann, floor):
    room.set_blocks(floor, *(LAWN.offset(x, -1) for x in range(41)))
    lane = [(X + x, 64, Z) for x in range(40)]
    assert ann.walk((lane + lane[::-1]) * 8) == (floor == "blue_ice")


@pytest.mark.parametrize("stride", [0.2, 2, 7])
@pytest.mark.parametrize(
    "wall", ["deepslate", "glass_pane[east=true,west=true]", "oak_fence[east=true,west=true]"]
)
def test_no_stride_passes_a_wall(room, ann, wall, stride):
    room.set_blocks(wall, LAWN.offset(z=1))
    ann.walk((X, 64, Z + stride * step) for step in range(1, 9))
    assert ann.player.z < 41.5


def test_a_door_shut_at_the_last_moment_pulls_nobody_back(room, ann):
    room.set_blocks("oak_door[facing=south]", LAWN.offset(z=1))
    assert ann.walk((X, 64, Z + step / 5) for step in range(12))


def shaft(room, pos):
    room.set_blocks("air", *(pos.offset(y=-y) for y in range(1, 5)))


def test_whoever_falls_out_of_the_world_is_at_the_spawn_with_their_items(room, ann):
    ann.give("3 diamond")
    shaft(room, LAWN)
    heights = flight(64, 0, -80)[0]
    assert ann.walk(upright(y for y in heights if y > -72))
    ann.walk(upright([next(y for y in heights if y < -72)]))
    assert (ann.position, ann.count("diamond")) == ((0.5, 64, 0.5), 3)


def test_an_item_never_falls_out_of_the_world(room, ann):
    ann.give("diamond")
    ann.go_to(LAWN, Side.SOUTH)
    ann.do(intents.DropHeld(True))
    assert ann.on_the_ground() == {"diamond": 1}
    shaft(room, LAWN.offset(z=2))
    room.ticks(20)
    assert (ann.on_the_ground(), ann.count("diamond")) == ({}, 1)
    assert "you keep it" in ann.do(intents.DropHeld(True))
    assert ann.count("diamond") == 1


@pytest.mark.parametrize(("headroom", "floor"), [(2, "stone"), (3, "spruce_slab[type=top]"), (4, "stone")])
def test_a_table_in_a_tight_attic(room, headroom, floor):
    """The chair's back is to the wall, and there is a balcony behind that."""
    middle = Pos(40, 200, 40)
    chair = middle.offset(z=2)
    import_blocks(
        room,
        filled(floor, middle.offset(-3, -1, -3), middle.offset(3, -1, 5))
        | filled("stone", middle.offset(-3, 0, -3), middle.offset(3, headroom, 3))
        | filled("air", middle.offset(-2, 0, -2), middle.offset(2, headroom - 1, 2)),
    )
    ann = room.join("Ann")
    ann.give("oak_large_game_table", "oak_game_chair", "go_fish_mat", "diamond")
    ann.go_to(middle.offset(2, 0, 2), Side.NORTH)
    assert "Table placed" in ann.place("Oak Large Game Table", middle.offset(z=1))
    ann.place("Oak Game Chair", chair)
    ann.place("Go Fish Mat", middle.offset(y=1))
    assert "You have joined" in ann.use(chair)
    room.act(lambda tx: tx.sit(tx.player, tx.seat(tx.player.id)._replace(lifted=True)), ann)
    assert ann.player.eye[1] - 200 == pytest.approx(min(headroom - 0.25, 2.86))
    ann.stand()
    assert ann.position[1:] == (200, 42.5)
    ann.go_to(middle.offset(2, 0, 2), Side.SOUTH)
    ann.hold("diamond")
    ann.do(intents.DropHeld(True))
    assert [(item.y, item.z) for item in ann.seen(m.AddItem)] == [(200, 42.5)]
