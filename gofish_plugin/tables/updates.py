"""After anything happens at a table, does what its phase calls for, and sets its timer."""

import math

from cardroom.api import Budget, Player, Pos, Transaction
from gofish_plugin.matches import clock, endings, pausing
from gofish_plugin.phases import Phase
from gofish_plugin.state.lifecycle import TableChanged
from gofish_plugin.state.match import Match
from gofish_plugin.state.queries import phase_of
from gofish_plugin.state.records import MATCHES
from gofish_plugin.tables import lobby

# How often one account may do what a whole table sees: sitting, Ready, bots, offers and asks.
_TABLE_CHANGES = Budget("table changes", per_second=1, burst=80)


def on_table_changed(tx: Transaction, event: TableChanged) -> None:
    tx.spend(_TABLE_CHANGES)
    table = event.table
    present, match = lobby.take_attendance(tx, table), tx.get(MATCHES, table)
    if match is None:
        look_again = lobby.advance(tx, table, present)
    elif phase_of(tx, table) is Phase.GATHERING:
        look_again = pausing.gather(tx, table, match, present)
    else:
        look_again = _play(tx, table, match, [one for one in present.values() if one.id in match.player_ids])
    tx.set_timer(event, look_again if look_again < math.inf else None)
    if match is None or not match.play.moves:
        for player in present.values():
            tx.refresh(player)  # their stakes screen


def _play(tx: Transaction, table: Pos, match: Match, here: list[Player]) -> float:
    """End the match if that is due, and otherwise run its clock. Returns when to look again."""
    times = clock.read(tx, table, here)
    if ending := endings.due(tx, table, match, times, bool(here)):
        endings.finish(tx, match, table, ending)
        return math.inf
    return min(
        clock.advance(tx, table, match, times, here), endings.next_due(tx, table, match, times, bool(here))
    )
