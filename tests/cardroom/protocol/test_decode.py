"""Packets written by the strict client's own writers and ids, read by the server."""

from contextlib import suppress
from math import inf, isfinite, nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from cardroom.api import Pos
from cardroom.protocol import intents as i
from cardroom.protocol.messages import Look
from cardroom.protocol.wire.codec import RELEASES, KeepAlive, codec_for
from cardroom.protocol.wire.primitives import Malformed
from tests.clients.strict.codec import listed, pack, packed_vector, position, string, varint
from tests.clients.strict.ids import ids_of

POS = Pos(-3, -60, 70_000)
SEEN = varint(0) + bytes(4)
SIGNATURE = bytes(256)
PREFERENCES = string("de_at") + bytes([12, 0, 1, 0xC1, 0, 0, 1, 2])


def packet(codec, name, body=b""):
    ids = ids_of(codec.protocol).outgoing["play"]
    # The strict client signs nothing, so it lacks this one id.
    return varint(ids["chat_command"] + 1 if name == "chat_command_signed" else ids[name]) + body


def action(number, sequence=9):
    return varint(number) + position(*POS) + b"\1" + varint(sequence)


def use_block(hand=0, face=2, x=0.5):
    return varint(hand) + position(*POS) + varint(face) + pack("3f", x, 1, 0) + b"\0\0" + varint(300)


def click(slot, button, mode, changed=(), cursor=b"\0"):
    return varint(2) + varint(300) + pack("hbb", slot, button, mode) + listed(changed) + cursor


def examples(protocol):
    """Each packet that we read, as (name, body, intent)."""
    moved = 1 if protocol >= 777 else 0
    echo = pack("3d2f", 1, 2, 3, 4, 5) if protocol >= 777 else b""
    stone = b"\1" + varint(1) + varint(5)
    stacks = [stone + b"\0\0", stone + b"\1\6hash\0", stone + b"\0\1\6", b"\1\xff\x7f\1\0\0", b"\0"]
    looks = Look("stone", 5), i.UNKNOWN, i.UNKNOWN, i.UNKNOWN, None
    changed = [pack("h", slot) + stack for slot, stack in enumerate(stacks)]
    yield from [
        ("client_tick_end", b"", i.TickEnd()),
        ("keep_alive", pack("q", -5), KeepAlive(-5)),
        ("client_command", varint(1), i.AskStatistics()),
        ("client_command", varint(0), None),
        ("chunk_batch_received", b"\x41\x48\0\0", i.ChunksReceived(12)),
        ("chunk_batch_received", b"\x7f\xc0\0\0", i.ChunksReceived(1)),  # NaN
        ("chunk_batch_received", b"\xff\x80\0\0", i.ChunksReceived(1)),  # minus infinity
        ("chunk_batch_received", b"\x7f\x80\0\0", i.ChunksReceived(64)),  # infinity
        ("pong", b"\0\0\1\2", i.Pong(258)),
        ("client_information", PREFERENCES, i.Preferences("de_at", 0x41, True, 12, "shown", True)),
        ("accept_teleportation", varint(300) + echo, i.ConfirmTeleport(300)),
        ("move_player_pos", pack("3dB", 1, 2, 3, 2), i.Move(1, 2, 3, False)),
        ("move_player_pos_rot", pack("3d2fB", 1, 2, 3, -7200, 90, 3), i.Move(1, 2, 3, True, -7200, 90)),
        ("move_player_rot", pack("2fB", 4, -90, 0), i.Aim(4, -90)),
        ("player_input", b"\x21", i.Keys(True)),
        ("player_input", b"\x5f", i.Keys(False)),
        ("player_action", action(0), i.Dig(POS, False, 9)),
        ("player_action", action(1), i.Dig(POS, False, 9)),
        ("player_action", action(1 + moved), i.Dig(POS, False, 9)),
        ("player_action", action(2 + moved), i.Dig(POS, True, 9)),
        ("player_action", action(3 + moved), i.DropHeld(True)),
        ("player_action", action(4 + moved), i.DropHeld(False)),
        ("player_action", action(5 + moved), None),
        ("player_action", action(6 + moved), i.SwapHands()),
        ("player_action", action(7 + moved), None),
        ("use_item_on", use_block(), i.UseBlock(POS, Pos(0, 0, -1), True, 300)),
        ("use_item_on", use_block(1, 5), i.UseBlock(POS, Pos(1, 0, 0), False, 300)),
        ("use_item", b"\1" + varint(300) + pack("2f", 1, 2), i.UseItem(False, 300)),
        ("set_carried_item", pack("h", 8), i.SelectSlot(8)),
        ("container_close", b"\2", i.WindowClosed(2)),
        ("place_recipe", b"\2" + varint(300) + b"\1", i.FillRecipe(2, 300, True)),
        (
            "container_click",
            click(4, 0, 0, changed, stacks[0]),
            i.WindowClick(2, 300, i.Pick(4, False), tuple(enumerate(looks)), looks[0]),
        ),
        ("chat", string("hé 😀") + bytes(16) + b"\0" + SEEN, i.Say("hé 😀")),
        ("chat", string("hi") + bytes(16) + b"\1" + SIGNATURE + SEEN, i.Say("hi")),
        ("chat_command", string("gofish hand"), i.RunCommand("gofish hand")),
        (
            "chat_command_signed",
            string("say hi") + bytes(16) + listed([string("message") + SIGNATURE]) + SEEN,
            i.RunCommand("say hi"),
        ),
        ("command_suggestion", varint(4) + string("/gofish a"), i.Complete(4, "/gofish a")),
    ]
    if protocol >= 777:
        yield "punch", b"", i.SwingArm()
    else:
        yield from [("swing", b"\0", i.SwingArm()), ("swing", b"\1", None)]
    if protocol >= 775:
        yield "attack", b"\7", i.Attack(7)
        yield "interact", b"\7\0" + packed_vector((1, 0, -1)) + b"\0", i.UseEntity(7, 1, 0, -1)
        yield "interact", b"\7\0\0\0", i.UseEntity(7, 0, 0, 0)
        yield "interact", b"\7\1" + packed_vector((1, 0, -1)) + b"\0", None
    else:
        yield "interact", b"\7\1\0", i.Attack(7)
        yield "interact", b"\7\2" + pack("3f", 1, 0, -1) + b"\0\0", i.UseEntity(7, 1, 0, -1)
        yield "interact", b"\7\2" + pack("3f", 1, 0, -1) + b"\1\0", None
        yield "interact", b"\7\0\0\0", None


def test_every_intent_is_decoded(codec):
    found = set()
    for name, body, intent in examples(codec.protocol):
        assert codec.decode(packet(codec, name, body)) == intent, name
        found.add(type(intent))
    assert found >= set(i.Intent.__subclasses__()) - {i.Latency}  # the connection measures that one


def test_the_error_names_the_packet(codec):
    for name, body, _ in examples(codec.protocol):
        with pytest.raises(Malformed, match=f", in {name}$"):
            codec.decode(packet(codec, name, body) + b"\0")
    with pytest.raises(Malformed, match=r", in keep_alive$"):
        codec.configuration.decode(b"\x04")


def test_a_missing_or_extra_byte_is_malformed(codec):
    for name, body, _ in examples(codec.protocol):
        whole = packet(codec, name, body)
        for damaged in (whole + b"\0", *(whole[:size] for size in range(len(whole)))):
            with pytest.raises(Malformed):
                codec.decode(damaged)


@pytest.mark.parametrize(
    ("point", "body"),
    [
        ((0.25, 0.03125, -0.5), packed_vector((0.25, 0.03125, -0.5))),
        ((5, 0, -5), bytes.fromhex("f5ff 0000ffff 01")),  # a scale above 3 goes on in a VarInt
    ],
)
def test_a_packed_hit_is_finer_than_a_map_pixel(point, body):
    codec = codec_for(777)
    assert astuple(codec.decode(packet(codec, "interact", b"\7\0" + body + b"\0"))) == pytest.approx(
        (7, *point), abs=1e-4
    )


@pytest.mark.parametrize(
    ("slot", "button", "mode", "meaning"),
    [
        (4, 1, 0, i.Pick(4, True)),
        (-1, 0, 0, i.Pick(-1, False)),
        (-999, 0, 0, i.DropCursor(True)),
        (-999, 1, 0, i.DropCursor(False)),
        (-999, 0, 1, i.DropCursor(True)),
        (4, 3, 0, i.Idle()),  # a side button
        (4, 1, 1, i.QuickMove(4)),
        (4, 8, 2, i.Swap(4, 8)),
        (4, 40, 2, i.Swap(4, None)),
        (4, 9, 2, i.Idle()),
        (4, -1, 2, i.Idle()),
        (4, 2, 3, i.Idle()),
        (4, 0, 4, i.Throw(4, False)),
        (4, 1, 4, i.Throw(4, True)),
        (-999, 0, 4, i.Idle()),  # outside the window with nothing on the cursor
        (-999, 0, 5, i.DragStart(False)),
        (-999, 4, 5, i.DragStart(True)),
        (4, 1, 5, i.DragOver(4)),
        (4, 5, 5, i.DragOver(4)),
        (-999, 2, 5, i.DragEnd()),
        (-999, 6, 5, i.DragEnd()),
        (4, 9, 5, i.Idle()),  # creative mode's drag
        (4, 0, 6, i.Gather(4)),
    ],
)
def test_what_a_click_means(codec, slot, button, mode, meaning):
    assert codec.decode(packet(codec, "container_click", click(slot, button, mode))).click == meaning


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("move_player_pos", pack("3dB", nan, 0, 0, 0)),
        ("move_player_pos", pack("3dB", 0, -inf, 0, 0)),
        ("move_player_pos", pack("3dB", 0, 0, 1e300, 0)),
        ("move_player_pos_rot", pack("3d2fB", 0, 0, nan, 0, 0, 0)),
        ("move_player_pos_rot", pack("3d2fB", 0, 0, 0, inf, 0, 0)),
        ("move_player_rot", pack("2fB", 0, nan, 0)),
        ("move_player_rot", pack("2fB", 0, 120, 0)),
        ("use_item_on", use_block(hand=2)),
        ("use_item_on", use_block(face=6)),
        ("use_item_on", use_block(x=nan)),
        ("player_action", action(9)),
        ("player_action", action(-1)),
        ("player_action", action(0, sequence=-1)),
        ("set_carried_item", pack("h", 9)),
        ("set_carried_item", pack("h", -1)),
        ("container_click", click(0, 0, 7)),
        ("container_click", click(0, 0, 0, [b"\0\0\0"] * 129)),
        ("container_close", b"\xff" * 5 + b"\0"),
        ("chat", string("a" * 257) + bytes(17) + SEEN),
        ("chat", string("one\n<Bo> two") + bytes(17) + SEEN),
        ("chat_command", string("say §k")),
        ("chat_command", b"\2\xc3\x28"),
        ("chat_command_signed", string("x") + bytes(16) + listed([string("a") + SIGNATURE] * 9) + SEEN),
        ("command_suggestion", b"\0" + string("a" * 32501)),
        ("client_information", string("a" * 17) + PREFERENCES[6:]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_value_out_of_range_is_malformed(codec, name, body):
    with pytest.raises(Malformed):
        codec.decode(packet(codec, name, body))


def test_other_packets_of_the_version_are_ignored_and_the_rest_refused(codec):
    count = 66 if codec.protocol == 774 else 69
    assert codec.decode(packet(codec, "player_loaded")) is None
    assert codec.decode(packet(codec, "custom_payload", string("mod:hello") + b"anything")) is None
    assert codec.decode(varint(count - 1) + b"a dialog's reply") is None
    for number in (count, 127, 128, 300):
        with pytest.raises(Malformed, match=f"no packet has the id {number}"):
            codec.decode(varint(number))


def assert_sound(decode, data):
    with suppress(Malformed):
        if (intent := decode(data)) is not None:
            assert all(isfinite(field) for field in astuple(intent) if isinstance(field, float))


@pytest.mark.parametrize("protocol", RELEASES)
@settings(derandomize=True, deadline=None, max_examples=100)
@given(body=st.binary(max_size=40))
def test_any_body_under_any_id_raises_only_malformed(protocol, body):
    codec = codec_for(protocol)
    for number in range(72):
        assert_sound(codec.decode, bytes([number]) + body)
        assert_sound(codec.configuration.decode, bytes([number]) + body)


@pytest.mark.parametrize("protocol", RELEASES)
@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    at=st.integers(0, 60),
    patch=st.binary(min_size=1, max_size=6) | st.sampled_from([b"\xff\xff\xff\xff\x0f", b"\x7f\xff"]),
    inserted=st.booleans(),
)
def test_a_damaged_packet_raises_only_malformed(protocol, at, patch, inserted):
    codec = codec_for(protocol)
    for name, body, _ in examples(protocol):
        start = at % (len(body) + 1)
        damaged = body[:start] + patch + body[start + (1 if inserted else len(patch)) :]
        assert_sound(codec.decode, packet(codec, name, damaged))
