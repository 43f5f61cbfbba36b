"""Everything that the plugin keeps, and its own events."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from cardroom.api import Collection, Pos, Scope, Side, Stock
from gofish_plugin.board.model import Overlay
from gofish_plugin.rules import Ask, Rank
from gofish_plugin.settings import GoFishSettings
from gofish_plugin.state.furniture import Chair, Table
from gofish_plugin.state.match import DAY, Contender, Match
from gofish_plugin.state.outcome import Outcome, Stats


@dataclass(frozen=True, slots=True)
class TableChanged:
    """Something happened at this table, or time has passed: work out what follows."""

    table: Pos


@dataclass(frozen=True, slots=True)
class PauseExpired:
    match: str


@dataclass(frozen=True, slots=True)
class AskDue:
    table: Pos


@dataclass(frozen=True, slots=True)
class OffersDue:
    """Offers that changed too often for chat are to be told now."""

    table: Pos


@dataclass(frozen=True, slots=True)
class SecondPassed:
    """At a table whose board shows someone a countdown."""

    table: Pos


class Notice(NamedTuple):
    """A line that waits for a player who is not here."""

    key: str
    arguments: dict[str, str]


class Fidget(NamedTuple):
    """An unbroken run of changes to the pot or the players, all by one person."""

    player: str
    first: float
    latest: float


class Lobby(NamedTuple):
    """A table between matches, or while a paused one gathers."""

    joined: tuple[tuple[Side, str], ...] = ()
    bots: tuple[Contender, ...] = ()
    ready: tuple[str, ...] = ()
    untold: tuple[str, ...] = ()  # whose latest offers have yet to be said in chat
    waiting_from: float | None = None  # since when enough are Ready to play without the rest
    idle_from: float | None = None  # since when it has had no room for a newcomer, with nothing happening
    benched: tuple[str, ...] = ()  # who kept a pot waiting and left; they stay out until `benched_until`
    benched_until: float = 0
    fidget: Fidget | None = None
    last: Match | None = None  # the result on show


class Pace(NamedTuple):
    """The clock of a running match."""

    person_moved_at: float
    person_here_at: float  # when one of its players was last seen in a chair
    regrouping: bool = False  # after a restart, until everyone is back or has been waited for
    regroup_by: float | None = None
    turn_began: float | None = None  # None while the match waits
    missed: tuple[str, ...] = ()  # a player's id for each turn missed since they were last active
    held_ask: Ask | None = None  # made too fast, and played a moment later
    announced: int = -1  # the move for which "Your turn" has been said

    def taken_over(self, player_id: str) -> bool:
        """After two missed turns the stand-in no longer waits for them."""
        return self.missed.count(player_id) >= 2


class Motion(NamedTuple):
    """The latest move, for the board to animate."""

    time: float
    events: int
    dealt: bool = False


class Focus(NamedTuple):
    """What one player has open on a board."""

    table: Pos
    opened: bool = False
    selected: Rank | None = None
    overlay: Overlay | None = None
    drawn: Rank | None = None  # what they took from the pond, until they next ask


def _with_settle_date(match: dict[str, Any], settings: GoFishSettings) -> dict[str, Any]:
    """Version 1 worked the date out from the setting each time. From now on it is fixed."""
    staked = any(seat.get("stake") for seat in match["seats"])
    return match | {"settle_at": match["dealt_at"] + DAY * settings.stakes.settle_days} if staked else match


Pair = tuple[str, str]

_MATCH_UPGRADES = (_with_settle_date,)

TABLES = Collection[Pos, Table]("tables", Scope.ROOM, Pos, Table, lambda pos, table: (pos.chunk, table.owner))
CHAIRS = Collection[Pos, Chair]("chairs", Scope.ROOM, Pos, Chair)
MATS = Stock[Pos]("mat", Scope.ROOM, Pos)
OFFERS = Stock[tuple[Pos, str]]("offer", Scope.ROOM, tuple[Pos, str], lambda key: key[0])
MATCHES = Collection[Pos, Match](
    "matches",
    Scope.ROOM,
    Pos,
    Match,
    lambda _, match: (match.id, *match.player_ids),
    upgrades=_MATCH_UPGRADES,
)
PAUSED = Collection[str, Match](
    "paused", Scope.LEASED, str, Match, lambda _, match: match.player_ids, upgrades=_MATCH_UPGRADES
)
# By match and player. A pot changes only together with its match, so the match's lease covers it.
POTS = Stock[Pair]("pot", Scope.SHARED, Pair)
OUTCOMES = Collection[str, Outcome]("outcomes", Scope.ARCHIVE, str, Outcome)
# By player and room: each room adds only to its own.
STATS = Collection[Pair, Stats]("stats", Scope.SHARED, Pair, Stats, lambda key, _: key[:1])
NOTICES = Collection[Pair, Notice]("notices", Scope.SHARED, Pair, Notice, lambda key, _: key[:1])

LOBBIES = Collection[Pos, Lobby]("lobbies", Scope.MEMORY)
PACES = Collection[Pos, Pace]("paces", Scope.MEMORY)
MOTIONS = Collection[Pos, Motion]("motions", Scope.MEMORY)
LAST_CLICKS = Collection[str, float]("last clicks", Scope.MEMORY)  # by each seated player
LEADERS = Collection[str, tuple[str, ...]]("leaders", Scope.MEMORY)  # ids, best first, by column of `top`
FOCUSES = Collection[str, Focus]("focuses", Scope.MEMORY)
