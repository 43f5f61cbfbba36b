"""Nobody agrees to what their client has not shown them."""

import pytest

from cardroom.protocol import intents
from gofish_plugin.controls import Do, Question, Show
from tests.gofish_plugin.mouse import Board
from tests.gofish_plugin.steps import deal_for_diamonds, diamonds, east, fit, offer, paused, refused, said

READY = 44
ROUTES = {
    "command": lambda guest, board: guest.command("gofish ready"),
    "window": lambda guest, board: guest.click(intents.Pick(READY, False)),
    "board": lambda guest, board: board.press(Do.READY),
}


def withdraw(guest):
    guest.command("gofish stakes")
    guest.click(intents.QuickMove(1))


@pytest.fixture
def offered(room, ann, bo, public):
    room.seat(public, ann, bo)
    offer(ann)
    offer(bo)
    room.wait(3)


@pytest.mark.parametrize("route", ROUTES)
def test_ready_counts_only_two_seconds_after_the_pot_has_arrived(room, ann, bo, public, offered, route):
    board = Board(ann, public).open()
    ann.command("gofish stakes")
    ann.stall()
    withdraw(bo)
    room.wait(3)
    bo.command("gofish ready")
    ROUTES[route](ann, board)
    assert room.match(public) is None

    ann.catch_up()
    assert ann.chat[-1].startswith("An offer has just changed")
    room.wait(1.5)
    ROUTES[route](ann, board)
    assert room.match(public) is None
    room.wait(0.6)
    ROUTES[route](ann, board)
    assert [stack.amount for stack in room.match(public).pot] == [5]


def test_a_click_that_was_made_too_soon_does_not_count_for_arriving_late(room, ann, bo, public, offered):
    withdraw(bo)
    ann.stall()  # she has the new pot, but her link then holds her click back, and all that follows it
    room.wait(5)
    ann.command("gofish ready")
    ann.catch_up()
    assert ann.chat[-1].startswith("An offer has just changed")


def test_a_pong_for_a_ping_that_was_never_sent_proves_nothing(room, ann, bo, public, offered):
    ann.stall()
    withdraw(bo)
    for number in 1_000, 1_001:
        ann.do(intents.Pong(number))
        room.wait(3)
    ann.command("gofish ready")
    ann.catch_up()
    assert ann.chat[-1].startswith("An offer has just changed")


def test_a_newcomer_is_told_the_offers_and_everyone_must_look_again(room, ann, bo, cy, public, offered):
    heard = cy.sit(east(public))
    assert "Ann now offers: 5 x diamond" in heard and "Bo now offers: 5 x diamond" in heard
    for guest in cy, ann:
        with refused(guest, "just changed"):
            guest.command("gofish ready")


def test_an_offer_that_keeps_changing_is_told_seldom_and_before_ready_counts(room, ann, bo, public):
    room.seat(public, ann, bo)
    room.console("permission deny Ann server.chat")
    ann.command("gofish stakes")
    before = len(bo.chat)
    for _ in range(21):
        ann.click(intents.Swap(1, 5))
    assert len(bo.chat) - before == 8
    assert bo.chat[-1] == "Ann now offers: nothing."
    room.wait(2.1)
    assert bo.chat[-1] == "Ann now offers: 8 x emerald."
    with refused(bo, "just changed"):
        bo.command("gofish ready")
    room.all_ready(ann, bo)
    assert room.match(public).pot


def test_a_question_cannot_be_answered_before_it_has_arrived(room, ann, bo, public):
    deal_for_diamonds(room, public, ann, bo)
    board = Board(ann, public)
    ann.stall()
    board.press(Show(Question("resign")), Do.CONFIRM_RESIGN)
    assert room.match(public)
    ann.catch_up()
    board.press(Do.CONFIRM_RESIGN)
    assert diamonds(ann, bo) == [0, 10]


def test_an_offer_to_abandon_cannot_be_accepted_before_it_has_arrived(room, ann, bo, public):
    deal_for_diamonds(room, public, ann, bo)
    ann.stall()
    bo.command("gofish abandon")
    ann.command("gofish abandon")
    assert room.match(public)
    ann.catch_up()
    ann.command("gofish abandon")
    assert diamonds(ann, bo) == [5, 5]


def test_a_command_for_a_match_that_has_ended_unseen_gives_up_no_other(room, ann, bo, table, public):
    room.deal(table, ann, bo)
    ann.command("gofish pause confirm")
    room.deal(public, ann, bo)
    ann.stall()
    bo.command("gofish resign confirm")
    ann.command("gofish abandon")
    ann.catch_up()
    assert said(ann, "Your match has just changed") and len(paused(room)) == 1
    assert "board is back" in fit(ann, table)
