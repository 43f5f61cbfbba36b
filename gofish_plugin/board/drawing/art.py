"""The table itself: rim, felt and fish."""

from functools import cache

import numpy as np

from cardroom.api import SIZE, Image, Picture, Pixels, Sprite
from gofish_plugin.board.drawing import font, layout, paint
from gofish_plugin.board.drawing import palette as p

_FISH = """
    ........ffff......
    .......fffff......
    f.....########....
    ff..####ww######..
    .ff#####ww####we#.
    .fff####ww####ee##
    .ff#####ww########
    ff..bbbbwwbbbbbb..
    f.....bbbbbbbb....
    .........fff......
"""
_GREAT_FISH = """
    ..............oooooo............
    ............ooffffffo...........
    ...........offffffffooo.........
    oo........oooooooooo###ooo......
    ofoo....oo###ww####ww#####oo....
    offfo..o#####ww####ww#######o...
    offffoo#####ww####ww####www##o..
    .offffo#####ww####ww###wwoow##o.
    .offffo#####ww####ww###wwoow###o
    ..offfo#####ww##oo#ww###www####o
    ..offfo#####ww#offoww##########o
    .offffo#####wwofffoww#######ooo.
    .offffobbbbbbwoffobwwbbbbbbbbbo.
    offffoobbbbbbwwoobbwwbbbbbbbbo..
    offfo..obbbbbwwbbbbbwwbbbbboo...
    ofoo....oobbbbwwbbbbwwbbooo.....
    oo........oooooooooooooo........
    ..............offfo.............
    ...............ooo..............
"""
_WEED = """
    ...##.......
    ..###.......
    ..##......#.
    ..###....##.
    ...###..###.
    #...##..##..
    ##.###..###.
    ##.##....##.
    .####...###.
    ..###..###..
    ...###.##...
    ...######...
    ....####....
"""
_CRAB = """
    ##.#.........#.##
    ####..#...#..####
    .##...#...#...##.
    .##.#########.##.
    ..#############..
    ...###########...
    .###.#######.###.
    #...#.......#...#
"""
_STAR = """
    .....#.....
    ....###....
    ....###....
    ###########
    .#########.
    ...#####...
    ..###.###..
    ..##...##..
"""
_RIM = 8


def fish(body: int = p.ORANGE, belly: int = p.ORANGE_DARK, fins: int = p.GOLD) -> Pixels:
    return paint.drawing(_FISH, {"#": body, "b": belly, "f": fins, "w": p.WHITE, "e": p.INK})


@cache
def great_fish() -> Image:
    colours = {"#": p.ORANGE, "b": p.ORANGE_DARK, "f": p.GOLD, "w": p.WHITE, "o": p.BARK_DARK}
    return Image(paint.scaled(paint.drawing(_GREAT_FISH, colours), 2, 2))


@cache
def table() -> Sprite:
    """The empty table. It is one flat colour wherever things change, which keeps the updates small."""
    pixels = _rim()
    inside = SIZE - 2 * _RIM
    paint.stamp(pixels, paint.rounded(inside + 2, inside + 2, p.BARK_DARK, 7), _RIM - 1, _RIM - 1)
    paint.stamp(pixels, paint.rounded(inside, inside, p.FELT_DARK, 6), _RIM, _RIM)
    paint.stamp(pixels, paint.rounded(inside - 2, inside - 3, p.FELT, 6), _RIM + 1, _RIM + 2)
    _print_on_felt(pixels)
    return Sprite(Image(pixels), 0, 0)


def _rim() -> Pixels:
    pixels = paint.blank(SIZE, SIZE)
    plank = np.array([p.BARK, p.WOOD_LIGHT, p.WOOD_LIGHT, *[p.WOOD] * 4, *[p.WOOD_DARK] * 7], np.uint8)
    plank = plank[:, None].repeat(SIZE, axis=1)
    for start in range(22, SIZE - 40, 47):
        plank[3 + start % 3, start : start + 14 + start % 11] = p.WOOD_DARK
    for turn in range(4):
        np.rot90(pixels, turn)[: len(plank)] = plank
    for turn in range(4):
        corner = np.rot90(pixels, turn)
        corner[:20, :20] = p.BARK
        corner[1:19, 1:19] = p.AMBER
        corner[1:3, 1:19] = corner[1:19, 1:3] = p.GOLD_DARK
        corner[4:6, 14:16] = corner[14:16, 4:6] = p.BARK
    return pixels


def _print_on_felt(pixels: Pixels) -> None:
    title = font.lettering("GO FISH", p.GOLD, 28, font.Weight(3, 2, 3)).copy()
    title[16:][title[16:] != 0] = p.ORANGE
    title = paint.outlined(title, p.FELT_DEEP, 2)
    paint.stamp_centred(pixels, paint.tinted(title, p.FELT_DEEP), 73, 38)
    paint.stamp_centred(pixels, title, 73, 35)
    shadow = paint.tinted(fish(), p.FELT_LIGHT)[:, ::-1]
    paint.stamp(pixels, paint.scaled(shadow, 2, 3), 272, 20)
    for x, y in ((314, 15), (322, 40), (344, 26)):
        paint.stamp(pixels, paint.scaled(shadow, 1, 2), x, y)
    paint.stamp(pixels, paint.scaled(shadow, 2, 2), 326, 340)
    bubble = paint.stencil(".##. #..# #..# .##.", p.FELT_LIGHT)
    for x, y, tall in ((264, 28, 2), (260, 16, 2), (319, 342, 1), (316, 333, 1)):
        paint.stamp(pixels, paint.scaled(bubble, 1, tall), x, y)


@cache
def sea_bed(position: int) -> Picture:
    """The decoration in the place of a panel where nobody sits."""
    x, y, width, height = layout.PANELS[position]
    pixels = paint.blank(width, height)
    weed = paint.stencil(_WEED, p.FELT_LIGHT)
    paint.stamp(pixels, paint.scaled(weed, 2, 5), 10, 12)
    paint.stamp(pixels, paint.scaled(weed[:, ::-1], 2, 3), 84, 38)
    creature = _STAR if position == layout.RIGHT else _CRAB
    paint.stamp_centred(pixels, paint.scaled(paint.stencil(creature, p.FELT_LIGHT), 2, 3), 59, 64)
    paint.stamp(pixels, paint.scaled(paint.tinted(fish(), p.FELT_LIGHT), 1, 2), 58, 16)
    return (Sprite(Image(pixels), x, y),)
