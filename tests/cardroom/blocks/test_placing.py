"""What players place, whose it is, and what they may do to scenery."""

import pytest

from cardroom.api import Pos, Side
from cardroom.blocks.placing import DOWN, UP, item_of, placed, shape_of
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from cardroom.protocol.block_states import canonical, facts, names, properties
from tests.cardroom.visitor import LAWN, fail
from tests.room.scenery import door, filled, import_blocks

SPOT = LAWN.offset(z=2)
UNDER = SPOT.offset(y=-1)
NORTH = Pos(0, 0, -1)


def among(room, blocks):
    """Ann, facing south on the lawn, and Bo, with this scenery."""
    import_blocks(room, blocks)
    ann, bo = room.join("Ann", "Bo")
    ann.go_to(LAWN, Side.SOUTH)
    bo.go_to(LAWN.offset(x=2), Side.SOUTH)
    return ann, bo


def place(guest, item, on, face=UP, height=1.0):
    guest.give(item)
    guest.hold(item)
    guest.room.now += 0.35
    return guest.do(intents.UseBlock(on, face, True, 1, height))


@pytest.mark.parametrize(
    ("item", "face", "height", "block"),
    [
        ("birch_slab", UP, 1, "birch_slab[type=bottom]"),
        ("birch_slab", DOWN, 0, "birch_slab[type=top]"),
        ("birch_slab", NORTH, 0.4, "birch_slab[type=bottom]"),
        ("birch_slab", NORTH, 0.6, "birch_slab[type=top]"),
        ("brick_stairs", UP, 1, "brick_stairs[facing=south,half=bottom]"),
        ("brick_stairs", NORTH, 0.9, "brick_stairs[facing=south,half=top]"),
        ("oak_fence", NORTH, 0.5, "oak_fence[south=true]"),
        ("torch", UP, 1, "torch"),
        ("soul_torch", NORTH, 0.5, "soul_wall_torch[facing=north]"),
        ("lantern", UP, 1, "lantern[hanging=false]"),
        ("lantern", DOWN, 0, "lantern[hanging=true]"),
        ("red_carpet", UP, 1, "red_carpet"),
        ("allium", UP, 1, "allium"),
        ("grass_block", UP, 1, "grass_block"),
        ("jack_o_lantern", UP, 1, "jack_o_lantern[facing=north]"),
        ("oak_leaves", UP, 1, "oak_leaves[persistent=true]"),
    ],
)
def test_a_block_is_placed_as_a_client_predicts_and_gives_its_item_back(room, ann, item, face, height, block):
    anchor = SPOT.offset(y=1)
    room.set_blocks("dirt", anchor)
    ann.go_to(LAWN, Side.SOUTH)
    place(ann, item, anchor, face, height)
    assert (canonical(ann.block(anchor.offset(*face))), ann.count(item)) == (canonical(block), 0)
    ann.dig(anchor.offset(*face))
    assert (ann.block(anchor.offset(*face)), ann.window_contents()) == ("air", {36: item})


def test_all_that_can_be_placed_becomes_a_plain_block_of_its_own_item():
    items = [name for name in names() if shape_of(name) and "wall_torch" not in name]
    assert len(items) > 450
    for item in items:
        for face in UP, DOWN, NORTH:
            block = placed(item, SPOT, face, False, Side.EAST, lambda pos: "dirt")
            assert (item_of(block), facts(block).block_entity, facts(block).is_wet) == (item, "", False)


@pytest.mark.parametrize(
    "item", ["chest", "command_block", "barrier", "tnt", "sand", "red_concrete_powder", "oak_door", "piston"]
)
def test_some_blocks_are_never_placed(ann, item):
    place(ann, item, UNDER)
    assert (ann.block(SPOT), ann.count(item)) == ("air", 1)


def test_a_flower_needs_soil(room, ann):
    room.set_blocks("stone", UNDER)
    assert "Nothing there would hold" in place(ann, "poppy", UNDER)


def test_two_slabs_of_one_owner_make_a_block_and_come_back_as_two(ann, bo):
    place(ann, "oak_slab", UNDER)
    bo.go_to(LAWN.offset(x=1))
    assert "in the way" in place(bo, "oak_slab", SPOT, height=0.5)
    place(ann, "oak_slab", SPOT, height=0.5)
    assert ann.block(SPOT) == "oak_slab[type=double]"
    ann.dig(SPOT)
    assert ann.count("oak_slab") == 2


def test_fences_join_and_part(ann):
    place(ann, "oak_fence", UNDER)
    place(ann, "birch_fence", UNDER.offset(x=1))
    assert (ann.block(SPOT), ann.block(SPOT.offset(x=1))) == (
        "oak_fence[east=true]",
        "birch_fence[west=true]",
    )
    ann.dig(SPOT)
    assert ann.block(SPOT.offset(x=1)) == "birch_fence"


@pytest.mark.parametrize(
    ("z", "looking", "shape"),
    [(1, Side.EAST, "outer_left"), (1, Side.WEST, "outer_right"), (-1, Side.EAST, "inner_left")],
)
def test_stairs_turn_a_corner(ann, z, looking, shape):
    ann.go_to(LAWN, Side.SOUTH)
    place(ann, "oak_stairs", UNDER)
    ann.go_to(LAWN, looking)
    place(ann, "oak_stairs", UNDER.offset(z=z))
    assert properties(ann.block(SPOT))["shape"] == shape


def test_only_its_owner_or_an_operator_breaks_a_block_and_the_owner_gets_it(room, ann, bo):
    place(ann, "gold_block", UNDER)
    bo.go_to(LAWN.offset(x=1))
    assert "Another player placed" in bo.dig(SPOT)
    room.console("op Bo")
    bo.dig(SPOT)
    assert (bo.block(SPOT), bo.count("gold_block"), ann.count("gold_block")) == ("air", 0, 1)


def test_a_block_from_before_owners_is_anyones(room, ann):
    room.set_blocks("oak_log[axis=x]", SPOT)
    ann.dig(SPOT)
    assert ann.count("oak_log") == 1


@pytest.mark.parametrize(
    ("wall", "layers", "shut_in"), [("stone", 2, True), ("oak_fence", 1, True), ("stone", 1, False)]
)
def test_whoever_is_shut_in_may_break_out(ann, bo, wall, layers, shut_in):
    bo.go_to(SPOT)
    ann.go_to(LAWN.offset(x=2))
    for y in range(layers):
        for side in Side:
            place(ann, wall, UNDER.towards(side).offset(y=y))
    bo.dig(SPOT.offset(x=1))
    assert (ann.count(wall), bo.count(wall)) == (shut_in, 0)


def test_walling_oneself_in_gives_no_right_to_anothers_block(ann, bo):
    bo.go_to(SPOT)
    ann.go_to(LAWN.offset(x=2))
    for y in range(2):
        for side in Side:
            place(ann if side is Side.EAST else bo, "stone", UNDER.towards(side).offset(y=y))
    assert "Another player placed" in bo.dig(SPOT.offset(x=1))


@pytest.mark.parametrize("block", ["stone", "oak_planks", "poppy", "diamond_block"])
def test_only_operators_break_scenery_and_it_yields_nothing(room, block):
    ann, _ = among(room, {SPOT: block})
    assert "scenery" in ann.dig(SPOT)
    room.console("op Ann")
    ann.dig(SPOT)
    assert (ann.block(SPOT), ann.window_contents()) == ("air", {})
    place(ann, block, UNDER)
    ann.dig(SPOT)
    assert ann.count(block) == 1, "the same kind of block in its place is the player's"


@pytest.mark.parametrize("clicked", [UNDER, SPOT])
def test_tall_grass_gives_way_whole(room, clicked):
    ann, _ = among(room, {SPOT: "tall_grass[half=lower]", SPOT.offset(y=1): "tall_grass[half=upper]"})
    place(ann, "stone", clicked)
    assert (ann.block(SPOT), ann.block(SPOT.offset(y=1))) == ("stone", "air")


def test_a_table_is_placed_on_a_meadow(room):
    meadow = filled("short_grass", SPOT.offset(x=-1), SPOT.offset(1, 0, 2))
    ann, _ = among(room, meadow | {SPOT.offset(x=1): "poppy"})
    ann.give("oak_large_game_table")
    assert "Table placed" in ann.use(SPOT)
    assert ann.block(SPOT.offset(1, 0, 2)).startswith("oak_stairs")


@pytest.mark.parametrize("half", [0, 1])
def test_a_door_opens_whole_for_everyone_and_stays_scenery(room, half):
    ann, bo = among(room, door(SPOT))
    for state, sound in ("true", "open"), ("false", "close"):
        ann.use(SPOT.offset(y=half))
        assert [properties(bo.block(SPOT.offset(y=y)))["open"] for y in (0, 1)] == [state] * 2
        assert (bo.got(m.Sound)[-1].name, ann.got(m.Sound)) == (f"block.wooden_door.{sound}", [])
        assert "scenery" in ann.dig(SPOT)
    ann.use(SPOT)
    room.console("op Ann")
    ann.dig(SPOT.offset(y=half))
    assert (ann.block(SPOT), ann.block(SPOT.offset(y=1)), ann.window_contents()) == ("air", "air", {})


@pytest.mark.parametrize(
    ("block", "after"),
    [
        ("oak_fence_gate[facing=north]", "oak_fence_gate[facing=south,open=true]"),
        ("copper_trapdoor", "copper_trapdoor[open=true]"),
        *((same, same) for same in ("lever", "stone_button", "chest", "oak_sign")),
    ],
)
def test_a_click_opens_or_is_put_right_and_places_nothing(room, block, after):
    ann, _ = among(room, {SPOT: block})
    place(ann, "stone", SPOT)
    told = {update.pos: canonical(update.block) for update in ann.got(m.SetBlock)}
    assert (told[SPOT], ann.count("stone")) == (canonical(after), 1)


def test_an_iron_door_stays_shut(room):
    ann, _ = among(room, door(SPOT, "iron"))
    ann.use(SPOT)
    assert properties(ann.block(SPOT))["open"] == "false"


def test_a_door_costs_no_relight(room, monkeypatch):
    ann, _ = among(room, door(SPOT))
    monkeypatch.setattr("cardroom.blocks.terrain.light_of", fail)
    ann.use(SPOT)
    ann.quit()
    assert properties(room.join("Ann").block(SPOT))["open"] == "true"


def test_a_block_that_an_import_covers_goes_back_to_its_owner(room, ann):
    place(ann, "gold_block", UNDER)
    ann.quit()
    ann, _ = among(room, {SPOT: "stone"})
    assert (ann.count("gold_block"), "scenery" in ann.dig(SPOT), room.problems()) == (1, True, [])


def test_a_door_cannot_be_rattled_without_end(room):
    ann, bo = among(room, door(SPOT))
    ann.do(*[intents.UseBlock(SPOT, UP, True, 1)] * 50)
    assert len(bo.got(m.Sound)) == 20
