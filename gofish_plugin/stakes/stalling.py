"""Frees a table from those who keep the others from a deal without ever being late for Ready."""

from cardroom.api import Phrase, Player, Pos, Transaction
from gofish_plugin.settings import settings
from gofish_plugin.state.records import TABLES, Fidget, Lobby


def bench(tx: Transaction, lobby: Lobby, *player_ids: str) -> Lobby:
    return lobby._replace(benched=player_ids, benched_until=tx.now + settings(tx).tables.ready_seconds)


def is_benched(tx: Transaction, lobby: Lobby, player_id: str) -> bool:
    return player_id in lobby.benched and tx.now < lobby.benched_until


def note_change(tx: Transaction, table: Pos, lobby: Lobby, player_id: str) -> Lobby:
    """They have cleared everyone's Ready. Whoever does nothing else while two others wait is benched."""
    others = sum(one != player_id for _, one in lobby.joined)
    if others < 2 or table in tx.find(TABLES, player_id):
        return lobby._replace(fidget=None)
    patience, run = settings(tx).tables.ready_seconds, lobby.fidget
    if run is None or run.player != player_id or tx.now - run.latest > patience / 2:
        return lobby._replace(fidget=Fidget(player_id, tx.now, tx.now))
    if tx.now - run.first >= patience:
        return bench(tx, lobby._replace(fidget=None), player_id)
    if run.latest < run.first + patience / 2 <= tx.now and (player := tx.online(player_id)):
        tx.tell([player], Phrase("lobby.settle_down"), "gold")
    return lobby._replace(fidget=run._replace(latest=tx.now))


def stand_up(tx: Transaction, players: list[Player], why: Phrase) -> None:
    tx.tell(players, why, "gold")
    for player in players:
        tx.stand(player)
