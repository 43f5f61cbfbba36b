from typing import Protocol

from gofish_plugin.api.space import Pos
from gofish_plugin.api.text import Language


class Player(Protocol):
    """Someone who is in the room now."""

    id: str  # their UUID
    name: str
    language: Language
    yaw: float
    sneaking: bool

    @property
    def pos(self) -> Pos: ...
