"""Stands up players who keep a table waiting. Clicking on the board counts as being active."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from cardroom.api import Phrase, Player, Pos, Side, Transaction, World
from gofish_plugin.settings import settings
from gofish_plugin.state.focus import last_click
from gofish_plugin.state.furniture import board_place
from gofish_plugin.state.queries import joined, link, lobby_at
from gofish_plugin.state.records import LOBBIES, OFFERS, TABLES, Lobby


@dataclass(frozen=True, slots=True)
class SecondPassed:
    """A timer: repaint the countdown on this table's board."""

    table: Pos


def seconds_left(world: World, table: Pos, player_id: str) -> int | None:
    """The seconds until this player is stood up, or None while that is over `tables.ready_seconds` away."""
    left = _deadline(world, lobby_at(world, table), player_id) - world.now
    shown = left <= settings(world).tables.ready_seconds + 0.001
    return max(1, math.ceil(left - 0.001)) if shown else None


def advance(tx: Transaction, table: Pos, present: Mapping[Side, Player], others_wait: bool) -> float:
    """Time the wait for Ready, and idling at a full public table. Returns when to look again."""
    lobby, times = lobby_at(tx, table), settings(tx).tables
    if others_wait and lobby.waiting_from is None:
        slow = [player for player in present.values() if player.id not in lobby.ready]
        tx.tell(slow, Phrase("lobby.hurry", count=round(times.ready_seconds), ready=link("ready")), "gold")
    # Every chair is taken, or an offer shuts out the bots.
    full = len(present) == len(Side) or bool(tx.stocked(OFFERS, table))
    blocked = full and not tx.records(TABLES)[table].owner
    lobby = lobby._replace(
        waiting_from=(lobby.waiting_from or tx.now) if others_wait else None,
        idle_from=(lobby.idle_from or tx.now) if blocked and not others_wait else None,
    )
    if lobby != lobby_at(tx, table):
        tx.put(LOBBIES, table, lobby)
    deadlines = {player: _deadline(tx, lobby, player.id) for player in present.values()}
    late = [player for player, deadline in deadlines.items() if tx.now >= deadline]
    stand_up(tx, late, Phrase("lobby.stood_up" if others_wait else "lobby.idle"))
    soonest = min(deadlines.values(), default=math.inf)
    if soonest < math.inf:
        tx.set_timer(SecondPassed(table), max(tx.now + 1, soonest - times.ready_seconds))
    return soonest


def on_second_passed(tx: Transaction, event: SecondPassed) -> None:
    lobby = lobby_at(tx, event.table)
    for player in joined(tx, event.table).values():
        if _deadline(tx, lobby, player.id) < math.inf:
            tx.repaint(board_place(event.table), player)
            tx.set_timer(event, tx.now + 1)


def _deadline(world: World, lobby: Lobby, player_id: str) -> float:
    times = settings(world).tables
    longest = 60 * times.public_idle_minutes
    if lobby.waiting_from is not None and player_id not in lobby.ready:
        # Clicks put it off, but not for ever: the others are waiting.
        active = min(last_click(world, player_id), lobby.waiting_from + longest - times.ready_seconds)
        return max(lobby.waiting_from, active) + times.ready_seconds
    if lobby.idle_from is not None:
        return max(lobby.idle_from, last_click(world, player_id)) + longest
    return math.inf


def stand_up(tx: Transaction, players: list[Player], why: Phrase) -> None:
    tx.tell(players, why, "gold")
    for player in players:
        tx.stand(player)
