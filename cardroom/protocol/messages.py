"""What the world tells a client, free of any version. One message may become several packets.

Ids are entity ids, angles are degrees, and a UUID is its dashed text.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from cardroom.api import Pos, Text
from cardroom.protocol.column import Column, Detail, Light


class Look(NamedTuple):
    """A stack as a client sees it: a vanilla item, perhaps with a custom name and lore."""

    item: str
    amount: int = 1
    title: Text = ()
    model: str = ""
    lore: tuple[Text, ...] = ()
    stack_size: int = 0  # 0 is the item's own


class Property(NamedTuple):
    """Part of a profile, such as its skin."""

    name: str
    value: str
    signature: str | None = None


class Message(Struct, frozen=True, gc=False):
    pass


class Shared:
    """Messages for many clients. Each version's bytes are made once and kept in `encoded`."""

    __slots__ = ("encoded", "messages")

    def __init__(self, messages: Iterable[Message]) -> None:
        self.messages = messages
        # By protocol number: all the frames, and where each message starts, then the end.
        self.encoded: dict[int, tuple[bytes, list[int]]] = {}


class AllBut(NamedTuple):
    """A `Shared` without one of its messages: everyone's moves but the receiver's own."""

    shared: Shared
    skip: int


Outgoing = Message | Shared | AllBut


class Join(Message, frozen=True):
    """Starts play: survival mode, full health and food, a still sun, and a border `radius` from 0, 0."""

    id: int
    max_players: int
    view_distance: int
    online_mode: bool
    spawn: Pos
    radius: int
    time: int = 6000  # in ticks


class SetTime(Message, frozen=True):
    ticks: int


class Kick(Message, frozen=True):
    """Shows the reason, and closes the connection."""

    reason: Text


class Ping(Message, frozen=True):
    """Asks for a reply, which shows that the client has handled every earlier message."""

    number: int


class SwitchServer(Message, frozen=True):
    """Asks the proxy to move this player."""

    server: str


class Transfer(Message, frozen=True):
    """The client leaves, and connects to this server by itself."""

    host: str
    port: int


class Statistics(Message, frozen=True):
    """Vanilla's statistics, of which we keep none. Their screen loads for ever without this answer."""


class ListPlayer(Message, frozen=True):
    uuid: str
    name: str
    properties: tuple[Property, ...] = ()
    listed: bool = True
    hat: bool = True
    latency: int = 0  # milliseconds


class RelistPlayer(Message, frozen=True):
    uuid: str
    hat: bool
    latency: int


class UnlistPlayer(Message, frozen=True):
    uuid: str


class Teleport(Message, frozen=True):
    number: int
    x: float
    y: float
    z: float
    yaw: float
    pitch: float


class Turn(Message, frozen=True):
    """Sets where the receiver looks. Unlike a teleport, it works on a rider."""

    yaw: float
    pitch: float


class CentreChunk(Message, frozen=True):
    x: int
    z: int


class BatchStart(Message, frozen=True):
    pass


class BatchEnd(Message, frozen=True):
    chunks: int


class Chunk(Message, frozen=True, eq=False):
    x: int
    z: int
    column: Column
    light: Light


class ForgetChunk(Message, frozen=True):
    x: int
    z: int


class SetBlock(Message, frozen=True):
    pos: Pos
    block: str


class SetDetail(Message, frozen=True):
    """What is on a sign, banner or head. A client that predicted its breaking needs it after `AckBlocks`."""

    pos: Pos
    block: str
    detail: Detail


class AckBlocks(Message, frozen=True):
    sequence: int


class AddPlayer(Message, frozen=True):
    id: int
    uuid: str
    x: float
    y: float
    z: float
    yaw: float
    pitch: float


class Appearance(Message, frozen=True):
    id: int
    crouching: bool
    skin_parts: int
    left_handed: bool


class Hold(Message, frozen=True):
    id: int
    main_hand: Look | None
    off_hand: Look | None


class PickUp(Message, frozen=True):
    """Animates a player picking up a dropped item. The client adds the sound."""

    item: int
    player: int
    amount: int


class Swing(Message, frozen=True):
    id: int


class Step(Message, frozen=True):
    """A relative move in 4096ths of a block, sent every second tick. With a yaw, body and head turn too."""

    id: int
    dx: int
    dy: int
    dz: int
    on_ground: bool
    yaw: float | None = None
    pitch: float = 0.0


class Face(Message, frozen=True):
    """Turns body and head."""

    id: int
    yaw: float
    pitch: float


class Reposition(Message, frozen=True):
    """An absolute move of any entity; later steps count from here."""

    id: int
    x: float
    y: float
    z: float
    yaw: float
    pitch: float


class Remove(Message, frozen=True):
    ids: tuple[int, ...]


class AddSeat(Message, frozen=True):
    """An invisible vehicle of no height. Its rider's eye is 1.02 above it."""

    id: int
    x: float
    y: float
    z: float
    yaw: float


class Ride(Message, frozen=True):
    vehicle: int
    riders: tuple[int, ...]


class Reach(Message, frozen=True):
    """How far away the receiver, whose id this is, can click an entity."""

    id: int
    blocks: float


class AddFrame(Message, frozen=True):
    """An invisible glowing item frame that lies face up in this block."""

    id: int
    pos: Pos


class FrameMap(Message, frozen=True):
    id: int
    map_id: int
    rotation: int


class MapPatch(Message, frozen=True):
    map_id: int
    x: int
    y: int
    width: int
    height: int
    pixels: bytes


class AddItem(Message, frozen=True):
    id: int
    x: float
    y: float
    z: float
    look: Look


class AddLabel(Message, frozen=True):
    """Floating text that turns to face the viewer. It may hold line breaks."""

    id: int
    x: float
    y: float
    z: float
    text: Text


class OpenWindow(Message, frozen=True):
    window: int
    chest_rows: int  # 0 opens a crafting table
    title: Text


class WindowItems(Message, frozen=True):
    window: int
    state: int
    slots: tuple[Look | None, ...]
    cursor: Look | None


class WindowSlot(Message, frozen=True):
    window: int
    state: int
    slot: int
    look: Look | None


class CursorItem(Message, frozen=True):
    look: Look | None


class CloseWindow(Message, frozen=True):
    window: int


class BookRecipe(NamedTuple):
    number: int
    group: int | None  # entries of one group share a button
    width: int  # 0 when shapeless
    cells: tuple[tuple[str, ...], ...]  # the vanilla items that each cell accepts; empty for an empty cell
    result: Look


class RecipeBook(Message, frozen=True):
    """Replaces the whole book."""

    recipes: tuple[BookRecipe, ...]


class GhostRecipe(Message, frozen=True):
    window: int
    recipe: BookRecipe


class CommandNode(NamedTuple):
    """A "word" or the "rest" of the line is an argument, for which the client asks for suggestions."""

    name: str
    kind: Literal["literal", "word", "rest"]
    runnable: bool
    children: tuple["CommandNode", ...] = ()


class CommandTree(Message, frozen=True):
    commands: tuple[CommandNode, ...]


class Suggestions(Message, frozen=True):
    request: int
    start: int
    length: int
    matches: tuple[str, ...]


class ChatLine(Message, frozen=True):
    text: Text


class ActionBar(Message, frozen=True):
    text: Text


class Title(Message, frozen=True):
    """Large text in the middle of the screen, shown for about two seconds."""

    title: Text
    subtitle: Text


class ShowBar(Message, frozen=True):
    """Adds the receiver's one boss bar."""

    text: Text
    progress: float
    urgent: bool


class ChangeBar(Message, frozen=True):
    """Changes the parts of the boss bar that are given. Through Geyser, a second `ShowBar` adds a bar."""

    text: Text | None = None
    progress: float | None = None
    urgent: bool | None = None


class HideBar(Message, frozen=True):
    pass


class Sound(Message, frozen=True):
    name: str  # such as "entity.fishing_bobber.splash"
    x: float
    y: float
    z: float
    volume: float = 1.0
    pitch: float = 1.0
