"""Offers, consent, the pot and its payout."""

import pytest

from cardroom.api import Stack
from cardroom.protocol import intents, messages
from cardroom.testing.client import name_of, plain
from tests.gofish_plugin.steps import (
    MAT,
    deal_for_diamonds,
    diamonds,
    east,
    fill,
    give,
    north,
    offer,
    refused,
    said,
    skip,
    south,
    west,
)

OWN, THEIRS, NAME_TAG, TERMS, READY = 1, 10, 0, 36, 44


@pytest.fixture
def offered(room, ann, bo, public):
    """Five diamonds each, with Ann's screen open."""
    room.seat(public, ann, bo)
    offer(ann)
    offer(bo)
    ann.command("gofish stakes")
    room.wait(2.1)


def test_an_offer_leaves_the_inventory_at_once_and_shows_in_its_own_row(room, ann, bo, public):
    room.seat(public, ann, bo)
    bo.command("gofish stakes")
    assert offer(ann) == "Ann now offers: 5 x diamond.\nNothing is on offer from: Bo."
    assert diamonds(ann) == [0]
    assert (bo.slots[OWN], bo.slots[THEIRS][:2]) == (None, ("diamond", 5))
    terms = " ".join(map(plain, bo.slots[TERMS].lore))
    assert all(word in terms for word in ("draw", "leave", "pause", "7 days"))


@pytest.mark.usefixtures("offered")
@pytest.mark.parametrize("way", ["withdraw", "stand", "spawn", "quit", "crash", "other table"])
def test_an_offer_comes_back_before_the_deal(room, ann, public, way):
    match way:
        case "withdraw":
            ann.click(intents.QuickMove(OWN))
        case "stand":
            ann.stand()
        case "spawn":
            ann.command("spawn")
        case "quit":
            ann.quit()
        case "crash":
            room.restart()
        case "other table":
            ann.sit(south(public.offset(x=14)))
    if way in ("quit", "crash"):
        ann = room.join("Ann")
    assert diamonds(ann) == [5]
    assert bool(ann.window) == (way == "withdraw")


def test_taking_the_mat_off_returns_the_offers(room, ann, bo, table):
    room.seat(table, ann, bo)
    offer(bo)
    bo.command("gofish stakes")
    ann.command("gofish pause")
    assert (diamonds(bo), bo.window) == ([5], 0)


def clicks_on(slot):
    """Every click mode. The last few begin with diamonds on the cursor, from the inventory's last slot."""
    lift = intents.Pick(80, False)
    drag = intents.DragOver(slot), intents.DragEnd()
    return {
        "left": [intents.Pick(slot, False)],
        "right": [intents.Pick(slot, True)],
        "shift": [intents.QuickMove(slot)],
        "number key": [intents.Swap(slot, 8)],
        "off hand": [intents.Swap(slot, None)],
        "drop one": [intents.Throw(slot, False)],
        "drop all": [intents.Throw(slot, True)],
        "put down": [lift, intents.Pick(slot, False)],
        "drag": [lift, intents.DragStart(False), *drag],
        "drag one": [lift, intents.DragStart(True), *drag],
        "double": [lift, intents.Gather(80)],
    }


@pytest.mark.usefixtures("offered")
@pytest.mark.parametrize("mode", clicks_on(0))
def test_every_click_that_changes_an_offer_clears_ready_and_blocks_it(room, ann, bo, public, mode):
    give(ann, "diamond", 2)
    ann.click(intents.Swap(ann.slot_of("diamond"), 8))
    bo.command("gofish ready")
    ann.click(*clicks_on(OWN)[mode])
    assert ann.chat[-1].startswith("Ann now offers")
    room.wait(1.8)
    with refused(ann, "just changed"):
        ann.click(intents.Pick(READY, False))
    room.wait(0.3)
    ann.click(intents.Pick(READY, False))
    assert room.match(public) is None
    bo.command("gofish ready")
    assert room.match(public).seats[1].stake == (Stack("diamond", 5),)
    assert (ann.window, ann.cursor) == (0, None)


@pytest.mark.usefixtures("offered")
@pytest.mark.parametrize("slot", [THEIRS, THEIRS + 1, NAME_TAG, TERMS, READY, 20, 81, -1, 32767])
def test_no_click_on_any_other_slot_moves_anything(room, ann, bo, slot):
    give(ann, "diamond", 2)
    ann.click(intents.Swap(ann.slot_of("diamond"), 8))
    saved = dict(room.disk.data)
    for mode, clicks in clicks_on(slot).items():
        if mode != "double":
            ann.click(*clicks)
            if ann.cursor:
                ann.click(intents.Pick(80, False))
            assert room.disk.data == saved, mode
    assert ann.seen(messages.AddItem) == []


@pytest.mark.usefixtures("offered")
def test_a_click_on_the_wrong_row_is_told_the_right_one(ann):
    assert "top row" in ann.click(intents.Pick(THEIRS, False))
    assert ann.click(intents.Pick(20, False)) == ""
    ann.click(intents.Pick(ann.slot_of("stick"), False))
    assert "top row" in ann.click(intents.Pick(20, False))


@pytest.mark.usefixtures("offered")
def test_a_click_that_was_on_its_way_at_the_deal_takes_nothing(room, ann, bo, public):
    late = intents.WindowClick(ann.window, ann.state, intents.QuickMove(OWN))
    room.all_ready(ann, bo)
    ann.do(late)
    assert diamonds(ann) == [0]
    with refused(ann, "before the deal"):
        ann.command("gofish stakes")


@pytest.mark.parametrize("change", ["joins", "leaves", "moves"])
def test_a_change_of_players_clears_ready(room, ann, bo, cy, public, change):
    room.seat(public, ann, bo, cy)
    offer(ann)
    room.all_ready(ann, bo)
    mover = room.join("Di") if change == "joins" else cy
    mover.stand() if change == "leaves" else mover.sit(east(public))
    assert said(ann, "The players have changed")
    room.all_ready(*{bo, cy, mover})
    assert room.match(public) is None


def test_an_offer_that_walks_away_blocks_ready_too(room, ann, bo, cy, public):
    room.seat(public, ann, bo, cy)
    offer(cy)
    room.wait(5)
    cy.stand()
    with refused(ann, "just changed"):
        ann.command("gofish ready")


def test_the_winner_takes_unequal_stakes_once_and_a_rematch_takes_none(room, ann, bo, cy, public):
    room.seat(public, ann, bo, cy)
    offer(ann, amount=64)
    offer(bo, "gold_ingot", 3)
    room.all_ready(ann, bo, cy)
    for guest in (ann, bo):
        guest.command("gofish resign confirm")
    assert (diamonds(ann, bo, cy), cy.count("gold_ingot")) == ([0, 0, 64], 3)
    for guest in (ann, bo, cy):
        guest.command("gofish rematch")
    assert room.match(public).pot == []
    assert diamonds(cy) == [64]


def test_a_draw_returns_every_stake_and_a_win_pays_the_top_scorer(room, public):
    guests = room.join("Ann", "Bo", "Cy", "Di")
    results = set()
    for _ in range(60):
        deal_for_diamonds(room, public, *guests)
        staked = [one.stake[0].amount for one in room.match(public).seats]
        before = diamonds(*guests)
        skip(room, 601)
        books = [int(part.strip(".").split()[-1]) for part in said(guests[0], "Game over")[-1].split(",")]
        drawn = books.count(max(books)) > 1
        gains = [now - had for now, had in zip(diamonds(*guests), before, strict=True)]
        assert gains == (staked if drawn else [sum(staked) * (score == max(books)) for score in books])
        results.add(drawn)
        if len(results) == 2:
            break
    assert results == {True, False}


def test_what_does_not_fit_arrives_once_to_the_winner_only(room, ann, bo, public):
    room.seat(public, ann, bo)
    for _ in range(5):
        offer(bo, amount=64)
    fill(ann, leaving=2)
    room.all_ready(ann, bo)
    bo.command("gofish resign confirm")
    assert diamonds(ann, bo) == [128, 0]
    assert said(ann, "Your inventory is full")
    assert ann.seen(messages.AddItem) == []
    room.restart()
    ann, bo = room.join("Ann", "Bo")
    for stacks in (3, 4, 5, 5):
        ann.click(intents.Throw(ann.slot_of("stone"), True))
        assert diamonds(ann, bo) == [64 * stacks, 0]


def test_a_winner_who_is_offline_is_told_and_paid_at_their_next_login(room, ann, bo, public):
    deal_for_diamonds(room, public, ann, bo)
    ann.quit()
    bo.command("gofish resign confirm")
    for told in (1, 0):
        ann = room.join("Ann")
        assert (diamonds(ann), len(said(ann, "Game over: Ann won"))) == ([10], told)
        ann.quit()


@pytest.mark.parametrize("saved", range(7))
def test_a_crash_after_any_commit_leaves_ten_diamonds_in_the_right_hands(room, ann, bo, public, saved):
    room.seat(public, ann, bo)
    for guest in (ann, bo):
        give(guest, "diamond", 5)
        guest.command("gofish stakes")
    room.eager = False
    for guest in (ann, bo):
        guest.click(intents.QuickMove(guest.slot_of("diamond")))
    assert len(room.journal.queue) == 2
    room.journal.work(saved)
    if saved >= 2:  # nobody can agree to offers that are not yet saved, and so not yet shown
        room.settle()
        room.all_ready(ann, bo)
        room.move(public)
        room.move(public)
        bo.command("gofish resign confirm")
        assert len(room.journal.queue) == 4  # the deal, two asks and the payout
        room.journal.work(saved - 2)
    assert bool(said(ann, "Game over")) == (saved == 6)
    room.eager = True
    room.restart()
    ann, bo = room.join("Ann", "Bo")
    assert diamonds(ann, bo) == ([5, 5] if saved < 3 else [0, 0] if saved < 6 else [10, 0])
    if 3 <= saved < 6:
        assert len(room.match(public).play.moves) == saved - 3
        bo.command("gofish resign confirm")
        assert diamonds(ann, bo) == [10, 0]


def test_stakes_and_bots_do_not_mix(room, ann, bo, public):
    ann.sit(south(public))
    offer(ann)
    for command in ("alone", "bot add"):
        with refused(ann, "do not mix"):
            ann.command(f"gofish {command}")
    ann.command("gofish stakes")
    ann.click(intents.QuickMove(OWN))
    bo.sit(west(public))
    bo.command("gofish bot add")
    assert ann.window == 0
    with refused(ann, "do not mix"):
        ann.command("gofish stakes")


@pytest.mark.parametrize(
    ("stakes", "why"), [({"barred": ["diamond"]}, "cannot be staked"), ({"max_items": 4}, "at most 4 items")]
)
def test_the_servers_owner_can_cap_stakes_and_bar_items(make_room, public, stakes, why):
    ann = make_room(stakes=stakes).join("Ann")
    give(ann, "diamond", 5)
    ann.sit(north(public))
    ann.command("gofish stakes")
    with refused(ann, why):
        ann.click(intents.QuickMove(ann.slot_of("diamond")))
    assert "now offers" in ann.click(intents.QuickMove(ann.slot_of("cod")))


def test_the_servers_owner_can_turn_stakes_off(make_room, public):
    ann = make_room(stakes={"enabled": False}).join("Ann")
    ann.sit(north(public))
    with refused(ann, "turned off"):
        ann.command("gofish stakes")


def test_a_mat_can_be_staked_only_while_it_is_blank(room, ann, bo, table, public):
    room.deal(table, ann, bo)
    ann.command("gofish pause confirm")
    room.seat(public, ann, bo)
    ann.command("gofish stakes")
    for click in (intents.QuickMove(ann.slot_of(MAT)), intents.Swap(OWN, ann.slot_of(MAT) - 72)):
        with refused(ann, "holds a match"):
            ann.click(click)
    ann.command("gofish abandon")
    ann.click(intents.QuickMove(ann.slot_of(MAT)))
    assert name_of(ann.slots[OWN]) == MAT
