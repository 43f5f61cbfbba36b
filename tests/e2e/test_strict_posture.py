"""A sitter's eye, which Shift lowers on Mojang's client even while it rides."""

import pytest

from cardroom.core.player import HOLD_SECONDS
from gofish_plugin.board.drawing import layout
from tests.clients.strict import Client
from tests.clients.strict.routines import GROUND, PUBLIC_TABLES, take_seat


@pytest.fixture
def ann(server):
    """Has opened the board, and closed it with Shift, which is still down."""
    with Client(server.port, "Ann") as ann:
        take_seat(server, ann, PUBLIC_TABLES[0], 0)
        ann.right_click(192, 340)
        ann.sneak(True)
        ann.tick()
        yield ann


def test_a_sitter_straightens_up_when_shift_is_let_go(ann):
    ann.sneak(False)
    assert ann.body.eye[1] == pytest.approx(GROUND + 0.5 + 1.02)


def test_a_left_click_lands_where_it_is_aimed_while_shift_is_down(ann):
    ann.idle(HOLD_SECONDS)
    ann.right_click(192, 340)
    assert ann.body.eye[1] == pytest.approx(GROUND + 1.84 + 0.67)
    still = ann.board.pixels
    ann.left_click(*layout.centre(layout.TRAY[0]))
    assert (ann.board.pixels != still).mean() > 0.5, "the lesson opens"
