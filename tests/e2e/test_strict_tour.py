"""A visit that makes the server send every kind of packet, and checks what each one showed."""

import math
import os

import pytest

from gofish_plugin.board.drawing import layout
from tests.clients.strict import VERSIONS, Client, Mode
from tests.clients.strict.codec import pack, position, sized, string, varint
from tests.clients.strict.ids import ids_of
from tests.clients.strict.joining import client_information
from tests.clients.strict.routines import (
    CRAFTING_TABLE,
    GROUND,
    PUBLIC_TABLES,
    play_match,
    take_seat,
    teleport,
)

BARREL = (2, GROUND, 7)
STAKES_READY = 44


def watch_each_other(server, ann, bo):
    seen = ann.wait_until(lambda: ann.player(bo.name))

    def sees_him_there():
        return math.dist(seen.position, bo.position) < 0.001

    bo.walk_to(2.5, 2.5)
    ann.wait_until(sees_him_there)
    bo.walk_to(3.5, 3.5, sprint=False)
    ann.wait_until(sees_him_there)
    bo.look_at(-6.5, GROUND + 1.62, 3.5)
    ann.wait_until(lambda: (seen.yaw, seen.head_yaw, seen.pitch) == (90, 90, 0))
    teleport(server, bo, -12, GROUND, -3)
    ann.wait_until(sees_him_there)

    bo.select("cod")
    ann.wait_until(lambda: seen.equipment[0].item == "cod")
    bo.swap_hands()
    ann.wait_until(lambda: seen.equipment[0] is None and seen.equipment[1].item == "cod")
    bo.swap_hands()
    bo.swing()
    ann.wait_until(lambda: seen.swings)
    bo.sneak(True)
    ann.wait_until(lambda: seen.data["pose"] == 5)
    bo.sneak(False)
    bo.send("client_information", client_information("en_gb", skin_parts=0x41, left_handed=True))
    ann.wait_until(lambda: (seen.data["skin_parts"], seen.data["main_arm"]) == (0x41, 0))

    bo.chat("Any sevens? \N{FISH} %s {player}")
    ann.wait_for_line(f"<{bo.name}> Any sevens? \N{FISH} %s {{player}}")


def send_what_the_server_has_no_use_for(ann):
    ann.send("chat_session_update", os.urandom(24), sized(os.urandom(294)), sized(os.urandom(512)))
    ann.send("client_command", varint(1))
    ann.send("custom_payload", string("minecraft:register"), b"mod:channel")
    ann.send("move_player_status_only", b"\1")
    ann.send("pick_item_from_block", position(0, GROUND - 1, 0), b"\0")
    ann.send("pick_item_from_entity", varint(ann.board.frames[0, 0].id), b"\0")
    ann.send("ping_request", pack("q", 12345))
    ann.send("recipe_book_change_settings", varint(0), b"\1\0")
    ann.send("recipe_book_seen_recipe", varint(0))
    ann.send("seen_advancements", varint(1))
    ann.sync()


def craft(ann):
    ann.walk_to(0.5, 5.5)
    ann.use_block(*BARREL)
    assert ann.items["cherry_planks"] == 32
    assert "32 x Cherry Planks" in ann.wait_for_line("From the barrel")

    ann.use_block(*CRAFTING_TABLE)
    assert ann.window.kind == "crafting"
    ann.fill_recipe("Warped Game Chair")
    assert ann.window.ghost.result.name == "Warped Game Chair"
    ann.fill_recipe("Go Fish Mat")
    ann.click(0)
    assert (ann.window.cursor.item, ann.window.cursor.title) == ("paper", "Go Fish Mat")
    ann.close_window()
    assert ann.items["Go Fish Mat"] == 1


def build(server, ann, x):
    ann.select("oak_planks")
    planks = ann.items["oak_planks"]
    ann.use_block(0, GROUND - 1, 3)
    assert (ann.block(0, GROUND, 3), ann.items["oak_planks"]) == ("air", planks), "the spawn is protected"

    teleport(server, ann, x, GROUND, -70)
    ann.use_block(x, GROUND - 1, -68)
    assert (ann.block(x, GROUND, -68), ann.items["oak_planks"]) == ("oak_planks", planks - 1)
    ann.dig(x, GROUND, -68, finish=False)
    assert ann.block(x, GROUND, -68) == "oak_planks"
    ann.dig(x, GROUND, -68)
    assert (ann.block(x, GROUND, -68), ann.items["oak_planks"]) == ("air", planks)
    assert ann.block(0, GROUND, 0) is None

    ann.drop()
    (dropped,) = (item for item in ann.entities.of_kind("item") if math.dist(item.position, ann.position) < 5)
    assert (dropped.data["item"].item, dropped.data["item"].count) == ("oak_planks", 1)
    assert ann.items["oak_planks"] == planks - 1
    ann.walk_to(*dropped.position[::2])
    ann.wait_until(lambda: ann.items["oak_planks"] == planks, "the pick-up")


def read_a_lesson(ann):
    ann.right_click(192, 340)
    assert ann.body.eye[1] == pytest.approx(GROUND + 1.84 + 1.02), "an open board lifts the seat"
    how_to_play = layout.centre(layout.TRAY[0])
    still = ann.board.pixels
    ann.hover(*how_to_play)
    ann.wait_until(lambda: (ann.board.pixels != still).any())
    ann.left_click(*how_to_play)
    assert (ann.board.pixels != still).mean() > 0.5


def play(ann, bo):
    for player in (ann, bo):
        player.command("gofish stakes")
        assert player.window.title.startswith("Stakes")
    for player in (ann, bo):
        player.click(STAKES_READY)
    ann.wait_until(lambda: ann.boss_bar and ann.window.kind == "inventory")
    assert ann.suggest("/gofish ask ") == [bo.name]
    assert ann.commands.accepts(f"/gofish ask {bo.name} 10")
    assert not ann.commands.accepts(f"/gofish ask {bo.name}")
    play_match([ann, bo], asks=4)

    bo.command("gofish resign confirm")
    ann.sync()
    assert not ann.boss_bar
    assert ann.hud.titles[-1][0] == "You win!"
    assert ann.hud.sounds


def offer_and_walk_away(ann, bo):
    for player in (ann, bo):
        player.command("gofish stakes")
    bo.click(bo.window.find("emerald"), mode=Mode.QUICK_MOVE)
    ann.wait_until(lambda: ann.window[10].name == "emerald")
    assert bo.items["emerald"] == 0
    for player in (ann, bo):
        player.close_window()
    bo.stand()
    assert bo.items["emerald"] == 8


def meet_a_bot(ann):
    name = ann.command("gofish bot add")[-1].split()[0]
    bot = ann.wait_until(lambda: ann.player(name))
    assert ann.entities.vehicle_of(bot)
    assert not ann.entities.profiles[bot.uuid].listed
    ann.command("gofish bot remove")
    ann.wait_until(lambda: not ann.player(name))


def tour(server, version):
    """Returns the packets that two visitors sent and were sent."""
    with (
        Client(server.port, f"Ann{version}", version, record=True) as ann,
        Client(server.port, f"Bo{version}", version, record=True) as bo,
    ):
        assert any("GO FISH" in label.data["text"] for label in ann.entities.of_kind("text_display"))
        watch_each_other(server, ann, bo)
        send_what_the_server_has_no_use_for(ann)
        craft(ann)
        build(server, ann, x=40 * (version - 775))
        take_seat(server, ann, PUBLIC_TABLES[0], 0)
        take_seat(server, bo, PUBLIC_TABLES[0], 2)
        read_a_lesson(ann)
        play(ann, bo)
        offer_and_walk_away(ann, bo)
        meet_a_bot(ann)
        ann.stand()
        clickable = {command for line in ann.lines for command in line.commands}
        assert clickable
        assert [command for command in clickable if not ann.commands.accepts(command)] == []

        server.console(f"kick {bo.name} Time for bed")
        assert bo.wait_for_disconnect().endswith("Time for bed")
        ann.wait_until(lambda: bo.uuid not in ann.entities.profiles and not ann.player(bo.name))
        return ann.recording + bo.recording


@pytest.mark.parametrize("version", VERSIONS)
def test_a_tour_meets_every_kind_of_packet(server, version):
    ids, packets = ids_of(version), [packet for packet in tour(server, version) if packet.phase == "play"]
    unseen = {*ids.incoming["play"].values()} - {packet.name for packet in packets if packet.to_client}
    unsent = {*ids.outgoing["play"]} - {packet.name for packet in packets if not packet.to_client}
    # A keep-alive takes ten seconds to come, and test_strict_login.py has both ways to a hub.
    # The lawn has no sign, so test_as_seen.py shows a block entity's update.
    assert unseen - {"keep_alive", "block_entity_data"} == {"custom_payload", "transfer"} | (
        {"animate"} if version >= 777 else set()
    )
    assert unsent <= {"keep_alive"}
