"""What a plugin can do, and the menus and props that it can show."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

from cardroom.api.events import ScreenClicked
from cardroom.api.items import Stack
from cardroom.api.picture import Picture, Scene
from cardroom.api.space import Pos, Side
from cardroom.api.storage import Collection, Container, K, Slot, V
from cardroom.api.text import Argument, Language
from cardroom.api.world import Player, Seat, World


class Budget(NamedTuple):
    """`burst` uses at once, then `per_second`. It belongs to the account, so rejoining does not refill it."""

    name: str
    per_second: float
    burst: float


class Button(NamedTuple):
    """A cell of a menu that shows the vanilla item `icon`."""

    icon: str
    title: Argument
    lore: Sequence[Argument] = ()
    press: Callable[["Transaction"], None] | None = None


class Menu(NamedTuple):
    """A chest screen. Its viewer can change each `Slot`, and only look at each `Stack`."""

    title: Argument
    rows: int
    cells: Mapping[int, Slot | Stack | Button]
    changed: Callable[["Transaction"], None]  # after a click has changed a `Slot`; it may refuse
    hands_off: Argument  # for a click that tries to change any other cell


class Painter(Protocol):
    """Draws a screen and answers its clicks. A subclass needs only `paint` and `from_afar`."""

    def paint(self, world: World, screen: Pos, player: Player, side: Side, hovered: Hashable) -> Scene:
        """The screen for this player, upright from `side`. `hovered` is the target under their pointer."""

    def from_afar(self, language: Language) -> Picture:
        """What each of this painter's screens shows to those too far away to read it."""

    def click(self, tx: "Transaction", event: ScreenClicked) -> None:
        """Someone has clicked on one of this painter's screens."""
        return

    def is_bystander(self, world: World, screen: Pos, player: Player) -> bool:
        """Whether only their side, language and pointer decide their picture, so that it can be shared."""
        return False


@dataclass(frozen=True, slots=True)
class Screen:
    """3x3 maps that lie in the air blocks around `pos`, painted for each viewer."""

    pos: Pos
    painter: Painter


@dataclass(frozen=True, slots=True)
class Label:
    """Floating text."""

    pos: Pos
    key: str  # in the language files


@dataclass(frozen=True, slots=True)
class Figure:
    """A body with a name, standing in `pos` or sitting on it."""

    pos: Pos
    name: str
    yaw: float
    seated: bool


Prop = Screen | Label | Figure


class Transaction(World, Protocol):
    """One whole action. Raise `Refusal`, and none of it happens; players see it once it is saved."""

    @property
    def player(self) -> Player:
        """Whose action this is. Refuses for the console."""

    @property
    def random(self) -> Random:
        """The system's randomness on a server, and a seeded one in tests."""

    def put(self, collection: Collection[K, V], key: K, value: V | None) -> None:
        """Write a record. None deletes it."""

    def recall(
        self, collection: Collection[K, V], key: K, then: Callable[["Transaction", V | None], None]
    ) -> None:
        """Fetch an archived record, for a later transaction of the same player."""

    def emit(self, event: Hashable) -> None:
        """Its listeners run before this transaction ends, and its observers after. Equal ones merge."""

    def set_timer(self, event: Hashable, when: float | None) -> None:
        """Emit this event at that `now`, and at no time set before. None cancels. Timers are not saved."""

    def log(self, line: str) -> None:
        """Write to the server's log, once this is saved."""

    def require(self, permission: str) -> None:
        """Refuse unless the acting player has it."""

    def affords(self, budget: Budget) -> bool:
        """Spend one use of the acting player's budget, if any is left. Joins, leaves and timers are free."""

    def spend(self, budget: Budget) -> None:
        """Refuse unless `affords`."""

    def await_sight(self, player: Player, topic: Hashable, seconds: float = 0) -> None:
        """`has_seen` is False until their client has had all that was sent so far for this long."""

    def show_help(self, command: str) -> None:
        """List what the acting player may type under this command."""

    def create(self, container: Container, stack: Stack, reason: str) -> None:
        """Make items in a container. `reason` goes into the ledger."""

    def grant(self, player_id: str, stack: Stack, reason: str) -> None:
        """Make items for a player, delivered as by `hand_over`."""

    def use_up_held(self, reason: str) -> None:
        """Destroy one of the held item."""

    def stow_held(self, container: Container) -> None:
        """Move one of the held item there."""

    def move_all(self, source: Container, destination: Container) -> None:
        """Empty one container into another."""

    def hand_over(self, source: Container, player_id: str) -> None:
        """Empty it into an inventory. What does not fit, or is for someone who is away, waits."""

    def retag(self, container: Container, tag: str) -> None:
        """Give this tag to every stack in it."""

    def check_building(self, pos: Pos) -> None:
        """Refuse unless the player may put a block here."""

    def check_breaking(self, pos: Pos) -> None:
        """Refuse where the spawn's protection covers this block."""

    def shuts_in(self, pos: Pos, places: Iterable[Pos]) -> bool:
        """Whether another player placed this block, and it is part of what bars the way to these places."""

    def return_block(self, pos: Pos) -> None:
        """Take away a block that a player placed, and give them its item. Any other block stays."""

    def set_block(self, pos: Pos, block: str) -> None:
        """Change a block. One that clients could not be sent is a ValueError."""

    def sit(self, player: Player, seat: Seat) -> None:
        """Seat them, or lift or lower them where they sit. Only they see themselves lifted."""

    def stand(self, player: Player) -> None:
        """Stand them up behind their chair."""

    def teleport(self, player: Player, near: Pos, facing: Side) -> None:
        """Move them to the free ground nearest to a place."""

    def show(self, key: Hashable, prop: Prop | None) -> None:
        """Put a prop on show, in place of the last under this key. None is saved: show it on `Started`."""

    def repaint(self, screen: Pos, player: Player | None = None) -> None:
        """Have a screen painted again, for one viewer or for all."""

    def open_menu(self, build: Callable[[World, Player], Menu | None]) -> None:
        """Open it for the acting player. `build` runs again for each click and refresh; None closes it."""

    def refresh(self, player: Player) -> None:
        """Work out their menu and their items' lore again."""

    def reply(self, words: Argument, colour: str = "") -> None:
        """A chat line for whoever acts, be that a player or the console."""

    def tell(self, players: Iterable[Player], words: Argument, colour: str = "") -> None:
        """A chat line for each, in their own language."""

    def hint(self, player: Player, words: Argument) -> None:
        """One line above the hotbar."""

    def title(self, player: Player, title: Argument, subtitle: Argument) -> None:
        """Large words across their screen, for about two seconds."""

    def bar(self, player: Player, words: Argument | None, progress: float = 1, urgent: bool = False) -> None:
        """Their boss bar; None hides it."""

    def sound(self, players: Iterable[Player], name: str, pos: Pos, pitch: float = 1) -> None:
        """Play a vanilla sound, such as `block.note_block.bell`."""
