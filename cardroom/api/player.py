from typing import Protocol

from cardroom.api.space import Pos
from cardroom.api.text import Language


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
