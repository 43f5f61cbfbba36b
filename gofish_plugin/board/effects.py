"""The pieces from which the moments of a match are made."""

import math
from functools import cache, lru_cache

from gofish_plugin.api.picture import SIZE, Box, Image, Picture, Sprite
from gofish_plugin.board import art, font, layout, paint
from gofish_plugin.board import palette as p
from gofish_plugin.board.icons import icon
from gofish_plugin.board.widgets import centred, slab

Point = tuple[int, int]

_CONFETTI = (p.GOLD, p.PINK, p.WHITE, p.LEAF_LIGHT, p.ORANGE, p.AQUA)


def along(start: Point, end: Point, part: float) -> Point:
    """Quick at first, and slowing as it arrives."""
    eased = 1 - (1 - part) ** 1.5
    return round(start[0] + (end[0] - start[0]) * eased), round(start[1] + (end[1] - start[1]) * eased)


@lru_cache(maxsize=512)
def bubble(text: str, x: int, y: int) -> Picture:
    """Words in a speech bubble that is centred here and points down."""
    words = font.label(text, Box(x - 52, y - 9, 104, 17), p.INK, 17)
    box = Box(words.x - 5, y - 14, words.image.width + 10, 28)
    return slab(box, p.SAND, p.INK), Sprite(_tail(), x - 4, y + 13), words


@cache
def _tail() -> Image:
    rows = "o#######o o######o. o#####o.. o####o... o###o.... o##o..... ooo......"
    return Image(paint.drawing(rows, {"#": p.SAND, "o": p.INK}))


@cache
def ripple(step: int) -> Picture:
    width, height = 44 + 18 * step, 20 + 8 * step
    ring = paint.oval(width, height, p.WHITE)
    ring[2:-2, 2:-2][paint.oval(width - 4, height - 4, 1) != 0] = 0
    return (centred(Image(ring), *layout.centre(layout.POND)),)


@cache
def leaping_fish(step: int, steps: int) -> Picture:
    part = step / (steps - 1)
    x, y = layout.centre(layout.POND)
    image = Image(paint.scaled(art.great_fish(), 2, 2))
    return (centred(image, x - 36 + 72 * part, y - 38 * math.sin(math.pi * part)),)


@lru_cache(maxsize=64)
def sparks(x: int, y: int, step: int) -> Picture:
    image, reach = icon("spark", 2, 2) if step % 2 else icon("spark", 1, 2), 44 + 5 * step
    angles = (math.tau * (index + 0.5) / 6 for index in range(6))
    return tuple(
        centred(image, x + reach * math.cos(angle), y + 0.8 * reach * math.sin(angle)) for angle in angles
    )


@cache
def confetti(step: int) -> Picture:
    x, y = layout.centre(layout.POND)
    pieces = []
    for index in range(18):
        angle, speed = index * 2.4, 9 + index * 7 % 12
        image = Image(
            paint.blank(*((4, 7) if (index + step) % 2 else (7, 4)), _CONFETTI[index % len(_CONFETTI)])
        )
        across, down = speed * (step + 1) * math.cos(angle), speed * (step + 1) * math.sin(angle) * 0.6
        pieces.append(centred(image, min(max(x + across, 14), SIZE - 14), y + down + step**2))
    return tuple(pieces)
