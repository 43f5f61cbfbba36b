"""The shapes of tables and chairs. A table is identified by the position of its middle block."""

from itertools import product
from typing import NamedTuple

from cardroom.api import Pos, Side

MAT = "go_fish_mat"
TABLE_SUFFIX = "_large_game_table"
CHAIR_SUFFIX = "_game_chair"

GROUNDS = 3  # so many blocks around its middle are a table's own: its chairs, and a path behind them
_LEGS = {
    (-1, -1): "facing=north,shape=outer_left",
    (1, -1): "facing=north,shape=outer_right",
    (-1, 1): "facing=south,shape=outer_right",
    (1, 1): "facing=south,shape=outer_left",
}


class Table(NamedTuple):
    wood: str
    owner: str = ""  # a player's id; empty for a public table
    owner_name: str = ""

    def blocks(self, middle: Pos) -> dict[Pos, str]:
        top = f"{self.wood}_slab[type=top]"
        legs = {
            middle.offset(x, 0, z): f"{self.wood}_stairs[half=top,{leg}]" for (x, z), leg in _LEGS.items()
        }
        return dict.fromkeys(footprint(middle), top) | legs


class Chair(NamedTuple):
    wood: str
    facing: Side  # the way that its sitter looks
    owner: str = ""

    @property
    def block(self) -> str:
        return f"{self.wood}_stairs[facing={self.facing.opposite.name.lower()},half=bottom]"


def footprint(middle: Pos) -> list[Pos]:
    return [middle.offset(x, 0, z) for x, z in product((-1, 0, 1), repeat=2)]


def chair_place(middle: Pos, side: Side) -> Pos:
    return middle.towards(side, 2)


def chair_places(middle: Pos) -> list[Pos]:
    return [chair_place(middle, side) for side in Side]


def table_ahead(chair: Pos, facing: Side) -> Pos:
    return chair.towards(facing, 2)


def board_place(middle: Pos) -> Pos:
    return middle.offset(y=1)


def table_under(board: Pos) -> Pos:
    return board.offset(y=-1)


def distance(one: Pos, other: Pos) -> int:
    """The distance across the ground, with a diagonal step counting as one."""
    return max(abs(one.x - other.x), abs(one.z - other.z))


def in_grounds(middle: Pos, pos: Pos) -> bool:
    """Whether `pos` is in a table's guarded space, from its foundations up to a raised player's head."""
    return distance(middle, pos) <= GROUNDS and abs(pos.y - middle.y) <= GROUNDS
