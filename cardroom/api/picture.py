"""Pictures for a screen of 3x3 maps, as lists of sprites, so that a change is found without drawing."""

from collections.abc import Hashable
from typing import ClassVar, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

TILE = 128
SIZE = 3 * TILE

Pixels = NDArray[np.uint8]


class Box(NamedTuple):
    """A rectangle of pixels, from its top left corner."""

    x: int
    y: int
    width: int
    height: int

    def contains(self, x: float, y: float) -> bool:
        """Whether this point lies inside."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


_WHOLE = Box(0, 0, SIZE, SIZE)


class Image:
    """Map colours, with 0 for transparent.

    Equal pixels give the same object, so comparing by identity is both quick and blind to any cache.
    """

    __slots__ = ("__weakref__", "height", "mask", "pixels", "width")
    _living: ClassVar[WeakValueDictionary[tuple[int, bytes], "Image"]] = WeakValueDictionary()

    pixels: Pixels
    mask: NDArray[np.bool_] | None  # the pixels that show; None if all do
    width: int
    height: int

    def __new__(cls, pixels: Pixels) -> "Image":
        height, width = pixels.shape
        data = pixels.tobytes()
        image = cls._living.get((width, data))
        if image is None:
            image = cls._living[width, data] = super().__new__(cls)
            image.width, image.height = width, height
            image.pixels = np.frombuffer(data, np.uint8).reshape(height, width)
            image.mask = image.pixels != 0 if 0 in data else None
        return image


class Sprite(NamedTuple):
    """An image at a place."""

    image: Image
    x: int
    y: int


Picture = tuple[Sprite, ...]  # back to front
Layers = tuple[tuple[Image, int, int], ...]  # sprites, as the plain tuples that are quicker to make


class Hotspot(NamedTuple):
    """A click inside `box` means `target`, which is any value of the painter's."""

    box: Box
    target: Hashable


class Scene(NamedTuple):
    """What one viewer sees, and what they can click."""

    picture: Picture
    hotspots: tuple[Hotspot, ...] = ()
    moving: bool = False  # True asks to be painted again shortly

    def hit(self, x: float, y: float) -> Hotspot | None:
        """The front-most hotspot at this pixel."""
        return next((spot for spot in reversed(self.hotspots) if spot.box.contains(x, y)), None)


def compose(picture: Layers, box: Box = _WHOLE) -> Pixels:
    """The pixels of a picture, or of one box of it."""
    left, top, width, height = box
    canvas = np.zeros((height, width), np.uint8)
    for image, x, y in picture:
        x, y = x - left, y - top
        x2, y2 = x + image.width, y + image.height
        pixels, mask = image.pixels, image.mask
        if x < 0 or y < 0 or x2 > width or y2 > height:
            if x2 <= 0 or y2 <= 0 or x >= width or y >= height:
                continue
            part = slice(-y if y < 0 else 0, height - y), slice(-x if x < 0 else 0, width - x)
            pixels, mask = pixels[part], None if mask is None else mask[part]
            x, y = x if x > 0 else 0, y if y > 0 else 0
        if mask is None:
            canvas[y:y2, x:x2] = pixels
        else:
            np.copyto(canvas[y:y2, x:x2], pixels, where=mask)
    return canvas
