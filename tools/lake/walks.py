"""Where someone can go on foot: by jumping, falling, swimming, climbing ladders and opening doors."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from cardroom.api import Pos
from cardroom.protocol.block_states import facts
from tools.lake.canvas import BOTTOM, LOW, RADIUS, STEPS, Canvas, parse

TALL, JUMP = 1.8, 1.25


class Gap(NamedTuple):
    """Room for a player in one column. A block that is partly in the way counts as filling its column."""

    x: int
    z: int
    floor: float
    ceiling: float
    reach: float  # the highest ledge that can be gained from here
    wet: bool


class Walks:
    def __init__(self, canvas: Canvas) -> None:
        self.gaps = _gaps(canvas)
        self._onward: dict[Gap, list[Gap]] = defaultdict(list)
        self._back: dict[Gap, list[Gap]] = defaultdict(list)
        for (x, z), gaps in self.gaps.items():
            beside = [
                gap for east, south in STEPS.values() for gap in self.gaps.get((x + east, z + south), ())
            ]
            for gap in gaps:
                for to in beside:
                    if (
                        to.floor <= gap.reach
                        and min(gap.ceiling, to.ceiling) - max(gap.floor, to.floor) >= TALL
                    ):
                        self._onward[gap].append(to)
                        self._back[to].append(gap)

    def at(self, pos: Pos) -> Gap:
        return next(gap for gap in self.gaps[pos.x, pos.z] if gap.floor <= pos.y < gap.ceiling)

    def reached_dry_from(self, pos: Pos) -> set[Gap]:
        dry = {gap: [to for to in moves if not to.wet] for gap, moves in self._onward.items()}
        return _flood([self.at(pos)], dry)

    def traps(self, home: Pos) -> set[Gap]:
        """Places with no way home, among all that can be reached from it or from anywhere under the sky."""
        under_sky = [gaps[-1] for gaps in self.gaps.values()]
        return _flood([self.at(home), *under_sky], self._onward) - _flood([self.at(home)], self._back)


def _flood(starts: Iterable[Gap], moves: Mapping[Gap, list[Gap]]) -> set[Gap]:
    found = fresh = set(starts)
    while fresh := {to for gap in fresh for to in moves.get(gap, ())} - found:
        found |= fresh
    return found


def _gaps(canvas: Canvas) -> dict[tuple[int, int], list[Gap]]:
    boxes = [
        () if parse(block)[0].endswith(("_door", "ladder")) else facts(block).boxes
        for block in canvas.palette
    ]
    lows = [min((box[1] for box in shape), default=0) for shape in boxes]
    highs = [max((box[4] for box in shape), default=0) for shape in boxes]
    lifts = [facts(block).is_wet or facts(block).climbable for block in canvas.palette]
    result = {}
    for z, x in np.ndindex(2 * RADIUS, 2 * RADIUS):
        gaps, floor, reach, wet = [], float(LOW.y), 0.0, False
        for y, block in enumerate(canvas.cells[:, z, x].tolist(), BOTTOM):
            if highs[block]:
                if y + lows[block] - floor >= TALL:
                    gaps.append(Gap(x - RADIUS, z - RADIUS, floor, y + lows[block], reach, wet))
                floor = max(floor, y + highs[block])
                reach, wet = floor + JUMP, False
            elif lifts[block]:
                reach, wet = max(reach, y + 1), wet or facts(canvas.palette[block]).is_wet
        result[x - RADIUS, z - RADIUS] = [*gaps, Gap(x - RADIUS, z - RADIUS, floor, np.inf, reach, wet)]
    return result
