"""Items, by name. No name has a namespace: `oak_planks`, `cod`."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cardroom.api.text import Argument

WOODS = (
    "oak", "spruce", "birch", "jungle", "acacia", "cherry",
    "dark_oak", "pale_oak", "mangrove", "bamboo", "crimson", "warped",
)  # fmt: skip


class Stack(NamedTuple):
    """So many of one item."""

    item: str
    amount: int = 1
    tag: str = ""  # a plugin's opaque id; it never leaves the server


def totals(stacks: Iterable[Stack]) -> Counter[str]:
    """How many of each item."""
    amounts: Counter[str] = Counter()
    for stack in stacks:
        amounts[stack.item] += stack.amount
    return amounts


class CustomItem(NamedTuple):
    """An item that a plugin adds. It borrows the picture of the vanilla item `model`."""

    title: Argument
    model: str
    stack_size: int = 64
