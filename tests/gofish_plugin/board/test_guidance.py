"""Places where a newcomer would otherwise have to guess."""

import pytest

from cardroom.protocol import intents, messages
from gofish_plugin.board.drawing import layout
from gofish_plugin.controls import Do, PickRank
from tests.gofish_plugin.mouse import Board
from tests.gofish_plugin.steps import CHAIR, approach, give, moves, offer, on_turn, south, until_turn_of
from tests.room.harness import LAWN

CLICKS = [intents.Attack, lambda body: intents.UseEntity(body, 0, 1.4, 0)]


@pytest.mark.parametrize("click", CLICKS)
@pytest.mark.parametrize("opponent", ["a person", "a bot"])
def test_an_opponent_can_be_clicked_in_person(room, ann, bo, public, click, opponent):
    if opponent == "a person":
        room.deal(public, ann, bo)
    else:
        bo.quit()
        room.seat(public, ann)
        ann.command("gofish alone")
    until_turn_of(ann, public)
    room.now += 1
    (body,), before = ann.seen(messages.AddPlayer), moves(room, public)
    assert "First click one of your own cards" in ann.do(click(body.id))
    board = Board(ann, public)
    board.press(next(target for target in board.targets() if isinstance(target, PickRank)))
    assert ann.do(click(body.id)).startswith("Ann asks Bo")
    assert moves(room, public) == before + 1


def test_clicking_a_bystander_does_nothing(room, ann, bo, cy, public):
    room.deal(public, ann, bo)
    approach(cy, public)
    assert on_turn(room, public).do(intents.Attack(cy.entity)) == ""


def test_the_prompt_works_as_the_button_that_it_names(room, ann, bo, public):
    room.seat(public, ann, bo)
    assert Board(ann, public).open().right_click(*layout.centre(layout.PROMPT)) == "Ann is Ready."


def test_take_mat_stays_put_when_other_buttons_go(room, ann, bo, table):
    room.seat(table, ann, bo)
    board = Board(ann, table).open()
    before, buttons = board.centre(Do.PAUSE), len(board.targets())
    offer(ann)
    assert len(board.targets()) < buttons
    assert board.centre(Do.PAUSE) == before
    board.press(Do.PAUSE)
    assert "Ann took the mat off the table." in bo.chat


def test_whoever_stands_up_is_told_that_their_match_goes_on(room, ann, bo, public):
    room.deal(public, ann, bo)
    ann.stand()
    assert ann.chat[-1].startswith("You are still in the match.")


def test_whoever_loses_their_ready_is_told(room, ann, bo, public):
    room.seat(public, ann, bo)
    ann.command("gofish ready")
    offer(bo)
    assert ann.chat[-1] == "The pot has changed, so you are no longer Ready."


def test_a_useless_chair_says_so_when_placed_and_when_the_board_is_clicked(room, ann):
    table = room.build_table(ann, LAWN, sides=[])
    give(ann, "cherry_game_chair")
    give(ann, "oak_game_chair")
    assert "needs Oak chairs" in ann.place("Cherry Game Chair", south(table))
    assert "middle of a side" in ann.place(CHAIR, south(table).offset(x=1))
    ann.sit(south(table))
    assert "the same wood" in Board(ann, table).right_click(192, 130)
