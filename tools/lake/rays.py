"""Finds what rays hit among the blocks. Points are x, y, z within the canvas's array, shaped [3, count]."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from tools.lake import looks
from tools.lake.canvas import Canvas

Floats = NDArray[np.float32]


def spread(values: NDArray, axis: int) -> NDArray:
    """The greater of each cell's two neighbours along an axis."""
    result = np.zeros_like(values)
    into, source = result.swapaxes(0, axis), values.swapaxes(0, axis)
    into[1:] = source[:-1]
    into[:-1] = np.maximum(into[:-1], source[1:])
    return result


class Scene:
    def __init__(self, canvas: Canvas) -> None:
        self.cells = np.ascontiguousarray(canvas.cells.transpose(2, 0, 1))
        self.size = np.array(self.cells.shape)[:, None]
        shapes = [looks.boxes(block) for block in canvas.palette]
        self.counts = np.array([len(shape) for shape in shapes])
        self.boxes = np.zeros((self.counts.max(), 6, len(shapes)), np.float32)
        for number, shape in enumerate(shapes):
            self.boxes[: len(shape), :, number] = np.reshape(shape, (-1, 6)) / 16
        self.cubes = np.array([shape == [looks.CUBE] for shape in shapes])[self.cells]
        # How far each cell is from any block, so that rays can leap through empty space.
        near = (self.counts > 0)[self.cells]
        self.clear = np.zeros(self.cells.shape, np.uint8)
        for _ in range(16):
            self.clear += ~near
            for axis in range(3):
                near |= spread(near, axis)

    def trace(self, start: Floats, way: Floats) -> tuple[Floats, NDArray[np.uint16], Floats]:
        """How far each ray went (infinity into the sky), the block's number, and the face's normal."""
        count = start.shape[1]
        far, hit = np.full(count, np.inf, np.float32), np.zeros(count, np.uint16)
        normal, rays, gone = np.zeros((3, count), np.float32), np.arange(count), np.zeros(count, np.float32)
        way = np.where(abs(way) < 1e-6, np.float32(1e-6), way)
        while len(rays):
            cell = np.floor(start + way * gone)
            going = ((cell >= 0) & (cell < self.size)).all(axis=0)
            place = np.ravel_multi_index(cell.astype(int), self.cells.shape, mode="clip")
            block, clear = self.cells.take(place), self.clear.take(place)
            inside = np.flatnonzero(going & (clear == 0))
            for index, box in enumerate(self.boxes):
                inside = inside[self.counts[block[inside]] > index]
                corners = box[:, block[inside]].reshape(2, 3, -1)
                ends = (corners + cell[:, inside] - start[:, inside]) / way[:, inside]
                enters = ends.min(axis=0)
                enter, leave = enters.max(axis=0), ends.max(axis=0).min(axis=0)
                struck = (enter <= leave + 1e-3) & (leave > 0) & (enter < far[rays[inside]])
                which = inside[struck]
                far[rays[which]], hit[rays[which]], going[which] = enter[struck], block[which], False
                normal[:, rays[which]] = -np.sign(way[:, which]) * (enters == enter)[:, struck]
            reach = np.maximum(clear, 1) - np.float32(0.5)
            leap = ((cell + 0.5 + np.sign(way) * reach - start) / way).min(axis=0)
            gone = np.maximum(leap, gone) + np.float32(3e-4)
            rays, gone = rays[going], gone[going]
            start, way = start.compress(going, axis=1), way.compress(going, axis=1)
        return far, hit, normal

    def sample(self, values: NDArray, points: Floats) -> Floats:
        """Values of cells, blended between the cells' middles."""
        low = np.floor(points - 0.5)
        part, total = points - 0.5 - low, np.zeros(points.shape[1], np.float32)
        for corner in product((0, 1), repeat=3):
            step = np.array(corner)[:, None]
            place = np.ravel_multi_index(low.astype(int) + step, values.shape, mode="clip")
            total += values.take(place) * np.where(step, part, 1 - part).prod(axis=0)
        return total
