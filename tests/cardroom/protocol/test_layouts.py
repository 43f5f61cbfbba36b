"""Exact bytes, written out from the layouts in Minestom, Pumpkin and ViaVersion."""

import numpy as np
import pytest

from cardroom.api import Span
from cardroom.protocol import messages as m
from cardroom.protocol.column import Light
from cardroom.protocol.wire.codec import codec_for
from tests.cardroom.protocol.chunks import column_of
from tests.cardroom.protocol.samples import HELLO, MESSAGES, SHAPELESS

ALL = (774, 775, 776, 777)
PLACE = "3fe0000000000000 4050000000000000 c000000000000000"  # 0.5, 64, -2
LOOK = "42b40000 42340000"  # 90, 45
STILL = "00" * 24


def string(text):
    return f"{len(text):02x}{text.encode().hex()}"


def nbt(text):
    return f"00{string(text)}"


def of(kind, index=0):
    return [message for message in MESSAGES if type(message) is kind][index]


def login(previous_mode, online):
    world = string("minecraft:overworld")
    spawn = f"00 {world} {'00' * 8} 00 {previous_mode} 00 01 00 00 3f"
    return f"00000007 00 01 {world} 64 04 04 00 01 00 {spawn} {online} 01"


HI = f"0a 08 {nbt('text')} {nbt('Hi')} 00"

# The message, which of its packets, the protocols, and the body.
LAYOUTS = [
    (of(m.Join), "login", (774, 775), login("ff", "")),
    (of(m.Join), "login", (776,), login("ff", "01")),
    (of(m.Join), "login", (777,), login("00", "01")),
    (of(m.Join), "set_time", (774,), "0000000000000000 0000000000001770 00"),
    (of(m.Join), "set_time", (775, 776, 777), "0000000000000000 01 00 f02e 00000000 00000000"),
    (of(m.Join), "initialize_border", ALL, f"{'00' * 16} {'4070000000000000' * 2} 00 f086a70e 00 00"),
    (of(m.Join), "set_health", ALL, "41a00000 14 40a00000"),
    (of(m.Join), "game_event", ALL, "0d 00000000"),
    (of(m.Kick), "disconnect", ALL, HI),
    (of(m.SwitchServer), "custom_payload", ALL, string("bungeecord:main") + nbt("Connect") + nbt("lobby")),
    (of(m.Teleport), "player_position", ALL, f"03 {PLACE} {STILL} {LOOK} 00000000"),
    (of(m.Turn), "player_rotation", ALL, "42b40000 00 42340000 00"),
    (of(m.ForgetChunk), "forget_level_chunk", ALL, "00000002 ffffffff"),
    (of(m.SetBlock), "block_update", ALL, "0000007fffffe040 01"),
    (of(m.Appearance), "set_entity_data", (774,), "07 000002 061405 0f2601 10007f ff"),
    (of(m.Appearance), "set_entity_data", (775, 776, 777), "07 000002 061405 0f2a01 10007f ff"),
    (of(m.PickUp), "take_item_entity", ALL, "ac02 07 40"),
    (of(m.Swing), "animate", (774, 775, 776), "07 00"),
    (of(m.Swing), "swing_animation", (777,), "07 00 01 06"),
    (of(m.Step), "move_entity_pos", (774, 775, 776), "07 0001 fffe 0003 01"),
    (of(m.Step), "move_entity_pos", (777,), "07 03 02 0001 fffe 0003"),
    (of(m.Step, 1), "move_entity_pos_rot", (774, 775, 776), "07 0001 fffe 0003 40 20 00"),
    (of(m.Step, 1), "move_entity_pos_rot", (777,), "07 02 02 0001 fffe 0003 40 20"),
    (of(m.Face), "move_entity_rot", (774, 775, 776), "07 40 e0 01"),
    (of(m.Face), "move_entity_rot", (777,), "07 01 40 e0"),
    (m.Face(7, 90 + 3600, 0), "rotate_head", ALL, "07 40"),
    (of(m.Reposition), "entity_position_sync", (774, 775, 776), f"07 {PLACE} {STILL} {LOOK} 01"),
    (of(m.Reposition), "entity_position_sync", (777,), f"07 00 {PLACE} {LOOK} 01"),
    (of(m.AddSeat), "add_entity", ALL, f"07 {'00' * 15}07 05 {PLACE} 00 00 40 40 00"),
    (of(m.AddSeat), "set_entity_data", ALL, "07 000020 050801 0f0011 ff"),
    (of(m.AddSeat), "update_attributes", (774, 775), "07 01 13 3ff0000000000000 00"),
    (of(m.AddSeat), "update_attributes", (776, 777), "07 01 17 3ff0000000000000 00"),
    (of(m.FrameMap), "set_entity_data", (777,), "07 0907 01 d609 01 00 30 09 0a0103 ff"),
    (of(m.MapPatch), "map_item_data", ALL, "09 00 01 00 02 01 05 06 02 0a0b"),
    (m.GhostRecipe(2, SHAPELESS), "place_ghost_recipe", (774,), "02 00 01 028601 03 04 24 0000 02cc02"),
    (m.GhostRecipe(2, SHAPELESS), "place_ghost_recipe", (777,), "02 00 01 04a301 05 3f 04 0000 049503"),
    (of(m.Suggestions), "command_suggestions", ALL, f"03 05 01 01 {string('Ann')} 00"),
    (m.ChatLine(HELLO), "system_chat", ALL, f"{HI} 00"),
    (m.ChatLine(()), "system_chat", ALL, f"0a 08 {nbt('text')} 0000 00 00"),
    # Java's own UTF-8: NUL takes two bytes, and an emoji is two surrogates.
    (
        m.ActionBar((Span("\0😀"),)),
        "set_action_bar_text",
        ALL,
        f"0a08 {nbt('text')} 0008 c080 eda0bdedb880 00",
    ),
    (of(m.Transfer), "transfer", ALL, string("hub.example") + "dec701"),
    (of(m.SetTime), "set_time", (774,), "0000000000000000 00000000000032c8 00"),
    (of(m.SetTime), "set_time", (775, 776, 777), "0000000000000000 01 00 c865 00000000 00000000"),
    (of(m.Statistics), "award_stats", ALL, "00"),
    (m.ChangeBar(progress=0.25), "boss_event", ALL, f"{'00' * 15}01 02 3e800000"),
    (m.ChangeBar(urgent=True), "boss_event", ALL, f"{'00' * 15}01 04 02 00"),
    (of(m.ShowBar), "boss_event", ALL, f"{'00' * 15}01 00 {HI} 3f000000 02 00 00"),
    (
        of(m.Sound),
        "sound",
        ALL,
        f"00 {string('minecraft:ui.toast.in')} 00 07 00000004 00000200 fffffff0 3f800000 3f000000 {'00' * 8}",
    ),
]


@pytest.mark.parametrize(
    ("message", "name", "protocol", "body"),
    [
        pytest.param(message, name, protocol, body, id=f"{type(message).__name__}-{name}-{protocol}")
        for message, name, protocols, body in LAYOUTS
        for protocol in protocols
    ],
)
def test_layout(message, name, protocol, body):
    codec = codec_for(protocol)
    (packet,) = (packet for packet in codec.encode(message) if codec.packet_name("play", packet) == name)
    id_size = 1 if packet[0] < 128 else 2
    assert packet[id_size:].hex() == body.replace(" ", "")


def test_every_message_has_a_sample_and_the_same_bytes_each_time(codec):
    assert {type(message) for message in MESSAGES} == set(m.Message.__subclasses__())
    for message in MESSAGES:
        assert codec.encode(message) == codec.encode(message) != []


@pytest.mark.parametrize(
    ("protocol", "masks"),
    [
        (774, "01 0000000000000100 01 0000000000000080 01 00000000000000c0 01 0000000000000140"),
        (777, "02 0001 01 80 01 c0 02 4001"),
    ],
)
def test_dark_sections_are_sent_as_empty(protocol, masks):
    sky, block = np.zeros((2, 48, 16, 16), np.uint8)
    sky[32:] = 15
    block[16, 0, :3] = 1, 2, 3
    (packet,) = codec_for(protocol).encode(m.Chunk(0, 0, column_of([(40, "stone")]), Light(16, sky, block)))
    one_array = bytes.fromhex("01 8010")
    arrays = one_array + b"\xff" * 2048 + one_array + b"\x21\x03" + bytes(2046)
    assert packet.endswith(bytes.fromhex(masks) + arrays)


def test_a_packet_that_we_never_send_is_named_by_its_id(codec):
    assert codec.packet_name("play", b"\x05") == "0x05"
    assert codec.packet_name("configuration", b"\x03") == "finish_configuration"
