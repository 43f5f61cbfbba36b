"""Vanilla items of every kind, and the owner's named ones."""

import pytest

from cardroom.api import OwnerError
from cardroom.testing.client import plain
from tests.cardroom.visitor import LAWN

TROPHY = {"item": "ender_pearl", "name": "Pearl {of} <b>", "lore": ["Winter cup", "{0}"]}


def amounts(guest):
    return [look.amount for look in guest.slots if look]


@pytest.mark.parametrize(
    ("gift", "stacks"), [("2 diamond_sword", [1, 1]), ("20 egg", [16, 4]), ("65 poplar_log", [64, 1])]
)
def test_an_item_stacks_as_in_vanilla(ann, gift, stacks):
    ann.give(gift)
    assert amounts(ann) == stacks


@pytest.mark.parametrize("name", ["air", "water", "oak_wall_sign"])
def test_a_block_that_is_no_item_is_not_given(room, ann, name):
    assert "no item called" in room.console(f"give Ann {name}")


def test_a_named_item_is_given_and_put_in_kits(make_room):
    room = make_room(world={"named_items": {"trophy": TROPHY}, "starter_kit": {"trophy": 16}})
    ann = room.join("Ann")
    assert "1 x Pearl {of} <b>" in room.console("give Ann trophy")
    look = next(filter(None, ann.slots))
    assert (plain(look.title), look.model, amounts(ann)) == ("Pearl {of} <b>", "ender_pearl", [16, 1])
    assert [plain(line) for line in look.lore] == ["Winter cup", "{0}"]


@pytest.mark.parametrize(
    ("key", "changes", "says"),
    [
        ("diamond", {}, "already an item called diamond"),
        ("go_fish_mat", {}, "already an item called go_fish_mat"),
        ("trophy", {"item": "gold_ingt"}, "Did you mean 'gold_ingot'"),
        ("trophy", {"lore": ["x"] * 17}, "more than 16 lines"),
    ],
)
def test_a_named_item_that_cannot_be_is_refused(make_room, key, changes, says):
    with pytest.raises(OwnerError, match=says):
        make_room(world={"named_items": {key: TROPHY | changes}})


def test_a_named_item_is_not_furniture_whatever_its_key(make_room):
    ann = make_room(world={"named_items": {"gold_game_chair": TROPHY}}).join("Ann")
    ann.give("1 gold_game_chair")
    ann.go_to(LAWN)
    assert ann.place(TROPHY["name"], LAWN.offset(x=2)) == ""
    assert ann.count(TROPHY["name"]) == 1
