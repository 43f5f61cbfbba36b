"""Every vanilla block of the newest version: its properties, and the facts of each state.

A block is written as in commands, without a namespace: `oak_slab[type=top]`. Properties that are left
out have their default values. The table is read when it is first needed.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec

Box = tuple[float, float, float, float, float, float]  # x0 y0 z0 x1 y1 z1

DOWN, UP, NORTH, SOUTH, WEST, EAST = (1 << bit for bit in range(6))


class Facts(NamedTuple):
    emission: int
    opacity: int  # from 0 to 15
    light_faces: int  # the faces that stop light by their shape, as a slab's do; none if the opacity is 15
    boxes: tuple[Box, ...]  # what a player collides with; a fence's are 1.5 high
    is_cube: bool
    is_air: bool
    is_wet: bool  # it holds water; lava does not count
    climbable: bool
    instant: bool  # it breaks at once
    block_entity: str  # its type in any version that gives it one, or ""
    colour: int  # on a map, as 0xRRGGBB; 0 if a map looks through it


class _Kind(msgspec.Struct):
    """What blocks such as all stairs share. A tuple has a value for each state, and repeats if short."""

    options: dict[str, tuple[str, ...]] = {}
    default: int = 0
    emission: tuple[int, ...] = (0,)
    opacity: tuple[int, ...] = (0,)
    light_faces: tuple[int, ...] = (0,)
    shape: tuple[int, ...] = (0,)
    wet: tuple[int, ...] = (0,)
    is_air: bool = False
    climbable: bool = False
    instant: bool = False
    block_entity: str = ""


class _Table(msgspec.Struct):
    """A file made by tools/version_data."""

    shapes: dict[int, tuple[Box, ...]]
    kinds: dict[int, _Kind]
    blocks: dict[str, tuple[int, tuple[int, ...]]]  # a kind, and the colours of the states


@cache
def _table() -> _Table:
    source = files("cardroom.protocol") / "wire/data/blocks.json"
    return msgspec.json.decode(source.read_bytes(), type=_Table)


def _kind(name: str) -> _Kind:
    return _table().kinds[_table().blocks[name][0]]


def names() -> Collection[str]:
    return _table().blocks.keys()


def options(name: str) -> Mapping[str, Sequence[str]]:
    """The values that each property may have. Raises KeyError for an unknown name."""
    return _kind(name).options


def properties(block: str) -> dict[str, str]:
    """Every property, with defaults. Raises ValueError for an unknown name, property or value."""
    name, _, listed = block.removesuffix("]").partition("[")
    if name not in names():
        raise ValueError(f"{name} is not a block")
    kind = _kind(name)
    found, rest = dict.fromkeys(kind.options, ""), kind.default
    for key, values in reversed(kind.options.items()):
        rest, place = divmod(rest, len(values))
        found[key] = values[place]
    for pair in filter(None, listed.split(",")):
        key, _, value = pair.partition("=")
        if value not in kind.options.get(key, ()):
            raise ValueError(f"{name} cannot have {pair}")
        found[key] = value
    return found


@cache
def canonical(block: str) -> str:
    """The one spelling of a state, with every property. Raises ValueError as `properties` does."""
    return _spelled(block, properties(block))


def with_properties(block: str, **changes: str) -> str:
    return canonical(_spelled(block, properties(block) | changes))


def _spelled(block: str, chosen: Mapping[str, str]) -> str:
    name = block.partition("[")[0]
    return f"{name}[{','.join(f'{key}={value}' for key, value in chosen.items())}]" if chosen else name


def state_number(offered: Mapping[str, Sequence[str]], chosen: Mapping[str, str]) -> int:
    """A state's place among its block's. The last property changes fastest."""
    number = 0
    for key, values in offered.items():
        number = number * len(values) + values.index(chosen[key])
    return number


@cache
def facts(block: str) -> Facts:
    chosen, name = properties(block), block.partition("[")[0]
    kind = _kind(name)
    number = state_number(kind.options, chosen)
    cycles = kind.emission, kind.opacity, kind.light_faces, kind.shape, kind.wet, _table().blocks[name][1]
    emission, opacity, light_faces, shape, wet, colour = (cycle[number % len(cycle)] for cycle in cycles)
    boxes = _table().shapes[shape]
    return Facts(
        emission=emission,
        opacity=opacity,
        light_faces=light_faces,
        boxes=boxes,
        is_cube=boxes == ((0, 0, 0, 1, 1, 1),),
        is_air=kind.is_air,
        is_wet=bool(wet),
        climbable=kind.climbable,
        instant=kind.instant,
        block_entity=kind.block_entity,
        colour=colour,
    )
