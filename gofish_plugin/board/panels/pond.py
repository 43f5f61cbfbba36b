"""The pond in the middle of the table, and what lies in it."""

from functools import cache

import numpy as np

from cardroom.api import Box, Image, Picture, Pixels, Sprite
from gofish_plugin.board.drawing import art, cards, font, layout, paint
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.board.drawing.icons import icon
from gofish_plugin.board.drawing.widgets import centred, flat

_LILY = """
    .....w.w......
    ....wpwpw.....
    ..#wppgppw.##.
    .##lppppp.####
    ##l#####.#####
    ##############
    d############d
    .dd########dd.
    ...dddddddd...
"""
_REEDS = """
    ....bb.....
    ....bb..bb.
    bb..bb..bb.
    bb..bb..bb.
    bb..l...bb.
    bb..l...l..
    .l..l..ll..
    .l..l..l..l
    .ll.l.ll.l.
    ..l#l#l#l..
    ..#######..
"""
_STONE = "..sss.. .swsss. sssssst sssssst .ttttt."
_COLOURS = {
    "#": p.LEAF,
    "l": p.LEAF_LIGHT,
    "d": p.LEAF_DEEP,
    "w": p.WHITE,
    "p": p.PINK,
    "g": p.GOLD,
    "b": p.WOOD_LIGHT,
    "s": p.GREY,
    "t": p.STONE,
}


@cache
def stocked(size: int) -> Picture:
    """The pond with this many cards. It shows fewer fish as they run out."""
    x, y = layout.centre(layout.POND)
    if not size:
        return _water(), font.label("0", layout.POND, p.WHITE, 21, weight=font.WIDE)
    return (
        _water(),
        *_shoal()[: (size + 7) // 8],
        centred(cards.pile(min(size // 8, 3)), x - 13, y),
        font.label(str(size), Box(x + 2, y - 11, 24, 21), p.WHITE, 21, "left", font.WIDE),
    )


@cache
def quiet(won: bool) -> Picture:
    middle = icon("trophy", 3, 4) if won else art.great_fish()
    return _water(), *(_shoal() if won else ()), centred(middle, *layout.centre(layout.POND))


def _shore(margin: int, colour: int, ripples: int) -> Pixels:
    """The pond's shape, `margin` in from its edge."""
    width, height = layout.POND[2:]
    y, x = np.ogrid[:height, :width]
    across, down = (2 * x + 1 - width) / (width - 2 * margin), (2 * y + 1 - height) / (height - 1.4 * margin)
    angle = np.arctan2(down, across)
    reach = 0.9 + 0.06 * np.sin(ripples * angle + 1) + 0.04 * np.sin(3 * angle)
    return np.where(abs(across) ** 2.8 + abs(down) ** 2.8 <= reach, colour, 0).astype(np.uint8)


@cache
def _water() -> Sprite:
    pixels = _shore(0, p.LEAF_DARK, 13)
    paint.stamp(pixels, _shore(3, p.SAND_DARK, 5), 0, 0)
    paint.stamp(pixels, _shore(6, p.WATER_LIGHT, 5), 0, 0)
    paint.stamp(pixels, _shore(8, p.WATER, 5), 0, 0)
    paint.stamp(pixels, _shore(17, p.WATER_DARK, 5), 0, 0)
    for x, y, length in ((32, 11, 9), (74, 46, 10), (13, 31, 6), (66, 9, 7)):
        pixels[y : y + 2, x : x + length] = p.WATER_LIGHT
    reeds = paint.scaled(paint.drawing(_REEDS, _COLOURS), 1, 2)
    paint.stamp(pixels, reeds, 108, 0)
    paint.stamp(pixels, reeds[:, ::-1], 3, 0)
    paint.stamp(pixels, paint.drawing(_LILY, _COLOURS), 19, 37)
    for x, y, size in ((103, 45, 2), (96, 52, 1), (7, 45, 1), (13, 50, 1)):
        paint.stamp(pixels, paint.scaled(paint.drawing(_STONE, _COLOURS), size, size), x, y)
    return flat((Sprite(Image(pixels), *layout.POND[:2]),), layout.POND, p.FELT)


@cache
def _shoal() -> Picture:
    x, y = layout.POND[:2]
    return (
        Sprite(Image(art.fish()), x + 15, y + 17),
        Sprite(Image(art.fish(p.PINK, p.RED, p.WHITE)[:, ::-1]), x + 91, y + 31),
        Sprite(Image(art.fish(p.GOLD, p.AMBER, p.ORANGE)[:, ::-1]), x + 88, y + 14),
    )
