"""Text that narrows, wraps and at last shortens to fit its box."""

import unicodedata
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from cardroom.api import Box, Image, Language, Picture, Pixels, Sprite
from gofish_plugin.board.drawing import glyphs, paint
from gofish_plugin.board.drawing.palette import INK, WHITE
from gofish_plugin.rules.cards import Rank

Align = Literal["left", "centre", "right"]


class Weight(NamedTuple):
    stem: int  # the width of a letter's even columns
    between: int  # and of its odd ones
    gap: int


HUGE, HEAVY, WIDE = Weight(4, 4, 4), Weight(3, 3, 3), Weight(2, 2, 2)
BOLD, TIGHT, NARROW = Weight(2, 1, 2), Weight(2, 1, 1), Weight(1, 1, 1)
_WEIGHTS = (HUGE, HEAVY, WIDE, BOLD, TIGHT, NARROW)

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
_MARGIN = 5  # rows above and below the capitals, for accents
_CARDS = 0xE000  # plus a rank: a character of our own, drawn as a small card
_PEN = 1  # stands for the text's colour until that is known


def card(rank: Rank) -> str:
    return chr(_CARDS + rank)


@lru_cache(maxsize=256)
def legible(language: Language) -> Language:
    """The language, with English in place of each text whose script the board cannot draw."""
    english = language.english.templates
    swaps = {
        key: english.get(key, english[key.removesuffix("_one")])
        for key, text in language.templates.items()
        if key.startswith("board.") and _lacks_letters(text)
    }
    return Language(language.code, {**language.templates, **swaps}) if swaps else language


def _lacks_letters(text: str) -> bool:
    return any(letter.isalpha() and _parts(letter)[0] == glyphs.MISSING for letter in _tidy(text))


def _parts(letter: str) -> tuple[str, str]:
    """Splits a letter into its base letter and its accents."""
    parts = unicodedata.normalize("NFD", letter.translate(glyphs.ALIKE))
    return parts[0] if parts[0] in glyphs.LETTERS else glyphs.MISSING, parts[1:]


def lettering(text: str, colour: int, height: int, weight: Weight) -> Pixels:
    """The pixels of a text without room for accents, to stamp on a drawing."""
    return _pixels(text, colour, height, weight)[_MARGIN:-_MARGIN]


@lru_cache(maxsize=512)
def label(
    text: str, box: Box, colour: int, height: int, align: Align = "centre", weight: Weight = BOLD
) -> Sprite:
    """One line, no heavier than `weight`. Accents and cards may stand a little above and below it."""
    image, rise = _line(text, box.width, colour, height, weight)
    spare = box.width - image.width
    x = box.x + (0 if align == "left" else spare if align == "right" else spare // 2)
    return Sprite(image, x, box.y + (box.height - height) // 2 - rise)


def small(text: str, box: Box, colour: int, align: Align = "left") -> Sprite:
    """The smallest text. It is legible only in the rows nearest to the viewer."""
    return label(text, box, colour, 7, align, NARROW)


@lru_cache(maxsize=256)
def paragraph(text: str, box: Box, colour: int, height: int, pitch: int) -> Picture:
    """Centred lines of about equal length, `pitch` apart."""
    text, most = _tidy(text), (box.height - height) // pitch + 1
    for weight in (BOLD, TIGHT, NARROW):
        lines = _wrap(text, box.width, height, weight)
        if len(lines) <= most:
            break
    for width in range(box.width, 0, -16):
        if len(evener := _wrap(text, width, height, weight)) > len(lines):
            break
        lines = evener
    if len(lines) > most:
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    top = box.y + (box.height - height - pitch * (len(lines) - 1)) // 2
    return tuple(
        label(line, Box(box.x, top + pitch * row, box.width, height), colour, height, weight=weight)
        for row, line in enumerate(lines)
    )


def fits(text: str, width: int, height: int, weight: Weight) -> bool:
    return _width(_tidy(text), height, weight) <= width


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.upper().split()))


def _wrap(text: str, width: int, height: int, weight: Weight) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}", height, weight) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=256)
def _line(text: str, width: int, colour: int, height: int, heaviest: Weight) -> tuple[Image, int]:
    """The image, and how far it rises above the capitals."""
    text = _tidy(text)
    for weight in _WEIGHTS[_WEIGHTS.index(heaviest) :]:
        if _width(text, height, weight) <= width:
            break
    else:
        text = _shorten(text, width, height)
    pixels = _pixels(text, colour, height, weight)
    if text.isascii():
        return Image(pixels[_MARGIN:-_MARGIN]), 0
    inked = pixels.any(axis=1).tobytes()
    top = max(inked.find(1), 0)
    return Image(pixels[top : max(inked.rfind(1), top) + 1]), _MARGIN - top


def _shorten(text: str, width: int, height: int) -> str:
    text = text[: width // 2]
    while text and _width(f"{text}…", height, NARROW) > width:
        text = text[:-1]
    return f"{text}…"


def _width(text: str, height: int, weight: Weight) -> int:
    return sum(map(len, map(_face(height, weight).__getitem__, text))) // (height + 2 * _MARGIN) - weight.gap


def _pixels(text: str, colour: int, height: int, weight: Weight) -> Pixels:
    columns = b"".join(map(_face(height, weight).__getitem__, text or " "))
    columns = columns.translate(bytes.maketrans(bytes([_PEN]), bytes([colour])))
    return np.frombuffer(columns, np.uint8).reshape(-1, height + 2 * _MARGIN)[: -weight.gap].T


class _Face(dict[str, bytes]):
    """The pixels of each letter, by column and with its gap, so that joining letters makes a line."""

    def __init__(self, height: int, weight: Weight) -> None:
        self.height, self.weight = height, weight

    def __missing__(self, letter: str) -> bytes:
        number = ord(letter) - _CARDS
        pixels = self._card(Rank(number)) if 1 <= number <= len(Rank) else self._letter(letter)
        self[letter] = pixels.T.tobytes() + bytes(self.weight.gap * len(pixels))
        return self[letter]

    def _card(self, rank: Rank) -> Pixels:
        edge, (stem, between, _) = 1 if self.height == 7 else 2, self.weight
        word = lettering(rank.symbol, INK, self.height, self.weight)
        width = max(word.shape[1], 3 * stem + 2 * between) + 2 + 2 * stem
        face = paint.blank(width, self.height + 2 * _MARGIN)
        paint.stamp(face, paint.rounded(width, self.height + 2 * edge, WHITE, edge), 0, _MARGIN - edge)
        paint.stamp(face, word, (width - word.shape[1]) // 2, _MARGIN)
        return face

    def _letter(self, letter: str) -> Pixels:
        base, marks = _parts(letter)
        dots = paint.stencil(glyphs.LETTERS[base], _PEN)
        body = dots.repeat(_ROWS[self.height], axis=0)
        columns = 5 if marks else body.shape[1]
        pixels = paint.blank(columns, self.height + 2 * _MARGIN)
        paint.stamp(pixels, body, (columns - body.shape[1]) // 2, _MARGIN)
        thickness = 1 if self.height < 14 else 2
        for mark in marks:
            if shape := glyphs.ABOVE.get(mark) or glyphs.BELOW.get(mark):
                y = _MARGIN - 2 * thickness - 1 if mark in glyphs.ABOVE else _MARGIN + self.height
                paint.stamp(pixels, paint.scaled(paint.stencil(shape, _PEN), 1, thickness), 0, y)
        stem, between, _ = self.weight
        if columns == 3:  # as in I and 1, whose stem is in the middle
            return pixels.repeat(stem, axis=1)
        return pixels.repeat([between if column % 2 else stem for column in range(columns)], axis=1)


_face = cache(_Face)
