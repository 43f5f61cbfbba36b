"""Signs that stand for something else, and where to spawn in a build that has no such sign."""

import math
import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from cardroom.api import Pos, Side, Span
from cardroom.blocks.columns import block_in, in_world, with_blocks, within_chunk
from cardroom.blocks.layout import Marker
from cardroom.core.sight import ChunkKey
from cardroom.protocol.block_states import canonical, facts, properties
from cardroom.protocol.catalogue import block_name
from cardroom.protocol.column import HIGHEST, Column, Sign, SignSide

_MARKER = re.compile(r"\[(\w+)\]", re.ASCII)
_CHUNKS_COMPARED = 9
_POOR_FLOORS = "_leaves", "magma_block", "cactus", "barrier"  # a barrier is often a lobby's lid


def markers_in(column: Column, key: ChunkKey) -> Iterator[tuple[Pos, Marker, float]]:
    """Each marker's place, and the yaw of someone who looks the way that its sign faces."""
    for pos, detail in column.details.items():
        if isinstance(detail, Sign) and detail.front.lines:
            first, *rest = ("".join(span.text for span in line).strip() for line in detail.front.lines)
            if found := _MARKER.fullmatch(first):
                state = properties(block_in(column, pos))
                on_wall = "facing" in state
                yaw = Side[state["facing"].upper()].yaw if on_wall else int(state.get("rotation", 0)) * 22.5
                yield in_world(key, pos), Marker(found[1].lower(), Side.of_yaw(yaw), tuple(rest)), yaw


def with_spawn_sign(column: Column, pos: Pos, yaw: float) -> Column:
    """For an export, so that the spawn comes back with it. It never takes a block's place."""
    if block_in(column, pos) != "air":
        return column
    column = with_blocks(column, {pos: canonical(f"oak_sign[rotation={round(yaw / 22.5) % 16}]")})
    sign = Sign(SignSide(((Span("[spawn]"),),)), SignSide())
    return column._replace(details={**column.details, within_chunk(pos): sign})


def can_stand(block: Callable[[Pos], str], pos: Pos) -> bool:
    return _is_floor(block(pos.offset(y=-1))) and _is_open(block(pos)) and _is_open(block(pos.offset(y=1)))


def open_ground(column_at: Callable[[ChunkKey], Column], keys: Iterable[ChunkKey], near: Pos) -> Pos | None:
    """The nearest place to stand with nothing overhead, so never in a cave or a sealed room."""
    found: list[Pos] = []
    for count, key in enumerate(sorted(keys, key=lambda key: math.dist(key, near.chunk))):
        if found and count >= _CHUNKS_COMPARED:
            break
        column = column_at(key)
        if len(column.cells):
            filled = np.array([not _is_open(block) for block in column.palette])[column.cells]
            tops = column.bottom + len(filled) - 1 - filled[::-1].argmax(axis=0)
            for (z, x), top in np.ndenumerate(tops):
                floor = Pos(x, int(top), z)
                if top < HIGHEST - 1 and _is_floor(block_in(column, floor)):
                    found.append(in_world(key, floor.offset(y=1)))
    return min(found, key=lambda pos: math.dist(pos, near), default=None)


def _is_floor(block: str) -> bool:
    """It holds someone up in its middle, at a slab's height or more. A fence is too high."""
    tops = [y for x0, _, z0, x1, y, z1 in facts(block).boxes if x0 < 0.5 < x1 and z0 < 0.5 < z1]
    return 0.5 <= max(tops, default=0) <= 1 and not block_name(block).endswith(_POOR_FLOORS)


def _is_open(block: str) -> bool:
    harmful = block_name(block) in ("lava", "fire", "soul_fire", "powder_snow", "cobweb")
    flat = all(box[4] <= 1 / 8 for box in facts(block).boxes)  # such as a carpet
    return flat and not (facts(block).is_wet or harmful)
