"""Recounts a save: every stack in every container against the ledger, then the plugin's own checks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gofish_plugin.api.items import Stack, totals
from gofish_plugin.api.storage import K, Shelf, Stock, V
from gofish_plugin.host.ports import STOCK_PREFIX, Row
from gofish_plugin.host.world.room import Room
from gofish_plugin.host.world.state import AnyShelf, State, shelf_of


class Copy:
    """An `api.server.Save`. Keys may repeat, as rooms have their own."""

    def __init__(self, state: State, rows: Iterable[Row]) -> None:
        self._records: defaultdict[AnyShelf, list[tuple[Any, Any]]] = defaultdict(list)
        for shelf, key, value in map(state.decode, rows):
            self._records[shelf].append((key, value))

    def records(self, shelf: Shelf[K, V]) -> list[tuple[K, V]]:
        return self._records[shelf]

    def containers(self, stock: Stock[K]) -> list[tuple[K, list[Stack]]]:
        return [(key, list(filter(None, slots))) for key, slots in self._records[shelf_of(stock)]]

    def stacks(self) -> Iterator[Stack]:
        for shelf, records in self._records.items():
            for _, slots in records if shelf.kind.startswith(STOCK_PREFIX) else ():
                yield from filter(None, slots)


def audit(room: Room, rows: Iterable[Row], ledger: Mapping[str, int]) -> tuple[int, list[str]]:
    """How many items there are, and a line for each thing that is wrong."""
    save = Copy(room.engine.state, rows)
    counted = totals(save.stacks())
    problems = [
        f"{item}: the ledger says {ledger.get(item, 0)}, but there are {counted[item]}."
        for item in sorted({*counted, *ledger})
        if counted[item] != ledger.get(item, 0)
    ]
    return counted.total(), problems + [line for check in room.parts.audits for line in check(save)]
