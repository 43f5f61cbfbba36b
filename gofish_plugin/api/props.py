"""Things that a plugin puts on show. None is saved: show them again on `Started`."""

from dataclasses import dataclass

from gofish_plugin.api.space import Pos


@dataclass(frozen=True, slots=True)
class Screen:
    """3x3 maps that lie in the air blocks around `pos`, painted for each viewer."""

    pos: Pos


@dataclass(frozen=True, slots=True)
class Label:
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
