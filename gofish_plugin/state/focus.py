"""What each player has open on a board, and when they last clicked on it."""

import math
from typing import Any, NamedTuple

from cardroom.api import Collection, Player, Pos, Scope, Transaction, World
from gofish_plugin.controls import Overlay, Question
from gofish_plugin.rules import Rank
from gofish_plugin.settings import settings
from gofish_plugin.state.furniture import board_place

QUESTION = "question"  # the topic under which the host tracks whether a yes-or-no dialog has been seen


class Focus(NamedTuple):
    """What one player has open on a board."""

    table: Pos
    opened: bool = False
    selected: Rank | None = None
    overlay: Overlay | None = None
    drawn: Rank | None = None  # what they took from the pond, until they next ask


FOCUSES = Collection[str, Focus]("focuses", Scope.MEMORY)
LAST_CLICKS = Collection[str, float]("last clicks", Scope.MEMORY)  # by each seated player


def focus_on(world: World, player: Player, table: Pos) -> Focus:
    focus = world.get(FOCUSES, player.id)
    return focus if focus and focus.table == table else Focus(table)


def set_focus(tx: Transaction, player: Player, focus: Focus) -> None:
    """Store a player's focus and repaint their board. An open board raises their view."""
    if isinstance(focus.overlay, Question) and focus != tx.get(FOCUSES, player.id):
        tx.await_sight(player, QUESTION)
    tx.put(FOCUSES, player.id, focus)
    seat = tx.seat(player.id)
    lifted = focus.opened and settings(tx).tables.raised_view
    if seat and seat.lifted != lifted:
        tx.sit(player, seat._replace(lifted=lifted))
    tx.repaint(board_place(focus.table), player)


def change_focus(tx: Transaction, player: Player, table: Pos, **changes: Any) -> None:
    set_focus(tx, player, focus_on(tx, player, table)._replace(**changes))


def is_open(world: World, focus: Focus) -> bool:
    return focus.opened or not settings(world).tables.raised_view


def note_click(tx: Transaction) -> None:
    if tx.seat(tx.player.id):
        tx.put(LAST_CLICKS, tx.player.id, tx.now)


def last_click(world: World, player_id: str) -> float:
    return world.get(LAST_CLICKS, player_id) or -math.inf
