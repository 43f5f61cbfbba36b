"""Map packets for a change of picture, encoded once for everyone who needs the same one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count, filterfalse, zip_longest
from operator import ne

from cardroom.api.picture import SIZE, TILE, Box, Image, Layers, Picture, Sprite, compose
from cardroom.protocol.messages import MapPatch, Shared

_Edges = tuple[int, int, int, int]  # left, top, right, bottom
Region = tuple[_Edges, Layers]  # a rectangle, and the sprites that show in it

# One more packet costs about as much as this many unchanged pixels in a larger one.
_PACKET_PIXELS = 700

_STARTS = range(0, SIZE, TILE)
_TILES = [(x, y, x + TILE, y + TILE) for y in _STARTS for x in _STARTS]


def updates(first_map: int, old: Picture | None, new: Picture) -> list[Shared]:
    """The packets from one picture to the next. All screens use the same map ids, and share them."""
    return [_shared(first_map, region) for region in regions(old, new)]


@lru_cache(maxsize=4096)
def _shared(first_map: int, region: Region) -> Shared:
    return Shared(Patches(first_map, region))


def regions(old: Picture | None, new: Picture) -> list[Region]:
    """What turns a screen that shows `old` into `new`; with None, the nine whole tiles.

    They are not yet drawn: viewers, and even tables, have most of them in common.
    """
    areas = _TILES if old is None else _merge(_changed(old, new))
    placed = [(y, y + image.height, x, x + image.width, image) for image, x, y in reversed(new)]
    return [(area, _seen(area, placed)) for area in areas]


def _changed(old: Picture, new: Picture) -> set[Sprite]:
    """The sprites that came, went, or changed places from back to front."""
    same = next(compress(count(), map(ne, old, new)), min(len(old), len(new)))
    old, new = old[same:], new[same:]
    changed = set(old) ^ set(new)
    before, after = list(filterfalse(changed.__contains__, old)), list(filterfalse(changed.__contains__, new))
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
        for area in areas[::-1]:
            x, y, x2, y2 = area
            if y2 < top:
                continue
            apart = (x2 - x) * (y2 - y) + (right - left) * (bottom - top) + _PACKET_PIXELS
            x, y = x if x < left else left, y if y < top else top
            x2, y2 = x2 if x2 > right else right, y2 if y2 > bottom else bottom
            if (x2 - x) * (y2 - y) <= apart:
                left, top, right, bottom = x, y, x2, y2
                areas.remove(area)
        areas.append((left, top, right, bottom))
    return areas


def _seen(area: _Edges, front_to_back: list[tuple[int, int, int, int, Image]]) -> Layers:
    """The sprites that reach into an area, as far back as one that hides all of it."""
    left, top, right, bottom = area
    seen = []
    for y, y2, x, x2, image in front_to_back:
        if y < bottom and top < y2 and x < right and left < x2:
            seen.append((image, x, y))
            if image.mask is None and x <= left and y <= top and right <= x2 and bottom <= y2:
                break
    return tuple(seen[::-1])


@dataclass(eq=False, slots=True)
class Patches:
    """A region, split where the maps meet. It is drawn on demand, so the cache holds no pixels."""

    first_map: int  # the nine count row by row from the far left
    region: Region

    def __iter__(self) -> Iterator[MapPatch]:
        (left, top, right, bottom), sprites = self.region
        pixels = compose(sprites, Box(left, top, right - left, bottom - top))
        for row in range(top // TILE, (bottom - 1) // TILE + 1):
            y = max(top, row * TILE)
            for column in range(left // TILE, (right - 1) // TILE + 1):
                x = max(left, column * TILE)
                piece = pixels[y - top : (row + 1) * TILE - top, x - left : (column + 1) * TILE - left]
                height, width = piece.shape
                map_id = self.first_map + 3 * row + column
                yield MapPatch(map_id, x % TILE, y % TILE, width, height, piece.tobytes())
