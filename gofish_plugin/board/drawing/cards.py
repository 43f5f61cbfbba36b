"""Card faces, backs and books."""

from functools import cache, lru_cache

import numpy as np

from cardroom.api import Box, Image, Picture, Pixels, Sprite
from gofish_plugin.board.drawing import art, font, glyphs, paint
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.rules.cards import Rank, Suit

WIDTH, HEIGHT = 30, 54
SMALL_WIDTH, SMALL_HEIGHT = 18, 26
STEP = 4  # how far each card of a stack shows behind the one before

_PIPS = """
    .....###..... ......#...... ..###...###.. ......#......
    ....#####.... .....###..... .#####.#####. .....###.....
    ....#####.... ....#####.... ############# ....#####....
    ....#####.... ...#######... ############# ...#######...
    .###.###.###. ..#########.. ############# ..#########..
    ############# .###########. ############# .###########.
    ############# .###########. .###########. #############
    ############# ..#########.. ..#########.. #############
    .###..#..###. ...#######... ...#######... .####.#.####.
    ......#...... ....#####.... ....#####.... ......#......
    .....###..... .....###..... .....###..... .....###.....
    ....#####.... ......#...... ......#...... ....#####....
"""
_EMBLEM = "##...####... ###.######.. .#######.##. .########### ###.######.. ##...####..."


def _pip(suit: Suit, colour: int) -> Pixels:
    return paint.stencil(" ".join(_PIPS.split()[suit :: len(Suit)]), colour)


def _paper(colour: int = p.WHITE) -> Pixels:
    pixels = paint.rounded(WIDTH, HEIGHT, p.INK)
    paint.stamp(pixels, paint.plaque(WIDTH - 2, HEIGHT - 2, colour, p.SILVER, lip=2, border=0), 1, 1)
    return pixels


@lru_cache(maxsize=1024)
def face(rank: Rank, suit: Suit | None, count: int = 1, shown: int = WIDTH, lit: bool = False) -> Image:
    """A stack of `count`, marked in its left `shown` columns. Without a suit, only the rank is known."""
    colour = p.NAVY if suit is None else p.RED if suit in (Suit.DIAMONDS, Suit.HEARTS) else p.INK
    top = _paper(p.GOLD if lit else p.WHITE)
    middle = (shown + 1) // 2
    weight = font.TIGHT if rank is Rank.TEN and shown < WIDTH else font.WIDE
    paint.stamp_centred(top, font.lettering(rank.symbol, colour, 17, weight), middle, 12)
    mark = paint.stencil(_EMBLEM, p.WATER) if suit is None else _pip(suit, colour)
    paint.stamp_centred(top, mark, middle, 30 if count > 1 else 35)
    if count > 1:
        paint.stamp_centred(top, paint.rounded(15, 13, p.NAVY, 2), middle, 44)
        paint.stamp_centred(top, font.lettering(f"\u00d7{count}", p.WHITE, 7, font.NARROW), middle, 44)
    pixels = paint.blank(WIDTH, HEIGHT + STEP * (count - 1))
    for behind in range(count - 1):
        paint.stamp(pixels, _paper(p.GOLD if lit else p.WHITE), 0, STEP * behind)
    paint.stamp(pixels, top, 0, STEP * (count - 1))
    return Image(pixels)


@cache
def back(width: int = WIDTH, height: int = HEIGHT) -> Image:
    pixels = paint.plaque(width, height, p.WHITE, p.INK)
    field = paint.rounded(width - 4, height - 6, p.RED, 1)
    if width < WIDTH:
        emblem = paint.scaled(paint.stencil(_EMBLEM, p.SAND), 1, 2)
    else:
        y, x = np.ogrid[: height - 6, : width - 4]
        field[(field != 0) & (((x + y) % 8 == 0) | ((x - y) % 8 == 0))] = p.RED_DEEP
        emblem = paint.oval(24, 20, p.RED_DEEP)
        paint.stamp_centred(emblem, art.fish(p.SAND, p.SAND_DARK, p.GOLD), 12, 10)
    paint.stamp(pixels, field, 2, 3)
    paint.stamp_centred(pixels, emblem, width // 2, height // 2)
    return Image(pixels)


@cache
def fan(count: int, width: int) -> Image:
    """Small backs side by side. A long hand shows as many as there is room for."""
    count = min(count, (width - SMALL_WIDTH) // 3 + 1)
    pitch = min(7, (width - SMALL_WIDTH) // max(count - 1, 1))
    pixels = paint.blank(SMALL_WIDTH + pitch * (count - 1), SMALL_HEIGHT)
    for index in range(count):
        paint.stamp(pixels, back(SMALL_WIDTH, SMALL_HEIGHT).pixels, pitch * index, 0)
    return Image(pixels)


@cache
def pile(layers: int) -> Image:
    pixels = paint.blank(22, 32 + 2 * layers)
    for layer in reversed(range(layers + 1)):
        paint.stamp(pixels, back(22, 32).pixels, 0, 2 * layer)
    return Image(pixels)


@cache
def _book(rank: Rank, width: int, letters: int) -> Image:
    pixels = paint.rounded(width, letters + 6, p.AMBER, 1)
    paint.stamp(pixels, paint.rounded(width, letters + 4, p.SAND, 1), 0, 0)
    text = glyphs.NARROW_TEN if rank is Rank.TEN and width < 12 else rank.symbol
    weight = font.TIGHT if font.fits(text, width - 2, letters, font.TIGHT) else font.NARROW
    word = font.lettering(text, p.BARK_DARK, letters, weight)
    paint.stamp(pixels, word, (width - word.shape[1]) // 2, 2)
    return Image(pixels)


def books(ranks: tuple[Rank, ...], box: Box, letters: int) -> Picture:
    """A collection of books, each showing its rank."""
    pitch = min(18, (box.width + 1) // max(len(ranks), 1))
    y = box.y + (box.height - letters - 6) // 2
    return tuple(
        Sprite(_book(rank, pitch - 1, letters), box.x + pitch * index, y) for index, rank in enumerate(ranks)
    )
