"""What the host offers a plugin."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from gofish_plugin.api.budget import Budget
from gofish_plugin.api.items import CustomItem, Stack
from gofish_plugin.api.picture import Picture, Scene
from gofish_plugin.api.player import Player
from gofish_plugin.api.props import Prop
from gofish_plugin.api.settings import Settings
from gofish_plugin.api.space import Pos, Side
from gofish_plugin.api.storage import Container, K, Shelf, Slot, Stock, V
from gofish_plugin.api.text import Argument, Language

E = TypeVar("E")


class Button(NamedTuple):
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


class Seat(NamedTuple):
    chair: Pos
    facing: Side
    lifted: bool = False  # their own view is raised, whenever the blocks above leave room


class World(Protocol):
    """Reading. Nothing here changes anything."""

    @property
    def settings(self) -> Settings: ...

    @property
    def now(self) -> float:
        """Seconds on a clock that nobody can set, for durations and timers. Never save it."""

    @property
    def date(self) -> float:
        """Seconds since 1970, for what is saved or shown. It jumps when the machine's clock is set."""

    def when(self, date: float) -> float:
        """The `now` at which to look whether this date has come. It may not have: check `date` then."""

    @property
    def animates(self) -> bool:
        """False while the room is too busy for animation."""

    def get(self, shelf: Shelf[K, V], key: K) -> V | None: ...

    def records(self, shelf: Shelf[K, V]) -> Mapping[K, V]: ...

    def find(self, shelf: Shelf[K, V], term: Hashable) -> list[K]: ...

    def stocked(self, stock: Stock[K], term: Hashable = None) -> list[K]:
        """The keys of the containers that hold anything: all of them, or those indexed under `term`."""

    def slots(self, container: Container) -> tuple[Stack | None, ...]: ...

    def stacks(self, container: Container) -> list[Stack]: ...

    def held(self, player: Player) -> Stack | None:
        """What is in the main hand; in a `BlockUsed` that the off hand is trying, what is in that."""

    def carried(self, player: Player) -> list[Stack]: ...

    def describe(self, stacks: Iterable[Stack]) -> Argument:
        """Such as "5 x Diamond, 2 x Emerald"."""

    def online(self, player_id: str) -> Player | None: ...

    def players(self) -> Iterable[Player]: ...

    def id_of(self, word: str) -> str | None:
        """Whoever has this name now, or this UUID, if they have ever joined."""

    def name_of(self, player_id: str) -> str | None:
        """Their latest name. None once it has passed to someone else."""

    def has_seen(self, player: Player, topic: Hashable) -> bool:
        """False from `await_sight` until their client has confirmed it."""

    def can(self, player: Player, permission: str) -> bool: ...

    def block(self, pos: Pos) -> str: ...

    def contains(self, pos: Pos) -> bool:
        """Whether this place is inside the world's border."""

    def seat(self, player_id: str) -> Seat | None: ...

    def sitter(self, chair: Pos) -> Player | None: ...

    def near(self, pos: Pos, blocks: int) -> Iterable[Player]: ...


class Transaction(World, Protocol):
    """One whole action. Raise `Refusal`, and none of it happens; players see it once it is saved."""

    @property
    def player(self) -> Player:
        """Whose action this is. Refuses for the console."""

    @property
    def random(self) -> Random: ...

    def put(self, shelf: Shelf[K, V], key: K, value: V | None) -> None:
        """None deletes the record."""

    def recall(self, shelf: Shelf[K, V], key: K, then: Callable[["Transaction", V | None], None]) -> None:
        """Fetch an archived record, for a later transaction of the same player."""

    def emit(self, event: Hashable) -> None:
        """Have the plugin's own event handled before this transaction ends; equal ones that wait merge."""

    def set_timer(self, event: Hashable, when: float | None) -> None:
        """Emit this event then, and not at any time set before; None cancels. Timers are not saved."""

    def log(self, line: str) -> None: ...

    def require(self, permission: str) -> None: ...

    def affords(self, budget: Budget) -> bool:
        """Spend one use of the acting player's budget, if any is left. Joins, leaves and timers are free."""

    def spend(self, budget: Budget) -> None:
        """Refuse unless `affords`."""

    def await_sight(self, player: Player, topic: Hashable, seconds: float = 0) -> None:
        """`has_seen` is False until their client has had all that was sent so far for this long."""

    def run_command(self, line: str) -> None:
        """As if the player had typed it, without the slash."""

    def show_help(self, command: str) -> None: ...

    def create(self, container: Container, stack: Stack, reason: str) -> None: ...

    def grant(self, player_id: str, stack: Stack, reason: str) -> None: ...

    def use_up_held(self, reason: str) -> None: ...

    def stow_held(self, container: Container) -> None:
        """Move one of the held item there."""

    def move_all(self, source: Container, destination: Container) -> None: ...

    def hand_over(self, source: Container, player_id: str) -> None:
        """What does not fit, or is for someone who is not here, waits for them."""

    def retag(self, container: Container, tag: str) -> None: ...

    def check_building(self, pos: Pos) -> None:
        """Refuse unless the player may put a block here."""

    def check_breaking(self, pos: Pos) -> None:
        """Refuse where the spawn's protection covers this block."""

    def set_block(self, pos: Pos, block: str) -> None: ...

    def sit(self, player: Player, seat: Seat) -> None:
        """Also lifts or lowers someone who is already there. Only they see themselves lifted."""

    def stand(self, player: Player) -> None: ...

    def teleport(self, player: Player, near: Pos, facing: Side) -> None: ...

    def show(self, key: Hashable, prop: Prop | None) -> None: ...

    def repaint(self, screen: Pos, player: Player | None = None) -> None: ...

    def open_menu(self, build: Callable[[World, Player], Menu | None]) -> None:
        """`build` runs again for each click and refresh; None closes the menu."""

    def refresh(self, player: Player) -> None:
        """Work out their menu and their items' lore again."""

    def reply(self, words: Argument, colour: str = "") -> None: ...

    def tell(self, players: Iterable[Player], words: Argument, colour: str = "") -> None: ...

    def hint(self, player: Player, words: Argument) -> None:
        """One line above the hotbar."""

    def title(self, player: Player, title: Argument, subtitle: Argument) -> None: ...

    def bar(self, player: Player, words: Argument | None, progress: float = 1, urgent: bool = False) -> None:
        """Their boss bar; None hides it."""

    def sound(self, players: Iterable[Player], name: str, pos: Pos, pitch: float = 1) -> None: ...


class Painter(Protocol):
    def paint(self, world: World, screen: Pos, player: Player, side: Side, hovered: Hashable) -> Scene:
        """The screen for this player, upright from `side`."""

    def is_bystander(self, world: World, screen: Pos, player: Player) -> bool:
        """Whether only their side, language and pointer decide their picture, so that it can be shared."""

    def from_afar(self, language: Language) -> Picture:
        """What every screen shows to those too far away to read it."""


class Save(Protocol):
    """A copy of what every room has saved."""

    def records(self, shelf: Shelf[K, V]) -> list[tuple[K, V]]: ...

    def containers(self, stock: Stock[K]) -> list[tuple[K, list[Stack]]]: ...

    def stacks(self) -> Iterable[Stack]: ...


class Server(Protocol):
    """What a plugin's main class is given at start-up, to register itself."""

    def keep(self, *kinds: Shelf[Any, Any] | Stock[Any]) -> None:
        """Declare everything that is saved."""

    def on(self, event: type[E], handler: Callable[[Transaction, E], bool | None]) -> None: ...

    def command(self, path: str, handler: Callable[..., None]) -> None:
        """`handler` gets a transaction, then one string for each argument that was typed."""

    def suggest(self, argument: str, source: Callable[[World, Player], Iterable[str]]) -> None: ...

    def add_item(
        self, name: str, item: CustomItem, lore: Callable[[World, Stack], Sequence[Argument]]
    ) -> None: ...

    def paint_with(self, painter: Painter) -> None: ...

    def gauge(self, name: str, about: str, read: Callable[[World], float]) -> None:
        """A figure for the metrics. `read` runs on another thread, so it may only count."""

    def check_at_start(self, check: Callable[[World], None]) -> None:
        """`check` sees the save before anything in it changes, and raises `OwnerError` to stop the start."""

    def audit_with(self, check: Callable[[Save], Iterable[str]]) -> None:
        """`check` gives `gofish audit` a line for each thing that is wrong."""
