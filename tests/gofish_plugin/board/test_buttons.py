"""A button needs the permissions of its command, and its clicks are limited."""

import pytest

from cardroom.core.budgets import CLICKS
from cardroom.protocol import intents
from gofish_plugin.board.input import press
from gofish_plugin.controls import AddBot, Do, PlayAlone
from gofish_plugin.state.queries import lobby_at
from tests import plugins
from tests.gofish_plugin.mouse import Board
from tests.gofish_plugin.steps import refused, south

COMMAND_OF = {
    Do.READY: "ready",
    Do.UNREADY: "unready",
    Do.REMATCH: "rematch",
    Do.REMOVE_BOT: "bot remove",
    Do.STAKES: "stakes",
    Do.PAUSE: "pause",
    Do.CONFIRM_PAUSE: "pause",
    Do.CONFIRM_RESIGN: "resign",
    AddBot("easy"): "bot add",
    PlayAlone(1, "easy"): "alone",
}


def permissions_of(command):
    specs = plugins.MANIFEST.commands
    for word in f"gofish {command}".split():
        yield specs[word].permission
        specs = specs[word].subcommands


@pytest.mark.parametrize("action", [*Do, AddBot("easy"), PlayAlone(1, "easy")], ids=str)
def test_a_button_needs_what_plugin_yml_asks_of_its_command(room, ann, table, action):
    ann.sit(south(table))
    engine = room.door.engine
    for permission in dict.fromkeys(permissions_of(COMMAND_OF[action])):
        room.console(f"permission deny Ann {permission}")
        room.wait(0.1)
        with refused(ann, ann.command(f"gofish {COMMAND_OF[action]}")):
            engine.act(lambda: press(room.tx, action), engine.players[ann.identity.uuid])
            room.settle()
        assert "permission" in ann.chat[-1]
        room.console(f"permission reset Ann {permission}")


def test_the_ready_button_of_the_stakes_screen_needs_permission_to_play(room, ann, bo, table):
    room.seat(table, ann, bo)
    ann.command("gofish stakes")
    ann.click(intents.Pick(44, False))
    assert lobby_at(room.tx, table).ready == (ann.identity.uuid,)
    bo.command("gofish stakes")
    room.console("permission deny Bo gofish.play")
    bo.click(intents.Pick(44, False))
    assert not room.match(table)
    assert bo.identity.uuid not in lobby_at(room.tx, table).ready


def test_a_button_is_refused_once_the_players_budget_is_spent(room, ann, table):
    ann.sit(south(table))
    board = Board(ann, table).open()
    ready = board.centre(Do.READY)
    while room.door.engine.budgets.affords(ann.identity.uuid, CLICKS):
        pass
    assert "fast" in board.left_click(*ready)
    assert not lobby_at(room.tx, table).ready
    room.wait(1)
    board.left_click(*ready)
    assert lobby_at(room.tx, table).ready
