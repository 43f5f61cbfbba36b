"""A client's nine maps, and a server with a short memory."""

import sys

import numpy as np
from msgspec.structs import astuple

from cardroom.api import SIZE, TILE
from cardroom.screens.maps import Patches, regions


def blank():
    return np.full((SIZE, SIZE), 255, np.uint8)


def patches(old, new):
    return [astuple(patch) for region in regions(old, new) for patch in Patches(0, region)]


def apply(screen, changes):
    for tile, x, y, width, height, pixels in changes:
        assert 0 <= tile < 9
        assert 0 <= x < x + width <= TILE
        assert 0 <= y < y + height <= TILE
        left, top = tile % 3 * TILE + x, tile // 3 * TILE + y
        screen[top : top + height, left : left + width] = np.frombuffer(pixels, np.uint8).reshape(
            height, width
        )
    return screen


def forget_everything():
    """Empty every cache of the board."""
    for name, module in list(sys.modules.items()):
        if name.startswith("gofish_plugin.board"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
