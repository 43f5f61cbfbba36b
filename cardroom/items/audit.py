"""Recounts a save: every stack in every container against the ledger, then the plugins' own checks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cardroom.api import Collection, Save, Stack, Stock, totals
from cardroom.api.storage import K, V
from cardroom.core.rows import STOCK_PREFIX, Row
from cardroom.core.state import AnyCollection, State, collection_of, read

Check = Callable[[Save], Iterable[str]]


class Copy:
    """An `api.Save`. It also counts the items of plugins that are not running."""

    def __init__(self, state: State, rows: Iterable[Row]) -> None:
        self._records: defaultdict[AnyCollection, list[tuple[Any, Any]]] = defaultdict(list)
        self._stacks: list[Stack] = []
        for row in rows:
            if row.kind.startswith(STOCK_PREFIX):
                self._stacks += filter(None, read(row, row.data, list[Stack | None]))
            for collection, key, value in state.decode([row]):
                self._records[collection].append((key, value))

    def records(self, collection: Collection[K, V]) -> list[tuple[K, V]]:
        return self._records[collection]

    def containers(self, stock: Stock[K]) -> list[tuple[K, list[Stack]]]:
        return [(key, list(filter(None, slots))) for key, slots in self._records[collection_of(stock)]]

    def stacks(self) -> list[Stack]:
        return self._stacks


def audit(
    state: State, checks: Iterable[Check], rows: Iterable[Row], ledger: Mapping[str, int]
) -> tuple[int, list[str]]:
    """How many items there are, and a line for each thing that is wrong."""
    save = Copy(state, rows)
    counted = totals(save.stacks())
    problems = [
        f"{item}: the ledger says {ledger.get(item, 0)}, but there are {counted[item]}."
        for item in sorted({*counted, *ledger})
        if counted[item] != ledger.get(item, 0)
    ]
    return counted.total(), problems + [line for check in checks for line in check(save)]
