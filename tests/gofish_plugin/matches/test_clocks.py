"""Setting the machine's clock, or a setting, never shortens a wait or a promise."""

import pytest

from cardroom.api import OwnerError, Pos
from cardroom.protocol import intents, messages
from tests.gofish_plugin.steps import DAY, deal_for_diamonds, mat_lore, moves, paused, skip


@pytest.mark.parametrize("step", [3600, -3600, 30 * DAY])
def test_a_turn_lasts_a_minute_whatever_the_wall_clock_does(room, ann, bo, public, step):
    deal_for_diamonds(room, public, ann, bo)
    room.clock_error = step
    room.wait(59)
    assert moves(room, public) == 0
    room.wait(2)
    assert moves(room, public) == 1


@pytest.mark.parametrize("step", [3600, -3600])
def test_a_drop_lies_for_five_minutes_whatever_the_wall_clock_does(room, ann, step):
    ann.do(intents.DropHeld(True))
    ann.go_to(Pos(10, 64, 0))
    room.clock_error = step
    room.wait(299, step=10)
    assert ann.seen(messages.AddItem)
    room.wait(2)
    assert not ann.seen(messages.AddItem)


@pytest.mark.parametrize("days", [1, 30])
def test_the_date_on_a_mat_holds_when_the_setting_changes(room, ann, bo, table, days):
    deal_for_diamonds(room, table, ann, bo)
    ann.command("gofish pause confirm")
    promise = mat_lore(ann)
    room.restart_with(stakes={"settle_days": days})
    skip(room, 7 * DAY - 60)
    assert mat_lore(room.join("Ann")) == promise
    skip(room, 120)
    assert not paused(room)


def test_a_paused_pot_waits_for_its_date_when_the_clock_is_set_back(room, ann, bo, table):
    deal_for_diamonds(room, table, ann, bo)
    ann.command("gofish pause confirm")
    room.clock_error = -DAY
    skip(room, 7 * DAY + 60)
    assert paused(room)
    skip(room, DAY)
    assert not paused(room)


def test_a_smaller_world_is_refused_while_it_would_strand_a_table(room, ann, bo, table):
    deal_for_diamonds(room, table, ann, bo)
    match, saved = room.match(table), dict(room.disk.data)
    with pytest.raises(
        OwnerError, match=rf"radius of 42 .* 40,64,40 \(Ann, match {match.id}\)\. Set it to 43 "
    ):
        room.restart_with(world={"radius": 42})
    assert room.disk.data == saved
    room.restart_with(world={"radius": 43})
    assert room.match(table) == match
