"""From sprites to map pixels: the whole screen, or only what changed."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

import numpy as np

from gofish_plugin.api.picture import SIZE, TILE, Patch, Picture, Pixels, Sprite

_Edges = tuple[int, int, int, int]  # left, top, right, bottom

# One more packet costs about as much as this many unchanged pixels in a larger one.
_PACKET_PIXELS = 900

_STARTS = range(0, SIZE, TILE)
_TILES = [(x, y, x + TILE, y + TILE) for y in _STARTS for x in _STARTS]


def compose(picture: Picture) -> Pixels:
    return _paint((0, 0, SIZE, SIZE), picture)


def patches(old: Picture | None, new: Picture) -> list[Patch]:
    """What turns a screen that shows `old` into `new`. With None, the nine whole tiles."""
    if old == new:
        return []
    areas = _TILES if old is None else _merge(_changed(old, new))
    placed = [
        (x, y, x + image.width, y + image.height, sprite) for sprite in new for image, x, y in (sprite,)
    ]
    result: list[Patch] = []
    for area in areas:
        left, top, right, bottom = area
        inside = [s for x, y, x2, y2, s in placed if y < bottom and y2 > top and x < right and x2 > left]
        result += _cut(area, tuple(inside))
    return result


def _changed(old: Picture, new: Picture) -> set[Sprite]:
    """The sprites that came, went, or changed places from back to front."""
    changed = set(old).symmetric_difference(new)
    before = [sprite for sprite in old if sprite not in changed]
    after = [sprite for sprite in new if sprite not in changed]
    if before != after:
        changed.update(s for pair in zip_longest(before, after) if pair[0] != pair[1] for s in pair if s)
    return changed


def _merge(sprites: Iterable[Sprite]) -> list[_Edges]:
    """Few rectangles that cover these sprites. Sorting keeps memory addresses out of the result."""
    areas: list[_Edges] = []
    for top, left, bottom, right in sorted({(y, x, y + i.height, x + i.width) for i, x, y in sprites}):
        if left < 0 or top < 0 or right > SIZE or bottom > SIZE:
            left, top, right, bottom = max(left, 0), max(top, 0), min(right, SIZE), min(bottom, SIZE)
            if left >= right or top >= bottom:
                continue
        for index in range(len(areas) - 1, -1, -1):
            x, y, x2, y2 = areas[index]
            if y2 + 8 < top:
                continue
            apart = (x2 - x) * (y2 - y) + (right - left) * (bottom - top) + _PACKET_PIXELS
            x, y = x if x < left else left, y if y < top else top
            x2, y2 = x2 if x2 > right else right, y2 if y2 > bottom else bottom
            if (x2 - x) * (y2 - y) <= apart:
                left, top, right, bottom = x, y, x2, y2
                del areas[index]
        areas.append((left, top, right, bottom))
    return areas


@lru_cache(maxsize=128)
def _cut(area: _Edges, sprites: Picture) -> list[Patch]:
    """One rectangle, split where the maps meet. The viewers of a table have many of these in common."""
    left, top, right, bottom = area
    pixels = _paint(area, sprites)
    pieces = []
    for row in range(top // TILE, (bottom - 1) // TILE + 1):
        y = max(top, row * TILE)
        for column in range(left // TILE, (right - 1) // TILE + 1):
            x = max(left, column * TILE)
            piece = pixels[y - top : (row + 1) * TILE - top, x - left : (column + 1) * TILE - left]
            height, width = piece.shape
            pieces.append(Patch(3 * row + column, x % TILE, y % TILE, width, height, piece.tobytes()))
    return pieces


def _paint(area: _Edges, sprites: Picture) -> Pixels:
    left, top, right, bottom = area
    width, height = right - left, bottom - top
    canvas = np.zeros((height, width), np.uint8)
    for image, x, y in sprites:
        x, y = x - left, y - top
        x2, y2 = x + image.width, y + image.height
        pixels, clear = image.pixels, image.clear
        if x < 0 or y < 0 or x2 > width or y2 > height:
            if x2 <= 0 or y2 <= 0 or x >= width or y >= height:
                continue
            part = slice(-y if y < 0 else 0, height - y), slice(-x if x < 0 else 0, width - x)
            pixels, clear = pixels[part], None if clear is None else clear[part]
            x, y = x if x > 0 else 0, y if y > 0 else 0
        if clear is None:
            canvas[y:y2, x:x2] = pixels
        else:
            under = canvas[y:y2, x:x2]
            under &= clear
            under |= pixels
    return canvas
