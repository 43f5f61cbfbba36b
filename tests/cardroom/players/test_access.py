"""Who may come in, and what they may do."""

import logging
from uuid import NAMESPACE_OID, uuid3

import pytest

from cardroom.protocol import intents
from cardroom.protocol import messages as m
from tests.cardroom.visitor import Visitor

FORBIDDEN = "You do not have permission to do that."


def arrive(room, name, account=None, unchecked=False):
    """Joins under `name`, with the account that first had the name `account`."""
    guest = Visitor(room, account or name)
    uuid = str(uuid3(NAMESPACE_OID, name)) if unchecked else guest.identity.uuid
    guest.name, guest.identity = name, guest.identity._replace(name=name, uuid=uuid)
    return room.admit(guest)


def is_operator(guest):
    return guest.command("banlist") != FORBIDDEN


def test_a_second_connection_replaces_the_first_and_gets_its_items(room, ann):
    ann.lay_out({"cursor": "diamond"})
    again = room.join("Ann")
    assert (ann.kicked, again.count("diamond")) == ("You have logged in from somewhere else.", 1)
    ann.do(intents.DropHeld(True))
    ann.quit()
    assert (room.names(), again.count("diamond")) == (["Ann"], 1)


def test_of_two_connections_that_are_both_loading_only_the_later_enters(room):
    room.eager = False
    first, second = room.join("Ann", "Ann")
    room.eager = True
    room.settle()
    assert (bool(first.kicked), first.entity, second.kicked, room.names()) == (True, None, None, ["Ann"])


def test_a_player_whom_another_room_holds_is_waited_for_and_then_told(room):
    room.journal.claim = lambda lease, answer: room.journal.queue.append(lambda: answer(None))
    ann = room.join("Ann")
    room.wait(14)
    assert ann.kicked is None
    room.wait(2)
    assert "another room" in ann.kicked


def test_a_full_room_admits_only_operators_and_those_already_in(make_room):
    room = make_room(max_players=1)
    room.console("op Cy")
    assert [room.join(name).kicked is None for name in ("Ann", "Bo", "Ann", "Cy")] == [
        True,
        False,
        True,
        True,
    ]


def test_two_accounts_cannot_share_a_name(room, ann):
    assert "your name" in arrive(room, "ANN").kicked


def test_closing_sends_everyone_away_only_after_the_last_save(room, ann):
    room.eager, closed = False, []
    ann.walk([(41.5, 64, 40.5)])
    room.door.close(lambda: closed.append(ann.kicked))
    assert closed == []
    room.journal.work()
    assert closed == [room.config.languages.default.plain("kick.stopping")]


@pytest.mark.parametrize("known", [True, False], ids=["known", "never joined"])
def test_an_operator_stays_one_until_deopped(room, known):
    if known:
        room.join("Ann").quit()
    room.console("op aNN")
    room.restart()
    ann = room.join("Ann")
    assert is_operator(ann)
    room.console("deop ann")
    assert not is_operator(ann)


@pytest.mark.parametrize("known", [True, False], ids=["known", "never joined"])
def test_a_ban_lasts_until_a_pardon(room, known):
    if known:
        room.join("Ann").quit()
    room.console("ban ann marked  cards")
    room.restart()
    assert room.join("Ann").kicked == "You are banned from this server: marked cards"
    assert room.console("banlist").lower().endswith("(1): ann")
    room.console("pardon ANN")
    assert room.join("Ann").kicked is None


@pytest.mark.parametrize(("command", "told"), [("ban Ann", "banned"), ("kick Ann bye", "you: bye")])
def test_a_player_is_sent_away_with_a_reason(room, ann, bo, command, told):
    room.console(command)
    room.ticks(1)
    assert (told in ann.kicked, bo.kicked, room.names()) == (True, None, ["Bo"])


def test_a_ban_catches_someone_who_is_still_loading(room):
    room.eager = False
    ann = room.join("Ann")
    room.eager = True
    room.console("ban Ann")
    assert ("banned" in ann.kicked, room.names()) == (True, [])


def test_the_whitelist_admits_the_listed_and_operators_but_not_the_banned(room, bo):
    for line in ("whitelist on", "whitelist add ann", "op Cy", "whitelist add Di", "ban Di"):
        room.console(line)
    room.ticks()
    assert bo.kicked is None  # as in vanilla, it is checked at the door
    room.restart()
    assert [guest.name for guest in room.join("Ann", "Bo", "Cy", "Di") if not guest.kicked] == ["Ann", "Cy"]
    room.console("whitelist remove Ann")
    assert room.join("Ann").kicked
    room.console("whitelist off")
    assert not room.join("Ann").kicked


@pytest.mark.parametrize(
    ("commands", "admitted"),
    [(["ban Ann"], [False, True]), (["whitelist on", "whitelist add Ann"], [True, False])],
)
def test_a_mark_follows_the_account_and_not_its_old_name(room, ann, commands, admitted):
    ann.quit()
    for line in commands:
        room.console(line)
    guests = arrive(room, "Anna", account="Ann"), arrive(room, "Ann", account="Stranger")
    assert [not guest.kicked for guest in guests] == admitted


def test_a_renamed_operator_goes_by_the_new_name(room, ann):
    room.console("op Ann")
    ann.quit()
    anna, stranger = arrive(room, "Anna", account="Ann"), arrive(room, "Ann", account="Stranger")
    assert room.console("deop Ann") == "Ann is not an operator."
    assert (is_operator(anna), is_operator(stranger)) == (True, False)


@pytest.mark.parametrize(
    ("commands", "allowed"),
    [
        ([], True),
        (["permission deny Ann server.list"], False),
        (["permission deny * server.list"], False),
        (["permission deny * server.list", "permission grant Ann server.list"], True),
        (["permission deny * server.list", "op Ann"], True),
        (["permission deny Ann server.list", "op Ann"], False),
        (["permission deny Ann server.list", "permission reset Ann SERVER.LIST"], True),
    ],
)
def test_permissions_are_kept_over_a_restart(room, commands, allowed):
    for line in commands:
        room.console(line)
    room.restart()
    assert (room.join("Ann").command("list") != FORBIDDEN) == allowed


def test_an_undeclared_permission_is_nobodys(room, ann):
    room.console("op Ann")
    assert room.console("permission grant Ann fly") == "There is no permission called fly."
    assert not room.tx.can(ann.player, "fly")


def test_a_newcomer_can_run_no_operators_command(room, ann):
    everyones = {node.name for node in ann.got(m.CommandTree)[-1].commands}
    assert everyones == {"gofish", "gf", "help", "hub", "list", "spawn"}
    room.console("op Bo")
    operators = {node.name for node in room.join("Bo").got(m.CommandTree)[-1].commands} - everyones
    assert {ann.command(f"{name} Ann") for name in [*operators, "gofish admin"]} == {FORBIDDEN}


def test_only_an_operators_completed_actions_are_logged(room, ann, caplog):
    room.console("op Ann")
    with caplog.at_level(logging.INFO):
        for line in ("GIVE Ann cod 2", "give Ann nothing", "list", "gofish admin tables"):
            ann.command(line)
        room.console("whitelist on")
    assert caplog.messages == [
        "Ann ran /give Ann cod 2",
        "Ann ran /gofish admin tables",
        "Server ran /whitelist on",
    ]
