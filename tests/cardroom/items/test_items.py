"""Drops, parcels, the kit and the barrel."""

import pytest

from cardroom.api import Pos, Side
from cardroom.blocks.lawn import BARREL
from cardroom.entities.drops import MOST_DROPS
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from tests.cardroom.visitor import LAWN, PUBLIC

LANDING = LAWN.offset(z=2)
FULL = f"{36 * 64} paper"


def where(guest):
    return [Pos(int(item.x), item.y, int(item.z)) for item in guest.seen(m.AddItem)]


@pytest.fixture
def dropped(ann):
    ann.give("5 cod")
    ann.do(intents.DropHeld(True))


@pytest.mark.parametrize(("whole_stack", "amount"), [(False, 1), (True, 5)])
def test_a_drop_lands_ahead_for_all_to_see(ann, bo, whole_stack, amount):
    ann.give("5 cod")
    ann.do(intents.DropHeld(whole_stack))
    assert (ann.count("cod"), bo.on_the_ground(), where(bo)) == (5 - amount, {"cod": amount}, [LANDING])


def test_a_drop_stops_at_a_wall_and_waits_before_it_is_picked_up_again(room, ann):
    room.set_blocks("stone", LAWN.offset(0, 1, 1))
    ann.give("cod")
    ann.do(intents.DropHeld(True))
    room.ticks(36)
    assert (where(ann), ann.count("cod")) == ([LAWN], 0)
    room.ticks(8)
    assert (where(ann), ann.count("cod")) == ([], 1)


def test_what_is_picked_up_flies_to_its_taker_before_it_vanishes(room, ann, bo, dropped):
    bo.give(f"{35 * 64} paper", "62 cod")
    (item,) = ann.seen(m.AddItem)
    bo.go_to(LANDING)
    room.ticks(4)
    news = [one for one in ann.received if isinstance(one, m.PickUp) or one == m.Remove((item.id,))]
    assert news == [m.PickUp(item.id, bo.entity, 2), m.Remove((item.id,))]
    assert ann.on_the_ground() == {"cod": 3}


def test_a_drop_never_lands_on_a_board(ann):
    ann.give("cod")
    ann.go_to(PUBLIC.offset(2, 0, 1), Side.WEST)
    ann.do(intents.DropHeld(True))
    assert [pos.y for pos in where(ann)] == [64]


def test_of_two_who_reach_a_drop_one_gets_it(room, ann, bo, dropped):
    cy = room.join("Cy")
    bo.go_to(LANDING)
    cy.go_to(LANDING)
    room.ticks()
    assert (sorted([bo.count("cod"), cy.count("cod")]), where(ann)) == ([0, 5], [])


def test_what_does_not_fit_stays_on_the_ground(room, ann, bo, dropped):
    bo.give(f"{35 * 64} paper", "62 cod")
    bo.go_to(LANDING)
    room.ticks(12)
    assert (bo.count("cod"), ann.on_the_ground(), len(bo.got(m.PickUp))) == (64, {"cod": 3}, 1)


def test_a_drop_follows_the_blocks_under_it_and_at_it(room, ann, bo, dropped):
    heights = []
    for y, block in [(0, "stone"), (1, "stone"), (1, "air"), (0, "air"), (-1, "air"), (-2, "air")]:
        room.set_blocks(block, LANDING.offset(y=y))
        room.ticks(20)
        heights += [pos.y for pos in where(ann)]
    assert heights == [65, 66, 65, 64, 63, 62]

    bo.go_to(LANDING.offset(x=1))
    room.ticks()
    assert bo.count("cod") == 0
    bo.go_to(LANDING.offset(y=-2))
    room.ticks()
    assert bo.count("cod") == 5


@pytest.mark.parametrize("meanwhile", ["stays", "leaves", "restart"])
def test_a_drop_returns_after_five_minutes(room, ann, dropped, meanwhile):
    {"stays": list, "leaves": ann.quit, "restart": room.restart}[meanwhile]()
    bo = room.join("Bo")
    bo.go_to(LAWN.offset(x=8))
    room.wait(299, step=100)
    assert where(bo) == [LANDING]
    room.wait(2)
    ann = ann if meanwhile == "stays" else room.join("Ann")
    assert (where(bo), ann.count("cod")) == ([], 5)


def test_one_player_can_litter_only_so_much(ann):
    ann.give(f"{MOST_DROPS + 1} cod")
    for number in range(MOST_DROPS + 1):
        told = ann.do(intents.SelectSlot(number // 64), intents.DropHeld(False))
    assert (told.startswith("You already have 100 drops"), ann.count("cod")) == (True, 1)


def test_a_parcel_arrives_as_room_is_made(ann):
    ann.give(FULL, "70 cod")
    assert (ann.count("cod"), where(ann)) == (0, [])
    assert "70 x cod" in ann.chat[-1]
    assert ann.click(intents.Throw(9, True)) == "Delivered to you: 64 x cod."
    assert ann.click(intents.Throw(10, True)) == "Delivered to you: 6 x cod."


def test_a_parcel_does_not_take_the_place_of_what_is_on_the_cursor(ann):
    ann.give(FULL, "cod")
    ann.click(intents.Pick(9, False), intents.Pick(9, False))
    assert (ann.count("paper"), ann.cursor) == (36 * 64, None)


def test_a_parcel_waits_for_someone_offline_over_a_restart(room, ann):
    ann.quit()
    ann.give("3 diamond")
    room.restart()
    assert room.join("Ann").count("diamond") == 3


def test_parcels_do_not_pile_up(room, ann):
    ann.give(FULL)
    for x in range(4):
        ann.dig(LAWN.offset(x, -1, 2))
    assert [row.data for row in room.disk.rows() if row.kind == "items/parcel"] == ['[["dirt",4,""]]']


def test_the_kit_is_given_once(make_room):
    room = make_room()
    kit = ["64 oak_planks", "16 stick", "crafting_table", "2 cod", "2 cyan_wool", "8 emerald"]
    assert list(room.join("Ann").window_contents().values()) == kit
    room.restart()
    assert list(room.join("Ann").window_contents().values()) == kit


def test_the_barrel_gives_each_player_one_ration_a_day(room, ann, bo):
    for guest in (ann, bo):
        guest.go_to(BARREL.offset(z=-2))
        assert guest.use(BARREL).startswith("From the barrel")
    room.now += 3600
    room.restart()
    ann = room.join("Ann")
    assert "23 h 0 min" in ann.use(BARREL)
    room.now += 23 * 3600
    ann.use(BARREL)
    assert (ann.count("spruce_planks"), bo.count("spruce_planks")) == (64, 32)
