"""Speech bubbles, ripples, sparks and confetti. Each draws nothing outside its own frames."""

import math
from functools import cache

from cardroom.api import Box, Image, Picture, Sprite
from gofish_plugin.board.drawing import art, font, layout, paint
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.board.drawing.icons import icon
from gofish_plugin.board.drawing.widgets import centred, slab

Point = tuple[int, int]

_X, _Y = layout.centre(layout.POND)
_CONFETTI = (p.GOLD, p.PINK, p.WHITE, p.LEAF_LIGHT, p.ORANGE, p.AQUA)
_TAIL = "o#######o o######o. o#####o.. o####o... o###o.... o##o..... ooo......"


def along(start: Point, end: Point, part: float) -> Point:
    """A point on the way from `start` to `end`. It moves fast at first, then slows."""
    eased = 1 - (1 - part) ** 1.3
    return round(start[0] + (end[0] - start[0]) * eased), round(start[1] + (end[1] - start[1]) * eased)


def bubble(text: str, x: int, y: int, points_up: bool = False) -> Picture:
    words = font.label(text, Box(x - 52, y - 8, 104, 17), p.INK, 17)
    box = Box(words.x - 6, y - 14, words.image.width + 12, 29)
    tail = paint.drawing(_TAIL, {"#": p.AQUA, "o": p.INK})
    pointer = Sprite(Image(tail[::-1]), x - 4, y - 20) if points_up else Sprite(Image(tail), x - 4, y + 14)
    return slab(box, p.AQUA, p.INK), pointer, words


@cache
def ripple(step: int) -> Picture:
    if not 0 <= step < 2:
        return ()
    width, height = 52 + 30 * step, 22 + 14 * step
    ring = paint.oval(width, height, p.WHITE)
    ring[2:-2, 2:-2][paint.oval(width - 4, height - 4, p.WHITE) != 0] = 0
    return (centred(Image(ring), _X, _Y),)


@cache
def leaping_fish(step: int) -> Picture:
    if not 0 <= step < 6:
        return ()
    return (centred(art.great_fish(), _X - 30 + 12 * step, _Y - 36 * math.sin(math.pi * (step + 0.5) / 6)),)


@cache
def sparks(step: int) -> Picture:
    image, reach = icon("spark", 2, 3), 66 + 9 * step
    angles = (math.tau * (index + 0.5) / 8 for index in range(8))
    return tuple(centred(image, _X + reach * math.cos(a), _Y + 0.6 * reach * math.sin(a)) for a in angles)


@cache
def confetti(step: int) -> Picture:
    pieces = []
    for index in range(24):
        angle, reach = index * 2.4, (40 + index * 37 % 120) * (1 - 0.7 ** (step + 1))
        shape = (5, 9) if (index + step) % 2 else (8, 6)
        image = Image(paint.blank(*shape, _CONFETTI[index % len(_CONFETTI)]))
        pieces.append(
            centred(image, _X + reach * math.cos(angle), _Y + 0.7 * reach * math.sin(angle) + step**2)
        )
    return tuple(pieces)
