"""What a plugin can read."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple, Protocol, TypeVar

from cardroom.api.items import Stack
from cardroom.api.settings import Preset, Section, Settings
from cardroom.api.space import Pos, Side
from cardroom.api.storage import Collection, Container, K, Stock, V
from cardroom.api.text import Argument, Language

S = TypeVar("S", bound=Section)


class Player(Protocol):
    """Someone who is in the room now."""

    id: str  # the UUID with which they first joined; it stays theirs through any change of name
    name: str
    language: Language
    yaw: float
    sneaking: bool

    @property
    def pos(self) -> Pos:
        """The block that their feet are in."""


class Seat(NamedTuple):
    """Where and how someone sits."""

    chair: Pos
    facing: Side
    lifted: bool = False  # their own view is raised, whenever the blocks above leave room


class World(Protocol):
    """The room as it is now. Nothing here changes anything."""

    @property
    def settings(self) -> Settings:
        """The host's settings."""

    @property
    def now(self) -> float:
        """Seconds on a clock that nobody can set, for durations and timers. Never save it."""

    @property
    def date(self) -> float:
        """Seconds since 1970, for what is saved or shown. It jumps when the machine's clock is set."""

    def plugin_settings(self, kind: type[S]) -> S:
        """The owner's values for the class that a plugin.yml names under `settings`."""

    def when(self, date: float) -> float:
        """The `now` at which to look whether this date has come. It may not have: check `date` then."""

    @property
    def animates(self) -> bool:
        """False while the room is too busy for animation."""

    def get(self, collection: Collection[K, V], key: K) -> V | None:
        """One record, if there is one."""

    def records(self, collection: Collection[K, V]) -> Mapping[K, V]:
        """All that are in memory. It is a live view: copy it before a loop that writes to it."""

    def find(self, collection: Collection[K, V], term: Hashable) -> list[K]:
        """The keys that the collection's index lists under this term."""

    def stocked(self, stock: Stock[K], term: Hashable = None) -> list[K]:
        """The keys of the containers that hold anything: all of them, or those indexed under `term`."""

    def slots(self, container: Container) -> tuple[Stack | None, ...]:
        """Its slots, up to the last that is filled."""

    def stacks(self, container: Container) -> list[Stack]:
        """What it holds, without the gaps."""

    def held(self, player: Player) -> Stack | None:
        """What is in the main hand; in a `BlockUsed` that the off hand is trying, what is in that."""

    def carried(self, player: Player) -> list[Stack]:
        """Their whole inventory."""

    def describe(self, stacks: Iterable[Stack]) -> Argument:
        """Such as "5 x Diamond, 2 x Emerald"."""

    def online(self, player_id: str) -> Player | None:
        """That player, if they are in this room."""

    def players(self) -> Iterable[Player]:
        """Everyone in this room."""

    def id_of(self, word: str) -> str | None:
        """Whoever has this name now, or this UUID, if they have ever joined."""

    def name_of(self, player_id: str) -> str | None:
        """Their latest name. None once it has passed to someone else."""

    def has_seen(self, player: Player, topic: Hashable) -> bool:
        """False from `await_sight` until their client has confirmed it."""

    def can(self, player: Player, permission: str) -> bool:
        """Whether they have this permission. Nobody has one that no manifest declares."""

    def block(self, pos: Pos) -> str:
        """Such as `air` or `oak_slab[type=top]`."""

    def contains(self, pos: Pos) -> bool:
        """Whether this place is inside the world's border."""

    @property
    def preset(self) -> Preset:
        """What this world was first made from. One that began as an imported build is `empty`."""

    @property
    def spawn(self) -> tuple[Pos, Side]:
        """Where newcomers stand, and the way that they look."""

    def near_spawn(self, block: str) -> Pos | None:
        """The nearest block of this name with air above it, within 24 blocks of the spawn."""

    def seat(self, player_id: str) -> Seat | None:
        """Where they sit, if they do."""

    def sitter(self, chair: Pos) -> Player | None:
        """Who sits on this block."""

    def near(self, pos: Pos, blocks: int) -> Iterable[Player]:
        """Those within so many blocks each way, at any height."""
