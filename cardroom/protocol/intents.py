"""What a client asks for in play, free of any version. Every number in one is finite."""

from typing import Literal

from msgspec import Struct

from cardroom.api import Pos
from cardroom.protocol.messages import Look

ChatMode = Literal["shown", "commands", "hidden"]


class Intent(Struct, frozen=True, gc=False):
    pass


class Preferences(Intent, frozen=True):
    locale: str = "en_us"
    skin_parts: int = 0x7F
    left_handed: bool = False
    view_distance: int = 32
    chat: ChatMode = "shown"
    in_server_list: bool = False


class Latency(Intent, frozen=True):
    """The round trip of a keep-alive, passed on when it would change the bars in the player list."""

    milliseconds: int


class Pong(Intent, frozen=True):
    number: int


class ChunksReceived(Intent, frozen=True):
    """Acknowledges the oldest batch of chunks."""

    chunks_per_tick: int  # what the client would like, from 1 to 64


class AskStatistics(Intent, frozen=True):
    pass


class ConfirmTeleport(Intent, frozen=True):
    number: int


class Move(Intent, frozen=True):
    x: float
    y: float
    z: float
    on_ground: bool
    yaw: float | None = None
    pitch: float = 0.0


class Aim(Intent, frozen=True):
    """A look without a move."""

    yaw: float
    pitch: float


class TickEnd(Intent, frozen=True):
    """The end of a client's tick. The room gets only the first after an `Attack`, and needs no other."""


class Keys(Intent, frozen=True):
    sneak: bool


class SwingArm(Intent, frozen=True):
    pass


class Dig(Intent, frozen=True):
    pos: Pos
    finished: bool  # False for a start or a cancel, which only need their acknowledgement
    sequence: int


class DropHeld(Intent, frozen=True):
    whole_stack: bool


class SwapHands(Intent, frozen=True):
    pass


class UseBlock(Intent, frozen=True):
    pos: Pos
    face: Pos  # the clicked face's outward direction, such as (0, 1, 0) for the top
    main_hand: bool
    sequence: int
    height: float = 1.0  # of the cursor within the block


class UseItem(Intent, frozen=True):
    main_hand: bool
    sequence: int


class UseEntity(Intent, frozen=True):
    """One main-hand right click, with the hit relative to the entity's position."""

    id: int
    x: float
    y: float
    z: float


class Attack(Intent, frozen=True):
    id: int


class SelectSlot(Intent, frozen=True):
    slot: int  # 0 to 8


class Click(Struct, frozen=True, gc=False):
    """What a window click means. A `slot` is as the client sent it, and may not exist."""


class Pick(Click, frozen=True):
    slot: int
    right: bool


class DropCursor(Click, frozen=True):
    whole_stack: bool


class QuickMove(Click, frozen=True):
    slot: int


class Swap(Click, frozen=True):
    slot: int
    hotbar: int | None  # 0 to 8; None for the off hand


class Throw(Click, frozen=True):
    slot: int
    whole_stack: bool


class DragStart(Click, frozen=True):
    one_each: bool


class DragOver(Click, frozen=True):
    slot: int


class DragEnd(Click, frozen=True):
    pass


class Gather(Click, frozen=True):
    slot: int


class Idle(Click, frozen=True):
    """A click that does nothing in survival mode, such as a middle click."""


# Stands for a predicted stack that has components or is no item. It equals no real look.
UNKNOWN = Look("", 0)


class WindowClick(Intent, frozen=True):
    window: int
    state: int
    click: Click
    # The slots as the client predicts them. Used only to choose which corrections to send.
    predicted: tuple[tuple[int, Look | None], ...] = ()
    cursor: Look | None = None


class WindowClosed(Intent, frozen=True):
    window: int


class FillRecipe(Intent, frozen=True):
    window: int
    number: int
    as_many_as_possible: bool


class Say(Intent, frozen=True):
    text: str


class RunCommand(Intent, frozen=True):
    line: str  # without the slash


class Complete(Intent, frozen=True):
    request: int
    line: str  # with the slash
