"""What a client says about itself is honoured, and what it is told about others stays true."""

import pytest

from cardroom.api import Pos, Span
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from tests.cardroom.visitor import PUBLIC

CHAIR = PUBLIC.offset(z=2)


@pytest.mark.parametrize(
    ("chat", "heard"),
    [
        ("shown", ["<Ann> hello", "[Server] news", "Cy joined the game", "There are 3"]),
        ("commands", ["Cy joined the game", "There are 3"]),
        ("hidden", []),
    ],
)
def test_chat_settings(room, ann, bo, chat, heard):
    bo.do(intents.Preferences(chat=chat))
    bo.chat.clear()
    ann.do(intents.Say("hello"))
    room.console("say news")
    room.join("Cy")
    bo.command("list")
    assert [line.partition(" of a max")[0] for line in bo.chat] == heard


def test_the_server_list_names_only_those_who_allow_it_and_nobody_with_the_whitelist_on(room, ann, bo):
    ann.do(intents.Preferences(in_server_list=True))
    assert room.door.census() == (2, ["Ann"])
    room.console("whitelist on")
    assert room.door.census() == (2, [])


@pytest.mark.parametrize(("wish", "across"), [(2, 7), (3, 9), (32, 11), (0, 7), (-5, 7)])
def test_a_shorter_view_is_sent_fewer_chunks(room, ann, wish, across):
    ann.do(intents.Preferences(view_distance=wish))
    assert len(ann.chunks) == across**2
    ann.go_to(Pos(70, 64, 40))
    assert len(ann.chunks) == across**2
    ann.do(intents.Preferences(view_distance=4))
    assert len(ann.chunks) == 11**2


def test_the_player_list_follows_a_hat_and_a_slow_link(room, ann, bo):
    ann.do(intents.Preferences(skin_parts=0x3F), intents.Latency(400))
    assert bo.got(m.RelistPlayer)[-1] == m.RelistPlayer(ann.identity.uuid, hat=False, latency=400)
    listed = room.join("Cy").got(m.ListPlayer)
    assert [(one.name, one.hat, one.latency) for one in listed[:2]] == [("Ann", False, 400), ("Bo", True, 0)]


@pytest.mark.parametrize("height", [2, 3])
def test_a_raised_view_follows_the_blocks_above_the_chair(room, ann, height):
    ann.sit(CHAIR)
    room.act(lambda tx: tx.sit(tx.player, tx.seat(tx.player.id)._replace(lifted=True)), ann)
    heights = [ann.bodies[ann.vehicle][1]]
    for block in "stone", "air":
        room.set_blocks(block, CHAIR.offset(y=height))
        heights.append(ann.bodies[ann.vehicle][1])
    assert heights == pytest.approx([65.84, CHAIR.y + height - 1.02 - 0.25, 65.84])  # the eye clears the roof


def test_a_block_in_a_sitters_head_stands_them_up(room, ann):
    ann.sit(CHAIR)
    room.set_blocks("stone", CHAIR.offset(y=1))
    assert (ann.vehicle, ann.chat[-1]) == (None, "There is a block just above that chair.")


def test_the_statistics_screen_is_answered_within_a_budget(room, ann):
    ann.do(*[intents.AskStatistics()] * 50)
    assert len(ann.got(m.Statistics)) == 10
    room.now += 1
    ann.do(intents.AskStatistics())
    assert len(ann.got(m.Statistics)) == 11


def test_a_boss_bar_is_added_once_and_then_only_changed(room, ann):
    for words, progress, urgent in ("A", 1, False), ("A", 0.5, False), ("B", 0.5, True), (None, 1, False):
        room.act(lambda tx, bar=(words, progress, urgent): tx.bar(ann.player, *bar))
    assert len(ann.got(m.ShowBar)) == len(ann.got(m.HideBar)) == 1
    assert ann.got(m.ChangeBar) == [m.ChangeBar(progress=0.5), m.ChangeBar((Span("B"),), urgent=True)]
