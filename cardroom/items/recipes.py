"""A recipe as the host uses it, with every group and wood spelled out."""

from typing import NamedTuple

from cardroom.api.items import Stack


class Recipe(NamedTuple):
    name: str
    result: Stack
    # The items that each cell accepts, row by row; an empty tuple is an empty cell.
    cells: tuple[tuple[str, ...], ...]
    width: int  # 0 when any arrangement will do
    family: str = ""  # the variants from one file share an entry in the recipe book
