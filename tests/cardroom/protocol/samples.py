"""At least one of every message, with values that tell its fields apart."""

from cardroom.api import Pos, Span
from cardroom.protocol import messages as m
from cardroom.protocol.column import Head
from tests.cardroom.protocol.chunks import chunk_of

UUID = "00112233-4455-6677-8899-aabbccddeeff"
HELLO = (Span("Hi"),)
RICH = (Span("Ready", "green", "/gofish ready"), Span(" \0😀 "), Span("item.minecraft.cod", translate=True))
COD = m.Look("cod", 2)
MAT = m.Look("paper", 1, (Span("Mat"),), "cyan_carpet", (HELLO, ()), 1)
SHAPED = m.BookRecipe(5, 0, 2, (("oak_planks", "birch_planks"), (), ("stick",), ("stick",)), MAT)
SHAPELESS = m.BookRecipe(6, None, 0, (("oak_log",),), m.Look("oak_planks", 4))
LAWN = ((60, "bedrock"), (61, "dirt"), (62, "dirt"), (63, "grass_block"))
ASK = m.CommandNode("player", "word", False, (m.CommandNode("rank", "rest", True),))

MESSAGES = [
    m.Join(7, 100, 4, True, Pos(1, 64, -2), 128),
    m.Kick(HELLO),
    m.SwitchServer("lobby"),
    m.Transfer("hub.example", 25566),
    m.Statistics(),
    m.SetTime(13000),
    m.ListPlayer(UUID, "Ann", (m.Property("textures", "v", "s"), m.Property("k", "w")), listed=False),
    m.RelistPlayer(UUID, False, 300),
    m.UnlistPlayer(UUID),
    m.Ping(300),
    m.Teleport(3, 0.5, 64, -2, 90, 45),
    m.Turn(90, 45),
    m.CentreChunk(-1, 2),
    m.BatchStart(),
    m.BatchEnd(81),
    chunk_of(-1, 2, LAWN, ((Pos(-3, 63, 33), "water"), (Pos(-16, 64, 47), "oak_slab[type=top]"))),
    m.ForgetChunk(-1, 2),
    m.SetBlock(Pos(1, 64, -2), "stone"),
    m.SetDetail(Pos(1, 64, -2), "player_head", Head("c2tpbg==")),
    m.AckBlocks(300),
    m.AddPlayer(7, UUID, 0.5, 64, -2, 90, 45),
    m.Appearance(7, True, 0x7F, False),
    m.Hold(7, COD, None),
    m.Swing(7),
    m.PickUp(300, 7, 64),
    m.Step(7, 1, -2, 3, True),
    m.Step(7, 1, -2, 3, False, 90, 45),
    m.Face(7, 90, -45),
    m.Reposition(7, 0.5, 64, -2, 90, 45),
    m.Remove((7, 300)),
    m.AddSeat(7, 0.5, 64, -2, 90),
    m.Ride(8, (7,)),
    m.Reach(7, 6),
    m.AddFrame(7, Pos(1, 64, -2)),
    m.FrameMap(7, 9, 3),
    m.MapPatch(9, 5, 6, 2, 1, b"\x0a\x0b"),
    m.AddItem(7, 0.5, 64, -2, COD),
    m.AddLabel(7, 0.5, 64, -2, HELLO),
    m.OpenWindow(2, 0, HELLO),
    m.OpenWindow(2, 4, HELLO),
    m.WindowItems(2, 3, (None, COD), None),
    m.WindowSlot(2, 3, 4, COD),
    m.CursorItem(MAT),
    m.CloseWindow(2),
    m.RecipeBook((SHAPED, SHAPELESS)),
    m.GhostRecipe(2, SHAPELESS),
    m.CommandTree((m.CommandNode("ask", "literal", False, (ASK,)),)),
    m.Suggestions(3, 5, 1, ("Ann",)),
    m.ChatLine(RICH),
    m.ActionBar(HELLO),
    m.Title(HELLO, ()),
    m.ShowBar(HELLO, 0.5, True),
    m.ChangeBar(HELLO, 0.25, False),
    m.HideBar(),
    m.Sound("ui.toast.in", 0.5, 64, -2, 1, 0.5),
]
