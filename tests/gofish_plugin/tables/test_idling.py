"""Who holds a table, and for how long."""

import pytest

from gofish_plugin.controls import Lesson, Show
from gofish_plugin.tables.idling import seconds_left
from tests.gofish_plugin.mouse import Board
from tests.gofish_plugin.steps import moves, north, offer, said, skip, south, west


def countdown(guest, table):
    return seconds_left(guest.room.tx, table, guest.identity.uuid)


@pytest.mark.parametrize("absence", ["stands", "quits", "restart"])
def test_a_solo_match_holds_a_public_table_for_under_a_minute(room, ann, bo, public, absence):
    ann.sit(south(public))
    ann.command("gofish alone")
    room.wait(120, step=5)
    {"stands": ann.stand, "quits": ann.quit, "restart": room.restart}[absence]()
    room.wait(44, step=1)
    assert room.match(public)
    room.wait(2, step=1)
    assert room.match(public) is None


def test_a_solo_match_waits_at_a_private_table_and_does_not_hold_its_player(room, ann, bo, table, public):
    ann.sit(south(table))
    ann.command("gofish alone")
    solo = room.match(table).id
    ann.stand()
    room.deal(public, ann, bo)
    assert "still in a match at another table" in ann.sit(south(table))
    ann.command("gofish resign confirm")
    assert (room.match(public), room.match(table).id) == (None, solo)
    ann.stand()
    assert "You are back in your match" in ann.sit(south(table))
    room.play_to_the_end(table)


def test_a_reader_who_clicks_keeps_their_chair_and_sees_the_countdown(room, ann, bo, cy, public):
    room.seat(public, ann, bo, cy)
    board = Board(ann, public).open()
    board.press(Show(Lesson()))
    calm = board.at_rest()
    room.all_ready(bo, cy)
    assert (countdown(ann, public), countdown(bo, public)) == (60, None)
    for page in range(1, 5):
        room.wait(50)
        assert countdown(ann, public) == 10
        board.press(Show(Lesson(page)))
    room.wait(30)
    earlier = board.pixels()
    room.wait(29)
    assert (board.pixels()[343:371] != earlier[343:371]).any() and (earlier[343:371] != calm[343:371]).any()
    assert ann.vehicle and room.match(public) is None
    room.wait(2)
    assert said(ann, "You were not Ready") and len(room.match(public).seats) == 2


def test_clicking_cannot_keep_the_others_waiting_for_ever(room, ann, bo, cy, public):
    room.seat(public, ann, bo, cy)
    board = Board(ann, public).open()
    room.all_ready(bo, cy)
    for _ in range(19):
        room.wait(30, step=5)
        board.right_click(192, 130)
    assert ann.vehicle
    room.wait(30, step=5)
    assert not ann.vehicle and room.match(public)


def test_at_a_blocked_public_table_only_those_who_do_not_click_are_stood_up(room, ann, bo, public):
    bo.sit(north(public))
    ann.sit(south(public))
    offer(bo)
    skip(room, 550)
    assert countdown(bo, public) == 50
    Board(ann, public).open()
    skip(room, 51)
    assert (bool(ann.vehicle), bool(bo.vehicle)) == (True, False)


def test_a_solo_player_who_reads_the_lessons_keeps_a_public_table(room, ann, public):
    ann.sit(west(public))
    ann.command("gofish alone")
    room.wait(500, step=2)
    before = moves(room, public)
    Board(ann, public, 1).press(Show(Lesson()))
    room.wait(500, step=50)
    assert moves(room, public) == before
