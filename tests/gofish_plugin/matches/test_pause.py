"""A match in a mat: pausing, resuming, abandoning, and losing the mat."""

import pytest

from cardroom.api import Side
from cardroom.protocol import intents
from gofish_plugin.state.furniture import chair_place
from tests.gofish_plugin.mouse import Board
from tests.gofish_plugin.steps import (
    CHAIR,
    DAY,
    MAT,
    approach,
    deal_for_diamonds,
    diamonds,
    east,
    fill,
    fit,
    frames,
    give,
    mat_lore,
    north,
    paused,
    refused,
    said,
    skip,
    south,
    west,
)
from tests.room.harness import LAWN

ELSEWHERE = LAWN.offset(-90, 0, 10)
BLANK = ["Right-click your Large Game Table with it."]


def hand_mat_over(giver, taker):
    giver.go_to(LAWN.offset(z=10), Side.SOUTH)
    giver.click(intents.Throw(giver.slot_of(MAT), True))
    taker.go_to(LAWN.offset(z=12))
    giver.room.wait(2.5)
    assert (giver.count(MAT), taker.count(MAT)) == (0, 1)


def test_only_the_owner_pauses_and_is_asked_first(room, ann, bo, table):
    room.deal(table, ann, bo)
    with refused(bo, "Only Ann"):
        bo.command("gofish pause confirm")
    assert "/gofish pause confirm" in ann.command("gofish pause")
    assert room.match(table)
    ann.command("gofish pause confirm")
    assert mat_lore(ann) == [
        "Holds a match dealt on 2027-01-15:",
        "Ann 0",
        "Bo 0",
        "Right-click your Large Game Table with it.",
    ]
    assert frames(bo, table) == []
    assert not Board(bo, table).lifted
    with refused(bo, "Your match is paused"):
        bo.command("gofish resume")


def test_someone_whose_stake_was_paused_while_they_were_away_is_told(room, ann, bo, table):
    deal_for_diamonds(room, table, ann, bo)
    bo.quit()
    ann.command("gofish pause confirm")
    assert said(room.join("Bo"), "Your match is paused")


def test_a_public_table_has_no_pause(room, ann, bo, public):
    room.deal(public, ann, bo)
    with refused(ann, "cannot be paused"):
        ann.command("gofish pause confirm")


def test_pause_means_the_match_that_you_are_in_not_the_nearest_table(room, ann, bo, table):
    room.build_table(ann, ELSEWHERE)
    room.deal(table, ann, bo)
    approach(ann, ELSEWHERE)
    ann.command("gofish pause confirm")
    assert (len(paused(room)), len(frames(ann, ELSEWHERE))) == (1, 9)


def test_a_match_resumes_after_a_restart_at_another_table_in_other_chairs(room, ann, bo, table):
    deal_for_diamonds(room, table, ann, bo)
    for _ in range(9):
        room.move(table)
    game, hands = room.match(table).game, (ann.hand(), bo.hand())
    ann.command("gofish pause confirm")
    room.restart()
    ann = room.join("Ann")
    room.build_table(ann, ELSEWHERE, mat=False)
    fit(ann, ELSEWHERE)
    bo = room.join("Bo")
    assert said(bo, f"Your match is waiting at {ELSEWHERE}")
    bo.command("gofish resume")
    assert len(frames(bo, ELSEWHERE)) == 9
    bo.sit(south(ELSEWHERE))
    ann.sit(east(ELSEWHERE))
    bo.command("gofish ready")
    skip(room, 3600)
    with refused(bo, "It waits for: Ann"):
        bo.command("gofish hand")
    ann.command("gofish ready")
    assert (room.match(ELSEWHERE).game, (ann.hand(), bo.hand())) == (game, hands)
    room.play_to_the_end(ELSEWHERE)
    assert sorted(diamonds(ann, bo)) == [0, 10]
    ann.command("gofish pause")
    assert mat_lore(ann) == BLANK


def test_a_match_with_bots_resumes_with_you_in_a_bots_chair(room, ann, table):
    ann.sit(south(table))
    ann.command("gofish alone 3")
    ann.command("gofish pause confirm")
    fit(ann, table)
    ann.sit(north(table))
    ann.command("gofish ready")
    assert {one.side for one in room.match(table).seats} == set(Side)
    room.play_to_the_end(table)


def test_the_mat_may_be_fitted_before_the_chairs_are_placed(room, ann, bo, table):
    room.deal(table, ann, bo)
    ann.command("gofish pause confirm")
    room.build_table(ann, ELSEWHERE, sides=[Side.SOUTH], mat=False)
    fit(ann, ELSEWHERE)
    give(ann, "birch_game_chair")
    give(ann, "oak_game_chair")
    ann.place("Birch Game Chair", west(ELSEWHERE))
    ann.dig(west(ELSEWHERE))
    ann.place(CHAIR, west(ELSEWHERE))
    room.deal(ELSEWHERE, ann, bo)
    assert not room.match(ELSEWHERE).gathering


def test_breaking_a_table_where_a_match_waits_puts_it_back_in_its_mat(room, ann, bo, table):
    deal_for_diamonds(room, table, ann, bo)
    ann.command("gofish pause confirm")
    fit(ann, table)
    ann.dig(table)
    assert mat_lore(ann)[-2] == "Staked: bots finish it on 2027-01-22."
    assert diamonds(ann, bo) == [0, 0]


@pytest.mark.parametrize("busy_elsewhere", [False, True])
def test_strangers_make_way_for_a_waiting_match(room, ann, bo, cy, table, public, busy_elsewhere):
    room.deal(table, ann, bo)
    ann.command("gofish pause confirm")
    if busy_elsewhere:
        cy.sit(south(public))
        cy.command("gofish alone")
    cy.sit(north(table))
    fit(ann, table)
    assert not cy.vehicle
    with refused(cy, "kept for Ann, Bo"):
        cy.use(north(table))


def test_meanwhile_they_may_play_another_match_and_keep_its_timer(room, ann, bo, cy, table, public):
    room.deal(table, ann, bo)
    ann.command("gofish pause confirm")
    room.deal(public, bo, cy)
    fit(ann, table)
    ann.command("gofish abandon")
    assert room.match(table) is None
    assert bo.bar
    assert bo.hand()


def test_resume_leads_to_each_waiting_match(room, ann, bo, table):
    for place in (table, room.build_table(ann, ELSEWHERE)):
        room.deal(place, ann, bo)
        ann.command("gofish pause confirm")
        fit(ann, place)
    bo.command("spawn")
    for place in (table, ELSEWHERE):
        bo.command("gofish resume")
        assert len(frames(bo, place)) == 9


def test_an_unstaked_match_keeps_until_the_mats_holder_abandons_it(room, ann, bo, cy, table):
    room.deal(table, ann, bo)
    ann.command("gofish pause confirm")
    skip(room, 400 * DAY)
    assert "It also needs: Ann" in bo.command("gofish abandon")
    hand_mat_over(ann, cy)
    assert "abandoned" in cy.command("gofish abandon")
    assert (paused(room), mat_lore(cy)) == ([], BLANK)
    assert len(said(ann, "Game over")) == len(said(bo, "Game over")) == 1


@pytest.mark.parametrize("state", ["running", "paused", "waiting"])
def test_a_staked_match_is_abandoned_only_by_all(room, ann, bo, cy, table, state):
    deal_for_diamonds(room, table, ann, bo, cy)
    if state != "running":
        ann.command("gofish pause confirm")
    if state == "waiting":
        fit(ann, table)
    for guest in (ann, ann, bo):
        guest.command("gofish abandon")
    assert diamonds(ann, bo, cy) == [0, 0, 0]
    cy.command(said(cy, "Bo offers to abandon")[0].rpartition("/")[2])
    assert diamonds(ann, bo, cy) == [5, 5, 5]


def test_an_offer_to_abandon_ends_with_the_next_ask(room, ann, bo, table):
    deal_for_diamonds(room, table, ann, bo)
    ann.command("gofish abandon")
    room.move(table)
    assert "It also needs: Ann" in bo.command("gofish abandon")


def test_with_several_paused_matches_abandon_asks_which(room, ann, bo, table):
    for place in (table, room.build_table(ann, ELSEWHERE)):
        room.deal(place, ann, bo)
        ann.command("gofish pause confirm")
    first, second = paused(room)
    with refused(bo, f"/gofish abandon {first.id}, /gofish abandon {second.id}"):
        bo.command("gofish abandon")
    ann.command(f"gofish abandon {second.id}")
    assert paused(room) == [first]


def test_a_mat_that_is_given_away_resumes_the_same_match_once(room, ann, bo, cy, table):
    deal_for_diamonds(room, table, ann, bo)
    match = room.match(table)
    ann.command("gofish pause confirm")
    hand_mat_over(ann, cy)
    with refused(cy, "Only its players"):
        cy.command("gofish abandon")
    give(ann, "go_fish_mat")
    assert "The board is ready" in fit(ann, table)
    fit(cy, room.build_table(cy, ELSEWHERE, mat=False))
    room.deal(ELSEWHERE, ann, bo)
    assert (room.match(ELSEWHERE), room.match(table), paused(room)) == (match, None, [])


def test_a_mat_that_does_not_fit_the_inventory_waits(room, ann, bo, table):
    room.deal(table, ann, bo)
    fill(ann)
    ann.command("gofish pause confirm")
    ann.click(intents.Throw(ann.slot_of("stone"), True))
    assert mat_lore(ann)[0].startswith("Holds a match")


def test_a_week_old_pot_is_left_alone_while_it_is_being_played_for(room, ann, bo, table):
    deal_for_diamonds(room, table, ann, bo)
    ann.command("gofish pause confirm")
    skip(room, 7 * DAY - 10)
    fit(ann, table)
    room.deal(table, ann, bo)
    room.wait(20)
    ann.stand()
    assert room.match(table)
    bo.quit()
    room.wait(0.05)
    assert room.match(table) is None
    bo = room.join("Bo")
    assert sorted(diamonds(ann, bo)) == [0, 10]
    assert said(bo, "Game over")


@pytest.mark.parametrize("bots", [1, 2, 3])
@pytest.mark.parametrize("side", Side)
def test_bots_keep_their_places_around_a_player_who_resumes_in_another_chair(room, ann, table, bots, side):
    def clockwise_from_ann():
        seats = room.match(table).seats
        return [(one.name, (one.side - seats[0].side) % 4) for one in seats]

    ann.sit(south(table))
    ann.command(f"gofish alone {bots}")
    before = clockwise_from_ann()
    ann.command("gofish pause confirm")
    fit(ann, table)
    ann.sit(chair_place(table, side))
    ann.command("gofish ready")
    assert (room.match(table).seats[0].side, clockwise_from_ann()) == (side, before)


def test_a_match_that_is_gathering_says_whom_it_waits_for(room, ann, bo, table):
    room.deal(table, ann, bo)
    ann.command("gofish pause confirm")
    fit(ann, table)
    ann.sit(south(table))
    assert "It waits for: Bo." in ann.command("gofish ready")
    for command in "hand", "alone", "ask Bo 2":
        with refused(ann, "It waits for: Bo."):
            ann.command(f"gofish {command}")


def test_an_owner_who_abandons_the_match_of_others_reads_it_once(room, ann, bo, cy, table):
    room.deal(table, bo, cy)
    ann.command("gofish pause confirm")
    fit(ann, table)
    assert ann.command("gofish abandon").count("Game over") == 1


def test_pause_far_from_any_table_says_that_there_is_none(ann):
    with refused(ann, "You have no table"):
        ann.command("gofish pause")
