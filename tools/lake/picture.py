"""Draws the village in the evening sun: python -m tools.lake.picture"""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from PIL import Image

from cardroom.api import Side
from gofish_plugin.state.furniture import Chair, Table, chair_place
from tools.lake import looks
from tools.lake.canvas import BOTTOM, RADIUS, WATER, Canvas
from tools.lake.land import noise
from tools.lake.rays import Floats, Scene, spread
from tools.lake.village import build

CLOUDS = noise(32, 8) + 0.3 * noise(31, 3) > 0.35
SURFACE = WATER + 0.9 - BOTTOM


def _vector(*parts: float) -> Floats:
    return np.array(parts, np.float32)[:, None]


def _unit(vectors: Floats) -> Floats:
    return vectors / np.sqrt((vectors * vectors).sum(axis=0))


SUN, SUNLIGHT = _unit(_vector(-0.8, 0.52, -0.3)), _vector(2.1, 1.4, 0.72)
SKYLIGHT, LAMPLIGHT = _vector(0.27, 0.37, 0.56), _vector(1.7, 0.85, 0.26)
HORIZON, ZENITH, CLOUD = _vector(1.7, 1.15, 0.7), _vector(0.2, 0.5, 1.15), _vector(2.4, 1.8, 1.4)
DEEP = _vector(0.012, 0.11, 0.17)


def furnish(canvas: Canvas) -> None:
    """Turn the markers into what the server makes of them."""
    for middle, line in canvas.signs.items():
        canvas[middle] = "air"
        if line == "[gofish]":
            for pos, block in Table("oak").blocks(middle).items():
                canvas[pos] = block
                canvas[pos.offset(y=1)] = looks.FELT
            for side in Side:
                canvas[chair_place(middle, side)] = Chair("oak", side.opposite).block
                canvas[middle.towards(side, 1).offset(y=1)] = looks.HAND


def _sky(way: Floats) -> Floats:
    """Warm at the horizon and blue above, with a layer of square clouds."""
    x, _, z = way * 11 / way[1].clip(0.01)
    cloud = CLOUDS[np.floor(z).astype(int) % len(CLOUDS), np.floor(x).astype(int) % len(CLOUDS)]
    clear = HORIZON + (ZENITH - HORIZON) * (way[1] * 3.6).clip(0, 1) ** 0.8
    return clear + (CLOUD - clear) * cloud * (way[1] * 4 - 0.25).clip(0, 0.8)


class Painter:
    def __init__(self, canvas: Canvas) -> None:
        self.scene = scene = Scene(canvas)
        self.colours = np.array([looks.colour(block) for block in canvas.palette], np.float32).T
        self.glows = np.array([looks.glows(block) for block in canvas.palette])
        self.finishes = np.array([looks.finish(block) for block in canvas.palette])
        self.lamps = self.glows[scene.cells] * np.uint8(10)
        for _ in range(9):
            around = np.maximum.reduce([spread(self.lamps, axis) for axis in range(3)])
            self.lamps = np.maximum(self.lamps, (np.maximum(around, 1) - 1) * ~scene.cubes)
        self.grain = np.random.default_rng(0).uniform(-1, 1, scene.cells.shape).astype(np.float32)

    def see(self, start: Floats, way: Floats, sun: Floats, *, mirror: bool = True) -> Floats:
        """The light that comes back along each ray."""
        far, block, normal = self.scene.trace(start, way)
        light = _sky(way)
        hit = np.isfinite(far)
        points = start[:, hit] + way[:, hit] * far[hit]
        light[:, hit] = self._lit(points, block[hit], normal[:, hit], sun)
        if mirror:
            wet = hit & (start[1] + way[1] * far < SURFACE)
            to_water = (SURFACE - start[1, wet]) / way[1, wet]
            points = start[:, wet] + way[:, wet] * to_water
            light[:, wet] = self._water(points, way[:, wet], light[:, wet], far[wet] - to_water, sun)
            far[wet] = to_water
        haze = (far[hit] / 400).clip(0, 1) ** 2.2
        light[:, hit] += ((HORIZON + ZENITH) / 2 - light[:, hit]) * haze
        return light

    def _lit(self, points: Floats, block: np.ndarray, normal: Floats, sun: Floats) -> Floats:
        scene, slant = self.scene, (normal * sun).sum(axis=0).clip(0)
        facing = slant > 0
        outside = (points + normal * 0.01)[:, facing]
        slant[facing] *= np.isinf(scene.trace(outside, np.broadcast_to(sun, outside.shape))[0])
        before = points + normal * 0.5
        shut = 0.75 * scene.sample(scene.cubes, before) + 0.4 * scene.sample(
            scene.cubes, before + normal * 1.5
        )
        light = SUNLIGHT * slant + SKYLIGHT * (1 - shut).clip(0.15) * (0.85 + 0.15 * normal[1])
        light += LAMPLIGHT * (scene.sample(self.lamps, before) / 10) ** 3
        light[:, self.glows[block]] = 1.7
        return light * self._paint(points - normal * 0.01, block, normal)

    def _paint(self, points: Floats, block: np.ndarray, normal: Floats) -> Floats:
        """Each block's colour, with mottled leaves, seams between boards, window frames and cards."""
        finish = self.finishes[block]
        patch = points * np.where(finish == "leafy", 3, 1)
        grain = self.grain.take(np.ravel_multi_index(patch.astype(int), self.grain.shape, mode="wrap"))
        colours = self.colours[:, block] * (1 + grain * np.where(finish == "leafy", 0.3, 0.07))
        from_middle = abs(points % 1 - 0.5)
        colours[:, (finish == "boards") & (np.where(normal[1], points[2], points[1]) % 0.5 < 0.07)] *= 0.68
        colours[:, (finish == "window") & ((from_middle * (normal == 0)).max(axis=0) > 0.43)] *= 0.12
        colours[:, (finish == "cards") & (abs(from_middle[0] - 0.22) < 0.17) & (from_middle[2] < 0.28)] = 0.9
        return colours

    def _water(self, points: Floats, way: Floats, bed: Floats, through: Floats, sun: Floats) -> Floats:
        x, _, z = points
        ripple = np.sin(2.3 * z + 1.6 * np.sin(0.6 * x)) + np.sin(1.1 * z - 0.8 * x + np.sin(0.4 * z))
        bounced = way * _vector(1, -1, 1)
        bounced[1] = abs(bounced[1] + 0.011 * ripple)
        mirrored = self.see(points, _unit(bounced), sun, mirror=False)
        below = DEEP + (bed - DEEP) * np.exp(-through * _vector(0.5, 0.19, 0.17) - 0.5)
        return below + (mirrored - below) * (0.1 + 0.75 * (1 + way[1]) ** 4)


def draw(canvas: Canvas, eye: Floats, target: Floats, width: int, height: int, passes: int) -> Image.Image:
    """Each pass moves the pixel and the sun a little, which smooths edges and softens shadows."""
    painter, ahead = Painter(canvas), _unit(target - eye)
    right = _unit(np.cross(ahead, _vector(0, 1, 0), axis=0))
    up = np.cross(right, ahead, axis=0)
    rows, columns = np.indices((height, width), np.float32).reshape(2, -1)
    total = np.zeros((3, width * height), np.float32)
    for number in range(passes):
        across, down = (number + 0.5) / passes, (number * 0.618 + 0.3) % 1
        offsets = right * (columns + across - width / 2) - up * (rows + down - height / 2)
        way = _unit(ahead + offsets * 2.1 / width)
        start = np.broadcast_to(eye + _vector(RADIUS, -BOTTOM, RADIUS), way.shape)
        sun = _unit(SUN + 0.05 * _vector(0, down - 0.5, across - 0.5))
        for first in range(0, width * height, 50_000):
            batch = np.s_[:, first : first + 50_000]
            total[batch] += 1 - np.exp(-1.55 * painter.see(start[batch], way[batch], sun))
    pixels = 255 * (total / passes) ** (1 / 1.8)
    return Image.fromarray(pixels.T.reshape(height, width, 3).astype(np.uint8))


def main(
    out: Annotated[Path, typer.Argument()] = Path(__file__).parents[2] / "docs/images/lake.png",
    eye: tuple[float, float, float] = (-3, 72.6, -4.5),
    target: tuple[float, float, float] = (3, 66.5, 40),
    width: int = 1500,
    passes: int = 4,
) -> None:
    canvas = build()
    furnish(canvas)
    picture = draw(canvas, _vector(*eye), _vector(*target), width, width * 7 // 15, passes)
    small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    # Dithering costs bytes, so only the top gets it, where the sky would show bands.
    small.paste(picture.crop((0, 0, width, picture.height // 4)).quantize(palette=small))
    small.save(out, optimize=True)


if __name__ == "__main__":
    typer.run(main)
