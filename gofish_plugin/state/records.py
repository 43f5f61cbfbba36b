"""The records that several features share. Saves depend on their kinds, keys and field names."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from cardroom.api import Collection, Pos, Scope, Side, Stock
from gofish_plugin.rules import Ask
from gofish_plugin.settings import GoFishSettings
from gofish_plugin.state.furniture import Chair, Table
from gofish_plugin.state.match import DAY, Contender, Match
from gofish_plugin.state.outcome import Outcome


@dataclass(frozen=True, slots=True)
class PauseExpired:
    """A timer: a staked match may have lain in its mat for too long."""

    match: str


class ChangeStreak(NamedTuple):
    """An unbroken run of changes to the pot or the players, all by one person."""

    player: str
    first: float
    latest: float


class Lobby(NamedTuple):
    """A table between matches, or while a paused one gathers."""

    joined: tuple[tuple[Side, str], ...] = ()
    bots: tuple[Contender, ...] = ()
    ready: tuple[str, ...] = ()
    unannounced: tuple[str, ...] = ()  # whose latest offers have yet to be said in chat
    waiting_from: float | None = None  # since when enough are Ready to play without the rest
    idle_from: float | None = None  # since when it has had no room for a newcomer, with nothing happening
    benched: tuple[str, ...] = ()  # who kept a pot waiting and left; they stay out until `benched_until`
    benched_until: float = 0
    streak: ChangeStreak | None = None
    last: Match | None = None  # the result on show

    def without_ready(self, player_id: str) -> "Lobby":
        return self._replace(ready=tuple(one for one in self.ready if one != player_id))


class TurnClock(NamedTuple):
    """The clock of a running match."""

    person_moved_at: float
    person_here_at: float  # when one of its players was last seen in a chair
    regrouping: bool = False  # after a restart, until everyone is back or has been waited for
    regroup_by: float | None = None
    turn_began: float | None = None  # None while the match waits
    missed: tuple[str, ...] = ()  # a player's id for each turn missed since they were last active
    held_ask: Ask | None = None  # made too fast, and played a moment later
    announced: int = -1  # the move for which "Your turn" has been said

    def in_play(self, anyone_seated: bool) -> bool:
        """Whether anyone is seated, or has only just left and the clock has yet to stop."""
        return anyone_seated or self.turn_began is not None

    def taken_over(self, player_id: str) -> bool:
        """After two missed turns the stand-in no longer waits for them."""
        return self.missed.count(player_id) >= 2


class Motion(NamedTuple):
    """The latest move, for the board to animate."""

    time: float
    events: int
    dealt: bool = False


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
OUTCOMES = Collection[str, Outcome]("outcomes", Scope.ARCHIVE, str, Outcome)

LOBBIES = Collection[Pos, Lobby]("lobbies", Scope.MEMORY)
CLOCKS = Collection[Pos, TurnClock]("clocks", Scope.MEMORY)
MOTIONS = Collection[Pos, Motion]("motions", Scope.MEMORY)
