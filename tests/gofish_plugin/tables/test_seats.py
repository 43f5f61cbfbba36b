"""Sitting, Ready, the deal, latecomers and bots."""

import pytest

from cardroom.api import Side
from cardroom.protocol import messages
from gofish_plugin.state.furniture import chair_place
from tests.gofish_plugin.steps import (
    approach,
    block,
    bodies,
    east,
    moves,
    north,
    offer,
    on_turn,
    refused,
    said,
    skip,
    south,
    until_turn_of,
    west,
)


def names(room, table):
    return [one.name for one in room.match(table).seats]


def test_shift_stands_you_on_free_ground(room, ann, public):
    ann.sit(south(public))
    ann.shift()
    assert (ann.vehicle, ann.position) == (None, (public.x + 0.5, public.y, public.z + 3.5))
    assert block(room, public.offset(z=3)) == "air"


def test_a_chair_seats_one(ann, bo, public):
    ann.sit(south(public))
    approach(bo, public)
    with refused(bo, "Someone is sitting there"):
        bo.use(south(public))


@pytest.mark.parametrize("in_a_match", [False, True])
def test_sit_quit_and_rejoin_twenty_times(room, ann, bo, public, in_a_match):
    room.seat(public, ann, bo)
    if in_a_match:
        room.all_ready(ann, bo)
    for _ in range(20):
        ann.quit()
        room.now += 5  # within the limit on joins
        assert len(bo.seen(messages.AddSeat)) == 1
        ann = room.join("Ann")
        assert ("You are back" if in_a_match else "You have joined") in ann.sit(south(public))
        assert len(bo.seen(messages.AddSeat)) == 2


def test_a_crash_with_four_seated_leaves_no_orphan(room, public):
    everyone = ("Ann", "Bo", "Cy", "Di")
    room.seat(public, *room.join(*everyone))
    room.restart()
    guests = room.join(*everyone)
    assert guests[0].seen(messages.AddSeat) == []
    assert bodies(guests[0]) == ["Bo", "Cy", "Di"]
    room.deal(public, *reversed(guests))
    assert names(room, public) == ["Di", "Cy", "Bo", "Ann"]


@pytest.mark.parametrize(("players", "cards"), [(2, 7), (3, 5), (4, 5)])
def test_the_deal_waits_for_everyone(room, public, players, cards):
    *others, last = guests = room.join(*["Ann", "Bo", "Cy", "Di"][:players])
    room.seat(public, *guests)
    room.all_ready(*others)
    assert room.match(public) is None
    last.command("gofish ready")
    assert [len(guest.hand()) for guest in guests] == [cards] * players


def test_ready_can_be_taken_back_and_ends_with_standing_up(room, ann, bo, public):
    room.seat(public, ann, bo)
    for take_back in (lambda: ann.command("gofish unready"), lambda: ann.sit(east(public))):
        ann.command("gofish ready")
        take_back()
        bo.command("gofish ready")
        assert room.match(public) is None
        bo.command("gofish unready")


def test_whoever_keeps_two_others_waiting_is_stood_up(room, ann, bo, cy, public):
    room.seat(public, ann, bo, cy)
    ann.command("gofish ready")
    skip(room, 100)
    bo.command("gofish ready")
    assert "within 60 seconds" in cy.chat[-1]
    skip(room, 59)
    assert cy.vehicle
    skip(room, 1.1)
    assert (cy.vehicle, names(room, public)) == (None, ["Ann", "Bo"])


def test_changing_the_bots_does_not_buy_a_stranger_time(room, ann, bo, cy, public):
    room.seat(public, ann, bo, cy)
    room.all_ready(ann, bo)
    for _ in range(3):
        cy.command("gofish bot add")
        cy.command("gofish bot remove")
        skip(room, 20)
    assert names(room, public) == ["Ann", "Bo"]


@pytest.mark.parametrize("waits", [59, 61])
def test_a_stranger_cannot_clear_a_pots_ready_for_ever_by_sitting_down_again(
    room, ann, bo, cy, public, waits
):
    room.seat(public, ann, bo, cy)
    offer(ann)
    room.all_ready(ann, bo)
    skip(room, waits)
    cy.stand()
    with refused(cy, "You kept this table waiting"):
        cy.use(north(public))
    room.all_ready(ann, bo)
    assert names(room, public) == ["Ann", "Bo"]
    assert "You can watch" in cy.use(north(public))


def change_offer(guest, table):
    offer(guest, amount=1)


def change_seat(guest, table):
    guest.stand() if guest.vehicle else guest.use(north(table))


@pytest.mark.parametrize("change", [change_offer, change_seat])
@pytest.mark.parametrize("every", [1, 20])
def test_a_stranger_who_never_stops_changing_things_is_benched(room, ann, bo, cy, public, change, every):
    room.seat(public, ann, bo, cy)
    offer(ann)
    began, changes = room.now, 0
    while not said(cy, "You kept"):
        assert room.now < began + 62 + 2 * every
        change(cy, public)
        changes += 1
        skip(room, every)
    assert room.now > began + 60
    assert len(said(cy, "The others cannot start")) == 1
    with refused(cy, "You kept this table waiting"):
        cy.use(north(public))
    room.all_ready(ann, bo)
    assert names(room, public) == ["Ann", "Bo"]
    assert cy.count("diamond") == (changes if change is change_offer else 0)


@pytest.mark.parametrize("how", ["in turns", "slowly", "between two", "at their own table"])
def test_haggling_is_no_reason_to_be_stood_up(room, ann, bo, cy, public, table, how):
    guests = (ann, bo) if how == "between two" else (ann, bo, cy)
    room.seat(table if how == "at their own table" else public, *guests)
    for turn in range(12):
        offer(bo if how == "in turns" and turn % 3 == 0 else ann, amount=1)
        skip(room, 31 if how == "slowly" else 10)
    assert all(guest.vehicle for guest in guests)
    assert not said(ann, "The others cannot start")


@pytest.mark.parametrize(
    ("idlers", "stakes", "freed"), [(4, False, True), (1, True, True), (3, False, False)]
)
def test_idlers_cannot_keep_newcomers_from_a_public_table(room, public, idlers, stakes, freed):
    guests = [room.join(name) for name in ["Ann", "Bo", "Cy", "Di"][:idlers]]
    room.seat(public, *guests)
    if stakes:
        offer(guests[0])
    skip(room, 500)
    guests[0].command("gofish ready")
    skip(room, 599)
    assert all(guest.vehicle for guest in guests)
    skip(room, 2)
    assert [guest.vehicle is None for guest in guests] == [freed] * idlers
    assert guests[0].count("diamond") == 5 * stakes


def test_a_latecomer_watches_and_joins_the_next_match(room, ann, bo, cy, public):
    room.deal(public, ann, bo)
    cy.sit(north(public))
    for command, why in (
        ("hand", "You can watch"),
        ("ready", "already being"),
        ("stakes", "before the deal"),
    ):
        with refused(cy, why):
            cy.command(f"gofish {command}")
    ann.command("gofish resign confirm")
    for guest in (ann, bo, cy):
        assert room.match(public) is None
        guest.command("gofish rematch")
    assert names(room, public) == ["Ann", "Bo", "Cy"]


def test_one_running_match_at_a_time(room, ann, bo, table, public):
    room.deal(public, ann, bo)
    assert "still in a match at another table" in ann.sit(south(table))
    with refused(ann, "still in a match"):
        ann.command("gofish alone")
    assert "You have joined" in ann.command("gofish resign confirm")
    ann.command("gofish alone")
    assert room.match(table)


def test_a_match_keeps_its_chairs(room, ann, bo, cy, public):
    room.seat(public, ann, bo)
    ann.command("gofish bot add")
    room.all_ready(ann, bo)
    ann.stand()
    approach(cy, public)
    for chair, keeper in ((south(public), "Ann"), (north(public), "Bot-Finn")):
        with refused(cy, f"kept for {keeper}"):
            cy.use(chair)
    ann.sit(east(public))
    assert ann.entities[ann.vehicle].z == south(public).z + 0.5


def test_someone_who_has_resigned_may_sit_and_watch(room, ann, bo, cy, public):
    room.deal(public, ann, bo, cy)
    ann.command("gofish resign confirm")
    ann.stand()
    assert "You can watch" in ann.sit(south(public))


@pytest.mark.parametrize(
    ("words", "levels"),
    [
        ("", ["normal"]),
        ("2", ["normal"] * 2),
        ("3 HARD", ["hard"] * 3),
        ("easy", ["easy"]),
        ("easy 2", ["easy"] * 2),
    ],
)
def test_play_alone(room, ann, public, words, levels):
    ann.sit(west(public))
    ann.command(f"gofish alone {words}")
    assert [one.level for one in room.match(public).seats if one.level] == levels
    assert bodies(ann) == sorted(name for name in names(room, public) if name.startswith("Bot-"))
    room.play_to_the_end(public)
    assert len(said(ann, "Game over")) == 1
    ann.command("gofish rematch")
    assert len(names(room, public)) == 1 + len(levels)


def test_bots_move_at_a_pace_that_one_can_follow(room, ann, public):
    ann.sit(south(public))
    ann.command("gofish alone")
    until_turn_of(ann, public)
    while on_turn(room, public):
        room.move(public)
    before = moves(room, public)
    room.wait(1.4)
    assert moves(room, public) == before
    room.wait(0.2)
    assert moves(room, public) == before + 1


@pytest.mark.parametrize("people", [1, 2, 3, 4])
def test_bots_are_added_and_removed_up_to_and_past_four_seats(room, public, people):
    guests = [room.join(name) for name in ["Ann", "Bo", "Cy", "Di"][:people]]
    room.seat(public, *guests)
    ann = guests[0]
    for _ in range(4 - people):
        assert "(normal) has joined" in ann.command("gofish bot add")
    with refused(ann, "All four sides are taken"):
        ann.command("gofish bot add")
    assert len(set(bodies(ann))) == 3
    for _ in range(4 - people):
        assert "has left" in ann.command("gofish bot remove")
    with refused(ann, "no bot at this table"):
        ann.command("gofish bot remove")
    assert len(bodies(ann)) == people - 1
    assert not any(guest.kicked for guest in guests)


@pytest.mark.parametrize("bots", [1, 3])
def test_a_bot_gives_up_its_side_to_a_person(room, ann, bo, public, bots):
    ann.sit(south(public))
    for _ in range(bots):
        ann.command("gofish bot add")
    bo.sit(north(public))
    room.all_ready(ann, bo)
    sides = {one.side: one.name for one in room.match(public).seats}
    assert (sides[Side.NORTH], len(sides)) == ("Bo", 2 + min(bots, 2))


def test_bots_leave_with_the_last_person(ann, public):
    ann.sit(chair_place(public, Side.EAST))
    ann.command("gofish bot add")
    ann.stand()
    assert bodies(ann) == []


def test_a_sitter_joins_and_leaves_as_their_permission_changes(room, ann, bo, public):
    room.seat(public, ann, bo)
    offer(bo)
    room.console("permission deny Bo gofish.play")
    room.wait(0.1)
    assert said(ann, "Bo has left") and said(bo, "Your offer comes back to you: 5 x")
    room.console("permission reset Bo gofish.play")
    room.wait(0.1)
    assert len(said(ann, "Bo has joined")) == 2


def test_bots_can_be_called_in_the_very_tick_that_playing_is_allowed(room, ann, public):
    room.console("permission deny Ann gofish.play")
    ann.sit(south(public))
    room.console("permission reset Ann gofish.play")
    assert "The cards are dealt" in ann.command("gofish alone")


def test_a_bot_that_loses_its_chair_to_a_person_is_seen_off(room, ann, bo, public):
    room.seat(public, ann)
    for _ in range(3):
        ann.command("gofish bot add")
    bo.sit(north(public))
    assert said(ann, "Bot-Finn has left")
