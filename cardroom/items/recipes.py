"""A recipe as the host uses it, with every group and wood spelled out, and whether two clash."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cardroom.api.items import Stack

Cells = Sequence[tuple[str, ...]]  # the items that each accepts, row by row; none for an empty cell


class Recipe(NamedTuple):
    name: str
    result: Stack
    cells: tuple[tuple[str, ...], ...]
    width: int  # 0 when any arrangement will do
    family: str = ""  # the variants from one file share an entry in the recipe book


def first_overlap(recipes: Sequence[Recipe]) -> tuple[Recipe, Recipe] | None:
    """Two recipes that one crafting grid would match."""
    users: defaultdict[tuple[int, str], set[int]] = defaultdict(set)  # by ingredient count and item
    for index, recipe in enumerate(recipes):
        filled = _filled(recipe)
        per_cell = (set().union(*(users[len(filled), item] for item in cell)) for cell in filled)
        for earlier in sorted(set.intersection(*per_cell)):
            if _overlap(recipes[earlier], recipe):
                return recipes[earlier], recipe
        for item in set().union(*filled):
            users[len(filled), item].add(index)
    return None


def _filled(recipe: Recipe) -> Cells:
    return [cell for cell in recipe.cells if cell]


def _share(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return one == other or not set(one).isdisjoint(other)


def _overlap(one: Recipe, other: Recipe) -> bool:
    if not (one.width and other.width):
        return _pair_up(_filled(one), _filled(other))
    if (one.width, len(one.cells)) != (other.width, len(other.cells)):
        return False
    rows = (other.cells[start : start + other.width] for start in range(0, len(other.cells), other.width))
    mirrored = [cell for row in rows for cell in reversed(row)]
    return any(all(map(_share, one.cells, cells)) for cells in (other.cells, mirrored))


def _pair_up(ones: Cells, others: Cells) -> bool:
    """Whether each cell can have a partner of its own that accepts an item in common."""
    partners: set[frozenset[int]] = {frozenset()}  # every way to serve the cells so far: 126 at most
    for cell in ones:
        fitting = [index for index, other in enumerate(others) if _share(cell, other)]
        partners = {used | {index} for used in partners for index in fitting if index not in used}
    return bool(partners)
