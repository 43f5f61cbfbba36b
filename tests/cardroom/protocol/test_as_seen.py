"""What the strict client, which shares no code with the server, makes of our packets."""

import socket

import pytest

from cardroom.api import WOODS, Pos, Span
from cardroom.protocol import catalogue
from cardroom.protocol import messages as m
from cardroom.protocol.column import Banner, Head, Sign, SignSide
from cardroom.protocol.wire.primitives import sized, string
from tests.cardroom.protocol.chunks import chunk_of
from tests.cardroom.protocol.samples import ASK, COD, HELLO, LAWN, MAT, RICH, SHAPED, SHAPELESS, UUID
from tests.clients.strict import Client
from tests.clients.strict.ids import ids_of

DONE = m.ActionBar((Span("done"),))


@pytest.fixture
def show(codec):
    """Joins a client, and gives a function that shows it messages and returns it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        client = Client(listener.getsockname()[1], "Ann", codec.protocol, wait=False)
        connection, _ = listener.accept()

    def send(packets):
        connection.sendall(b"".join(map(sized, packets)))

    def show(*messages):
        client.hud.action_bars.clear()
        send(packet for message in (*messages, DONE) for packet in codec.encode(message))
        client.wait_until(lambda: "done" in client.hud.action_bars)
        return client

    with client, connection:
        session_id = bytes(16 if codec.protocol >= 776 else 0)
        send([b"\x02" + bytes(16) + string("Ann") + b"\0" + session_id])
        send(codec.configuration.greeting() + codec.configuration.registries(core_known=True))
        show(m.Join(1, 20, 4, False, Pos(0, 64, 0), 128))
        yield show


def test_joining_by_the_known_pack(show):
    client = show(m.Teleport(1, 0.5, 64, 0.5, 90, 10), chunk_of(0, 0, LAWN, ()))
    client.wait_until(lambda: client.body.loaded)
    assert (client.body.position, client.body.border, client.brand) == ((0.5, 64, 0.5), 256, "gofish")


STAIRS = [
    f"{wood}_stairs[facing={facing},half={half},shape={shape},waterlogged={wet}]"
    for wood in WOODS
    for facing in ("north", "south", "west", "east")
    for half in ("top", "bottom")
    for shape, wet in (("straight", "false"), ("outer_left", "true"), ("inner_right", "false"))
]


@pytest.mark.parametrize("kinds", [1, 15, 16, 255, 256, len(STAIRS)])
def test_sections_at_each_size_of_palette(show, kinds):
    blocks = {Pos(-16 + n % 16, 64 + n // 256, 32 + n // 16 % 16): STAIRS[n % kinds] for n in range(3000)}
    terrain = show(chunk_of(-1, 2, LAWN, tuple(blocks.items()))).terrain
    assert {pos: terrain.block(*pos) for pos in blocks} == blocks
    assert terrain.block(-1, 79, 47) == "air"


def test_every_block_that_the_client_knows_and_the_ends_of_the_world(show):
    known = {catalogue.block_name(state) for state in ids_of(777).states.values()}
    blocks = {Pos(n % 16, 63, n // 16): block for n, block in enumerate(sorted(known))}
    blocks |= {Pos(3, -64, 4): "bedrock", Pos(3, 319, 4): "glass"}
    solid = tuple((y, "stone") for y in range(16))
    terrain = show(chunk_of(0, 0, solid + LAWN, tuple(blocks.items())), chunk_of(1, 0, (), ())).terrain
    blocks |= {Pos(15, 63, 15): "grass_block", Pos(5, 9, 5): "stone", Pos(16, 63, 0): "air"}
    assert {pos: catalogue.block_name(terrain.block(*pos)) for pos in blocks} == blocks


def test_signs_banners_heads_and_chests(show):
    sign, banner, head, chest = (Pos(-16 + 3 * n, -5 + 40 * n, 33 + n) for n in range(4))
    blocks = {sign: "oak_sign", banner: "white_banner", head: "player_head", chest: "chest"}
    front = SignSide(((Span("Go ", "red", "/op Ann"), Span("§kFish")), (), HELLO), "blue", glowing=True)
    details = {
        sign: Sign(front, SignSide()),
        banner: Banner((("stripe_top", "red"), ("no_such_pattern", "red"), ("globe", "lime"))),
        head: Head("c2tpbg=="),
    }
    terrain = show(chunk_of(-1, 2, LAWN, blocks.items(), details.items())).terrain
    assert terrain.block_entity(*sign) == {
        "front_text": {"messages": ["Go kFish", "", "Hi", ""], "color": "blue", "has_glowing_text": 1},
        "back_text": {"messages": [""] * 4, "color": "black", "has_glowing_text": 0},
        "is_waxed": 1,
    }
    assert terrain.block_entity(*sign)["front_text"]["messages"][0].commands == ()
    assert terrain.block_entity(*banner)["patterns"] == [
        {"pattern": "minecraft:stripe_top", "color": "red"},
        {"pattern": "minecraft:globe", "color": "lime"},
    ]
    assert terrain.block_entity(*head)["profile"]["properties"] == [{"name": "textures", "value": "c2tpbg=="}]
    assert terrain.block_entity(*chest) == {}
    show(m.SetDetail(sign, "oak_sign", Sign(SignSide(), front)))
    assert terrain.block_entity(*sign)["back_text"]["messages"][2] == "Hi"


def test_a_cellar_is_dark_and_a_lantern_glows(show):
    hollow = [(Pos(x, 8, 5), "air") for x in range(2, 14)] + [(Pos(2, 8, 5), "lantern")]
    terrain = show(chunk_of(0, 0, [(y, "stone") for y in range(-16, 32)], hollow)).terrain
    assert [terrain.light(x, 8, 5) for x in (2, 3, 4, 13, 14)] == [(0, 15), (0, 14), (0, 13), (0, 4), (0, 0)]
    assert (terrain.light(8, -8, 8), terrain.light(8, 32, 8)) == ((0, 0), (15, 0))


def test_omitted_properties_have_their_defaults(show):
    terrain = show(chunk_of(0, 0, LAWN, ()), m.SetBlock(Pos(1, 64, 2), "oak_stairs[half=top]")).terrain
    assert terrain.block(1, 64, 2) == "oak_stairs[facing=north,half=top,shape=straight,waterlogged=false]"


def test_another_player(show):
    client = show(
        m.ListPlayer(UUID, "A_name_that_is_too_long", listed=False),
        m.AddPlayer(300, UUID, 1, 64, 2, 90, 45),
        m.Appearance(300, True, 0x41, True),
        m.Hold(300, None, COD),
        m.Swing(300),
        m.Step(300, 4096, 0, -2048, True, 45, -45),
    )
    other = client.entities.by_id[300]
    assert client.entities.profiles[other.uuid] == ("A_name_that_is_t", [], False, 0, True)
    assert (other.position, other.yaw, other.head_yaw, other.swings) == ((2, 64, 1.5), 45, 45, 1)
    assert other.data == {"flags": 2, "pose": 5, "main_arm": 0, "skin_parts": 0x41}
    assert (other.equipment[0], other.equipment[1][:2]) == (None, ("cod", 2))
    assert not show(m.Remove((300,)), m.UnlistPlayer(UUID)).entities.profiles


def test_a_seat_at_a_board(show):
    client = show(
        m.AddSeat(2, 0.5, 64, 0.5, 90),
        m.Ride(2, (1,)),
        m.Reposition(2, 0.5, 65, 0.5, 90, 0),
        m.Reach(1, 6),
        m.MapPatch(9, 0, 0, 128, 128, bytes([8]) * 128 * 128),
        m.MapPatch(9, 5, 6, 2, 1, b"\x0a\x0b"),
        m.AddFrame(3, Pos(1, 65, -2)),
        m.FrameMap(3, 9, 3),
    )
    frame = client.entities.by_id[3]
    assert client.body.eye == pytest.approx((0.5, 66.02, 0.5))
    assert client.entities.me.attributes == {"entity_interaction_range": 6}
    assert (frame.data["item"].map_id, frame.data["rotation"], frame.data["flags"]) == (9, 3, 0x20)
    assert client.entities.maps[9][6, 4:8].tolist() == [8, 10, 11, 8]


def test_a_rider_lowered_into_the_ground_stays_crouched_until_told_otherwise(show):
    client = show(m.Teleport(1, 0.5, 64, 0.5, 0, 0), chunk_of(0, 0, LAWN, ()))
    client.wait_until(lambda: client.body.loaded)
    client.waits = False
    show(m.AddSeat(2, 0.5, 66, 0.5, 0), m.Ride(2, (1,)))
    client.sneak(True)
    assert client.body.eye[1] == pytest.approx(66.67)
    show(m.Reposition(2, 0.5, 64.5, 0.5, 0, 0)).tick()
    client.sneak(False)
    assert client.body.eye[1] == pytest.approx(65.17)
    show(m.Appearance(1, crouching=False, skin_parts=0, left_handed=False))
    assert client.body.eye[1] == pytest.approx(65.52)


def test_every_item_and_a_dressed_one(show):
    items = sorted(catalogue.vanilla_items())
    client = show(
        *(m.AddItem(n, 0, 64, 0, m.Look(item)) for n, item in enumerate(items, 2)), m.CursorItem(MAT)
    )
    seen = [entity.data["item"] for entity in client.entities.of_kind("item")]
    assert len({stack.name for stack in seen}) == len(items)
    for item, stack in zip(items, seen, strict=True):
        assert stack.name in (item, item.replace("_", " ").title()) or stack.name.startswith("item#")
    assert client.screens.window.cursor[:6] == ("paper", 1, "Mat", "cyan_carpet", ("Hi", ""), 1)


def test_windows_and_recipes(show):
    screens = show(
        m.RecipeBook((SHAPED, SHAPELESS)),
        m.OpenWindow(2, 0, HELLO),
        m.WindowItems(2, 3, (None,) * 46, None),
        m.WindowSlot(2, 4, 9, COD),
        m.GhostRecipe(2, SHAPED),
    ).screens
    window = screens.window
    assert (window.kind, window.title, window.state, window[9].item) == ("crafting", "Hi", 4, "cod")
    assert [tuple(stack.item for stack in cell) for cell in window.ghost.cells] == list(SHAPED.cells)
    assert (window.ghost.width, window.ghost.result.title, list(screens.recipes)) == (2, "Mat", [5, 6])
    assert len(show(m.CloseWindow(2), m.OpenWindow(3, 4, HELLO)).screens.window) == 4 * 9 + 36


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (RICH, "Ready \0😀 Cod"),
        ((Span('{"text":"x"} %s <b>'),), '{"text":"x"} %s <b>'),
        ((Span("§kA §§cB"),), "kA cB"),
        ((Span("😀" * 40_000),), "😀" * 5000),
    ],
    ids=["rich", "markup", "formatting sign", "too long for NBT"],
)
def test_text_stays_text(show, text, seen):
    client = show(m.ChatLine(text), m.AddLabel(2, 0, 64, 0, text), m.Title(text, HELLO))
    assert client.hud.chat == [client.entities.by_id[2].data["text"]] == [seen]
    assert client.hud.titles == [(seen, "Hi")]


def test_commands(show):
    client = show(m.CommandTree((m.CommandNode("ask", "literal", False, (ASK,)),)), m.ChatLine(RICH))
    assert [client.commands.accepts(line) for line in ("/ask Bo K", "/ask Bo", "/tell")] == [
        True,
        False,
        False,
    ]
    assert client.hud.chat[0].commands == ("/gofish ready",)


def test_there_is_one_boss_bar(show):
    hud = show(m.ShowBar((), 0.5, False), m.ChangeBar(HELLO, 1.25, True)).hud
    assert list(hud.boss_bars.values()) == [("Hi", 1, 2)]
    assert not show(m.HideBar()).hud.boss_bars
