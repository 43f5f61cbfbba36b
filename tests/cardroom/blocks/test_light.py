"""Light, against a slow and obvious way to work it out."""

from collections import deque
from itertools import product

import numpy as np
import pytest

from cardroom.api import Pos
from cardroom.blocks.light import light_of
from cardroom.protocol import block_states
from cardroom.protocol.block_states import DOWN, UP, facts
from cardroom.protocol.column import Column
from tests.cardroom.protocol.chunks import column_of
from tests.cardroom.protocol.samples import LAWN

AROUND = list(product((-1, 0, 1), repeat=2))
STEPS = (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0)
SHARES = {
    "air": 400, "stone": 300, "water": 40, "oak_leaves": 40, "glass": 20, "oak_slab[type=top]": 50,
    "oak_slab": 50, "oak_stairs[facing=east]": 50, "oak_stairs[half=top,waterlogged=true]": 50,
    "glowstone": 0.3, "magma_block": 2, "torch": 0.3, "redstone_torch": 2, "enchanting_table": 2,
}  # fmt: skip


def random_column(random):
    shares = np.array([*SHARES.values()])
    cells = random.choice(len(SHARES), (16, 16, 16), p=shares / shares.sum()).astype(np.uint16)
    cells[random.integers(6, 17) :] = 0
    return Column(tuple(SHARES), int(random.choice([0, 16])), cells, {})


def slow_light(columns, heights):
    """Sky and block light by position, for the chunks around 0, 0."""
    span = range(-16, 32)
    world = dict.fromkeys(product(span, heights, span), facts("air"))
    for (chunk_x, chunk_z), column in columns.items():
        for (y, z, x), place in np.ndenumerate(column.cells):
            world[16 * chunk_x + x, column.bottom + y, 16 * chunk_z + z] = facts(column.palette[place])
    sky = {}
    for x, z in product(span, span):
        for y in reversed(heights):
            here = world[x, y, z]
            if here.opacity or here.light_faces & UP:
                break
            sky[x, y, z] = 15
            if here.light_faces & DOWN:
                break
    block = {pos: here.emission for pos, here in world.items() if here.emission}
    for light in sky, block:
        queue = deque(light)
        while queue:
            x, y, z = pos = queue.popleft()
            for face, (east, up, south) in enumerate(STEPS):
                there = world.get(ahead := (x + east, y + up, z + south))
                if not there or world[pos].light_faces >> face & 1 or there.light_faces >> (face ^ 1) & 1:
                    continue
                if (level := light[pos] - max(1, there.opacity)) > light.get(ahead, 0):
                    light[ahead] = level
                    queue.append(ahead)
    return sky, block


@pytest.mark.parametrize("seed", range(3))
def test_random_worlds_match_the_slow_way(seed):
    random = np.random.default_rng(seed)
    columns = {key: random_column(random) for key in AROUND}
    del columns[AROUND[seed]]
    light = light_of(columns, [(0, 0)])[0, 0]
    heights = range(-16, 32 + max(column.bottom for column in columns.values()))
    assert (light.bottom, len(light.sky)) == (heights.start, len(heights))
    for ours, slow in zip((light.sky, light.block), slow_light(columns, heights), strict=True):
        expected = [slow.get((x, y, z), 0) for y, z, x in product(heights, range(16), range(16))]
        assert len(set(expected)) > 8
        assert np.array_equal(ours.ravel(), expected)


def test_a_chunks_light_does_not_depend_on_its_batch():
    random = np.random.default_rng(7)
    keys = list(product(range(-2, 4), range(5, 10)))
    columns = {key: random_column(random)._replace(bottom=16 * int(random.integers(-4, 3))) for key in keys}
    for (x, z), together in light_of(columns, keys).items():
        near = {key: columns[key] for east, south in AROUND if (key := (x + east, z + south)) in columns}
        assert all(map(np.array_equal, together, light_of(near, [(x, z)])[x, z]))


def test_the_plain_lawn_is_lit_once():
    lawn = column_of(LAWN)
    lights = light_of(dict.fromkeys(product(range(-1, 3), repeat=2), lawn), [(0, 0), (1, 1)])
    assert lights[0, 0] is lights[1, 1]
    bottom, sky, block = lights[0, 0]
    assert (sky[64 - bottom :] == 15).all()
    assert not sky[: 64 - bottom].any()
    assert not block.any()


def test_the_void_and_the_ends_of_the_world():
    assert len(light_of({(0, 0): column_of()}, [(0, 0)])[0, 0].sky) == 0
    lamps = column_of(blocks=[(Pos(0, -64, 0), "glowstone"), (Pos(0, 319, 0), "glowstone")])
    bottom, _, block = light_of({(0, 0): lamps}, [(-1, 0)])[-1, 0]
    assert (bottom, len(block), block[15, 0, 15], block[400, 0, 15]) == (-80, 416, 13, 13)


def test_every_block_that_lets_light_in_takes_one_level():
    """The flood relies on it."""
    assert {facts(name).opacity for name in block_states.names()} == {0, 1, 15}
