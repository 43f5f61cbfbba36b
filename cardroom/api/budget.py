"""Limits on how often one account may do something."""

from typing import NamedTuple


class Budget(NamedTuple):
    """`burst` uses at once, then `per_second`. It belongs to the account, so rejoining does not refill it."""

    name: str
    per_second: float
    burst: float
