"""One chunk's blocks and light, free of any version. Arrays are indexed [y, z, x], and never changed."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from cardroom.api import Pos, Text

LOWEST, HIGHEST = -64, 319  # the heights at which a block can be


class SignSide(Struct, frozen=True):
    lines: tuple[Text, ...] = ()  # up to four, with colours but no click action
    dye: str = "black"
    glowing: bool = False


class Sign(Struct, frozen=True, tag="sign"):
    front: SignSide
    back: SignSide


class Banner(Struct, frozen=True, tag="banner"):
    layers: tuple[tuple[str, str], ...]  # a pattern and its dye, such as ("stripe_top", "red")


class Head(Struct, frozen=True, tag="head"):
    textures: str  # the value of a profile's `textures` property


Detail = Sign | Banner | Head


class Column(NamedTuple):
    """Everything above and below `cells` is air."""

    palette: tuple[str, ...]  # it starts with "air"
    bottom: int  # the height of cells[0], a multiple of 16
    cells: NDArray[np.uint16]  # places in the palette; 16 by 16, and any multiple of 16 high
    details: Mapping[Pos, Detail]  # by x and z within the chunk, and the true height


class Light(NamedTuple):
    """Levels from 0 to 15. Above the arrays is full daylight and no block light."""

    bottom: int  # a multiple of 16
    sky: NDArray[np.uint8]
    block: NDArray[np.uint8]
