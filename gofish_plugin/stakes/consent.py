"""Consent: Ready agrees to the pot, so it counts only once the player's client has shown that pot."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardroom.api import Budget, Phrase, Player, Pos, Refusal, Transaction
from gofish_plugin.phases import Phase
from gofish_plugin.state.lifecycle import update_lobby
from gofish_plugin.state.queries import (
    joined,
    link,
    listeners,
    lobby_at,
    not_yet_ready,
    own_table,
    phase_of,
    running_match,
)
from gofish_plugin.state.records import LOBBIES, MATCHES, OFFERS, Lobby

_POT = "pot"  # the topic under which the host tracks what each client has shown
_OFFER_LINES = Budget("offer lines", per_second=0.5, burst=8)
_LOOK_SECONDS = 2
_RETELL_SECONDS = 2


@dataclass(frozen=True, slots=True)
class OffersDue:
    """A timer: announce the offers that changed too often to be announced at once."""

    table: Pos


def show_pot(tx: Transaction, players: Iterable[Player]) -> None:
    """Refuse these players' Ready until they have had time to look at the pot as it is now."""
    for player in players:
        tx.await_sight(player, _POT, _LOOK_SECONDS)


def ready(tx: Transaction) -> None:
    table, lobby = _lobby_for_ready(tx)
    if tx.player.id in lobby.ready:
        tx.reply(Phrase("lobby.still_ready", player=tx.player.name))
        return
    if lobby.unannounced or not tx.has_seen(tx.player, _POT):
        raise Refusal("stakes.look_first")
    update_lobby(tx, table, lobby._replace(ready=(*lobby.ready, tx.player.id)))
    tx.tell(listeners(tx, table), Phrase("lobby.ready", player=tx.player.name))
    if phase_of(tx, table) is Phase.GATHERING:
        if missing := not_yet_ready(tx, table):
            tx.reply(Phrase("pause.gathering", players=missing), "gray")
    elif len(lobby.joined) + len(lobby.bots) < 2:
        tx.reply(Phrase("lobby.need_company", alone=link("alone")), "gray")


def unready(tx: Transaction) -> None:
    table, lobby = _lobby_for_ready(tx)
    was_ready = tx.player.id in lobby.ready
    if was_ready:
        update_lobby(tx, table, lobby.without_ready(tx.player.id))
    tx.tell(
        listeners(tx, table) if was_ready else [tx.player], Phrase("lobby.not_ready", player=tx.player.name)
    )


def _lobby_for_ready(tx: Transaction) -> tuple[Pos, Lobby]:
    table = own_table(tx)
    match = tx.get(MATCHES, table)
    if running_match(tx, table) or (match and match.seat_of(tx.player.id) is None):
        raise Refusal("lobby.match_on")
    return table, lobby_at(tx, table)


def tell_offer(tx: Transaction, table: Pos, offerer: Player, players: Iterable[Player]) -> None:
    items = tx.describe(tx.stacks(OFFERS.box((table, offerer.id))))
    tx.tell(players, Phrase("stakes.offered", player=offerer.name, items=items))


def announce_offer(tx: Transaction, table: Pos) -> bool:
    """Tell the table the acting player's offer. False if it must wait, because they keep changing it."""
    lobby, players = lobby_at(tx, table), joined(tx, table).values()
    show_pot(tx, players)
    if tx.player.id in lobby.unannounced:
        return False
    if tx.affords(_OFFER_LINES):
        tell_offer(tx, table, tx.player, players)
        return True
    if not lobby.unannounced:
        tx.set_timer(OffersDue(table), tx.now + _RETELL_SECONDS)
    tx.put(LOBBIES, table, lobby._replace(unannounced=(*lobby.unannounced, tx.player.id)))
    return False


def on_offers_due(tx: Transaction, event: OffersDue) -> None:
    lobby, players = lobby_at(tx, event.table), joined(tx, event.table).values()
    if lobby.unannounced:
        for offerer in players:
            if offerer.id in lobby.unannounced:
                tell_offer(tx, event.table, offerer, players)
        show_pot(tx, players)
        tx.put(LOBBIES, event.table, lobby._replace(unannounced=()))
