"""Whatever one account does, and by whichever route, it can do it only so often."""

import pytest

from cardroom.protocol import intents, messages
from gofish_plugin.controls import Do, Question, Show
from gofish_plugin.matches import stats
from tests.gofish_plugin.mouse import Board
from tests.gofish_plugin.steps import fill, give, said, south
from tests.room.harness import LAWN


@pytest.mark.parametrize("route", ["click", "command"])
def test_one_player_can_start_only_so_many_matches(room, ann, public, route):
    ann.sit(south(public))
    ann.command("gofish alone 1 easy")
    board = Board(ann, public)
    while room.match(public):
        if route == "click":
            board.press(Show(Question("resign")), Do.CONFIRM_RESIGN, Do.REMATCH)
        else:
            ann.command("gofish resign confirm")
            ann.command("gofish rematch")
        assert len(said(ann, "Game over")) <= 11
    assert ann.chat[-1].startswith("That was too fast")
    room.wait(10)
    ann.command("gofish rematch")
    assert room.match(public)


def test_a_table_hears_of_one_player_once_a_second_at_most(room, ann, bo, public):
    room.seat(public, ann, bo)
    before = len(bo.chat)
    for _ in range(200):  # 20 seconds
        ann.command("gofish ready")
        ann.command("gofish unready")
    assert 90 < len(bo.chat) - before <= 80 + 20


def test_asks_past_the_limit_are_slowed_and_none_is_lost(room, ann, bo, public):
    room.deal(public, ann, bo)
    asks = held = 0
    while match := room.match(public):
        target, rank = room.choices.choice(match.game.legal_asks())
        line = f"gofish ask {match.seats[target].name} {rank.symbol}"
        asks += 1
        if not (mover := (ann, bo)[match.game.turn]).do(intents.RunCommand(line)):
            held += 1
            assert mover.do(intents.RunCommand(line)) == ""
            room.wait(1.01, step=2)
        assert len([line for line in ann.chat if " asks " in line]) == asks
    assert 0 < held <= asks - 40


def test_rejoining_does_not_refill_the_chat_limit(room, bo):
    for _ in range(5):
        mal = room.join("Mal")
        mal.do(*[intents.Say("spam")] * 8)
        mal.quit()
    assert len(said(bo, "<Mal>")) == 8


def test_one_account_can_rejoin_only_so_often(room):
    assert [bool(room.join("Mal").entity) for _ in range(12)] == [True] * 10 + [False] * 2
    room.wait(4)
    assert room.names() == []
    room.wait(2)
    assert (room.names(), room.guests["Mal"].kicked) == (["Mal"], None)


@pytest.mark.parametrize(
    "intent",
    [intents.SwapHands(), intents.WindowClosed(0), intents.WindowClick(9, 0, intents.Idle())],
    ids=lambda intent: type(intent).__name__,
)
def test_a_flood_of_clicks_is_cut_off_and_leaves_the_window_right(room, ann, intent):
    before = len(ann.received)
    ann.do(*[intent] * 1000)
    assert len(ann.received) - before < 450
    ann.slots = [None] * len(ann.slots)
    ann.do(intents.WindowClosed(0))
    room.wait(0.3)
    assert ann.count("emerald") == 8


def test_building_under_a_heap_moves_it_once_a_second_and_sends_nothing_again(room, ann, bo):
    give(ann, "dirt", 128)
    for guest, blocks in (ann, 0), (bo, 8):
        guest.go_to(LAWN.offset(x=blocks))
    ann.hold("oak_planks")
    ann.do(*[intents.DropHeld(False)] * 50)
    ann.go_to(LAWN.offset(z=-1))
    ann.hold("dirt")
    bo.received.clear()
    for _ in range(10):
        ann.do(
            intents.UseBlock(LAWN.offset(0, -1, 2), (0, 1, 0), True, 1),
            intents.Dig(LAWN.offset(z=2), True, 2),
        )
    ann.use(LAWN.offset(0, -1, 2))
    room.wait(1, step=0.05)
    kinds = [type(message) for message in bo.received]
    assert [kinds.count(kind) for kind in (messages.SetBlock, messages.Reposition, messages.AddItem)] == [
        21,
        50,
        0,
    ]
    assert {item.y for item in bo.seen(messages.AddItem)} == {65}


def test_parcels_become_one_when_their_owner_returns(room, ann):
    fill(ann)
    ann.quit()
    for _ in range(30):
        room.console("give Ann dirt 3")
    ann = room.join("Ann")
    (parcel,) = (data for (_, kind, _), data in room.disk.data.items() if kind == "items/parcel")
    assert parcel == '[["dirt",90,""]]'
    ann.hold("stone")
    ann.do(intents.DropHeld(True))
    assert ann.count("dirt") == 64


def test_top_reads_only_those_who_lead_and_follows_every_win(room, public, monkeypatch):
    loser, wins = (
        room.join("Loser"),
        {f"P{number}": 1 + number % 3 + 3 * (number == 13) for number in range(14)},
    )
    for name, count in wins.items():
        winner = room.join(name)
        for _ in range(count):
            room.deal(public, loser, winner)
            loser.command("gofish resign confirm")
            room.now += 10
        winner.quit()
    best = sorted(wins.values(), reverse=True)[:10]
    for restart in False, True:
        if restart:
            room.restart()
        read, of_id = [], stats._of_id
        with monkeypatch.context() as patch:
            patch.setattr(
                stats, "_of_id", lambda *asked, read=read, of_id=of_id: read.append(asked) or of_id(*asked)
            )
            lines = room.console("gofish top").splitlines()[1:11]
        assert ([int(line.split()[2]) for line in lines], lines[0], len(read)) == (best, "1. P13: 5 of 5", 10)
