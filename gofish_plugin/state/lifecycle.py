"""The one way to change a table. Each change is checked, and followed by `TableChanged`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from cardroom.api import Collection, Pos, Transaction
from gofish_plugin.phases import TRANSITIONS, Step
from gofish_plugin.state.queries import phase_of
from gofish_plugin.state.records import LOBBIES, Lobby

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class TableChanged:
    """Something happened at this table, or its timer is due. `tables/updates.py` works out what follows."""

    table: Pos


class IllegalTransition(Exception):
    """A fault in our code, never a player's. The host undoes the transaction and logs it."""


@contextmanager
def transition(tx: Transaction, table: Pos, step: Step) -> Iterator[None]:
    """Wraps the writes that change a table's phase, and raises unless `TRANSITIONS` allows the change."""
    before = phase_of(tx, table)
    yield
    after = phase_of(tx, table)
    if (before, step, after) not in TRANSITIONS:
        raise IllegalTransition(f"{step.name} took the table at {table} from {before.name} to {after.name}")
    tx.emit(TableChanged(table))


def update(tx: Transaction, records: Collection[Pos, T], table: Pos, value: T | None) -> None:
    """Write one of a table's records, within its present phase."""
    tx.put(records, table, value)
    tx.emit(TableChanged(table))


def update_lobby(tx: Transaction, table: Pos, lobby: Lobby) -> None:
    """Write what a player did in the lobby, which also shows that the table is not idle."""
    update(tx, LOBBIES, table, lobby._replace(idle_from=None))


def seats_changed(tx: Transaction, *tables: Pos | None) -> None:
    """Who sits at these tables, or who may play there, has changed. Neither is in our records."""
    for table in filter(None, tables):
        tx.emit(TableChanged(table))
