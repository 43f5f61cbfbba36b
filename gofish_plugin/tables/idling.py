"""Stands up those who keep a table waiting. Someone who is clicking on the board is not idle."""

import math
from collections.abc import Mapping

from cardroom.api import Phrase, Player, Pos, Side, Transaction, World
from gofish_plugin.settings import settings
from gofish_plugin.stakes.stalling import stand_up
from gofish_plugin.state.furniture import board_place
from gofish_plugin.state.queries import joined, link, lobby_at
from gofish_plugin.state.records import LAST_CLICKS, LOBBIES, OFFERS, TABLES, Lobby, SecondPassed


def note_click(tx: Transaction) -> None:
    if tx.seat(tx.player.id):
        tx.put(LAST_CLICKS, tx.player.id, tx.now)


def last_click(world: World, player_id: str) -> float:
    return world.get(LAST_CLICKS, player_id) or -math.inf


def seconds_left(world: World, table: Pos, player_id: str) -> int | None:
    """For the countdown on their board, which shows for the length of `tables.ready_seconds`."""
    left = _deadline(world, lobby_at(world, table), player_id) - world.now
    shown = left <= settings(world).tables.ready_seconds + 0.001
    return max(1, math.ceil(left - 0.001)) if shown else None


def advance(tx: Transaction, table: Pos, present: Mapping[Side, Player], others_wait: bool) -> float | None:
    """Start, stop and enforce the two waits. Returns when to look again."""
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
    if soonest == math.inf:
        return None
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
