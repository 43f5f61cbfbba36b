"""What follows a player from room to room, and what reaches them from the other."""

import re

import pytest

from tests.clients.strict import VERSIONS, Client, Disconnected, Mode, wait_until
from tests.clients.strict.routines import PUBLIC_TABLES, beside, give, play_match, take_seat, teleport
from tests.network.errands import (
    MAT,
    catch_up,
    deal_staked,
    fit,
    furnish,
    get_ready,
    hand,
    heard,
    match_of,
    pause,
    sit_down,
)
from tests.network.rooms import SKIN, Room, account, running, two_rooms


def emeralds(*players):
    return [player.items["emerald"] for player in players]


def test_a_staked_match_is_paused_in_one_room_and_finished_in_the_other(rooms):
    east, west = rooms
    ann, bo = east.join("Ann", 774), east.join("Bo", 777)
    [table] = deal_staked((ann, bo))
    play_match([ann, bo], asks=4)
    hands = hand(ann), hand(bo)
    pause(ann)

    ann = west.take(ann)
    assert "Holds a match" in ann.inventory[ann.inventory.find(MAT)].lore[0]
    assert furnish(ann, table)
    bo.wait_for_line("waiting in the room west")
    bo = west.take(bo)
    bo.wait_for_line("Your match is waiting")
    sit_down((ann, bo), table)
    get_ready(ann, bo)
    assert (hand(ann), hand(bo)) == hands
    assert emeralds(ann, bo) == [0, 0]

    winner = re.match(r"Game over: (\w+) wins", play_match([ann, bo]))[1]  # 13 books cannot be shared by two
    ann, bo = east.take(ann), east.take(bo)
    assert emeralds(ann, bo) == ([16, 0] if winner == "Ann" else [0, 16])
    assert f"{winner} against people: played 1, won 1" in ann.command(f"gofish stats {winner}")[0]


@pytest.mark.parametrize("version", VERSIONS)
def test_items_follow_a_player_even_from_the_cursor(rooms, version):
    east, west = rooms
    player = east.join(f"Rover{version}", version)
    assert (str(player.uuid), player.properties) == (account(player.name), [SKIN])
    expected = player.items
    for room in west, east, west:
        give(player.room, player, "diamond")
        expected["diamond"] += 1
        player.click(player.inventory.find("emerald"))
        player = room.take(player)
        assert player.items == expected  # and so no second starter kit


def test_what_did_not_fit_waits_in_the_next_room(rooms):
    east, west = rooms
    cy = east.join("Cy")
    room_for = 64 * (36 - len(cy.items))
    east.say(f"give Cy diamond {room_for + 5}", "Gave")
    cy = west.take(cy)
    assert cy.items["diamond"] == room_for
    cy.click(cy.inventory.find("stick"), 1, Mode.THROW)
    assert cy.items["diamond"] == room_for + 5
    assert east.take(cy).items["diamond"] == room_for + 5


def test_a_ban_reaches_a_player_in_the_other_room(rooms):
    east, west = rooms
    di = west.take(east.join("Di"))
    east.say("ban Di for peeking", "Banned")
    assert di.wait_for_disconnect() == "You are banned from this server: for peeking"
    for room in rooms:
        with pytest.raises(Disconnected, match="in login: You are banned"):
            room.join("Di")
    west.say("pardon Di", "Unbanned")
    assert west.join("Di").items == di.items


def test_a_pot_and_a_refund_reach_players_in_the_other_room_once(rooms):
    east, west = rooms
    ed, flo, gus, hal = map(east.join, ("Ed", "Flo", "Gus", "Hal"))
    deal_staked((ed, flo), (gus, hal))
    called_off = match_of(gus)
    flo, hal = west.take(flo), west.take(hal)
    assert heard(flo, "A match of yours is waiting in the room east") == 1
    ed.command("gofish resign confirm")
    east.say(f"gofish admin refund {called_off}", "Called off")
    catch_up(east, flo, hal, gus)
    assert emeralds(ed, flo, gus, hal) == [0, 16, 8, 8]
    assert heard(flo, "Flo won your match") == heard(hal, "called off your match") == 1

    flo, hal = east.take(flo), east.take(hal)
    assert emeralds(flo, hal) == [16, 8]
    assert heard(flo, "your match") == heard(hal, "your match") == 0


def test_two_rooms_that_race_for_a_paused_pot_pay_it_once(rooms, cluster, database):
    east, west = rooms
    ida, jo, kit, lu = map(east.join, ("Ida", "Jo", "Kit", "Lu"))
    _, table = deal_staked((ida, jo), (kit, lu))
    refunded, fitted = match_of(ida), match_of(kit)
    pause(ida)
    pause(kit)
    teleport(east, kit, *beside(table, 0, 3))
    jo, lu = west.take(jo), west.take(lu)
    answer = re.compile("Called off|No unfinished match")

    with cluster.locking(database, "gofish_turns"):  # so that each room acts before it hears of the other
        marks = [room.console(f"gofish admin refund {refunded}") for room in rooms]
        ida.idle(0.3)
    answers = [room.wait_for_output(answer, since=mark)[0] for room, mark in zip(rooms, marks, strict=True)]
    assert sorted(answers) == ["Called off", "No unfinished match"]

    # A click that waits for a lease must not then use another item.
    kit.select(MAT)
    since, kit.waits = len(kit.lines), False
    with east.frozen():  # so that it reads both at once
        kit.use_block(*beside(table, 0, 1))
        kit.select("oak_planks")
    kit.waits = True
    kit.sync()
    catch_up(west, kit)
    assert kit.items[MAT] == 1 and kit.lines[since:] == ["Delivered to you: 1 x Stick."]

    mark = west.console(f"gofish admin refund {fitted}")
    resumed = fit(kit, table)
    assert west.wait_for_output(answer, since=mark)[0] == ("No unfinished match" if resumed else "Called off")
    if resumed:
        east.say(f"gofish admin refund {fitted}", "Called off")

    for room in rooms:
        catch_up(room, ida, jo, kit, lu)
    assert emeralds(ida, jo, kit, lu) == [8, 8, 8, 8]


def test_two_rooms_that_both_find_a_paused_pot_overdue_pay_it_once(cluster, tmp_path):
    database, seconds = cluster.fresh_database(), 2
    with two_rooms(tmp_path, database, stakes={"settle_days": f"{seconds / 86_400:.9f}"}) as (east, west):
        ann, bo = east.join("Ann"), east.join("Bo")
        deal_staked((ann, bo))
        bo = west.take(bo)
        pause(ann)
        catch_up(east, bo)
        with cluster.locking(database, "gofish_turns"):
            ann.idle(seconds)
        for player in ann, bo:
            player.wait_for_line("Game over")
        catch_up(east, bo)
        catch_up(west, ann)
        assert sorted(emeralds(ann, bo)) == [0, 16]
        assert heard(ann, "Game over") == heard(bo, "Game over") == 1
        assert "played 1," in bo.command("gofish stats")[0]


def test_a_second_login_waits_until_the_first_has_gone(rooms):
    east, west = rooms
    first = east.join("Max")
    second = west.knock("Max")
    second.wait_until(lambda: second.connection.phase == "configuration")
    give(east, first, "diamond", 3)
    second.idle(0.6)
    assert second.connection.phase == "configuration"
    first.close()
    second.wait_until_joined()
    assert second.items == first.items


def test_of_two_logins_at_once_only_one_gets_the_items(rooms):
    both = [room.knock("Ned") for room in rooms]
    first = wait_until(lambda: next((one for one in both if one.body.loaded), None), "either login")
    [second] = [one for one in both if one is not first]
    first.wait_until_joined()
    first.idle(0.6)
    assert first.items["emerald"] == 8 and not second.items
    first.close()
    second.wait_until_joined()
    assert second.items == first.items


def test_stats_from_both_rooms_add_up(rooms):
    player = rooms[1].join("Oz")
    for room in rooms:
        player = room.take(player)
        take_seat(room, player, PUBLIC_TABLES[0], 0)
        player.command("gofish alone")
        player.command("gofish resign confirm")
    assert "Oz with bots: played 2, won 0" in player.command("gofish stats")[1]


def test_bungeeguard_and_the_way_back_to_the_hub(rooms, database, tmp_path):
    east, _ = rooms
    with running(Room(tmp_path, "north", database, mode="bungeeguard")) as (north,):
        pia = east.join("Pia")
        give(east, pia, "diamond")
        for room in north, east:
            pia = room.take(pia)
            assert (str(pia.uuid), pia.properties, pia.items["diamond"]) == (account("Pia"), [SKIN], 1)
            pia.command("hub")
            assert pia.plugin_messages == [("bungeecord:main", b"\0\7Connect\0\5lobby")]
            with pytest.raises(Disconnected, match=r"in login: .*secret"):
                room.join("Pia", secret=b"another network's")
            with pytest.raises(Disconnected, match=r"in login: .*only be reached through"):
                Client(room.port, "Pia")
            pia.sync()  # neither attempt has put her out
