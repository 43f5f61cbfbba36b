"""What a plugin is told, always inside a transaction.

Where noted, a handler returns True to say that it has dealt with the event and the host should not.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from gofish_plugin.api.player import Player
from gofish_plugin.api.space import Pos
from gofish_plugin.api.storage import Shelf


@dataclass(frozen=True, slots=True)
class Started:
    new_world: bool


@dataclass(frozen=True, slots=True)
class Joined:
    player: Player
    first_time: bool


@dataclass(frozen=True, slots=True)
class Left:
    player: Player


@dataclass(frozen=True, slots=True)
class RightsChanged:
    """They may have gained or lost a permission, a tick ago."""

    player: Player


@dataclass(frozen=True, slots=True)
class Mirrored:
    """Another room has changed this shared record."""

    shelf: Shelf[Any, Any]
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
