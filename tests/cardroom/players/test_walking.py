"""Honest moves always stand. The jumps follow vanilla's figures for each tick."""

import pytest

from cardroom.api import Pos, Side
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from tests.cardroom.visitor import LAWN, PUBLIC

X, Z = 40.5, 40.5
CHAIR = PUBLIC.towards(Side.SOUTH, 2)


def jump(x, y, landing, speed=0.6, climb=0.42):
    """A leap to the east, or with no `climb` a fall."""
    while climb > 0 or y > landing:
        x, y = x + speed, max(y + climb, landing) if climb <= 0 else y + climb
        speed, climb = min(speed, 0.36), (climb - 0.08) * 0.98
        yield x, y, Z


def sprint(leaps):
    path = [(X, 64, Z)]
    for _ in range(leaps):
        path += jump(path[-1][0], 64, 64)
    return path


def test_sprint_jumping_there_and_back(ann):
    path = sprint(15)
    assert ann.walk((path + path[::-1]) * 3)


def test_ten_seconds_of_moves_may_come_at_once(ann):
    assert ann.walk(sprint(16), seconds_each=0)


def test_a_last_moment_jump_off_a_tower_and_the_fall(room, ann):
    room.set_blocks("stone", LAWN.offset(y=50))
    ann.go_to(LAWN.offset(y=51))
    assert ann.walk([(41.29, 115, Z), (41.89, 115, Z), *jump(41.89, 115, 64)])


@pytest.mark.parametrize(
    ("block", "heights"),
    [
        ("oak_slab[type=bottom]", [64.5]),
        ("oak_stairs[facing=east]", [64.5, 65]),
        ("oak_fence[waterlogged=false]", [65.5]),
        ("lily_pad", [64.09375]),
    ],
)
def test_stepping_onto_part_blocks_and_jumping_off(room, ann, block, heights):
    room.set_blocks(block, LAWN.offset(x=1))
    assert ann.walk([*((41.5, y, Z) for y in heights), *jump(41.5, heights[-1], 64)])


def test_wading_through_the_pond(ann):
    ann.go_to(Pos(0, 64, 8))
    heights = [64, 63.6, 63, 63, 63.1, 63.5, 63.3, 63.8, 64.1, 64]
    assert ann.walk((0.5, y, z) for y, z in zip(heights, [9.9, 10.4, *[12] * 6, 14.9, 15.4], strict=True))


def test_walking_along_the_border(ann):
    ann.go_to(Pos(127, 64, -128))
    assert ann.walk([(127.7, 64, -127.7), (127.7, 64, -127.2)])
    assert not ann.walk([(128.5, 64, -127.2)])


@pytest.mark.parametrize("y", [64, 64.7])
def test_someone_inside_blocks_can_walk_out(room, ann, y):
    room.set_blocks("stone", *(LAWN.offset(x, up) for x in (0, 1) for up in (0, 1)))
    room.console(f"tp Ann {X} {y} {Z}")
    assert ann.walk((X + step / 5, y, Z) for step in range(12))


@pytest.mark.parametrize(
    "path",
    [
        [(X + 11, 64, Z)],
        [(X + 9 * (step % 2), 64, Z) for step in range(20)],
        [(X, 64 + step / 4, Z) for step in range(20)],
        [(X, 63, Z)],
        [(X, 50, Z)],
        [(X, 64, Z + 1)],
        [(1e300, 1e300, Z)],
    ],
    ids=["leap", "speed", "flight", "lawn", "void", "wall", "huge"],
)
def test_an_impossible_move_is_undone(room, ann, path):
    room.set_blocks("oak_log[axis=x]", LAWN.offset(z=1))
    assert not ann.walk(path)
    assert ann.position in [(X, 64, Z), *path[:-1]]


def test_moves_from_before_a_teleport_are_ignored(room, ann):
    ann.command("spawn")
    room.door.handle(ann, intents.Move(1.5, 64, 0.5, True))
    assert ann.player.pos == Pos(0, 64, 0)
    assert ann.walk([(1.5, 64, 0.5)])
    assert ann.player.pos == Pos(1, 64, 0)


@pytest.mark.parametrize("ending", ["quit", "crash"])
def test_a_player_comes_back_where_they_were(room, ann, ending):
    ann.walk([(42.25, 64, 41.75)])
    if ending == "quit":
        ann.quit()
    else:
        room.ticks(600)
        room.restart()
    assert room.join("Ann").position == (42.25, 64, 41.75)


@pytest.mark.parametrize("width", [0, 4])
def test_a_player_does_not_come_back_inside_a_block(room, ann, width):
    ann.quit()
    span = range(-width, width + 1)
    room.set_blocks("stone", *(LAWN.offset(x, y, z) for x in span for y in range(5) for z in span))
    ann = room.join("Ann")
    assert [ann.block(ann.player.pos.offset(y=y)) == "air" for y in (-1, 0, 1)] == [False, True, True]


def test_a_player_outside_a_shrunken_border_comes_back_at_the_spawn(room, make_room, ann):
    ann.quit()
    assert make_room(disk=room.disk, world={"radius": 32}).join("Ann").position == (0.5, 64, 0.5)


def test_standing_up_dismounts_before_it_teleports_and_restores_the_reach(ann):
    ann.sit(CHAIR)
    assert ann.got(m.Reach)[-1].blocks == 6
    ann.received.clear()
    ann.shift()
    kinds = [type(message) for message in ann.received]
    assert kinds.index(m.Ride) < kinds.index(m.Teleport)
    assert (ann.vehicle, ann.position, ann.got(m.Reach)[-1].blocks) == (None, (-6.5, 64, 11.5), 3)


def test_a_teleport_and_a_seat_in_one_action_leave_the_player_in_the_chair(room, ann):
    ann.sit(CHAIR)
    seat = room.tx.seat(ann.player.id)
    room.act(lambda tx: (tx.teleport(tx.player, LAWN, Side.NORTH), tx.sit(tx.player, seat)), ann)
    assert (bool(ann.vehicle), ann.player.pos[::2]) == (True, CHAIR[::2])


@pytest.mark.parametrize("x", [-6.5, -4.8], ids=["middle", "edge"])
def test_a_board_can_be_stood_on_only_while_nobody_sits_at_it(ann, bo, x):
    bo.go_to(PUBLIC.offset(y=1))
    assert bo.walk([(x, 65, 7.5)])
    ann.sit(CHAIR)
    assert not bo.walk([(x, 65, 7.5)])  # a still client repeats its place every second
    assert (bo.position[1], "keep off" in bo.chat[-1]) == (64, True)
    assert bo.walk([bo.position])


def test_a_chair_takes_one_sitter_and_is_free_once_they_leave(ann, bo):
    ann.sit(CHAIR)
    assert bo.sit(CHAIR) == "Someone is sitting there."
    ann.quit()
    bo.sit(CHAIR)
    assert bo.vehicle
