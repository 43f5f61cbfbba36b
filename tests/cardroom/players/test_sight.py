"""What players see of each other and of the land. A visitor checks that nothing comes or goes twice."""

from itertools import product
from random import Random

import pytest

from cardroom.api import Pos, Side
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from cardroom.testing.client import name_of
from tests.cardroom.visitor import LAWN, PUBLIC

CHAIR = PUBLIC.towards(Side.SOUTH, 2)


@pytest.mark.parametrize("seed", range(2))
def test_wanderers_see_exactly_those_in_range_where_they_really_are(room, seed):
    random = Random(seed)
    guests = room.join("Ann", "Bo", "Cy", "Di")
    for step in range(80):
        room.now += 2
        for guest in guests:
            x, _, z = guest.player.place[:3]
            if step == 0 or random.random() < 0.03:
                guest.go_to(Pos(random.randrange(20, 90), 64, random.randrange(20, 90)))
            for _ in range(random.randrange(3) if guest.teleport is None else 0):
                x, z = (min(90, max(20, part + random.uniform(-6, 6))) for part in (x, z))
                assert guest.walk([(x, 64, z)])
            guest.do(intents.Keys(random.random() < 0.5), intents.SwingArm())
        room.ticks(2)
        for viewer, other in product(guests, repeat=2):
            chunks = zip(viewer.player.pos.chunk, other.player.pos.chunk, strict=True)
            in_range = viewer is not other and all(abs(one - two) <= 2 for one, two in chunks)
            assert (other.entity in viewer.entities) == in_range
            if in_range:
                assert viewer.bodies[other.entity] == pytest.approx(other.player.place[:3], abs=1 / 4096)


def test_a_turn_is_seen_and_stillness_sends_nothing(room, ann, bo):
    ann.do(intents.Aim(-90, 100))
    room.ticks()
    assert bo.got(m.Face) == [m.Face(ann.entity, 270, 90)]
    bo.received.clear()
    room.ticks(8)
    assert bo.received == []


@pytest.mark.parametrize("early", [True, False], ids=["watching", "arriving"])
def test_crouching_and_held_things_are_seen(room, ann, bo, early):
    bo.go_to(LAWN if early else Pos(-100, 64, 0))
    ann.lay_out({37: "go_fish_mat", 45: "9 cod"})
    ann.do(intents.SelectSlot(1), intents.Keys(True))
    room.ticks(1)
    bo.go_to(LAWN)
    hold = bo.got(m.Hold)[-1]
    assert (name_of(hold.main_hand), hold.main_hand.lore, hold.off_hand) == ("Go Fish Mat", (), m.Look("cod"))
    assert (bo.got(m.Appearance)[-1].id, bo.got(m.Appearance)[-1].crouching) == (ann.entity, True)


def test_a_flood_of_gestures_costs_others_one_of_each_in_a_tick(room, ann, bo):
    ann.give("cod")
    room.ticks()
    bo.received.clear()
    for number in range(200):
        odd = number % 2
        ann.do(intents.SwingArm(), intents.Keys(bool(odd)), intents.SelectSlot(odd))
        ann.do(intents.Preferences(skin_parts=0x40 | odd), intents.Move(999, 64, 0, True))
    room.ticks()
    assert [type(message) for message in bo.received] == [m.Swing, m.Appearance, m.Hold]


@pytest.mark.parametrize("early", [True, False], ids=["watching", "arriving"])
def test_a_sitter_is_seen_in_the_chair_even_while_lifted(room, ann, bo, early):
    bo.go_to(CHAIR.offset(z=3) if early else Pos(100, 64, 0))
    ann.sit(CHAIR)
    room.act(lambda tx: tx.sit(tx.player, tx.seat(tx.player.id)._replace(lifted=True)), ann)
    bo.go_to(CHAIR.offset(z=3))
    assert bo.got(m.Ride)[-1] == m.Ride(ann.vehicle, (ann.entity,))
    assert (bo.bodies[ann.vehicle][1], ann.bodies[ann.vehicle][1]) == (64.5, 65.84)

    ann.stand()
    assert (bo.seen(m.AddSeat), bo.bodies[ann.entity]) == ([], ann.position)


def test_others_see_a_sitter_look_around_but_not_where_on_the_table(room, ann, bo):
    bo.go_to(CHAIR.offset(z=3))
    ann.sit(CHAIR)
    for angles in [(170, 48), (200, 9), (90, 0), (171, 50), (190, 30)]:
        ann.do(intents.Aim(*angles))
        room.ticks()
    assert bo.got(m.Face) == [m.Face(ann.entity, 90, 0), m.Face(ann.entity, 180, 20)]
    assert [
        (body.yaw, body.pitch) for body in room.join("Cy").seen(m.AddPlayer) if body.id == ann.entity
    ] == [(180, 20)]


def test_someone_who_leaves_vanishes_from_the_world_and_the_list(room, ann, bo):
    ann.do(intents.Aim(10, 10), intents.SwingArm())
    ann.quit()
    room.ticks()
    assert (bo.seen(m.AddPlayer), bo.got(m.UnlistPlayer)) == ([], [m.UnlistPlayer(ann.identity.uuid)])


def test_a_player_is_listed_before_their_body_is_sent(room):
    for guest in room.join("Ann", "Bo"):
        kinds = [type(one) for one in guest.received if isinstance(one, m.ListPlayer | m.AddPlayer)]
        assert kinds == [m.ListPlayer, m.ListPlayer, m.AddPlayer]


@pytest.mark.parametrize("distance", [2, 4])
def test_the_chunks_around_a_player_are_loaded_with_one_ring_to_spare(make_room, distance):
    ann = make_room(world={"view_distance": distance}).join("Ann")
    span = range(-distance - 1, distance + 2)
    for pos in (Pos(-1, 64, -1), Pos(16, 64, -1), Pos(-128, 64, 127)):
        ann.go_to(pos)
        x, z = pos.chunk
        assert set(ann.chunks) == {(x + east, z + south) for east in span for south in span}
        assert ann.got(m.CentreChunk)[-1] == m.CentreChunk(x, z)


def test_a_change_made_out_of_sight_is_there_on_return(room, ann):
    ann.go_to(Pos(-100, 64, -100))
    room.set_blocks("glass", LAWN.offset(x=1))
    ann.go_to(LAWN)
    assert (ann.block(LAWN.offset(x=1)), ann.got(m.SetBlock)) == ("glass", [])
