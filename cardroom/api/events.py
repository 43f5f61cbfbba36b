"""What the host tells plugins, through `Server.on` or `Server.observe`.

Where noted, a handler returns True to say that it has dealt with the event and the host should not.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from cardroom.api.space import Pos, Side
from cardroom.api.storage import Collection
from cardroom.api.world import Player


@dataclass(frozen=True, slots=True)
class Started:
    """The save is loaded, and nobody has joined yet."""

    new_world: bool


@dataclass(frozen=True, slots=True)
class Marked:
    """A build had a sign here whose first line was `[word]`. It comes once, just before `Started`."""

    word: str  # in lower case
    pos: Pos
    facing: Side
    lines: tuple[str, ...]  # the rest of the sign's front


@dataclass(frozen=True, slots=True)
class Importing:
    """A build is about to be put into the stopped world. Raise `OwnerError` to prevent that."""

    changes: Callable[[Pos], bool]  # whether it would put a different block at this place
    markers: Mapping[Pos, str]  # the word of each marker in the build
    keep: Callable[[Pos], None]  # leaves a placed block there, in place of the build's


@dataclass(frozen=True, slots=True)
class SpawnMoved:
    """An operator has moved the spawn."""


@dataclass(frozen=True, slots=True)
class Joined:
    """They are in the world."""

    player: Player
    first_time: bool


@dataclass(frozen=True, slots=True)
class Left:
    """They are on their way out, and still here for this transaction."""

    player: Player


@dataclass(frozen=True, slots=True)
class RightsChanged:
    """They may have gained or lost a permission, a tick ago."""

    player: Player


@dataclass(frozen=True, slots=True)
class Mirrored:
    """Another room has changed this shared record."""

    collection: Collection[Any, Any]
    key: Any


@dataclass(frozen=True, slots=True)
class BlockUsed:
    """A right click on `pos`; a block would be placed at `beside`. Return True to stop that.

    If nothing comes of it, the same click is tried again with whatever is in the off hand.
    """

    player: Player
    pos: Pos
    beside: Pos
    repeat: bool  # the button is probably being held


@dataclass(frozen=True, slots=True)
class Building:
    """Something is about to be put at `pos`. Refuse to stop it."""

    player: Player
    pos: Pos


@dataclass(frozen=True, slots=True)
class Breaking:
    """Refuse to keep the block, or return True after removing it yourself."""

    player: Player
    pos: Pos


@dataclass(frozen=True, slots=True)
class Sneaked:
    """A seated player pressed Shift. Return True to keep them seated."""

    player: Player


@dataclass(frozen=True, slots=True)
class Stood:
    """They left this chair, by choice, teleport or disconnection."""

    player: Player
    chair: Pos


@dataclass(frozen=True, slots=True)
class ScreenClicked:
    """Goes to the screen's painter alone."""

    player: Player
    screen: Pos
    target: Hashable | None  # what was drawn there for this player
    right: bool
    repeat: bool


@dataclass(frozen=True, slots=True)
class BodyClicked:
    """A click on a seated player or a figure, who is on the block `pos`."""

    player: Player
    pos: Pos
