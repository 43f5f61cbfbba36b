"""Text that narrows, wraps and at last shortens to fit its box."""

import unicodedata
from functools import lru_cache
from typing import Literal

import numpy as np

from gofish_plugin.api.picture import Box, Image, Picture, Pixels, Sprite
from gofish_plugin.board import glyphs, paint
from gofish_plugin.board.palette import INK, WHITE
from gofish_plugin.rules.cards import Rank

Align = Literal["left", "centre", "right"]

# The thickness of each of a letter's seven rows, by its height. Far rows are foreshortened, so want more.
_ROWS = {
    7: (1,) * 7,
    10: (2, 1, 1, 2, 1, 1, 2),
    14: (2,) * 7,
    17: (3, 2, 2, 3, 2, 2, 3),
    21: (3,) * 7,
    28: (4,) * 7,
    42: (6,) * 7,
}
# A weight is the width of a letter's even and odd columns.
Weight = tuple[int, int]
NARROW, BOLD, WIDE, HEAVY = (1, 1), (2, 1), (2, 2), (4, 3)
_WEIGHTS = (HEAVY, (3, 2), WIDE, BOLD, NARROW)

_MARGIN = 9  # rows above and below the capitals, for accents
_CARDS = 0xE000  # plus a rank: a character of our own, drawn as a small card
_PEN = 1  # stands for the text's colour until that is known


def card(rank: Rank) -> str:
    return chr(_CARDS + rank)


def symbol(rank: Rank, weight: Weight) -> str:
    return glyphs.NARROW_TEN if rank is Rank.TEN and weight != WIDE else rank.symbol


def lettering(text: str, colour: int, height: int, weight: Weight) -> Pixels:
    """Capitals alone, to stamp on a drawing."""
    return _pixels(_tidy(text), colour, height, weight)[_MARGIN:-_MARGIN]


@lru_cache(maxsize=2048)
def label(
    text: str, box: Box, colour: int, height: int, align: Align = "centre", weight: Weight = BOLD
) -> Sprite:
    """One line, no heavier than `weight`. Accents and cards may stand a little above and below it."""
    text = _tidy(text)
    for fitting in _WEIGHTS[_WEIGHTS.index(weight) :]:
        if _width(text, height, fitting) <= box.width:
            break
    else:
        text = _shorten(text, box.width, height)
    image, rise = _line(text, colour, height, fitting)
    spare = box.width - image.width
    x = box.x + (0 if align == "left" else spare if align == "right" else spare // 2)
    return Sprite(image, x, box.y + (box.height - height) // 2 - rise)


@lru_cache(maxsize=256)
def paragraph(text: str, box: Box, colour: int, height: int, pitch: int) -> Picture:
    """Centred lines, `pitch` apart."""
    most = (box.height - height) // pitch + 1
    for weight in (BOLD, NARROW):
        lines = _wrap(_tidy(text), box.width, height, weight)
        if len(lines) <= most:
            break
    lines[most - 1 :] = [" ".join(lines[most - 1 :])] if len(lines) >= most else []
    top = box.y + (box.height - height - pitch * (len(lines) - 1)) // 2
    return tuple(
        label(line, Box(box.x, top + pitch * row, box.width, height), colour, height, weight=weight)
        for row, line in enumerate(lines)
    )


def fits(text: str, width: int, height: int, weight: Weight = BOLD) -> bool:
    return _width(_tidy(text), height, weight) <= width


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.upper().translate(glyphs.ALIKE).split()))


def _wrap(text: str, width: int, height: int, weight: Weight) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}", height, weight) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _shorten(text: str, width: int, height: int) -> str:
    text = text[:width]
    while text and _width(f"{text}…", height, NARROW) > width:
        text = text[:-1]
    return f"{text}…"


def _columns(text: str, height: int, weight: Weight) -> bytes:
    return b"".join([_glyph(letter, height, weight) for letter in text or " "])


def _width(text: str, height: int, weight: Weight) -> int:
    return len(_columns(text, height, weight)) // (height + 2 * _MARGIN) - weight[1]


def _pixels(text: str, colour: int, height: int, weight: Weight) -> Pixels:
    columns = _columns(text, height, weight).replace(bytes([_PEN]), bytes([colour]))
    return np.frombuffer(columns, np.uint8).reshape(-1, height + 2 * _MARGIN)[: -weight[1]].T


@lru_cache(maxsize=512)
def _line(text: str, colour: int, height: int, weight: Weight) -> tuple[Image, int]:
    """The image, and how far it rises above the capitals."""
    pixels = _pixels(text, colour, height, weight)
    if text.isascii():
        return Image(pixels[_MARGIN:-_MARGIN]), 0
    inked = pixels.any(axis=1).tobytes()
    top = max(inked.find(1), 0)
    return Image(pixels[top : max(inked.rfind(1), top) + 1]), _MARGIN - top


@lru_cache(maxsize=2048)
def _glyph(letter: str, height: int, weight: Weight) -> bytes:
    """Column after column, with the gap that follows, so that a line is its letters joined."""
    if 1 <= ord(letter) - _CARDS <= len(Rank):
        pixels = _small_card(Rank(ord(letter) - _CARDS), height, weight)
    else:
        pixels = _accented(letter, height, weight)
    return np.pad(pixels, ((0, 0), (0, weight[1]))).T.tobytes()


def _small_card(rank: Rank, height: int, weight: Weight) -> Pixels:
    edge = 1 if height == 7 else 2
    word = lettering(rank.symbol, INK, height, weight)
    face = paint.rounded(
        max(word.shape[1], 3 * weight[0] + 2 * weight[1]) + 4, height + 2 * edge, WHITE, edge
    )
    paint.stamp(face, word, (face.shape[1] - word.shape[1]) // 2, edge)
    return np.pad(face, ((_MARGIN - edge,) * 2, (0, 0)))


def _accented(letter: str, height: int, weight: Weight) -> Pixels:
    base, *marks = unicodedata.normalize("NFD", letter)
    dots = paint.stencil(glyphs.LETTERS.get(base, glyphs.LETTERS[glyphs.MISSING]), _PEN)
    if marks:
        dots = np.pad(dots, ((0, 0), ((5 - dots.shape[1]) // 2, (6 - dots.shape[1]) // 2)))
    pixels = np.pad(dots.repeat(_ROWS[height], axis=0), ((_MARGIN, _MARGIN), (0, 0)))
    thickness = 1 if height < 14 else 2
    for mark in marks:
        if shape := glyphs.ABOVE.get(mark) or glyphs.BELOW.get(mark):
            y = _MARGIN - 2 * thickness - 1 if mark in glyphs.ABOVE else _MARGIN + height
            paint.stamp(pixels, paint.scaled(paint.stencil(shape, _PEN), 1, thickness), 0, y)
    columns = pixels.shape[1]
    if columns == 3 and base != " ":  # the stem of I and 1 is in the middle
        return pixels.repeat((weight[1], weight[0], weight[1]), axis=1)
    return pixels.repeat([weight[column % 2] for column in range(columns)], axis=1)
