"""Every vanilla item of the newest version, and some families of them. Blocks are in block_states.py."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec

from cardroom.api import WOODS, Span

COLOURS = (
    "white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
    "light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
)  # fmt: skip
_ODD_LOGS = {"bamboo": "bamboo_block", "crimson": "crimson_stem", "warped": "warped_stem"}

PLANKS = tuple(f"{wood}_planks" for wood in WOODS)
WOOLS = tuple(f"{colour}_wool" for colour in COLOURS)
LOG_OF = {wood: _ODD_LOGS.get(wood, f"{wood}_log") for wood in WOODS}
GROUPS = {"planks": PLANKS, "wool": WOOLS, "logs": tuple(LOG_OF.values())}


class Item(NamedTuple):
    stack_size: int
    title: Span  # in the client's own language


@cache
def vanilla_items() -> Mapping[str, Item]:
    """By name. Air is not one."""
    source = files("cardroom.protocol") / "wire/data/items.json"
    table = msgspec.json.decode(source.read_bytes(), type=dict[str, dict[int, list[str]]])
    return {
        name: Item(size, Span(f"{kind}.minecraft.{name}", translate=True))
        for kind, by_size in table.items()
        for size, names in by_size.items()
        for name in names
    }


def block_name(block: str) -> str:
    return block.partition("[")[0]
