"""The whole game by command, statistics, and /gofish admin."""

import re

import pytest

from cardroom.protocol import intents, messages
from gofish_plugin.rules import Rank
from tests.gofish_plugin.steps import (
    MAT,
    approach,
    deal_for_diamonds,
    diamonds,
    frames,
    moves,
    on_turn,
    paused,
    refused,
    said,
    south,
    until_turn_of,
)
from tests.room.harness import LAWN

ADMIN = ["tables", "matches", "pots", "goto 7,64,8", "remove 7,64,8", "public 7,64,8", "record x", "refund x"]


def suggestions(guest, line):
    guest.do(intents.Complete(1, line))
    return list(
        next(one for one in reversed(guest.received) if isinstance(one, messages.Suggestions)).matches
    )


def test_a_match_is_played_from_the_chat_lines_alone(room, ann, bo, cy, public):
    approach(cy, public)
    far = room.join("Di")
    room.deal(public, ann, bo)
    asked = dict.fromkeys((ann, bo), 0)
    while not said(ann, "Game over"):
        (mover,) = (guest for guest in asked if len(said(guest, "Your turn")) == asked[guest] + 1)
        (opponent,) = suggestions(mover, "/gofish ask ")
        ranks = suggestions(mover, f"/gofish ask {opponent} ")
        assert ranks == list(dict.fromkeys(mover.hand()))
        room.now += 2  # within the limit on asks
        mover.command(f"gofish ask {opponent} {room.choices.choice(ranks)}")
        asked[mover] += 1
    assert sum(" asks " in line for line in cy.chat) == sum(asked.values())
    assert sum("lays down a book" in line for line in cy.chat) == 13
    assert re.fullmatch(r"Game over: (Ann|Bo) wins\. Books: Ann \d+, Bo \d+\.", cy.chat[-1])
    assert not said(cy, ("Your", "You drew"))
    assert not said(far, ("Ann asks", "Game over"))


@pytest.mark.parametrize(
    "spell", [lambda rank: rank.symbol.lower(), lambda rank: rank.name, lambda rank: f"{rank.symbol}s"]
)
def test_names_and_ranks_are_read_in_any_case(room, ann, bo, public, spell):
    room.deal(public, ann, bo)
    until_turn_of(ann, public)
    before = moves(room, public)
    ann.command(f"GF Ask bO {spell(room.match(public).game.hands[0][-1].rank)}")
    assert moves(room, public) == before + 1


def test_an_illegal_ask_says_why_and_costs_nothing(room, ann, bo, public):
    room.deal(public, ann, bo)
    until_turn_of(ann, public)
    held = ann.hand()
    lacking = next(rank.symbol for rank in Rank if rank.symbol not in held)
    for guest, words, why in [
        (bo, "Ann 2", "It is Ann's turn"),
        (ann, f"Ann {held[0]}", "one of the other players"),
        (ann, f"Bo {lacking}", "rank that you hold"),
        (ann, "Cy 2", "Nobody in this match is called Cy"),
        (ann, "Bo 11", "11 is not a rank"),
        (ann, "Bo {word}", "{word} is not a rank"),
        (ann, "Bo", "/gofish ask <opponent> <rank>"),
    ]:
        with refused(guest, why):
            guest.command(f"gofish ask {words}")
    assert on_turn(room, public) is ann


def test_asking_someone_with_no_cards_is_refused(room, public):
    room.deal(public, *room.join("Ann", "Bo", "Cy", "Di"))
    while all(hands := room.match(public).game.hands):
        room.move(public)
    mover, empty = on_turn(room, public), room.match(public).seats[hands.index(())]
    rank = mover.hand()[0]
    with refused(mover, f"{empty.name} has no cards"):
        mover.command(f"gofish ask {empty.name} {rank}")


@pytest.mark.parametrize(
    ("seated", "refusals"),
    [
        (False, dict.fromkeys(["ready", "alone", "bot add", "hand", "ask Bo 2", "stakes"], "Sit at a table")),
        (False, {"pause": "no table here", "resume": "No match is waiting", "abandon": "no such match"}),
        (False, {"resign confirm": "not in a running match", "stats": "Ann has not finished a match"}),
        (True, {"hand": "No match is being played", "rematch": "no result here"}),
        (True, {"alone 0": "1, 2 or 3", "alone 4": "1, 2 or 3", "alone 1 wise": "easy, normal or hard"}),
        (True, {"bot add wise": "easy, normal or hard", "shuffle": "no such command"}),
        (True, {f"admin {words}": "permission" for words in ADMIN}),
    ],
)
def test_a_command_that_does_not_apply_says_why(ann, public, seated, refusals):
    if seated:
        ann.sit(south(public))
    else:
        ann.go_to(LAWN)
    for command, why in refusals.items():
        with refused(ann, why):
            ann.command(f"gofish {command}")


def test_play_alone_is_refused_in_company(room, ann, bo, public):
    room.seat(public, ann, bo)
    with refused(ann, "Someone else has joined"):
        ann.command("gofish alone")


def test_each_permission_can_be_denied(room, ann, public):
    ann.sit(south(public))
    for permission, command in {"bots": "alone", "stakes": "stakes", "stats": "top", "play": "ready"}.items():
        room.console(f"permission deny Ann gofish.{permission}")
        with refused(ann, "permission"):
            ann.command(f"gofish {command}")
    room.console("permission deny Ann gofish.build")
    room.console("give Ann oak_game_chair")
    approach(ann, LAWN)
    ann.hold("Oak Game Chair")
    with refused(ann, "permission"):
        ann.use(LAWN.offset(y=-1))


def test_help_lists_only_what_you_may_use_and_rules_has_seven_lines(room, ann):
    assert "/gofish ask <opponent> <rank> - Ask for" in ann.command("gofish help")
    assert "admin" not in ann.command("gofish")
    room.console("op Ann")
    assert ann.command("gofish help").count("/gofish admin") == len(ADMIN)
    assert len(ann.command("gofish rules").splitlines()) == 7


def test_stats_and_top_count_matches_with_bots_apart(room, ann, bo, public):
    for loser in (ann, bo, ann):
        room.deal(public, ann, bo)
        loser.command("gofish resign confirm")
    room.deal(public, ann, bo)
    for guest in (ann, bo):
        guest.command("gofish abandon")  # counts for nothing
    bo.quit()
    ann.command("gofish alone")
    ann.command("gofish resign confirm")
    room.restart()
    ann = room.join("Ann")
    people, bots = ann.command("gofish stats").splitlines()
    assert people.startswith("Ann against people: played 3, won 1, drawn 0, lost 2")
    assert bots.startswith("Ann with bots: played 1, won 0, drawn 0, lost 1")
    assert "Bo against people: played 3, won 2" in ann.command("gofish stats bo")
    assert ann.command("gofish top").splitlines() == [
        "Most wins against people",
        "1. Bo: 2 of 3",
        "2. Ann: 1 of 3",
        "Most wins with bots",
        "Nobody yet.",
    ]


def test_an_operator_lists_tables_matches_and_pots_and_goes_to_one(room, ann, bo, cy, table, public):
    deal_for_diamonds(room, table, ann, bo)
    cy.sit(south(public))
    cy.command("gofish alone")
    assert room.console("gofish admin tables").splitlines()[1:] == [
        "-7,64,8: public, with a match",
        "7,64,8: public, with a board",
        "40,64,40: Ann, with a match",
    ]
    assert room.console("gofish admin matches").startswith("2 in all")
    ann.command("gofish pause confirm")
    assert room.console("gofish admin pots").splitlines()[1:] == [
        f"{paused(room)[0].id} (paused): Ann 0, Bo 0. Pot: 10 x diamond"
    ]
    room.console("op Bo")
    bo.command("gofish admin goto 7,64,8")
    assert len(frames(bo, public.offset(x=14))) == 9


def test_an_operators_mistakes_are_refused(room, ann, bo, public):
    room.console("op Ann")
    room.deal(public, ann, bo)
    for words, why in {
        "tables 2": "from 1 to 1",
        "tables ²": "from 1 to 1",
        "goto 1,2,3": "no table at 1,2,3",
        "remove -7,64,8": "while a match",
        "refund nothing": "No unfinished match",
        f"refund {ann.identity.uuid}": "No unfinished match",
        f"record {room.match(public).id}": "no finished match",
    }.items():
        with refused(ann, why):
            ann.command(f"gofish admin {words}")


@pytest.mark.parametrize("pause", [False, True])
def test_a_refund_returns_the_stakes_once(room, ann, bo, table, pause):
    deal_for_diamonds(room, table, ann, bo)
    name = room.match(table).id
    if pause:
        ann.command("gofish pause confirm")
    assert "Called off" in room.console(f"gofish admin refund {name.upper()}")
    assert "No unfinished match" in room.console(f"gofish admin refund {name}")
    assert diamonds(ann, bo) == [5, 5]
    assert said(bo, "Game over: an operator")


def test_removing_an_absent_owners_table_loses_nothing(room, ann, bo, table):
    deal_for_diamonds(room, table, ann, bo)
    ann.quit()
    room.console("gofish admin remove 40,64,40")
    assert (room.join("Ann").count(MAT), len(paused(room)[0].pot)) == (1, 2)


def test_the_record_shows_every_ask_the_stakes_and_the_payout(room, ann, bo, public):
    deal_for_diamonds(room, public, ann, bo)
    name = room.match(public).id
    room.wait(61)
    room.play_to_the_end(public)
    winner = max(ann, bo, key=diamonds).name
    asks = sum(bool(re.match(r"\w+ asks ", line)) for line in ann.chat)
    room.restart()
    record = room.console(f"gofish admin record {name}")
    assert (record.count(" > "), record.count("(bot) >")) == (asks, 1)
    assert record.endswith(
        f"Ann staked 5 x diamond, paid to {winner}.\nBo staked 5 x diamond, paid to {winner}."
    )
    assert room.console("gofish admin record bo") == record
