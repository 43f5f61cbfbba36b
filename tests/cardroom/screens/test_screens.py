import math

import numpy as np
import pytest

from cardroom.api import SIZE, Box, Hotspot, Image, Pos, Scene, Screen, Seat, Side, Sprite
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from tests.cardroom.visitor import LAWN

CENTRE = Pos(40, 65, 44)
FAR, NEAR, LIT, MARK = 8, 12, 16, 20
BUTTON = Box(44, 44, 40, 40)  # in the middle of the far left map


def block_of(colour, box):
    return Sprite(Image(np.full((box.height, box.width), colour, np.uint8)), box.x, box.y)


class Painter:
    """One button, lit while the pointer is on it."""

    def __init__(self):
        self.button = BUTTON
        self.fails_for = None
        self.clicks = []

    def paint(self, world, screen, player, side, hovered):
        if player.name == self.fails_for:
            raise ZeroDivisionError
        picture = block_of(NEAR, Box(0, 0, SIZE, SIZE)), block_of(LIT if hovered else MARK, self.button)
        return Scene(picture, (Hotspot(self.button, "button"),))

    def click(self, tx, event):
        self.clicks.append(event.target)

    def is_bystander(self, world, screen, player):
        return False

    def from_afar(self, language):
        return (block_of(FAR, Box(0, 0, SIZE, SIZE)),)


@pytest.fixture(autouse=True)
def painter(room):
    painter = Painter()
    room.act(lambda tx: tx.show("screen", Screen(CENTRE, painter)))
    return painter


def far_left(side):
    return CENTRE.towards(side.opposite).towards(side.turned(1))


def colour_at(guest, pos):
    return guest.maps[guest.frames[pos][0]][64, 64]


def frame_at(guest, pos):
    return next(frame.id for frame in guest.seen(m.AddFrame) if frame.pos == pos)


def line_to(guest, pos):
    target = pos.x + 0.5, pos.y + 1 / 128, pos.z + 0.5
    return [there - here for here, there in zip(guest.player.eye, target, strict=True)]


def aim(guest, pos):
    x, y, z = line_to(guest, pos)
    return intents.Aim(math.degrees(math.atan2(-x, z)), math.degrees(math.atan2(-y, math.hypot(x, z))))


def right_click(guest, pos):
    """The hit is on top of the frame's box, a little short of the picture."""
    x, y, z = line_to(guest, pos)
    back = (1 / 16 - 1 / 128) / y
    guest.do(intents.UseEntity(frame_at(guest, pos), x * back, 1 / 32, z * back))


def stand_at(guest, side):
    guest.go_to(CENTRE.towards(side, 2).offset(y=-1))


@pytest.mark.parametrize("side", Side)
def test_it_is_upright_and_clickable_from_every_side(room, ann, painter, side):
    stand_at(ann, side)
    assert (colour_at(ann, far_left(side)), ann.frames[CENTRE][1]) == (MARK, side)
    for pos in (far_left(side), CENTRE):
        room.now += 1
        right_click(ann, pos)
    assert painter.clicks == ["button", None]


def test_a_left_click_is_where_the_look_of_the_same_tick_points(ann, painter):
    stand_at(ann, Side.SOUTH)
    button = far_left(Side.SOUTH)
    ann.do(aim(ann, CENTRE), intents.Attack(frame_at(ann, button)), aim(ann, button), intents.TickEnd())
    assert painter.clicks == ["button"]


def test_a_riders_left_click_waits_for_its_look_past_a_translators_tick_end(room, ann, painter):
    stand_at(ann, Side.SOUTH)
    room.act(lambda tx: tx.sit(ann.player, Seat(CENTRE.offset(y=-1, z=2), Side.NORTH)))
    button, tick_end = far_left(Side.SOUTH), intents.TickEnd()
    attack = intents.Attack(frame_at(ann, button))
    ann.do(aim(ann, CENTRE), attack, tick_end, aim(ann, button))
    assert painter.clicks == ["button"]
    ann.do(attack, tick_end, tick_end)  # a rider who sends no look still clicks
    assert painter.clicks == ["button", "button"]


def test_a_right_click_with_geysers_position_is_where_they_look(room, ann, painter):
    """Geyser takes the frame's place in the world from a position within its block."""
    stand_at(ann, Side.SOUTH)
    button = far_left(Side.SOUTH)
    for pos in button, CENTRE:
        room.now += 1
        ann.do(aim(ann, pos), intents.UseEntity(frame_at(ann, pos), 0.5 - pos.x, 0.06 - pos.y, 0.5 - pos.z))
    assert painter.clicks == ["button", None]


def test_a_held_button_clicks_once(room, ann, painter):
    stand_at(ann, Side.SOUTH)
    for gap in (1, 0.2, 0.2, 0.2, 1):
        room.now += gap
        right_click(ann, far_left(Side.SOUTH))
    assert painter.clicks == ["button", "button"]


def test_a_click_from_too_far_or_on_no_frame_is_ignored(ann, painter):
    ann.go_to(LAWN.offset(z=-6))
    right_click(ann, CENTRE)
    ann.do(intents.UseEntity(ann.entity, 0, 0, 0), intents.Attack(-1), intents.TickEnd())
    assert painter.clicks == []


def test_hovering_sends_only_the_change_and_only_to_that_viewer(room, ann, bo):
    stand_at(ann, Side.SOUTH)
    patches = len(ann.got(m.MapPatch)), len(bo.got(m.MapPatch))
    for _ in range(2):
        ann.do(aim(ann, far_left(Side.SOUTH)))
        room.ticks()
    (patch,) = ann.got(m.MapPatch)[patches[0] :]
    assert (patch.width, colour_at(ann, far_left(Side.SOUTH))) == (BUTTON.width, LIT)
    assert len(bo.got(m.MapPatch)) == patches[1]


def test_a_button_that_moves_from_under_the_pointer_goes_dark(room, ann, painter):
    stand_at(ann, Side.SOUTH)
    ann.do(aim(ann, far_left(Side.SOUTH)))
    room.ticks()
    painter.button = Box(172, 172, 40, 40)
    room.act(lambda tx: tx.repaint(CENTRE))
    room.ticks(1)
    assert colour_at(ann, CENTRE) == MARK


@pytest.mark.parametrize("away", [20, 80], ids=["in sight", "out of sight"])
def test_a_distant_viewer_is_sent_no_changes_and_catches_up_on_return(room, ann, painter, away):
    ann.go_to(LAWN.offset(z=-away))
    assert colour_at(ann, CENTRE) == FAR if away == 20 else ann.seen(m.AddFrame) == []
    ann.received.clear()
    painter.button = Box(172, 172, 40, 40)
    room.act(lambda tx: tx.repaint(CENTRE))
    assert ann.received == []

    stand_at(ann, Side.SOUTH)
    assert (colour_at(ann, CENTRE), colour_at(ann, far_left(Side.SOUTH))) == (MARK, NEAR)


def test_a_removed_screen_takes_its_frames_and_a_pending_click_with_it(room, ann, painter):
    ann.do(intents.Attack(frame_at(ann, CENTRE)))
    room.act(lambda tx: tx.show("screen", None))
    ann.do(intents.TickEnd())
    assert (CENTRE in [frame.pos for frame in ann.seen(m.AddFrame)], painter.clicks) == (False, [])


def test_a_painter_that_fails_for_one_viewer_still_paints_the_others(room, ann, bo, painter, faults):
    painter.fails_for, painter.button = "Ann", Box(172, 172, 40, 40)
    room.act(lambda tx: tx.repaint(CENTRE))
    assert (colour_at(ann, CENTRE), colour_at(bo, CENTRE), len(faults())) == (NEAR, MARK, 1)
    painter.fails_for = None
    room.act(lambda tx: tx.repaint(CENTRE))
    assert colour_at(ann, CENTRE) == MARK
