"""Slabs, outlines and buttons."""

from functools import lru_cache
from typing import NamedTuple

from cardroom.api import Box, Hotspot, Image, Picture, Scene, Sprite, compose
from gofish_plugin.board.drawing import font, paint
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.controls import Target


class Style(NamedTuple):
    face: int
    edge: int
    ink: int
    hovered: int  # the face, while it is aimed at


PLAIN = Style(p.WOOD, p.BARK_DARK, p.WHITE, p.RUST)
GO = Style(p.GOLD, p.WOOD_DARK, p.INK, p.AMBER)
CHOSEN = Style(p.WHITE, p.WOOD_DARK, p.INK, p.WHITE)
DANGER = Style(p.RED_DARK, p.BARK_DARK, p.WHITE, p.RED)


class Button(NamedTuple):
    text: str
    box: Box
    target: Target
    style: Style = PLAIN


@lru_cache(maxsize=256)
def slab(box: Box, face: int, edge: int = 0, lip: int = 0, border: int = 1) -> Sprite:
    pixels = paint.plaque(box.width, box.height, face, edge or face, lip=lip, border=border)
    return Sprite(Image(pixels), box.x, box.y)


@lru_cache(maxsize=64)
def inlay(box: Box, face: int, edge: int = 0, lip: int = 0) -> Sprite:
    """A slab that lies straight on the felt."""
    return flat((slab(box, face, edge, lip),), box, p.FELT)


@lru_cache(maxsize=256)
def outline(box: Box, colour: int, thickness: int = 2) -> Picture:
    """A frame of four separate sprites, so that what lies within need not be sent again."""
    x, y, width, height = box
    across = Image(paint.blank(width - 2, thickness, colour))
    down = Image(paint.blank(2, height - 2, colour))
    return (
        Sprite(across, x + 1, y),
        Sprite(across, x + 1, y + height - thickness),
        Sprite(down, x, y + 1),
        Sprite(down, x + width - 2, y + 1),
    )


def flat(picture: Picture, box: Box, ground: int) -> Sprite:
    """Merges a picture into one opaque sprite, which is quicker to compare and to send."""
    return Sprite(Image(compose((_ground(box, ground), *picture), box)), box.x, box.y)


@lru_cache(maxsize=64)
def _ground(box: Box, colour: int) -> Sprite:
    return Sprite(Image(paint.blank(box.width, box.height, colour)), box.x, box.y)


def centred(image: Image, x: float, y: float) -> Sprite:
    return Sprite(image, round(x) - image.width // 2, round(y) - image.height // 2)


@lru_cache(maxsize=256)
def shifted(picture: Picture, across: int, down: int) -> Picture:
    return tuple(Sprite(image, x + across, y + down) for image, x, y in picture)


def buttons(row: list[Button], hovered: Target | None) -> Scene:
    return Scene(
        tuple(sprite for button in row for sprite in _button(button, button.target == hovered)),
        tuple(Hotspot(button.box, button.target) for button in row),
    )


def _button(button: Button, hovered: bool) -> Picture:
    text, box, _, style = button
    room = Box(box.x + 3, box.y + 2, box.width - 6, box.height - 4)
    words = font.label(text, room, style.ink, 14)
    if hovered:
        return slab(box, style.hovered, p.WHITE, border=2), words
    return slab(box, style.face, style.edge, lip=1), words
