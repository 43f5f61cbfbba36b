import pytest

from cardroom.api import Pos, Side
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from cardroom.testing.guest import UP
from tests.cardroom.visitor import LAWN, PUBLIC

SPOT = LAWN.offset(z=2)
UNDER = SPOT.offset(y=-1)


def use_both_hands(guest, pos):
    """A client does this whenever it expects nothing of the main hand."""
    return guest.use(pos) + guest.do(intents.UseBlock(pos, UP, False, 2))


def test_a_block_is_placed_seen_saved_and_broken(room, ann, bo):
    ann.give("2 stone")
    ann.use(UNDER)
    assert (ann.block(SPOT), bo.block(SPOT), ann.count("stone")) == ("stone", "stone", 1)

    room.restart()
    ann, bo = room.join("Ann", "Bo")
    bo.go_to(LAWN)
    assert "Another player placed" in bo.dig(SPOT)
    assert bo.block(SPOT) == "stone"
    ann.go_to(LAWN)
    ann.dig(SPOT)
    assert (bo.block(SPOT), ann.count("stone")) == ("air", 2)


@pytest.mark.parametrize(
    ("face", "block"),
    [(UP, "oak_log"), (Pos(1, 0, 0), "oak_log[axis=x]"), (Pos(0, 0, 1), "oak_log[axis=z]")],
)
def test_a_log_lies_along_the_clicked_face(room, ann, face, block):
    room.set_blocks("stone", SPOT)
    ann.give("oak_log")
    ann.use(SPOT, face)
    assert ann.block(SPOT.offset(*face)) == block
    ann.dig(SPOT.offset(*face))
    assert ann.count("oak_log") == 1


@pytest.mark.parametrize(
    ("standing", "clicked", "told"),
    [
        (LAWN, LAWN.offset(y=-1), "Ann is in the way"),
        (LAWN.offset(x=6), LAWN.offset(8, -1), "Bo is in the way"),
        (LAWN, LAWN.offset(0, -1, 7), ""),  # out of reach
        (LAWN, SPOT.offset(y=1), ""),  # against thin air
        (LAWN, UNDER.offset(y=-1), "the block at 40 63 42 is in the way"),
        (Pos(18, 64, 0), Pos(16, 63, 0), "spawn is protected"),
        (Pos(126, 64, 0), Pos(128, 63, 0), "outside the world"),
    ],
)
def test_a_refused_placement_costs_nothing_and_undoes_the_prediction(ann, bo, standing, clicked, told):
    ann.give("stone")
    ann.go_to(standing)
    before = ann.block(clicked.offset(y=1))
    ann.slots[36] = None
    assert told in ann.use(clicked)
    assert (ann.block(clicked.offset(y=1)), ann.count("stone")) == (before, 1)
    assert ann.got(m.AckBlocks) == [m.AckBlocks(1)]


def test_a_player_can_build_under_their_own_jump(ann):
    ann.give("stone")
    assert ann.walk([(40.5, y, 40.5) for y in (64.42, 64.75, 65.0)])
    ann.use(LAWN.offset(y=-1))
    assert ann.block(LAWN) == "stone"


@pytest.mark.parametrize(
    ("standing", "dug", "told"),
    [(LAWN, LAWN.offset(0, -1, 7), ""), (Pos(18, 64, 0), Pos(16, 63, 0), "spawn is protected")],
)
def test_a_refused_dig_is_acknowledged_and_yields_nothing(ann, standing, dug, told):
    ann.go_to(standing)
    assert told in ann.dig(dug)
    assert (ann.block(dug), ann.window_contents()) == ("grass_block", {})
    assert ann.got(m.AckBlocks) == [m.AckBlocks(1), m.AckBlocks(2)]


def test_a_flower_breaks_at_a_touch_and_yields_nothing(room, ann):
    room.set_blocks("poppy", SPOT)
    ann.do(intents.Dig(SPOT, False, 1))
    assert (ann.block(SPOT), ann.window_contents()) == ("air", {})


def test_digging_stops_at_bedrock(ann):
    for y in range(1, 5):
        ann.dig(LAWN.offset(y=-y))
    assert (ann.block(LAWN.offset(y=-4)), ann.count("dirt")) == ("bedrock", 3)


@pytest.mark.parametrize(("x", "command"), [(17, "list"), (16, "op Ann")])
def test_building_is_open_past_the_spawn_and_to_operators_in_it(room, ann, x, command):
    room.console(command)
    ann.go_to(Pos(19, 64, 0))
    ann.dig(Pos(x, 63, 0))
    assert ann.count("dirt") == 1


@pytest.mark.parametrize(("main", "off", "placed"), [("cod", "stone", "stone"), ("glass", "stone", "glass")])
def test_the_off_hand_places_when_the_main_hand_does_nothing(ann, main, off, placed):
    ann.lay_out({36: f"2 {main}", 45: f"2 {off}"})
    use_both_hands(ann, UNDER)
    assert ann.block(SPOT) == placed
    assert sum(look.amount for look in ann.slots if look) == 3


def test_the_off_hand_places_furniture(ann):
    ann.lay_out({36: "cod", 45: "oak_game_chair"})
    use_both_hands(ann, UNDER)
    assert (ann.block(SPOT).startswith("oak_stairs"), ann.window_contents()) == (True, {36: "cod"})


def test_sitting_down_does_not_also_use_the_off_hand(ann):
    chair = PUBLIC.towards(Side.SOUTH, 2)
    ann.lay_out({45: "stone"})
    ann.go_to(chair.offset(z=1))
    assert "protected" not in use_both_hands(ann, chair)
    assert ann.vehicle


@pytest.mark.parametrize(("sneak", "window", "above"), [(False, 1, "air"), (True, 0, "stone")])
def test_sneaking_builds_on_a_crafting_table(room, ann, sneak, window, above):
    room.set_blocks("crafting_table", SPOT)
    ann.give("stone")
    ann.do(intents.Keys(sneak))
    ann.use(SPOT)
    assert (ann.window, ann.block(SPOT.offset(y=1))) == (window, above)


def test_clicks_faster_than_any_hand_are_only_acknowledged(ann):
    ann.give("stone")
    for _ in range(100):
        ann.do(intents.UseBlock(UNDER, UP, True, 1), intents.Dig(SPOT, True, 2))
    assert (len(ann.got(m.AckBlocks)), ann.room.disk.ledger["stone"]) == (200, 1)
    ann.do(intents.UseBlock(UNDER, UP, True, 1))
    assert ann.block(SPOT) == "air"
    ann.use(UNDER)
    assert ann.block(SPOT) == "stone"
