"""Crafting, placing, fitting and breaking, by owners and by strangers."""

import pytest

from cardroom.api import GROUND, WOODS, Pos, Side
from cardroom.protocol import intents, messages
from gofish_plugin.state.furniture import chair_place, footprint
from tests.gofish_plugin.steps import (
    CHAIR,
    MAT,
    TABLE,
    approach,
    block,
    bodies,
    deal_for_diamonds,
    diamonds,
    east,
    fill,
    fit,
    frames,
    give,
    north,
    offer,
    paused,
    refused,
    south,
    west,
)
from tests.room.harness import LAWN

CRAFTING_TABLE = Pos(-2, GROUND, 7)


def craft(guest, *cells):
    guest.go_to(CRAFTING_TABLE.offset(z=-2))
    guest.use(CRAFTING_TABLE)
    for number, item in enumerate(cells, 1):
        if item:
            source = intents.Pick(guest.slot_of(item), False)
            guest.click(source, intents.Pick(number, True), source)
    guest.click(intents.QuickMove(0))
    guest.close_window()


@pytest.mark.parametrize("wood", WOODS)
def test_a_table_and_chairs_of_each_wood_are_crafted_placed_and_joined(room, ann, wood):
    p, s, title = f"{wood}_planks", "stick", wood.replace("_", " ").title()
    give(ann, p, 30)
    craft(ann, p, p, p, p, p, p, s, "", s)
    craft(ann, p, "", "", p, p, "", s, s, "")
    craft(ann, "", "", p, "", p, p, "", s, s)
    craft(ann, p, "cod", "oak_planks", p, p, p, "cyan_wool", p, "oak_planks")
    assert ann.count(f"{title} Game Chair") == 2
    approach(ann, LAWN)
    ann.place(f"{title} Large Game Table", LAWN.offset(z=1))
    ann.place(f"{title} Game Chair", south(LAWN))
    fit(ann, LAWN)
    assert "You have joined" in ann.sit(south(LAWN))
    assert block(room, LAWN) == f"{wood}_slab[type=top]"


@pytest.mark.parametrize("facing", Side)
def test_the_clicked_spot_is_the_middle_of_the_near_side(room, ann, facing):
    give(ann, "oak_large_game_table")
    ann.go_to(LAWN.towards(facing.opposite, 3), facing)
    ann.place(TABLE, LAWN.towards(facing.opposite))
    assert all(block(room, pos).startswith("oak_s") for pos in footprint(LAWN))
    assert ann.count(TABLE) == 0


@pytest.mark.parametrize("obstacle", [LAWN.offset(-1, 0, -1), LAWN.offset(1, 1, 0), "Bo"], ids=str)
def test_a_table_is_placed_whole_or_not_at_all(room, ann, bo, obstacle):
    give(ann, "oak_large_game_table")
    approach(ann, LAWN)
    if obstacle == "Bo":
        bo.go_to(LAWN)
    else:
        ann.place("oak_planks", obstacle._replace(y=GROUND))
        if obstacle.y > GROUND:
            ann.place("oak_planks", obstacle)
            ann.dig(obstacle._replace(y=GROUND))
    ann.hold(TABLE)
    with refused(ann, f"{obstacle} is in the way"):
        ann.use(LAWN.offset(0, -1, 1))


@pytest.mark.parametrize(
    ("middle", "why"),
    [(Pos(17, GROUND, 0), "spawn is protected"), (Pos(127, GROUND, 0), "outside the world")],
)
def test_no_corner_of_a_table_may_cross_a_boundary(ann, middle, why):
    give(ann, "oak_large_game_table")
    ann.go_to(middle.offset(z=3), Side.NORTH)
    ann.hold(TABLE)
    with refused(ann, why):
        ann.use(middle.offset(0, -1, 1))


def test_the_table_limit_counts_what_stands_and_spares_operators(make_room):
    room = make_room(tables={"per_player": 2})
    ann = room.join("Ann")
    for x in (0, 8):
        room.build_table(ann, LAWN.offset(x), mat=False)
    give(ann, "oak_large_game_table", 2)
    approach(ann, LAWN.offset(16))
    ann.hold(TABLE)
    with refused(ann, "2 tables at most"):
        ann.use(LAWN.offset(16, -1, 1))
    approach(ann, LAWN)
    ann.dig(LAWN)
    assert "Table placed" in ann.place(TABLE, LAWN.offset(z=1))
    room.console("op Ann")
    approach(ann, LAWN.offset(16))
    assert "Table placed" in ann.place(TABLE, LAWN.offset(16, 0, 1))


def test_a_strangers_table_keeps_its_distance(bo, table):
    give(bo, "oak_large_game_table")
    approach(bo, table.offset(6))
    bo.hold(TABLE)
    with refused(bo, "one block further"):
        bo.use(table.offset(6, -1, 1))
    assert "Table placed" in bo.use(table.offset(7, -1, 1))


def test_only_the_owner_fits_a_mat_and_only_one(room, ann, bo):
    table = room.build_table(ann, mat=False)
    for guest in (ann, bo):
        give(guest, "go_fish_mat", 2)
        approach(guest, table)
        guest.hold(MAT)
    with refused(bo, "Only Ann"):
        bo.use(table)
    with refused(ann, "A mat goes on a Large Game Table"):
        ann.use(table.offset(2, -1, 2))
    assert frames(bo, table) == []
    ann.use(table)
    assert len(frames(bo, table)) == 9
    ann.hold(MAT)
    with refused(ann, "already has a mat"):
        ann.use(table)


def test_one_hold_takes_the_mat_off_once(ann, table):
    ann.hold(None)
    ann.do(intents.Keys(True))
    ann.use(table)
    ann.hold(MAT)
    ann.room.now += 0.2
    ann.do(intents.UseBlock(table, Pos(0, 1, 0), True, 1))
    assert (ann.count(MAT), frames(ann, table)) == (1, [])


@pytest.mark.parametrize("side", Side)
def test_a_chair_at_a_side_turns_to_the_table_whoever_brings_it(room, ann, bo, side):
    table = room.build_table(ann, sides=[side.opposite])
    give(bo, "oak_game_chair")
    bo.go_to(table.offset(2, 0, 2), side)
    bo.place(CHAIR, chair_place(table, side))
    assert f"facing={side.name.lower()}" in block(room, chair_place(table, side))
    assert "You have joined" in bo.sit(chair_place(table, side))


@pytest.mark.parametrize(
    ("wood", "place", "looking", "mat", "told"),
    [
        ("Oak", south(LAWN), Side.NORTH, True, "You have joined"),
        ("Oak", south(LAWN), Side.EAST, True, "does not face the table"),
        ("Birch", south(LAWN), Side.NORTH, True, "the chair is Birch and the table is Oak"),
        ("Oak", south(LAWN).offset(x=1), Side.NORTH, True, "middle of a table's side"),
        ("Oak", south(LAWN).offset(z=4), Side.NORTH, True, "no Large Game Table in front"),
        ("Oak", south(LAWN), Side.NORTH, False, "has no mat"),
    ],
)
def test_a_chair_placed_before_the_table_seats_you_and_says_what_is_missing(
    room, ann, wood, place, looking, mat, told
):
    give(ann, f"{wood.lower()}_game_chair")
    ann.go_to(place.offset(z=1), looking)
    ann.place(f"{wood} Game Chair", place)
    room.build_table(ann, sides=[Side.NORTH], mat=mat)
    assert told in ann.sit(place)
    assert ann.vehicle
    if "joined" not in told:
        with refused(ann, told):
            ann.command("gofish ready")


@pytest.mark.parametrize("looking", [Side.WEST, Side.EAST])
def test_a_chair_between_two_tables_joins_the_one_looked_at(room, ann, looking):
    for middle in (LAWN, LAWN.offset(x=4)):
        room.build_table(ann, middle, sides=[Side.NORTH])
    give(ann, "oak_game_chair")
    ann.go_to(east(LAWN).offset(z=2), looking)
    ann.place(CHAIR, east(LAWN))
    ann.sit(east(LAWN))
    ann.command("gofish alone")
    assert room.match(east(LAWN).towards(looking, 2))


PARTS = {
    "top": LAWN,
    "leg": LAWN.offset(1, 0, 1),
    "taken chair": south(LAWN),
    "free chair": east(LAWN),
    "floor": LAWN.offset(y=-1),
    "floor of a chair": south(LAWN).offset(y=-1),
    "path": LAWN.offset(3, -1, 3),
    "deep down": LAWN.offset(1, -2, 1),
}


@pytest.mark.parametrize("part", PARTS)
def test_nobody_breaks_anything_during_a_match(room, ann, bo, cy, table, part):
    deal_for_diamonds(room, table, bo, ann)
    room.console("op Di")
    for guest, why in ((cy, "Ann's table"), (ann, "while a match"), (room.join("Di"), "while a match")):
        approach(guest, table)
        with refused(guest, why):
            guest.dig(PARTS[part])
    assert bo.vehicle


@pytest.mark.parametrize("part", PARTS)
def test_a_stranger_breaks_nothing_between_matches_either(bo, table, part):
    approach(bo, table)
    with refused(bo, "Ann's table"):
        bo.dig(PARTS[part])


def test_not_even_its_owner_undermines_a_table_or_builds_on_it(ann, table):
    ann.hold("oak_planks")
    with refused(ann, "standing on that block"):
        ann.dig(table.offset(y=-1))
    with refused(ann, "Only a Go Fish Mat"):
        ann.use(table)


def test_a_public_table_stays_as_it_is(make_room, public):
    ann = make_room(world={"protected_radius": 0}).join("Ann")
    approach(ann, public)
    for pos in (public, south(public)):
        with refused(ann, "public table"):
            ann.dig(pos)


@pytest.mark.parametrize("item", ["oak_planks", CHAIR])
@pytest.mark.parametrize("on", [LAWN.offset(2, -1, 2), LAWN.offset(3, -1, 0), south(LAWN), LAWN], ids=str)
def test_a_stranger_cannot_wall_a_table_in(bo, table, item, on):
    give(bo, "oak_game_chair")
    approach(bo, table)
    bo.hold(item)
    bo.do(intents.Keys(True))
    with refused(bo, "Ann's table"):
        bo.use(on)


def test_a_wall_cannot_be_made_unbreakable_with_a_table_behind_it(room, ann, bo, table):
    room.build_table(bo, table.offset(x=7))
    give(bo, "oak_fence", 36)
    wall = table.offset(4, 0, 1)
    ring = [table.offset(x, 0, z) for x in range(-4, 5) for z in range(-4, 5) if 4 in (abs(x), abs(z))]
    gap = table.offset(z=4)
    for pos in sorted(ring, key=lambda pos: pos == gap):
        if pos == gap:
            ann.go_to(table.offset(5, 0, 3))
            with refused(ann, "Another player placed"):  # there is still a way in
                ann.dig(wall)
        bo.go_to(pos.offset(y=2))
        bo.place("oak_fence", pos)
    ann.dig(wall)
    assert (block(room, wall), bo.count("oak_fence"), ann.count("oak_fence")) == ("air", 5, 0)


def test_a_latecomer_can_bring_a_chair_during_a_match(room, ann, bo, cy):
    table = room.build_table(ann, sides=[Side.SOUTH, Side.WEST])
    room.deal(table, ann, bo)
    give(cy, "oak_game_chair")
    approach(cy, table)
    cy.place(CHAIR, east(table))
    assert "You can watch" in cy.sit(east(table))


def test_breaking_an_occupied_chair_dismounts_and_returns_the_offer(room, ann, bo, cy, table):
    room.seat(table, bo, cy)
    offer(bo)
    ann.go_to(table.offset(2, 0, 2))
    ann.dig(south(table))
    assert (bo.vehicle, diamonds(bo), ann.count(CHAIR)) == (None, [5], 1)
    assert len(ann.seen(messages.AddSeat)) == 1


def test_a_broken_table_and_its_mat_go_to_its_owner_even_with_no_room(room, ann, bo, table):
    fill(ann)
    room.console("op Bo")
    approach(bo, table)
    bo.dig(table)
    assert all(block(room, pos) == "air" for pos in footprint(table))
    assert bo.count(TABLE) + ann.count(TABLE) + ann.count(MAT) == 0
    for _ in range(2):
        ann.click(intents.Throw(ann.slot_of("stone"), True))
    assert (ann.count(TABLE), ann.count(MAT)) == (1, 1)


def test_removing_a_table_clears_everything_from_every_screen(room, ann, bo, cy, table):
    room.seat(table, ann, bo)
    ann.command("gofish bot add")
    room.all_ready(ann, bo)
    cy.go_to(north(table).offset(z=-20))
    assert ann.bar
    assert "Bot-Finn" in bodies(cy)
    room.console("gofish admin remove 40,64,40")
    for guest in (ann, bo, cy):
        assert frames(guest, table) == guest.seen(messages.AddSeat) == []
        assert (guest.bar, guest.vehicle) == (None, None)
        assert "Bot-Finn" not in bodies(guest)
    assert [ann.count(item) for item in (TABLE, MAT, CHAIR)] == [1, 1, 4]
    assert block(room, west(table)) == "air"
    assert len(paused(room)) == 1


@pytest.mark.parametrize(("wood", "taken_back"), [("birch", True), ("oak", False)])
def test_a_guest_takes_back_their_own_chair_only_if_it_cannot_join(room, ann, bo, cy, wood, taken_back):
    table, chair = room.build_table(ann, LAWN, sides=(Side.WEST,)), f"{wood.title()} Game Chair"
    give(bo, f"{wood}_game_chair")
    approach(bo, table)
    bo.place(chair, south(table))
    approach(cy, table)
    with refused(cy, "Only its owner"):
        cy.dig(south(table))
    bo.dig(south(table))
    assert bo.count(chair) == taken_back == (block(room, south(table)) == "air")


@pytest.mark.parametrize("how", ["dig", "command"])
def test_an_operator_who_removes_a_public_table_can_put_it_back(room, ann, bo, public, how):
    room.console("op Ann")
    name = ",".join(map(str, public))
    ann.go_to(public.towards(Side.SOUTH, 3), Side.NORTH)
    heard = ann.dig(public) if how == "dig" else ann.command(f"gofish admin remove {name}")
    assert "/gofish admin public" in heard and "their owners" not in heard
    ann.place(TABLE, public.towards(Side.SOUTH))
    with refused(ann, "its mat fitted"):
        ann.command(f"gofish admin public {name}")
    fit(ann, public)
    room.console("op Bo")
    with refused(bo, "a table of your own"):
        bo.command(f"gofish admin public {name}")
    assert "is now public" in ann.command(f"gofish admin public {name}")
    room.restart()
    assert f"{name}: public, with a board" in room.console("gofish admin tables")


@pytest.mark.parametrize("sitters", [1, 2, 3])
def test_a_table_is_removed_under_any_number_of_offers(room, ann, bo, cy, table, sitters):
    guests = (ann, bo, cy)[:sitters]
    room.seat(table, *guests)
    for guest in guests:
        offer(guest)
    ann.dig(table)
    assert (block(room, table), diamonds(*guests)) == ("air", [5] * sitters)
