"""Nobody forfeits by being away, and no match waits for ever."""

import json

import pytest

from cardroom.api import OwnerError, Side
from gofish_plugin.controls import PickPlayer
from gofish_plugin.matches import endings, turns
from tests.gofish_plugin.mouse import Board
from tests.gofish_plugin.steps import (
    DAY,
    deal_for_diamonds,
    diamonds,
    moves,
    on_turn,
    refused,
    said,
    skip,
    south,
    until_turn_of,
    west,
)
from tests.room.harness import Room


def miss_a_turn(guest, table):
    until_turn_of(guest, table)
    before = moves(guest.room, table)
    skip(guest.room, 59)
    assert moves(guest.room, table) == before
    skip(guest.room, 1.1)
    assert moves(guest.room, table) == before + 1


@pytest.mark.parametrize("way", ["stand", "quit", "crash"])
def test_the_seat_the_hand_the_turn_and_the_pot_are_kept(room, ann, bo, table, way):
    deal_for_diamonds(room, table, ann, bo)
    room.move(table)
    until_turn_of(ann, table)
    match, hand = room.match(table), ann.hand()
    {"stand": ann.stand, "quit": ann.quit, "crash": room.restart}[way]()
    if way != "stand":
        ann = room.join("Ann")
        assert said(ann, "Your match is waiting at 40 64 40")
    assert "\nYour turn" in ann.sit(south(table))
    assert (room.match(table), ann.hand(), diamonds(ann)) == (match, hand, [0])


@pytest.mark.parametrize(
    "damage",
    [{"players": 9}, {"players": 3}, {"first": 2}, {"deck": "/w=="}, {"moves": [[7, 1, 0]]}],
    ids=str,
)
def test_a_saved_match_that_cannot_be_replayed_is_refused(public, damage):
    room = Room()
    room.deal(public, *room.join("Ann", "Bo"))
    ((key, data),) = (row for row in room.disk.data.items() if row[0][1] == "matches")
    match = json.loads(data)
    room.disk.data[key] = json.dumps(match | {"play": match["play"] | damage})
    with pytest.raises(OwnerError, match="The save is damaged"):
        room.restart()


def test_the_bar_counts_the_turn_down(room, ann, bo, table):
    room.deal(table, ann, bo)
    until_turn_of(ann, table)
    assert (ann.bar, bo.bar) == ("You have 60 s to ask", "Ann has 60 s to ask")
    room.wait(57)
    assert ann.bar == "You have 3 s to ask"
    ann.stand()
    assert ann.bar is None


@pytest.mark.parametrize("ending", ["pause", "resign", "abandon", "left with a bot"])
def test_the_bar_goes_when_there_is_no_timer(room, ann, bo, table, ending):
    room.seat(table, ann, bo)
    if ending == "left with a bot":
        ann.command("gofish bot add")
    room.all_ready(ann, bo)
    bo.stand()
    bo.sit(west(table))
    assert bo.bar
    if ending == "abandon":
        ann.command("gofish abandon")
        bo.command("gofish abandon")
    else:
        ann.command("gofish pause confirm" if ending == "pause" else "gofish resign confirm")
    assert (ann.bar, bo.bar) == (None, None)


@pytest.mark.parametrize("back_by", ["sitting down", "a click", "an ask", "looking at the hand"])
def test_after_two_missed_turns_the_bot_hurries_until_you_are_back(room, ann, bo, table, back_by):
    room.deal(table, ann, bo)
    for _ in range(2):
        miss_a_turn(ann, table)
    until_turn_of(ann, table)
    while on_turn(room, table) is ann:
        before = moves(room, table)
        skip(room, 1.6)
        assert moves(room, table) == before + 1
    match back_by:  # all out of turn
        case "sitting down":
            ann.stand()
            ann.sit(south(table))
        case "a click":
            Board(ann, table, Side.SOUTH).press(PickPlayer(1))
        case "an ask":
            ann.command("gofish ask Bo 2")
        case "looking at the hand":
            ann.hand()
    assert said(ann, "Welcome back")
    miss_a_turn(ann, table)


def test_standing_up_does_not_wind_the_clock_back(room, ann, bo, table):
    room.deal(table, ann, bo)
    until_turn_of(ann, table)
    skip(room, 55)
    ann.stand()
    ann.sit(south(table))
    skip(room, 6)
    assert said(bo, "Ann ran out of time")


def test_there_is_no_timer_against_bots_alone(room, ann, table):
    ann.sit(south(table))
    ann.command("gofish alone 2")
    until_turn_of(ann, table)
    match = room.match(table)
    skip(room, 30 * DAY)
    assert (room.match(table), ann.bar) == (match, None)


def test_with_everyone_away_the_match_waits(room, ann, bo, cy, table):
    room.seat(table, ann, bo)
    ann.command("gofish bot add")
    room.all_ready(ann, bo)
    cy.sit(table.towards(Side.EAST, 2))  # a watcher does not count
    ann.stand()
    bo.quit()
    match = room.match(table)
    skip(room, 30 * DAY)
    assert room.match(table) == match


@pytest.mark.parametrize(("back", "wait"), [(["Ann", "Bo"], 0), (["Ann"], 120)])
def test_after_a_restart_it_waits_for_all_or_for_two_minutes(room, ann, bo, table, back, wait):
    room.deal(table, ann, bo)
    room.restart()
    skip(room, DAY)
    room.seat(table, *map(room.join, back))
    room.wait(wait + 59, step=1)
    assert moves(room, table) == 0
    room.wait(2, step=1)
    assert moves(room, table) == 1


@pytest.mark.parametrize("absence", ["idle", "gone", "restart"])
def test_a_public_table_is_freed_ten_minutes_after_a_persons_last_move(make_room, public, absence):
    room = make_room(tables={"turn_seconds": 3600})
    ann, bo = room.join("Ann", "Bo")
    room.deal(public, ann, bo)
    skip(room, 300)
    room.move(public)
    {"idle": lambda: None, "gone": lambda: (ann.quit(), bo.quit()), "restart": room.restart}[absence]()
    room.wait(599, step=30)
    assert room.match(public)
    skip(room, 2)
    assert room.match(public) is None


def test_a_match_is_played_out_at_the_limit_on_asks(room, ann, bo, table, monkeypatch):
    assert endings.MOST_ASKS == 300
    for module in endings, turns:
        monkeypatch.setattr(module, "MOST_ASKS", 22)
    deal_for_diamonds(room, table, ann, bo)
    for asked in range(22):
        assert len(said(bo, "This match is very long. After 20 more asks")) == (asked >= 2)
        room.move(table)
    assert said(ann, "Bots have played the match")
    assert sorted(diamonds(ann, bo)) == [0, 10]


def test_resigning_asks_first_and_the_last_contender_wins(room, ann, bo, table):
    deal_for_diamonds(room, table, ann, bo)
    assert "/gofish resign confirm" in ann.command("gofish resign")
    assert room.match(table)
    assert "Game over: Bo wins" in ann.command("gofish resign confirm")
    assert diamonds(ann, bo) == [0, 10]


def test_a_resigned_hand_is_played_on_but_wins_nothing(room, table, ann, bo, cy):
    guests = ann, bo, cy
    deal_for_diamonds(room, table, *guests)
    while max(scores := room.match(table).game.scores) < 5:
        room.move(table)
    leader = guests[scores.index(5)]
    leader.command("gofish resign confirm")
    with refused(leader, "You can watch"):
        leader.command("gofish hand")
    heard = len(leader.chat)
    room.play_to_the_end(table)
    assert not [line for line in leader.chat[heard:] if line.startswith(("You drew", "Your"))]
    assert f"{leader.name} wins" not in said(ann, "Game over")[0]
    assert leader.count("diamond") == (5 if "a draw" in said(ann, "Game over")[0] else 0)


def test_bots_finish_at_once_when_the_last_person_resigns(room, ann, public):
    ann.sit(south(public))
    ann.command("gofish alone 3")
    assert "Game over" in ann.command("gofish resign confirm")
    assert room.match(public) is None


def test_whoever_runs_out_of_time_is_addressed_and_the_others_are_told(room, ann, bo, public):
    room.deal(public, ann, bo)
    until_turn_of(ann, public)
    skip(room, 61)
    assert said(ann, "You ran out of time") and not said(ann, "Ann ran out")
    assert said(bo, "Ann ran out of time")
