"""Animation gives way when too many are watching, and the board still ends up right."""

from cardroom.screens import painting as screens
from tests.gofish_plugin.mouse import Board


def test_a_busy_room_leaves_animation_out_for_a_while(room, ann, bo, public, monkeypatch):
    monkeypatch.setattr(screens, "_MOST_MOVING", 1)
    room.deal(public, ann, bo)
    board = Board(ann, public)
    assert board.scene().moving
    room.wait(0.2, step=0.05)
    room.move(public)
    assert not board.scene().moving
    board.at_rest()
    room.wait(10)
    room.move(public)
    assert board.scene().moving
