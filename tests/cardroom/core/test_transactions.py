import subprocess
import sys
from pathlib import Path

import pytest

from cardroom.api import Collection, Left, Phrase, Refusal, Scope, Side, Stack, Stood
from cardroom.blocks.terrain import BLOCKS
from cardroom.core.timers import Timers
from cardroom.items.inventory import slot_of
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from tests.cardroom.visitor import LAWN, PUBLIC, fail

NOTES = Collection("notes", Scope.LEASED, str, int)
SPOT = LAWN.offset(z=2)
CHAIR = PUBLIC.towards(Side.SOUTH, 2)


def refuse():
    raise Refusal("seat.taken")


@pytest.mark.parametrize(
    ("ending", "told", "logged"), [(refuse, "Someone is sitting", 0), (fail, "Something went wrong", 1)]
)
def test_an_action_that_raises_leaves_no_trace(room, ann, faults, ending, told, logged):
    saved, heard, rang = dict(room.disk.data), len(ann.received), []
    room.door.engine.listen(str, rang.append)

    def action(tx):
        tx.grant(tx.player.id, Stack("diamond"), "give")
        tx.set_block(SPOT, "stone")
        tx.teleport(tx.player, PUBLIC, Side.NORTH)
        tx.set_timer("bell", tx.now)
        tx.reply("done")
        ending()

    room.act(action, ann)
    room.ticks()

    assert [type(message) for message in ann.received[heard:]] == [m.ChatLine]
    assert ann.chat[-1].startswith(told)
    assert (room.disk.data, rang, len(faults())) == (saved, [], logged)
    assert room.door.engine.state.find(BLOCKS, SPOT.chunk) == []


@pytest.mark.parametrize("left", [None, Stack("stick", 4), Stack("stick", 6), Stack("diamond", 5)])
def test_items_cannot_change_undeclared(room, ann, faults, left):
    ann.give("5 stick")
    room.act(lambda _: room.door.features.inventory.write(slot_of(ann.player.id, 0), left), ann)
    assert "not be conserved" in str(faults()[0])
    assert ann.window_contents() == {36: "5 stick"}


def test_items_are_conserved_with_assertions_off():
    script = (
        "from tests.cardroom.visitor import Room\n"
        "room = Room()\n"
        "room.act(lambda _: room.door.engine.declare('diamond', 1, 'give'))"
    )
    root = Path(__file__).parents[3]
    ran = subprocess.run([sys.executable, "-O", "-c", script], capture_output=True, text=True, cwd=root)
    assert "items would not be conserved" in ran.stderr


def test_a_record_that_cannot_be_indexed_is_not_kept(room, faults):
    collection = Collection("odd", Scope.MEMORY, index=lambda _, value: (1 // value,))
    room.act(lambda tx: tx.put(collection, "key", 1))
    room.act(lambda tx: tx.put(collection, "key", 0))
    tx = room.tx
    assert (tx.get(collection, "key"), tx.find(collection, 1), len(faults())) == (1, ["key"], 1)


def test_nothing_is_shown_before_its_commit_and_order_is_kept(room, ann, bo):
    room.eager = False
    printed, heard = len(room.printed), len(bo.chat)
    room.console("give Ann diamond")
    ann.do(intents.Say("one"))
    room.console("give Ann stick")
    ann.do(intents.Say("two"))
    assert (ann.window_contents(), bo.chat[heard:], room.printed[printed:]) == ({}, [], [])

    room.journal.work(1)
    assert (ann.window_contents(), bo.chat[heard:]) == ({36: "diamond"}, ["<Ann> one"])
    room.journal.work(1)
    assert (ann.count("stick"), bo.chat[heard:]) == (1, ["<Ann> one", "<Ann> two"])


@pytest.mark.parametrize("commits", range(4))
def test_a_crash_keeps_whole_actions_and_all_that_was_shown(room, ann, commits):
    ann.give("3 stone")
    row = [SPOT.offset(x=x) for x in range(3)]
    room.eager = False
    for pos in row:
        ann.use(pos.offset(y=-1))
    room.journal.work(commits)
    shown = [ann.block(pos) for pos in row]

    room.eager = True
    room.restart()
    ann = room.join("Ann")
    ann.go_to(LAWN)
    assert [ann.block(pos) for pos in row] == shown == ["stone"] * commits + ["air"] * (3 - commits)
    assert ann.count("stone") == 3 - commits


def test_a_leased_record_changes_only_once_the_lease_is_had(room):
    room.door.plugins[0].keep(NOTES)
    room.act(lambda tx: tx.put(NOTES, "key", 1))
    answers, released = iter([None, None, []]), []
    room.journal.claim = lambda lease, answer: room.journal.queue.append(lambda: answer(next(answers)))
    room.journal.release = released.append

    room.act(lambda tx: tx.put(NOTES, "key", tx.get(NOTES, "key") + 1))
    room.act(lambda tx: tx.put(NOTES, "key", tx.get(NOTES, "key") * 10))
    assert room.tx.get(NOTES, "key") == 1
    room.wait(2)
    assert (room.tx.get(NOTES, "key"), released) == (20, ['notes/"key"'])


def test_a_failed_effect_or_watcher_spoils_nothing_else(room, ann, faults):
    room.door.engine.watch(BLOCKS, fail)

    def action(tx):
        tx.set_block(SPOT, "stone")
        tx.set_block(SPOT.offset(y=1), "glass")
        tx.reply(Phrase("no.such.key"))
        tx.reply("done")

    room.act(action, ann)
    assert (ann.block(SPOT.offset(y=1)), ann.chat[-1], len(faults())) == ("glass", "done", 3)


def test_a_failed_delivery_spoils_nobody_elses(room, ann, bo, faults):
    ann.deliver = fail
    room.console("say hello")
    assert (bo.chat[-1], len(faults())) == ("[Server] hello", 1)


def test_a_failed_timer_stops_no_other(room, faults):
    rang = []
    room.door.engine.timers.set("first", room.clock() - 1, fail)
    room.door.engine.timers.set("second", room.clock(), lambda: rang.append(True))
    room.ticks(1)
    assert (rang, len(faults())) == ([True], 1)


@pytest.mark.parametrize("event", [Stood, Left])
def test_a_player_leaves_cleanly_even_if_the_plugin_fails(room, ann, bo, faults, event):
    ann.sit(CHAIR)
    bo.go_to(CHAIR.offset(z=2))
    released = []
    room.journal.release = released.append
    room.door.engine.listen(event, fail)

    ann.quit()
    assert (bo.seen(m.AddPlayer), bo.seen(m.AddSeat), len(faults())) == ([], [], 1)
    assert released == [f"player:{ann.identity.uuid}"]
    bo.sit(CHAIR)
    assert bo.vehicle


def test_timers_fire_in_order_and_only_as_last_set():
    timers = Timers()
    for key, when in [("late", 3), ("moved", 1), ("early", 2), ("gone", 1), ("moved", 9), ("gone", None)]:
        timers.set(key, when, key)
    assert (list(timers.due(5)), list(timers.due(9))) == (["early", "late"], ["moved"])


def test_a_timer_that_keeps_setting_itself_starves_no_other():
    timers = Timers()
    timers.set("eager", 0, lambda: timers.set("eager", 0, list))
    timers.set("patient", 1, lambda: "rang")
    assert [action() for action in timers.due(1)] == [None, "rang"]
