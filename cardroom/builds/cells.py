"""Passes over a column's cells. Most sections hold one block, often air, and those are taken whole."""

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint16]
_SECTION = 16**3


def counted(cells: Cells) -> dict[int, int]:
    """How often each number occurs, from the lowest up."""
    if not cells.size:
        return {}
    sections, highest, mixed = _sections(cells)
    length = int(highest.max()) + 1
    counts = np.bincount(sections[mixed].ravel(), minlength=length)
    counts += _SECTION * np.bincount(highest[~mixed], minlength=length)
    (present,) = counts.nonzero()
    return dict(zip(present.tolist(), counts[present].tolist(), strict=True))


def renumbered(cells: Cells, numbers: Cells) -> Cells:
    """The same as `numbers[cells]`."""
    sections, highest, mixed = _sections(cells)
    result = np.empty_like(sections)
    result[:] = numbers.take(highest)[:, None]
    result[mixed] = numbers.take(sections[mixed])
    return result.reshape(cells.shape)


def _sections(cells: Cells) -> tuple[Cells, Cells, NDArray[np.bool_]]:
    sections = cells.reshape(-1, _SECTION)
    highest = sections.max(axis=1)
    return sections, highest, sections.min(axis=1) != highest
