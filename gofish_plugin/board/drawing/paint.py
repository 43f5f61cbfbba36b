"""Small drawing tools. They work on arrays of map colours, in which 0 is transparent."""

import numpy as np

from cardroom.api import Pixels


def blank(width: int, height: int, colour: int = 0) -> Pixels:
    return np.full((height, width), colour, np.uint8)


def drawing(rows: str, colours: dict[str, int]) -> Pixels:
    """Pixel art typed as rows of letters. A dot is transparent."""
    return np.array([[0 if dot == "." else colours[dot] for dot in row] for row in rows.split()], np.uint8)


def stencil(rows: str, colour: int) -> Pixels:
    return drawing(rows, {"#": colour})


def scaled(pixels: Pixels, across: int, down: int) -> Pixels:
    return pixels.repeat(down, axis=0).repeat(across, axis=1)


def stamp(canvas: Pixels, pixels: Pixels, x: int, y: int) -> None:
    height, width = pixels.shape
    np.copyto(canvas[y : y + height, x : x + width], pixels, where=pixels != 0)


def stamp_centred(canvas: Pixels, pixels: Pixels, x: int, y: int) -> None:
    stamp(canvas, pixels, x - pixels.shape[1] // 2, y - pixels.shape[0] // 2)


def rounded(width: int, height: int, colour: int, radius: int = 3) -> Pixels:
    pixels = blank(width, height, colour)
    for row in range(radius):
        cut = round(radius - (radius**2 - (radius - row - 0.5) ** 2) ** 0.5)
        pixels[[row, -1 - row], :cut] = pixels[[row, -1 - row], width - cut :] = 0
    return pixels


def plaque(width: int, height: int, face: int, edge: int, *, lip: int = 0, border: int = 1) -> Pixels:
    """A rounded slab with a border, and a thicker `lip` on its near side."""
    pixels = rounded(width, height, edge, 3 + border // 2)
    stamp(pixels, rounded(width - 2 * border, height - 2 * border - lip, face, 2), border, border)
    return pixels


def oval(width: int, height: int, colour: int, power: float = 2) -> Pixels:
    """A filled oval. A higher `power` makes it squarer."""
    y, x = np.ogrid[:height, :width]
    inside = abs((2 * x + 1) / width - 1) ** power + abs((2 * y + 1) / height - 1) ** power <= 1
    return np.where(inside, colour, 0).astype(np.uint8)


def outlined(pixels: Pixels, colour: int, thickness: int = 1) -> Pixels:
    for _ in range(thickness):
        grown = np.pad(pixels, 1)
        shape = tinted(pixels, colour)
        for x, y in ((1, 0), (0, 1), (2, 1), (1, 2)):
            stamp(grown, shape, x, y)
        stamp(grown, pixels, 1, 1)
        pixels = grown
    return pixels


def tinted(pixels: Pixels, colour: int) -> Pixels:
    return np.where(pixels, colour, 0).astype(np.uint8)
