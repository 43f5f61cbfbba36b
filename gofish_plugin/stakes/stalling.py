"""Benches a player who blocks the deal by changing the pot again and again, which clears every Ready."""

from cardroom.api import Phrase, Pos, Transaction
from gofish_plugin.settings import settings
from gofish_plugin.state.records import TABLES, ChangeStreak, Lobby


def bench(tx: Transaction, lobby: Lobby, *player_ids: str) -> Lobby:
    """Keep these players off the table's chairs for `tables.ready_seconds`."""
    return lobby._replace(benched=player_ids, benched_until=tx.now + settings(tx).tables.ready_seconds)


def is_benched(tx: Transaction, lobby: Lobby, player_id: str) -> bool:
    return player_id in lobby.benched and tx.now < lobby.benched_until


def note_change(tx: Transaction, table: Pos, lobby: Lobby, player_id: str) -> Lobby:
    """Count a change by this player. One who keeps it up while two others wait is warned, then benched."""
    others = sum(one != player_id for _, one in lobby.joined)
    if others < 2 or table in tx.find(TABLES, player_id):
        return lobby._replace(streak=None)
    patience, run = settings(tx).tables.ready_seconds, lobby.streak
    if run is None or run.player != player_id or tx.now - run.latest > patience / 2:
        return lobby._replace(streak=ChangeStreak(player_id, tx.now, tx.now))
    if tx.now - run.first >= patience:
        return bench(tx, lobby._replace(streak=None), player_id)
    if run.latest < run.first + patience / 2 <= tx.now and (player := tx.online(player_id)):
        tx.tell([player], Phrase("lobby.settle_down"), "gold")
    return lobby._replace(streak=run._replace(latest=tx.now))
