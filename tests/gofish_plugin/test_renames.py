"""Everything about a person follows their account, under the name that they have now."""

import pytest

from cardroom.testing.guest import account_of
from tests.gofish_plugin.steps import deal_for_diamonds, fit, mat_lore, said, south, until_turn_of, west


def rename(guest, name):
    guest.quit()
    return guest.room.join_as(name, guest.identity.uuid)


def test_stats_top_and_records_follow_a_rename(room, ann, bo, public):
    room.deal(public, ann, bo)
    bo.command("gofish resign confirm")
    rename(ann, "Anna")
    assert "1. Anna: 1 of 1" in bo.command("gofish top")
    for word in "anna", account_of("Ann"):
        assert "Anna against people: played 1, won 1" in bo.command(f"gofish stats {word}")
        assert "Anna 0, Bo 0" in room.console(f"gofish admin record {word}")
    room.join_as("Ann", account_of("someone else"))
    assert "has not finished a match" in bo.command("gofish stats Ann")


def test_a_table_and_its_match_follow_a_rename(room, ann, bo, table):
    deal_for_diamonds(room, table, ann, bo)
    anna = rename(ann, "Anna")
    anna.sit(south(table))
    until_turn_of(bo, table)
    assert "Bo asks Anna" in bo.command(f"gofish ask Anna {bo.hand()[0]}")
    assert "Only Anna, who owns" in bo.command("gofish pause")

    anna.command("gofish pause confirm")
    bob = rename(bo, "Bob")
    anna.close_window()
    assert [line.split()[0] for line in mat_lore(anna)[1:3]] == ["Anna", "Bob"]
    fit(anna, table)
    room.deal(table, anna, bob)
    bob.command("gofish resign confirm")
    assert said(bob, "Game over: Anna wins")


@pytest.mark.parametrize("name", [".Steve", "old-name", "*Xbox", "@odd"])
def test_anyone_who_can_join_can_be_moderated_and_asked(room, bo, public, name):
    guest = room.join(name)
    assert "Gave" in room.console(f"give {name} cod")
    bo.sit(south(public))
    guest.sit(west(public))
    room.all_ready(bo, guest)
    until_turn_of(bo, public)
    assert f"Bo asks {name}" in bo.command(f"gofish ask {name} {bo.hand()[0]}")
    assert room.console(f"ban {name}") == f"Banned {name}"
    room.wait(0.05)
    assert "banned" in guest.kicked
    room.console(f"pardon {name}")
    assert room.join(name).kicked is None
